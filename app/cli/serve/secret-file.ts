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
