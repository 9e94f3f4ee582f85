// A guest's stay, from the first hello to the end, over any number of connections and copies of the world.
import { concatBytes } from '@noble/hashes/utils.js';
import { TICKS_PER_SECOND } from '../../../src/ecs/index.js';
import type { SentCommand } from '../../../src/ecs/saved-data.js';
import { newToken, type DugBrick, type HostMessage, type Offer } from '../../../src/net/protocol.js';
import { messageOf } from '../../../src/validation/parse.js';
import { Leave } from '../../../systems/players/commands.js';
import type { LoadOptions } from '../../options.js';
import { loadSimulation } from '../../saves/load.js';
import type { FileBytes } from '../../saves/read-file.js';
import type { Simulation } from '../../simulation.js';
import { takeDugRock } from '../dug-rock.js';
import { JoinError } from '../join-error.js';
import { checkEquipment, checkVersions, inOrderOf, leftOutBy } from '../terms.js';
import { Connection } from './connection.js';
import { Copy, ticksNow } from './copy.js';
import { Outbox } from './outbox.js';
import type { OpenSocket } from './socket.js';

/** Copies in a row that may differ from the host's world at their first hash. */
const MAX_HOPELESS_COPIES = 3;
/** For the host to confirm a leave. */
const LEAVING_MILLISECONDS = 2000;
/** A host ends a connection that asks for the world more often. */
const RESYNC_GAP_MILLISECONDS = 2500;
const ROUND_TRIPS = 8;

/** `resyncing` lasts from when a new copy of the world is needed until it runs. */
export type GuestState = 'joining' | 'playing' | 'reconnecting' | 'resyncing' | 'ended';

export interface Arrival {
  readonly save: Uint8Array;
  /** The built-in plugins that the host's world lacks. */
  readonly without: string[];
  /** Opens the save as a copy that follows the host. */
  readonly load: (save: FileBytes, options: LoadOptions) => Promise<Simulation>;
}

export interface VisitOptions {
  readonly name: string;
  readonly key: string;
  readonly patience: number;
  readonly open: OpenSocket;
  readonly terrain: LoadOptions['terrain'];
  /** The guest's own plugins, for a host that has these. */
  pluginsFor(offer: Offer): Promise<NonNullable<LoadOptions['plugins']>>;
  /** Called for each copy of the world, one at a time. */
  enter(arrival: Arrival): Promise<void>;
  onState(state: GuestState): void;
  onRefusal(text: string): void;
}

export class Visit {
  state: GuestState = 'joining';
  /** Copies of the world that were needed after the first. */
  resyncs = -1;
  /** Settles once the first copy runs. */
  readonly entered: Promise<void>;
  /** Never rejects. */
  readonly ended: Promise<JoinError>;
  private readonly id = newToken();
  private readonly connection: Connection;
  private readonly outbox: Outbox;
  private readonly settle: { enter(): void; end(error: JoinError): void } = { enter() {}, end() {} };
  private offer: Offer | undefined;
  private roundTrips: number[] = [];
  private parts: Uint8Array[] = [];
  private rock: DugBrick[] = [];
  private copy: Copy | undefined;
  private entering = Promise.resolve();
  private hasGreeted = false;
  private isIn = false;
  private hopelessCopies = 0;
  /** A new copy is needed, and has not been asked for. */
  private needsCopy = false;
  private askedAt = -Infinity;

  constructor(
    url: URL,
    private readonly options: VisitOptions,
  ) {
    this.ended = new Promise((resolve) => (this.settle.end = resolve));
    this.entered = new Promise((resolve, reject) => {
      this.settle.enter = resolve;
      void this.ended.then(reject);
    });
    this.outbox = new Outbox(
      (bytes) => this.connection.send(bytes),
      (text) => options.onRefusal(text),
    );
    this.connection = new Connection(url, options.open, options.patience, {
      onMessage: (message) => this.receive(message),
      onBeat: () => this.beat(),
      onLost: () => this.lose(),
      onEnd: (error) => this.end(error),
    });
  }

  /** The invitation, which the host may have replaced. */
  get url(): string {
    return this.connection.url.href;
  }

  /** Milliseconds there and back: the least of the last few, since a busy page reads its answers late. */
  get roundTrip(): number {
    return this.roundTrips.length > 0 ? (1000 * Math.min(...this.roundTrips)) / TICKS_PER_SECOND : 0;
  }

  private setState(state: GuestState): void {
    if (this.state !== state && this.state !== 'ended') this.options.onState((this.state = state));
  }

