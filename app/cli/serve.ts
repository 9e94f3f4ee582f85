import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';

const LOOPBACK = '127.0.0.1';

/** Serves a folder's files to this machine alone. */
export async function serveFolder(folder: string, port: number): Promise<{ server: Server; address: URL }> {
  // `dev` looks at the disk on each request. Without it, a file that a rebuild has removed crashes the server.
  const server = createServer(sirv(folder, { dev: true, etag: true }));
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    const reason = code === 'EADDRINUSE' ? 'it is in use' : message;
    throw new Error(`cannot listen on port ${port}: ${reason}; choose another with --port`, { cause });
  }
  return { server, address: new URL(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`) };
}
