import { socketAddress, type OpenSocket } from './socket.js';

/** A browser does not say why a WebSocket was refused, but the same address answers a request for its page. */
async function statusAt(url: URL): Promise<number | undefined> {
  if (url.origin !== location.origin) return undefined;
  const answer = await fetch(url, { method: 'HEAD', cache: 'no-store' }).catch(() => undefined);
  return answer?.status;
}

export const openWebSocket: OpenSocket = (url, listener) => {
  const socket = Object.assign(new WebSocket(socketAddress(url)), { binaryType: 'arraybuffer' });
  const closed = new AbortController();
  const { signal } = closed;
  let hasOpened = false;
  async function onClose(): Promise<void> {
    const status = hasOpened ? undefined : await statusAt(url);
    if (!signal.aborted) listener.onClose(status);
  }
  socket.addEventListener('open', () => (hasOpened = true));
  socket.addEventListener('message', ({ data }) => listener.onMessage(new Uint8Array(data as ArrayBuffer)), { signal });
  socket.addEventListener('close', () => void onClose(), { signal });
  return {
    send: (bytes) => socket.send(bytes as Uint8Array<ArrayBuffer>),
    close: () => (closed.abort(), socket.close()),
  };
};
