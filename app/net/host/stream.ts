import { TICKS_PER_SECOND } from '../../../src/ecs/index.js';
import type { SentCommand } from '../../../src/ecs/saved-data.js';
import { entryOf, writeMessage, type Entry } from '../../../src/net/protocol.js';
import { copyCommand } from '../../../src/state/copy-plain.js';

/** A guest that has missed no more than this catches up, and needs no new copy of the world. */
const KEPT_TICKS = 30 * TICKS_PER_SECOND;
const KEPT_BYTES = 16 << 20;
/** Ticks in a message, when they are stepped faster than the clock sends them. */
const MOST_TICKS = 256;

/** The commands of each tick, as messages. Every guest gets the same bytes, and the latest are kept. */
export class Stream {
  private entries: Entry[] = [];
  private ticks: Entry[][] = [];
  private readonly kept: { from: number; bytes: Uint8Array }[] = [];
  private keptBytes = 0;

  constructor(
    /** The tick that has been sent up to. */
    private sentTo: number,
    private readonly broadcast: (bytes: Uint8Array) => void,
  ) {}

  /** Whether commands wait for a tick. */
  get hasCommands(): boolean {
    return this.entries.length > 0;
  }

  addCommand(sent: SentCommand): void {
    const entry = entryOf(sent);
    // The world may keep a payload and change it later.
    this.entries.push(entry === sent ? copyCommand(sent, sent.name) : entry);
  }

  endTick(checkpoint: number | undefined): void {
    if (checkpoint !== undefined) this.entries.push(checkpoint);
    this.ticks.push(this.entries);
    this.entries = [];
    if (this.ticks.length >= MOST_TICKS) this.flush();
  }

  flush(): void {
    const { kept, sentTo: from } = this;
    if (this.ticks.length === 0) return;
    const bytes = writeMessage([from, ...this.ticks]);
    this.sentTo += this.ticks.length;
    this.ticks = [];
    kept.push({ from, bytes });
    this.keptBytes += bytes.length;
    while (kept.length > 0 && (kept[0].from < this.sentTo - KEPT_TICKS || this.keptBytes > KEPT_BYTES))
      this.keptBytes -= kept.shift()!.bytes.length;
    this.broadcast(bytes);
  }

  /** The messages that follow a tick at which one ended, or undefined if they are no longer kept. */
  since(tick: number): Uint8Array[] | undefined {
    if (tick === this.sentTo) return [];
    const first = this.kept.findIndex(({ from }) => from === tick);
    return first < 0 ? undefined : this.kept.slice(first).map(({ bytes }) => bytes);
  }
}
