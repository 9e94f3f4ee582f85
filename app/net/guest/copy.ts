// A guest's copy of the world. It runs the host's ticks and no others, and checks the host's hashes.
import { Clock } from '../../../components/clock.js';
import { enqueue } from '../../../src/ecs/commands.js';
import { resource, TICKS_PER_SECOND } from '../../../src/ecs/index.js';
import { registryOf } from '../../../src/ecs/registry.js';
import type { SentCommand } from '../../../src/ecs/saved-data.js';
import { Pacer } from '../../../src/net/pacer.js';
import { tickOf, type Tick, type TicksMessage } from '../../../src/net/protocol.js';
import { observeTimeline } from '../../../src/replay/observe.js';
import { InputError } from '../../../src/validation/parse.js';
import type { Simulation } from '../../simulation.js';
import { Predictor } from './predictor.js';

/** Milliseconds of ticks at a time, so that catching up leaves the thread to others too. A slow frame takes more. */
const SLICE = 40;
/** Without a frame for so long, ticks are run as they come. */
const FRAMELESS_MILLISECONDS = 400;
const UNATTENDED_MILLISECONDS = 2000;
/** A copy that falls further behind than this, and is not gaining, is given up for a new one. */
const MAX_TICKS_BEHIND = 30 * TICKS_PER_SECOND;

/** The local time, in ticks. */
export const ticksNow = (): number => (performance.now() * TICKS_PER_SECOND) / 1000;

export interface CopyListener {
  /** `at` is the tick that they are meant for, or 0 for the next. */
  onSend(at: number, commands: SentCommand[]): void;
  /** It is of no more use. With an error, it has come out differently from the host's world. */
  onSpoilt(error?: Error): void;
}

export class Copy {
  /** The tick that messages have come up to. */
  received: number;
  /** Hashes that have matched. */
  matches = 0;
  isSpoilt = false;
  readonly pacer: Pacer;
  private sim: Simulation | undefined;
  private readonly predictor = new Predictor();
  /** The ticks that have come and not been run, from `next` on. */
  private ticks: Tick[] = [];
  private next = 0;
  private running: Tick | undefined;
  private framedAt = -Infinity;
  private sentAt = -Infinity;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private leastBehind = Infinity;

  constructor(
    /** Of the host. Ticks of different runs do not follow on from each other. */
    readonly run: string,
    tick: number,
    readonly player: number,
    private readonly listener: CopyListener,
  ) {
    this.received = tick;
    this.pacer = new Pacer(tick, ticksNow());
  }

  /** Takes over a world that has just been loaded from the host's save. */
  attach(sim: Simulation): void {
    const { world } = (this.sim = sim);
    Object.assign(registryOf(world), {
      localPlayer: this.player,
      outbox: (commands: SentCommand[]) => this.send(commands),
    });
    resource(world, Clock).follow = () => this.runFrame(sim);
    observeTimeline(world, {
      beforeTick: () => {
        if (!this.running) throw new InputError("a guest's copy of a world cannot be stepped: the host runs the clock");
        for (const sent of this.running.commands) enqueue(world, sent);
      },
      afterTick: (checkpoint) => {
        if (checkpoint !== this.running!.checkpoint) throw new Error(`the hash differs at tick ${world.tick}`);
        if (checkpoint !== undefined) this.matches++;
      },
    });
    this.timer = setTimeout(() => this.catchUp());
  }

  /** No more ticks are run. */
  stop(): void {
    this.isSpoilt = true;
    clearTimeout(this.timer);
  }

  receive([first, ...ticks]: TicksMessage): void {
    if (this.isSpoilt) return;
    if (first !== this.received) throw new InputError(`tick ${first} came after tick ${this.received}`);
    this.received += ticks.length;
    for (const entries of ticks) this.ticks.push(tickOf(entries));
    this.catchUp();
  }

  private get hasFrames(): boolean {
    return performance.now() - this.framedAt < FRAMELESS_MILLISECONDS;
  }

  /** Whether it was being played in frames, and nothing has come from the player for a while. */
  get isUnattended(): boolean {
    return (
      this.framedAt > -Infinity && performance.now() - Math.max(this.framedAt, this.sentAt) > UNATTENDED_MILLISECONDS
    );
  }

  private send(commands: SentCommand[]): void {
    this.sentAt = performance.now();
    const other = commands.find(({ sender = 1 }) => sender !== this.player);
    if (other)
      throw new InputError(`this guest is player ${this.player}, and cannot send as player ${other.sender ?? 1}`);
    const at = this.hasFrames && !this.isSpoilt ? this.pacer.stamp(ticksNow()) : 0;
    if (at > 0) this.predictor.expect(at, commands);
    this.listener.onSend(at, commands);
  }

  /** For a bot, a hidden tab, or a game that has been stopped. */
  private catchUp(): void {
    clearTimeout(this.timer);
    if (!this.sim || this.isSpoilt || this.next === this.ticks.length) return;
    if (!this.hasFrames) this.runTo(this.sim, this.received);
    if (this.next < this.ticks.length)
      this.timer = setTimeout(() => this.catchUp(), this.hasFrames ? FRAMELESS_MILLISECONDS : 0);
  }

  private runFrame(sim: Simulation): void {
    const { pacer } = this;
    const { world } = sim;
    pacer.update(ticksNow(), world.tick, this.received);
    this.runTo(sim, Math.ceil(pacer.shown), Math.max(SLICE, 500 * world.frame.seconds));
    this.framedAt = performance.now();
    if (this.isSpoilt) return;
    world.frame.alpha = Math.min(1, 1 - (world.tick - pacer.shown));
    this.predictor.update(world, pacer.ahead);
  }

  private runTo(sim: Simulation, tick: number, milliseconds = SLICE): void {
    const deadline = performance.now() + milliseconds;
    try {
      while (sim.tick < tick && !this.isSpoilt && performance.now() < deadline) {
        this.running = this.ticks[this.next++];
        sim.step();
      }
    } catch (error) {
      return this.spoil(error as Error);
    } finally {
      this.running = undefined;
    }
    if (2 * this.next > this.ticks.length) [this.ticks, this.next] = [this.ticks.slice(this.next), 0];
    const behind = this.received - sim.tick;
    this.leastBehind = Math.min(this.leastBehind, behind);
    if (behind > this.leastBehind + MAX_TICKS_BEHIND) this.spoil();
  }

  private spoil(error?: Error): void {
    this.stop();
    this.listener.onSpoilt(error);
  }
}
