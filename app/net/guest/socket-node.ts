import { WebSocket } from 'ws';
import { socketAddress, type OpenSocket } from './socket.js';

/** For the host to answer a close, which a dead one never does. */
const CLOSING_MILLISECONDS = 1000;

export const openNodeSocket: OpenSocket = (url, listener) => {
  const socket = new WebSocket(socketAddress(url), { perMessageDeflate: false });
  let status: number | undefined;
  let cause: unknown;
  socket.on('message', (data: Buffer) => listener.onMessage(data));
  socket.on('unexpected-response', (_request, { statusCode }) => ((status = statusCode), socket.terminate()));
  socket.on('error', (error) => (cause = error));
  socket.on('close', () => listener.onClose(status, cause));
  return {
    send: (bytes) => socket.send(bytes),
    close() {
      socket.removeAllListeners('message').removeAllListeners('close').close();
      setTimeout(() => socket.terminate(), CLOSING_MILLISECONDS).unref();
    },
  };
};
