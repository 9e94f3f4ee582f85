import { once } from 'node:events';
import { expect, onTestFinished, vi } from 'vitest';
import { WebSocket, type ClientOptions } from 'ws';
import { createSimulation, type Simulation, type SimulationOptions } from '../../../app/index.js';
import { host, join, type Guest, type HostEvent, type HostOptions, type JoinOptions } from '../../../app/net/index.js';
import { newToken, readHostMessage, writeMessage, type GuestMessage } from '../../../src/net/protocol.js';
import { delayProxy, type Conditions } from '../../support/delay-proxy.js';
import { until } from '../../support/until.js';

export { until };

export const flatWorld = (options: SimulationOptions = {}) =>
  createSimulation({ terrain: { density: { type: 'plane' } }, spawn: [0, 10, 0], ...options });

/** A host rations commands by how long their ticks take. This makes that what `now` says, whatever the load. */
export function timeTicks(sim: Simulation, now = () => 0): Simulation {
  const step = sim.step.bind(sim);
  sim.step = (ticks) => {
    const clock = vi.spyOn(performance, 'now').mockImplementation(now);
    try {
      return step(ticks);
    } finally {
      clock.mockRestore();
    }
  };
  return sim;
}

/** A host that lasts for one test. */
export async function hosted(sim = flatWorld(), options: HostOptions = {}) {
  const events: HostEvent[] = [];
  const server = await host(sim, { onEvent: (event) => events.push(event), ...options });
  onTestFinished(() => server.close());
  return { sim, server, events };
}

export async function joined(url: string, options: JoinOptions = {}) {
  const refusals: string[] = [];
  const guest = await join(url, { onRefusal: (text) => refusals.push(text), ...options });
  onTestFinished(() => guest.close());
  return Object.assign(guest, { refusals });
}

export async function proxied(url: string, conditions?: Conditions) {
  const proxy = await delayProxy(url, conditions);
  onTestFinished(async () => void (await proxy.close()));
  return proxy;
}

/** Stops the host's clock, and checks that every guest comes to its state. */
export async function expectOneHash(sim: Simulation, ...guests: Guest[]) {
  sim.paused = true;
  await until(() => guests.every((guest) => guest.state === 'playing' && guest.sim.tick === sim.tick));
  // What was queued since the last tick has not been sent.
  sim.step();
  await until(() => guests.every((guest) => guest.sim.tick === sim.tick));
  for (const guest of guests) expect(guest.sim.hash()).toBe(sim.hash());
  sim.paused = false;
}

/** A connection that speaks the protocol by hand. */
export async function rawSocket(url: string, options?: ClientOptions) {
  const socket = new WebSocket(url, options);
  const messages: ReturnType<typeof readHostMessage>[] = [];
  socket.on('message', (data: Buffer) => messages.push(readHostMessage(data)));
  const closed = new Promise<number>((resolve) => socket.on('close', resolve));
  await once(socket, 'open');
  onTestFinished(() => socket.terminate());
  const find = (type: string) =>
    messages.find((message) => 'type' in message && message.type === type) as Record<string, unknown> | undefined;
  return {
    socket,
    messages,
    closed,
    find,
    send: (message: unknown) => socket.send(writeMessage(message as GuestMessage)),
  };
}

export async function rawGuest(url: string, name = 'Raw') {
  const raw = await rawSocket(url);
  raw.send({ type: 'hello', name, key: newToken() });
  const { player } = (await until(() => raw.find('world'))) as { player: number };
  return {
    ...raw,
    player,
    command: (name: string, input: unknown) => raw.send({ type: 'send', sends: [[0, [{ name, input }]]] }),
  };
}
