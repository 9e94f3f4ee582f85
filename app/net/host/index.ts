import type { AddressInfo } from 'node:net';
import { hostname, networkInterfaces } from 'node:os';
import * as z from 'zod/mini';
import { isGuestCopy } from '../../../components/player.js';
import { registryOf } from '../../../src/ecs/registry.js';
import { checkIntact } from '../../../src/ecs/world.js';
import { MAX_GUESTS } from '../../../src/net/limits.js';
import { checkToken, newToken } from '../../../src/net/protocol.js';
import { callable, flag, wholeNumberIn, withDefault } from '../../../src/validation/fields.js';
import { InputError, messageOf, oneOfNames, parse, refuse } from '../../../src/validation/parse.js';
import { Simulation } from '../../simulation.js';
import { makeDugRock } from '../dug-rock.js';
import { listen, LOOPBACK } from '../listen.js';
import { startClock } from './clock.js';
import type { GuestListing, HostEvent } from './events.js';
import { createGate } from './gate.js';
import { Room } from './room.js';

/** Room for every guest to come back before their old connection is missed. */
const MAX_SOCKETS = 4 * MAX_GUESTS;

/** Where `host` listens, and whom it lets in. */
export interface HostOptions {
  /** Default 0, which takes any free one. */
  port?: number;
  /** The address to listen on. By default only this machine can connect. */
  host?: string;
  /** The end of the link, to keep it across restarts. Default: 128 random bits. */
  secret?: string;
  /** Where guests reach the host, if that is through a proxy or by a name. The link starts with it. */
  publicUrl?: string;
  /** Other sites whose pages may connect, such as one that calls `joinGame`. */
  origins?: readonly string[];
  /** For a host that does not play: the first guest becomes player 1, if that player has no strokes. */
  dedicated?: boolean;
  /** The text of an ES module for the guests' page, which exports `plugins`, and `terrain` if that is a function. */
  pageModule?: string;
  /** By default, faults and failures go to `console.error`. */
  onEvent?: (event: HostEvent) => void;
}

/** A world that is being hosted. It keeps the process alive until `close`. */
export interface Server {
  /** The invitation, for a browser or for `join`. Its path is the secret. */
  readonly url: string;
  readonly secret: string;
  /** The port that it listens on. */
  readonly port: number;
  /** Those who have a submarine in the world. */
  readonly guests: GuestListing[];
  /** Ends a guest's connection and takes their submarine. The link still lets them in afresh, until it is replaced. */
  remove(id: number): void;
  /** The old link stops working. Guests who are connected stay, and learn the new one. Gives the new `url`. */
  replaceSecret(secret?: string): string;
  /** Stops the clock and the server. The simulation is still yours, to save or dispose. */
  close(): Promise<void>;
}

const webAddress = z.url({ protocol: /^https?$/, error: 'an address such as "https://dive.example.org/"' });

const optionsSchema = z.strictObject({
  port: withDefault(wholeNumberIn(0, 65535), 0),
  host: withDefault(z.string().check(z.minLength(1, { error: 'an address, such as "0.0.0.0"' })), LOOPBACK),
  secret: z.optional(z.unknown()),
  publicUrl: z.optional(webAddress),
  origins: withDefault(z.array(webAddress), []),
  dedicated: withDefault(flag, false),
  pageModule: withDefault(z.string(), 'export const plugins = [];\n'),
  onEvent: z.optional(callable),
});

/** Where another machine would find one that listens on all its addresses. */
function reachableAt({ address, family }: AddressInfo): string {
  if (address !== '0.0.0.0' && address !== '::') return family === 'IPv6' ? `[${address}]` : address;
  const all = Object.values(networkInterfaces()).flatMap((each = []) => each);
  return all.find((each) => each.family === 'IPv4' && !each.internal)?.address ?? LOOPBACK;
}

function logErrors(event: HostEvent): void {
  if ('error' in event) console.error(event.error);
}

function checkHostable(sim: Simulation): void {
  if (!(sim instanceof Simulation)) refuse('host', 'sim', sim, 'a simulation, from createSimulation or loadSimulation');
  if (isGuestCopy(sim.world)) throw new InputError("host: this is a guest's copy of a world; host a save of it");
  if (registryOf(sim.world).onFault) throw new InputError('host: this simulation is being hosted already');
  checkIntact(sim.world, 'host');
  sim.hash();
}

/** Runs a world's clock while anyone is in it, and lets in those who have its link. */
export async function host(sim: Simulation, given: HostOptions = {}): Promise<Server> {
  const { publicUrl, origins, ...options } = parse('host', optionsSchema, given);
  const report = given.onEvent ?? logErrors;
  let secret = checkToken('host', 'secret', options.secret ?? newToken());
  checkHostable(sim);
  makeDugRock(sim.world);

  const room = new Room(sim, options.dedicated, report);
  const machine = hostname().toLowerCase();
  const gate = createGate({
    secret: () => secret,
    hostNames: ['localhost', options.host.toLowerCase(), machine, `${machine}.local`],
    origins: [...origins, publicUrl ?? []].flat().map((address) => new URL(address).origin),
    pageModule: options.pageModule,
    hasRoom: () => closing === undefined && room.connections < MAX_SOCKETS,
    onForeignPage: (origin) => report({ type: 'foreign-page', origin }),
    onSocket: (socket) => room.accept(socket),
  });
  let closing: Promise<void> | undefined;
  const address = await listen(gate, options.port, options.host).catch(async (error: unknown) => {
    await room.close();
    throw error;
  });
  const base = publicUrl?.replace(/\/*([?#].*)?$/, '') ?? `http://${reachableAt(address)}:${address.port}`;

  async function close(failure?: string): Promise<void> {
    stopClock();
    const closed = new Promise((resolve) => gate.close(resolve));
    gate.closeAllConnections();
    await Promise.all([room.close(failure), closed]);
  }

  const stopClock = startClock(() => {
    try {
      room.beat();
    } catch (error) {
      closing ??= close(`The host's world has stopped: ${messageOf(error)}`);
      report({ type: 'failed', error: error as Error });
    }
  });

  return {
    get url() {
      return `${base}/${secret}`;
    },
    get secret() {
      return secret;
    },
    port: address.port,
    get guests() {
      return room.roster.guests;
    },
    remove(id) {
      if (!room.roster.remove(id))
        refuse(
          'remove',
          'id',
          id,
          oneOfNames(
            id,
            room.roster.guests.map((guest) => String(guest.id)),
          ),
        );
    },
    replaceSecret(next = newToken()) {
      secret = checkToken('replaceSecret', 'secret', next);
      room.replaceSecret(secret);
      return `${base}/${secret}`;
    },
    close: () => (closing ??= close()),
  };
}
