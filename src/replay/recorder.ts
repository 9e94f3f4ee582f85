import * as z from 'zod/mini';
import { TICKS_PER_SECOND, type World } from '../ecs/definitions.js';
import { registryOf, type Timeline } from '../ecs/registry.js';
import type { SentCommand } from '../ecs/saved-data.js';
import { hashWorld } from '../ecs/snapshot.js';
import { wholeNumberIn } from '../validation/fields.js';
import { InputError } from '../validation/parse.js';
import { tapeSchema, TapeWriter } from './tape.js';

export const recordingSchema = z.object({
  /** The version of the rules that gave its hashes. */
  rules: z.uint32(),
  /** The content of a save, made just before the first recorded tick. */
  start: z.unknown(),
  commands: tapeSchema,
  /** The start of the hash after each tick whose number is a multiple of 64. */
  checkpoints: z.array(z.uint32()),
  endTick: wholeNumberIn(0, Number.MAX_SAFE_INTEGER),
  /** None if the last tick threw. That tick has no checkpoint either. */
  endHash: z.optional(z.string()),
});

export type Recording = z.output<typeof recordingSchema>;

export const isCheckpoint = (tick: number): boolean => tick % TICKS_PER_SECOND === 0;
export const checkpointOf = (world: World): number => parseInt(hashWorld(world).slice(0, 8), 16);

/** The end, or the tick before if the last one threw. */
export const lastHashedTick = ({ endTick, endHash }: Recording): number => endTick - Number(endHash === undefined);

export function checkLength(recording: Recording, startTick: number): void {
  const seconds = (tick: number) => Math.floor(tick / TICKS_PER_SECOND);
  const end = lastHashedTick(recording);
  if (end >= startTick && seconds(end) - seconds(startTick) === recording.checkpoints.length) return;
  throw new InputError('its length does not agree with its checkpoints');
}

/** Notes a world's starting state, every command from outside, and a hash each second. */
export class Recorder implements Timeline {
  private current: { start: unknown; tape: TapeWriter; checkpoints: number[] } | undefined;

  constructor(
    private readonly world: World,
    private readonly rules: number,
    private readonly captureSave: () => unknown,
  ) {}

  /** Forgets what has been recorded. The next tick begins a new recording. */
  restart(): void {
    this.current = undefined;
  }

  /** A command sent before the first tick is in the starting state's queue. */
  admit(command: SentCommand): boolean {
    if (registryOf(this.world).tornBy) return false;
    this.current?.tape.write(this.world.tick, command);
    return true;
  }

  private begin() {
    return { start: this.captureSave(), tape: new TapeWriter(this.world.tick), checkpoints: [] };
  }

  beforeTick(): boolean {
    this.current ??= this.begin();
    return true;
  }

  afterTick(): number | undefined {
    if (!this.current || !isCheckpoint(this.world.tick)) return undefined;
    const { checkpoints } = this.current;
    // Pushes a placeholder first: if hashing throws, a missing checkpoint would make the whole recording unreadable.
    checkpoints.push(0);
    return (checkpoints[checkpoints.length - 1] = checkpointOf(this.world));
  }

  /** The recording so far. It includes a tick that threw, so that a replay fails in the same way. */
  recording(): Recording {
    const { start, tape, checkpoints } = this.current ?? this.begin();
    const { world } = this;
    const end = registryOf(world).tornBy
      ? { endTick: world.tick + 1 }
      : { endTick: world.tick, endHash: hashWorld(world) };
    return { rules: this.rules, start, commands: tape.copy(), checkpoints: [...checkpoints], ...end };
  }
}
