// What lies beside a served world: its secret, and a note of which process has it.
import * as fs from 'node:fs';
import { checkToken } from '../../../src/net/protocol.js';
import { onFile, realPath } from '../files.js';

/** Not in the save, of which every guest gets a copy. */
const secretFileOf = (save: string): string => `${realPath(save)}.secret`;

export function readSecret(save: string): string | undefined {
  const path = secretFileOf(save);
  if (!fs.existsSync(path)) return undefined;
  const text = onFile('read', path, () => fs.readFileSync(path, 'utf8'));
  return checkToken(path, 'the secret (--new-secret makes another)', text.trim());
}

/** Only its owner can read it. */
export function writeSecret(save: string, secret: string): void {
  const path = secretFileOf(save);
  onFile('write', path, () => {
    fs.rmSync(`${path}.tmp`, { force: true });
    fs.writeFileSync(`${path}.tmp`, `${secret}\n`, { mode: 0o600, flag: 'wx', flush: true });
    fs.renameSync(`${path}.tmp`, path);
  });
}

function isRunning(pid: number): boolean {
  try {
    return pid > 0 && pid !== process.pid && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Two hosts of one file would overwrite each other's saves. It gives what lets go of the file. */
export function claimWorld(save: string): () => void {
  const path = `${realPath(save)}.lock`;
  const release = () => fs.rmSync(path, { force: true });
  const owner = fs.existsSync(path) ? Number(fs.readFileSync(path, 'utf8')) : 0;
  if (isRunning(owner))
    throw new Error(`${save}: process ${owner} is serving it already; if that is not so, delete ${path}`);
  release();
  onFile('write', path, () => fs.writeFileSync(path, `${process.pid}\n`, { flag: 'wx' }));
  return release;
}
