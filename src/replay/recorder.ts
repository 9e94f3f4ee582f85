import * as z from 'zod/mini';
import { TICKS_PER_SECOND, type World } from '../ecs/definitions.js';
import type { SentCommand, Timeline } from '../ecs/registry.js';
import { hashWorld } from '../ecs/snapshot.js';
import { wholeNumberIn } from '../validation/fields.js';
import { tapeSchema, TapeWriter } from './tape.js';

export const recordingSchema = z.object({
  /** The content of a save, made just before the first recorded tick. */
  start: z.unknown(),
  commands: tapeSchema,
  /** The start of the hash after each tick whose number is a multiple of 64. */
  checkpoints: z.array(z.uint32()),
  endTick: wholeNumberIn(0, Number.MAX_SAFE_INTEGER),
  endHash: z.string(),
});

export type Recording = z.output<typeof recordingSchema>;

export const isCheckpoint = (tick: number): boolean => tick % TICKS_PER_SECOND === 0;
export const checkpointOf = (world: World): number => parseInt(hashWorld(world).slice(0, 8), 16);

/** Notes a world's starting state, every command from outside, and a hash each second. */
export class Recorder implements Timeline {
  /** Commands from outside, over the world's whole life here. */
  commandsReceived = 0;
  private taken: { start: unknown; tape: TapeWriter; checkpoints: number[] } | undefined;

  constructor(
    private readonly world: World,
    private readonly captureSave: () => unknown,
  ) {}

  /** Forgets what has been recorded. The next tick begins a new recording. */
  restart(): void {
    this.taken = undefined;
  }

  /** A command sent before the first tick is in the starting state's queue. */
  admit(command: SentCommand): boolean {
    this.commandsReceived++;
    this.taken?.tape.write(this.world.tick, command);
    return true;
  }

  private begin() {
    return { start: this.captureSave(), tape: new TapeWriter(this.world.tick), checkpoints: [] };
  }

  beforeTick(): boolean {
    this.taken ??= this.begin();
    return true;
  }

  afterTick(): void {
    if (isCheckpoint(this.world.tick)) this.taken?.checkpoints.push(checkpointOf(this.world));
  }

  recording(): Recording {
    const { start, tape, checkpoints } = this.taken ?? this.begin();
    const { world } = this;
    return {
      start,
      commands: tape.copy(),
      checkpoints: [...checkpoints],
      endTick: world.tick,
      endHash: hashWorld(world),
    };
  }
}
