/** A WebSocket, as little of it as a guest needs. Node and browsers each have their own. */
export interface Socket {
  send(bytes: Uint8Array): void;
  /** Nothing is heard from it afterwards. */
  close(): void;
}

interface SocketListener {
  onMessage(bytes: Uint8Array): void;
  /** `status` is that of the HTTP answer, if the connection was refused and that can be known. */
  onClose(status?: number, cause?: unknown): void;
}

export type OpenSocket = (url: URL, listener: SocketListener) => Socket;

export const socketAddress = (url: URL): string => url.href.replace(/^http/, 'ws');