  private receive(message: HostMessage): void {
    const { connection, copy } = this;
    if (Array.isArray(message)) return copy?.receive(message);
    switch (message.type) {
      case 'offer':
        return void this.greet(message).catch((error) => this.fail('The plugins could not be loaded', error));
      case 'part':
        return void this.parts.push(message.bytes);
      case 'rock':
        return void this.rock.push(...message.bricks);
      case 'world':
        return this.takeWorld(message);
      case 'resumed':
        this.markIn(message.heard);
        return void this.entering.then(() => this.markPlaying(copy));
      case 'pong':
        this.outbox.noteHeard(message.heard);
        this.roundTrips = [...this.roundTrips.slice(1 - ROUND_TRIPS), ticksNow() - message.clock];
        return copy?.pacer.noteEcho(message.clock, message.tick);
      case 'refused':
        return this.options.onRefusal(message.text);
      case 'invitation':
        connection.url = new URL(message.secret, connection.url);
        return this.options.onState(this.state);
    }
  }

  private async greet(offer: Offer): Promise<void> {
    const { name, key } = this.options;
    this.offer = offer;
    checkVersions(offer);
    checkEquipment(offer, { plugins: await this.options.pluginsFor(offer), terrain: this.options.terrain });
    if (this.offer !== offer) return;
    const { copy } = this;
    const resume = copy && !copy.isSpoilt ? { resume: { run: copy.run, tick: copy.received } } : {};
    this.connection.send({ type: 'hello', name, key, visit: { id: this.id, sent: this.outbox.sent }, ...resume });
    this.hasGreeted = true;
  }

  private markIn(heard: number): void {
    this.isIn = true;
    this.connection.markUp();
    this.outbox.open(heard);
    this.beat();
  }

  private markPlaying(copy: Copy | undefined): void {
    if (copy === this.copy && this.isIn && !copy?.isSpoilt) this.setState('playing');
  }

  private takeWorld({ run, tick, player, heard }: Extract<HostMessage, { type: 'world' }>): void {
    const [save, rock, offer] = [concatBytes(...this.parts.splice(0)), this.rock.splice(0), this.offer!];
    this.copy?.stop();
    const copy: Copy = new Copy(run, tick, player, {
      onSend: (at, commands) => this.send(at, commands),
      onSpoilt: (error) => this.resync(copy, error),
    });
    [this.copy, this.needsCopy] = [copy, false];
    if (++this.resyncs > 0) this.setState('resyncing');
    this.markIn(heard);
    const without = leftOutBy(offer);
    async function load(file: FileBytes, options: LoadOptions): Promise<Simulation> {
      const sim = await loadSimulation(file, { ...options, plugins: inOrderOf(offer, options.plugins ?? []), without });
      takeDugRock(sim.world, rock);
      copy.attach(sim);
      return sim;
    }
    this.entering = this.entering
      .then(async () => {
        if (copy !== this.copy || this.state === 'ended') return;
        await this.options.enter({ save, without, load });
        this.markPlaying(copy);
        this.settle.enter();
      })
      .catch((error) => this.fail('The world could not be opened', error));
  }

  private send(at: number, commands: SentCommand[]): void {
    if (commands[0]?.name === Leave.name) void this.leave();
    else this.outbox.add(at, commands);
  }

  private resync(copy: Copy, error: Error | undefined): void {
    this.hopelessCopies = error && copy.matches === 0 ? this.hopelessCopies + 1 : 0;
    if (this.hopelessCopies >= MAX_HOPELESS_COPIES) {
      const advice = 'Both need the same build of Hadal and of each plugin, and plugins must be deterministic.';
      const text = `The world keeps coming out differently here than on the host (${error!.message}). ${advice}`;
      return this.end(new JoinError('incompatible', text, { cause: error }));
    }
    this.needsCopy = true;
    if (this.isIn) this.setState('resyncing');
    this.beat();
  }

  private beat(): void {
    this.outbox.setUnattended(this.copy?.isUnattended ?? false);
    if (this.hasGreeted) this.connection.send({ type: 'ping', clock: ticksNow() });
    if (!this.isIn || !this.needsCopy || performance.now() < this.askedAt + RESYNC_GAP_MILLISECONDS) return;
    [this.needsCopy, this.askedAt] = [false, performance.now()];
    this.connection.send({ type: 'resync' });
  }

  private lose(): void {
    this.hasGreeted = this.isIn = false;
    this.offer = undefined;
    this.parts = [];
    this.rock = [];
    this.outbox.shut();
    this.setState('reconnecting');
  }

  private fail(what: string, cause: unknown): void {
    this.end(cause instanceof JoinError ? cause : new JoinError('failed', `${what}: ${messageOf(cause)}`, { cause }));
  }

  private end(error: JoinError): void {
    this.connection.close();
    this.outbox.shut();
    this.offer = undefined;
    this.isIn = false;
    this.copy?.stop();
    this.setState('ended');
    this.settle.end(error);
  }

  /** Hangs up. The submarine waits in the world for whoever has the key. */
  close(): void {
    this.outbox.flush();
    this.end(new JoinError('left', 'You have left.'));
  }

  /** Gives up the submarine too, if the host can be told. */
  async leave(): Promise<void> {
    if (!this.isIn) return this.close();
    this.outbox.flush();
    this.connection.send({ type: 'leave' });
    const timer = setTimeout(() => this.close(), LEAVING_MILLISECONDS);
    await this.ended;
    clearTimeout(timer);
  }
}
