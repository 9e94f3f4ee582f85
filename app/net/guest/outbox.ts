// What a guest sends: gathered into few messages, and kept until the host has heard it.
import type { SentCommand } from '../../../src/ecs/saved-data.js';
import { CONTROL, packControls, type Held } from '../../../src/net/controls.js';
import { MAX_MESSAGE_BYTES, MAX_SENDS_A_MESSAGE, MAX_WAITING } from '../../../src/net/limits.js';
import { writeMessage, type Send } from '../../../src/net/protocol.js';
import { AT_REST } from '../../../systems/submarine/commands.js';

/** Milliseconds between messages. */
const GAP = 12;

const isCommands = ([, content]: Send): boolean => Array.isArray(content);

export class Outbox {
  /** The controls as the player holds them. A host lets go of them all when the line drops. */
  private readonly held: Held = {};
  private isUnattended = false;
  private sends: Send[] = [];
  /** Sends that are on their way, but for controls, and the number before them. */
  private readonly unheard: Send[] = [];
  private heard = 0;
  private isOpen = false;
  private isDue = false;
  private sentAt = -Infinity;

  constructor(
    private readonly write: (bytes: Uint8Array) => void,
    private readonly onRefusal: (text: string) => void,
  ) {}

  /** `at` is the tick that they are meant for, or 0 for the next. */
  add(at: number, commands: readonly SentCommand[]): void {
    const controls = commands[0]?.name === CONTROL ? (commands[0].input as Held) : undefined;
    for (const [name, value] of Object.entries(controls ?? {}))
      if (value !== undefined) this.held[name as keyof Held] = value;
    if (commands.length === 0 || (controls && !this.isOpen)) return;
    if (this.sends.length >= MAX_WAITING)
      return this.onRefusal('Too many commands are waiting to be sent, so some were dropped.');
    this.sends.push([at, controls ? packControls(controls) : commands.map(({ name, input }) => ({ name, input }))]);
    this.schedule();
  }

  /** Sends so far, but for controls. */
  get sent(): number {
    return this.heard + this.unheard.length;
  }

  noteHeard(count: number): void {
    this.heard += this.unheard.splice(0, count - this.heard).length;
  }

  /** What the host has not heard was lost with the last connection, and goes again. */
  open(heard: number): void {
    if (this.isOpen) return;
    this.isOpen = true;
    this.noteHeard(heard);
    this.sends = [...this.unheard.splice(0), ...this.sends.filter(isCommands)].map(([, content]) => [0, content]);
    this.sendHeld();
  }

  /** A page without frames cannot tell when a key comes up, so its controls are let go until it has frames again. */
  setUnattended(isUnattended: boolean): void {
    if (this.isUnattended === isUnattended) return;
    this.isUnattended = isUnattended;
    this.sendHeld();
  }

  private sendHeld(): void {
    const held = this.isUnattended ? AT_REST : this.held;
    if (this.isOpen && Object.values(this.held).some(Boolean)) this.sends.push([0, packControls(held)]);
    this.schedule();
  }

  shut(): void {
    this.isOpen = false;
  }

  private schedule(): void {
    if (this.isDue || !this.isOpen || this.sends.length === 0) return;
    this.isDue = true;
    const send = () => {
      this.isDue = false;
      this.flush();
    };
    const wait = this.sentAt + GAP - performance.now();
    if (wait > 0) setTimeout(send, wait);
    else queueMicrotask(send);
  }

  flush(): void {
    this.sentAt = performance.now();
    while (this.isOpen && this.sends.length > 0) this.send(this.sends.splice(0, MAX_SENDS_A_MESSAGE));
  }

  private send(sends: Send[]): void {
    const bytes = writeMessage({ type: 'send', sends });
    if (bytes.length <= MAX_MESSAGE_BYTES) {
      this.unheard.push(...sends.filter(isCommands));
      return this.write(bytes);
    }
    if (sends.length === 1)
      return this.onRefusal(
        `That is too large for a shared world: it takes ${bytes.length >> 10} kB, and the limit is ${MAX_MESSAGE_BYTES >> 10}.`,
      );
    this.send(sends.splice(0, sends.length >> 1));
    this.send(sends);
  }
}
