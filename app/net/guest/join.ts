import * as z from 'zod/mini';
import { localPlayerId } from '../../../components/player.js';
import { checkToken, newToken } from '../../../src/net/protocol.js';
import { callable, withDefault } from '../../../src/validation/fields.js';
import { parse } from '../../../src/validation/parse.js';
import { loadOptionsSchema, type LoadOptions } from '../../options.js';
import { PlayerHandle } from '../../player-handle.js';
import type { Simulation } from '../../simulation.js';
import type { JoinError } from '../join-error.js';
import { readInvitation } from './connection.js';
import type { OpenSocket } from './socket.js';
import { Visit, type GuestState } from './visit.js';

export interface GuestOptions {
  /** What the others see: one line, cut to 24 characters. Default "Diver". */
  name?: string;
  /** An earlier guest's `key`, to come back to that submarine. */
  key?: string;
  /** Seconds for which to try to reconnect. Default 300. */
  patience?: number;
  /** Called when `state` or `url` changes. */
  onState?: (state: GuestState) => void;
  /** Called with the reason when the host refuses a command. */
  onRefusal?: (text: string) => void;
}

/** Who the guest is, and how its copy of the world is loaded. Its plugins must match the host's. */
export interface JoinOptions extends GuestOptions, Omit<LoadOptions, 'without'> {}

/** What `join` and `joinGame` both give. */
export interface Stay {
  /** Whoever has it can take this guest's place. */
  readonly key: string;
  /** The invitation, which the host may have replaced. */
  readonly url: string;
  readonly state: GuestState;
  /** How many times the copy of the world has been replaced. */
  readonly resyncs: number;
  /** Milliseconds to the host and back. */
  readonly roundTrip: number;
  /** Resolves with the reason once the guest is out for good. */
  readonly ended: Promise<JoinError>;
  /** Gives up the submarine and hangs up. Edits stay. */
  leave(): Promise<void>;
  /** Only hangs up. The submarine waits for whoever has the `key`. */
  close(): Promise<void>;
}

/** A program's place in a hosted world. Its copy follows the host by itself. */
export interface Guest extends Stay {
  /** Its copy of the world, whose local player it is. A resync replaces it, so do not keep it. */
  readonly sim: Simulation;
  /** Its commands take effect once they have been to the host and back. */
  readonly player: PlayerHandle;
}

const patienceError = { error: 'a number of seconds, 0 or more' };

const guestOptionsSchema = z.object({
  name: withDefault(z.string({ error: 'text' }), ''),
  key: z.optional(z.unknown()),
  patience: withDefault(
    z.custom<number>((value) => typeof value === 'number' && value >= 0, patienceError),
    300,
  ),
  onState: z.optional(callable),
  onRefusal: z.optional(callable),
});

const joinOptionsSchema = z.extend(z.omit(loadOptionsSchema, { without: true }), guestOptionsSchema.shape);

/** Splits off and checks what every kind of guest takes. */
export function readGuestOptions<Options extends GuestOptions>(place: string, options: Options) {
  const { name, key, patience, onState = () => {}, onRefusal = () => {}, ...rest } = options;
  const checked = parse(place, guestOptionsSchema, { name, patience, onState, onRefusal });
  const own = { name: checked.name.slice(0, 200), patience: checked.patience, onState, onRefusal };
  return [{ ...own, key: checkToken(place, 'key', key ?? newToken()) }, rest] as const;
}

/** `release` frees what the guest's copies hold, once it has hung up. */
export function stayOf(visit: Visit, key: string, release: () => Promise<void>): Stay {
  return {
    key,
    get url() {
      return visit.url;
    },
    get state() {
      return visit.state;
    },
    get resyncs() {
      return visit.resyncs;
    },
    get roundTrip() {
      return visit.roundTrip;
    },
    ended: visit.ended,
    leave: () => visit.leave().then(release),
    close: async () => (visit.close(), release()),
  };
}

export async function joinBy(open: OpenSocket, url: string | URL, options: JoinOptions = {}): Promise<Guest> {
  const invitation = readInvitation(url);
  parse('join', joinOptionsSchema, options);
  const [own, runOptions] = readGuestOptions('join', options);
  let sim: Simulation | undefined;
  const visit = new Visit(invitation, {
    ...own,
    open,
    terrain: runOptions.terrain,
    pluginsFor: () => Promise.resolve(runOptions.plugins ?? []),
    async enter({ save, load }) {
      const earlier = sim;
      sim = await load(save, runOptions);
      await earlier?.dispose();
    },
  });
  await visit.entered;
  // A copy without workers holds only memory, and is left for its last state to be read.
  const release = async () => (runOptions.workers ? sim?.dispose() : undefined);
  let player = new PlayerHandle(() => sim!.world, localPlayerId(sim!.world));
  return Object.defineProperties(stayOf(visit, own.key, release) as Guest, {
    sim: { get: () => sim },
    player: {
      // A host that was killed before it saved a newcomer gives them another id.
      get: () =>
        player.id === localPlayerId(sim!.world)
          ? player
          : (player = new PlayerHandle(() => sim!.world, localPlayerId(sim!.world))),
    },
  });
}
