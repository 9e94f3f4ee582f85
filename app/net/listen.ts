import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';

export const LOOPBACK = '127.0.0.1';

/** Gives where it listens, or throws an error that says why it cannot. */
export async function listen(server: Server, port: number, address = LOOPBACK): Promise<AddressInfo> {
  try {
    await once(server.listen(port, address), 'listening');
  } catch (cause) {
    const { code = '', message } = cause as NodeJS.ErrnoException;
    if (['EADDRNOTAVAIL', 'ENOTFOUND', 'EAI_AGAIN'].includes(code))
      throw new Error(`cannot listen on ${address}: it is not an address of this machine`, { cause });
    const reason = code === 'EADDRINUSE' ? 'it is in use' : message;
    throw new Error(`cannot listen on port ${port}: ${reason}; choose another with --port`, { cause });
  }
  return server.address() as AddressInfo;
}
