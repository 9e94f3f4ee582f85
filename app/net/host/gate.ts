// The HTTP side of a host: what may be fetched, and who may open a WebSocket.
import { createHash, timingSafeEqual } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer, STATUS_CODES, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { createRequire } from 'node:module';
import { isIP } from 'node:net';
import { dirname, join } from 'node:path';
import type { Duplex } from 'node:stream';
import sirv from 'sirv';
import { WebSocketServer, type WebSocket } from 'ws';
import { MAX_MESSAGE_BYTES } from '../../../src/net/limits.js';

/** That are not WebSockets. A browser opens up to six connections for a page's files. */
const MAX_CONNECTIONS = 256;
/** Milliseconds for a request to arrive, and that a connection may sit unused. */
const PATIENCE = 10_000;

const HEADERS = {
  'Referrer-Policy': 'no-referrer',
  'Content-Security-Policy': "frame-ancestors 'none'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
  'X-Robots-Tag': 'noindex',
};

const UNINVITED = 'This is a Hadal co-op host. The link is not a valid invitation: ask the host for a new one.\n';
const UNBUILT = "The guests' page is not built. The host can build it with: npm run build\n";

export interface GateOptions {
  readonly secret: () => string;
  /** Names at which the host's own page is opened, besides its addresses. */
  readonly hostNames: readonly string[];
  /** Other pages that may connect, such as the host's own behind a proxy. */
  readonly origins: readonly string[];
  /** The text of the module that gives browsers the world's plugins. */
  readonly pageModule: string;
  readonly hasRoom: () => boolean;
  readonly onForeignPage: (origin: string) => void;
  readonly onSocket: (socket: WebSocket) => void;
}

const digestOf = (text: string) => createHash('sha256').update(text).digest();

/** What follows the secret in a request's path, or undefined if it does not start with it. */
function pathAfter(secret: string, { url = '' }: IncomingMessage): string | undefined {
  const [, first = '', rest] = /^\/([^/?]*)([^?]*)/.exec(url) ?? [];
  return timingSafeEqual(digestOf(first), digestOf(secret)) ? rest : undefined;
}

/**
 * Only browsers send an origin. It must be the address that was asked for, and that must not be a name that another
 * site could have pointed at this machine.
 */
function isOwnPage({ headers: { origin, host } }: IncomingMessage, { origins, hostNames }: GateOptions): boolean {
  if (origin === undefined || origins.includes(origin)) return true;
  if (!URL.canParse(origin) || new URL(origin).host !== host) return false;
  const { hostname } = new URL(origin);
  return isIP(hostname.replace(/^\[|\]$/g, '')) !== 0 || hostNames.includes(hostname);
}

function answer(response: ServerResponse, status: number, type: string, body: string | Buffer): void {
  response.writeHead(status, { 'Content-Type': `${type}; charset=utf-8`, 'Cache-Control': 'no-store' }).end(body);
}

export function createGate(options: GateOptions): Server {
  const folder = join(dirname(createRequire(import.meta.url).resolve('hadal/package.json')), 'dist', 'guest');
  const page = join(folder, 'guest.html');
  // These are the package's own files, the same for every host, so their addresses need not carry the secret.
  const serveAssets = sirv(folder, { dev: true, etag: true, extensions: [] });

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = pathAfter(options.secret(), request);
    const notFound = () => answer(response, 404, 'text/plain', UNINVITED);
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    if (request.method !== 'GET' && request.method !== 'HEAD') return notFound();
    if (path === undefined)
      return /^\/assets\/[\w-][\w.-]*$/.test(request.url!) ? serveAssets(request, response, notFound) : notFound();
    if (path === '/plugins.js') return answer(response, 200, 'text/javascript', options.pageModule);
    if (path === '/') return void response.writeHead(308, { Location: `../${options.secret()}` }).end();
    if (path !== '') return notFound();
    if (!existsSync(page)) return answer(response, 503, 'text/plain', UNBUILT);
    answer(response, 200, 'text/html', await readFile(page));
  }

  function refusalOf(request: IncomingMessage): number | undefined {
    if (!['', '/'].includes(pathAfter(options.secret(), request)!)) return 404;
    if (isOwnPage(request, options)) return options.hasRoom() ? undefined : 503;
    options.onForeignPage(request.headers.origin!);
    return 403;
  }

  const sockets = new WebSocketServer({ noServer: true, clientTracking: false, maxPayload: MAX_MESSAGE_BYTES });
  const timeouts = { headersTimeout: PATIENCE, requestTimeout: PATIENCE, connectionsCheckingInterval: PATIENCE / 4 };
  const server = createServer(timeouts, (request, response) => {
    respond(request, response).catch(() => response.destroy());
  });
  // The oldest makes way, or strangers could keep guests out just by holding connections open.
  const plain = new Set<Duplex>();
  server.on('connection', (socket) => {
    plain.add(socket.on('close', () => plain.delete(socket)));
    const [oldest] = plain;
    if (plain.size > MAX_CONNECTIONS && plain.delete(oldest)) oldest.destroy();
  });
  server.setTimeout(3 * PATIENCE);
  server.on('upgrade', (request, socket, head) => {
    const status = refusalOf(request);
    if (status === undefined) plain.delete(socket);
    if (status === undefined) return sockets.handleUpgrade(request, socket, head, options.onSocket);
    socket.on('error', () => socket.destroy());
    socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`, () => socket.destroy());
  });
  return server;
}
