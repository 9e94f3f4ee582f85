// Two hosts of one file would overwrite each other's saves. Each holds a local socket that is named for the file. Unlike
// a file with a process's number in it, that cannot seem to be held once its owner has died.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { realPath } from '../files.js';

function isHeld(address: string): Promise<boolean> {
  const probe = connect(address);
  return once(probe, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => probe.destroy());
}

/** Gives what lets go of the file. */
export async function claimWorld(save: string): Promise<() => void> {
  const name = `hadal-${createHash('sha256').update(realPath(save)).digest('hex').slice(0, 16)}`;
  const isPipe = process.platform === 'win32';
  const address = isPipe ? `\\\\.\\pipe\\${name}` : join(tmpdir(), name);
  if (await isHeld(address)) throw new Error(`${save}: another hadal serve has it open; stop that one first`);
  if (!isPipe) rmSync(address, { force: true });
  const holder = createServer((probe) => probe.destroy());
  await once(holder.listen(address), 'listening');
  return () => void holder.close();
}
