import { CommandQueue } from '../ecs/commands.js';
import type { World } from '../ecs/definitions.js';
import type { Timeline } from '../ecs/registry.js';
import { resource } from '../ecs/resources.js';
import { hashWorld } from '../ecs/snapshot.js';
import { checkpointOf, isCheckpoint, lastHashedTick, type Recording } from './recorder.js';
import type { TimedCommand } from './tape.js';

/** Feeds a recording's commands to a world restored from its start, and compares hashes. It ignores other commands. */
export class Playback implements Timeline {
  readonly startTick: number;
  readonly endTick: number;
  /** The first checkpoint, as a tick, whose hash was not the recorded one. */
  private differedAt: number | undefined;
  private upcoming: TimedCommand | undefined;
  private checkpointsPassed = 0;

  constructor(
    private readonly world: World,
    private readonly recording: Recording,
    private readonly commands: Iterator<TimedCommand, undefined>,
    private readonly hasOtherRules: boolean,
  ) {
    this.startTick = world.tick;
    this.endTick = recording.endTick;
    this.upcoming = commands.next().value;
    this.catchUp();
  }

  get isFinished(): boolean {
    return this.world.tick >= this.endTick;
  }

  /** The tick of the first hash that differed, if the recording was made under the current rules. */
  get divergedAt(): number | undefined {
    return this.hasOtherRules ? undefined : this.differedAt;
  }

  /** Whether a hash has differed in a recording made under other rules, where that is expected. */
  get rulesChanged(): boolean {
    return this.hasOtherRules && this.differedAt !== undefined;
  }

  admit(): boolean {
    return false;
  }

  beforeTick(): boolean {
    return !this.isFinished;
  }

  afterTick(): void {
    const { world, recording } = this;
    if (world.tick > lastHashedTick(recording)) return;
    if (isCheckpoint(world.tick) && checkpointOf(world) !== recording.checkpoints[this.checkpointsPassed++]) {
      this.differedAt ??= world.tick;
    }
    this.catchUp();
  }

  /** Queues the commands that were sent between this tick and the next. */
  private catchUp(): void {
    const { world } = this;
    for (; this.upcoming?.[0] === world.tick; this.upcoming = this.commands.next().value) {
      resource(world, CommandQueue).push(this.upcoming[1]);
    }
    if (this.isFinished && hashWorld(world) !== this.recording.endHash) this.differedAt ??= world.tick;
  }
}
