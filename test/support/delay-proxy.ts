import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

export interface Conditions {
  /** Milliseconds each way, and the most by which that varies either side. */
  delay?: number;
  jitter?: number;
  random?: () => number;
}

/** A TCP proxy on loopback in front of an invitation's port, which delays, holds and cuts what passes. */
export async function delayProxy(invitation: string, conditions: Conditions = {}) {
  const target = new URL(invitation);
  const sockets = new Set<Socket>();
  const bytes = { up: 0, down: 0 };
  let isRefusing = false;

  function relay(from: Socket, to: Socket, way: 'up' | 'down') {
    const queue: { at: number; data?: Buffer }[] = [];
    function deliver() {
      while (queue.length > 0 && queue[0].at <= performance.now()) {
        const { data } = queue.shift()!;
        if (data) to.write(data);
        else to.end();
      }
      if (queue.length > 0) setTimeout(deliver, queue[0].at - performance.now());
    }
    // TCP keeps its order, so what is late holds up what follows.
    function later(data?: Buffer) {
      const { delay = 0, jitter = 0, random = Math.random } = conditions;
      bytes[way] += data?.length ?? 0;
      if (queue.push({ at: performance.now() + delay + jitter * (2 * random() - 1), data }) === 1) deliver();
    }
    sockets.add(from.setNoDelay());
    from.on('data', later).on('error', () => {});
    from.on('close', () => (sockets.delete(from), later()));
  }

  const server = createServer((near) => {
    if (isRefusing) return void near.destroy();
    const far = connect(Number(target.port), target.hostname);
    relay(near, far, 'up');
    relay(far, near, 'down');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const cut = () => sockets.forEach((socket) => socket.destroy());
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${target.pathname}`,
    conditions,
    bytes,
    cut,
    /** Cuts every connection, and takes no more until `restore`. */
    fail: () => ((isRefusing = true), cut()),
    restore: () => (isRefusing = false),
    /** Stops reading, as a stalled link does, or goes on again. */
    hold: (isHeld: boolean) => sockets.forEach((socket) => (isHeld ? socket.pause() : socket.resume())),
    close: () => (cut(), new Promise((resolve) => server.close(resolve))),
  };
}
