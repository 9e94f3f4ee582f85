import { commandNamed, CommandQueue } from '../ecs/commands.js';
import { TICKS_PER_SECOND, type World } from '../ecs/definitions.js';
import type { Timeline } from '../ecs/registry.js';
import { resource } from '../ecs/resources.js';
import { hashWorld } from '../ecs/snapshot.js';
import { InputError, parse } from '../validation/parse.js';
import { checkpointOf, isCheckpoint, type Recording } from './recorder.js';
import { readTape } from './tape.js';

/** Feeds a recording's commands to a world restored from its start, and compares hashes. It ignores other commands. */
export class Playback implements Timeline {
  readonly startTick: number;
  readonly endTick: number;
  /** The first checkpoint, as a tick, whose hash was not the recorded one. */
  divergedAt: number | undefined;
  private readonly commands: ReturnType<typeof readTape>;
  private upcoming: ReturnType<Playback['commands']['next']>['value'];
  private checkpointsPassed = 0;
  /** The end, or the tick before if the last one threw. */
  private readonly lastHashedTick: number;

  constructor(
    private readonly world: World,
    private readonly recording: Recording,
  ) {
    this.startTick = world.tick;
    this.endTick = recording.endTick;
    this.lastHashedTick = this.endTick - Number(recording.endHash === undefined);
    const seconds = (tick: number) => Math.floor(tick / TICKS_PER_SECOND);
    if (
      this.lastHashedTick < this.startTick ||
      seconds(this.lastHashedTick) - seconds(this.startTick) !== recording.checkpoints.length
    ) {
      throw new InputError('recording: its length does not agree with its checkpoints');
    }
    for (const [, { name, input }] of readTape(recording.commands, world.tick))
      parse(name, commandNamed(world, name).schema, input);
    this.commands = readTape(recording.commands, world.tick);
    this.upcoming = this.commands.next().value;
    this.catchUp();
  }

  get isFinished(): boolean {
    return this.world.tick >= this.endTick;
  }

  admit(): boolean {
    return false;
  }

  beforeTick(): boolean {
    return !this.isFinished;
  }

  afterTick(): void {
    const { world, recording } = this;
    if (world.tick > this.lastHashedTick) return;
    if (isCheckpoint(world.tick) && checkpointOf(world) !== recording.checkpoints[this.checkpointsPassed++]) {
      this.divergedAt ??= world.tick;
    }
    this.catchUp();
  }

  /** Queues the commands that were sent between this tick and the next. */
  private catchUp(): void {
    const { world } = this;
    for (; this.upcoming?.[0] === world.tick; this.upcoming = this.commands.next().value) {
      resource(world, CommandQueue).push(this.upcoming[1]);
    }
    if (this.isFinished && hashWorld(world) !== this.recording.endHash) this.divergedAt ??= world.tick;
  }
}
