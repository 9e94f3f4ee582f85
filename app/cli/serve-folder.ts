import { createServer, type Server } from 'node:http';
import sirv from 'sirv';
import { listen, LOOPBACK } from '../net/listen.js';

/** Serves a folder's files to this machine alone. */
export async function serveFolder(folder: string, port: number): Promise<{ server: Server; address: URL }> {
  // `dev` looks at the disk on each request. Without it, a file that a rebuild has removed crashes the server.
  const server = createServer(sirv(folder, { dev: true, etag: true }));
  return { server, address: new URL(`http://${LOOPBACK}:${(await listen(server, port)).port}/`) };
}
