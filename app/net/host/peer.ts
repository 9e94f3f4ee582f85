// One WebSocket, as the host sees it: it reads and limits what comes in, and notices a guest that is gone or too slow.
import type { WebSocket } from 'ws';
import { Bucket } from '../../../src/net/bucket.js';
import { BYTE_RATE, MESSAGE_RATE } from '../../../src/net/limits.js';
import {
  readGuestMessage,
  writeMessage,
  type DugBrick,
  type Ending,
  type GuestMessage,
  type HostMessage,
} from '../../../src/net/protocol.js';
import { InputError, messageOf } from '../../../src/validation/parse.js';

/** Counted in beats and not by the clock, so that a host that was itself held up blames nobody. */
const BEAT_MILLISECONDS = 1000;
const SILENT_BEATS = 10;
/** Time for a browser to fetch the plugins that an offer names. */
const GREETING_BEATS = 30;
/** For the other side to answer a close. */
const CLOSING_MILLISECONDS = 1000;
/** That a guest has not read, beyond a copy of the world. */
const MAX_UNREAD_BYTES = 24 << 20;
const PART_BYTES = 128 << 10;
const PART_BRICKS = 40;

const [GOING_AWAY, POLICY_VIOLATION] = [1001, 1008];

export interface PeerListener {
  /** If it throws, the connection ends. */
  onMessage(message: GuestMessage, bytes: number): void;
  /** Called once, as soon as nothing more will be read. */
  onClose(): void;
}

export class Peer {
  isOpen = true;
  readonly closed: Promise<void>;
  private hasGreeted = false;
  private beats = 0;
  private worldBytes = 0;
  private readonly messages = new Bucket(MESSAGE_RATE, performance.now());
  private readonly bytes = new Bucket(BYTE_RATE, performance.now());
  private readonly heartbeat = setInterval(() => this.beat(), BEAT_MILLISECONDS);

  constructor(
    private readonly socket: WebSocket,
    private readonly listener: PeerListener,
  ) {
    this.closed = new Promise((resolve) => socket.once('close', () => resolve(this.stop())));
    // ws answers a broken frame, or one that is too long, with a close of its own.
    socket.on('error', () => this.close());
    socket.on('message', (data: Buffer, isBinary) =>
      this.receive(data, () => {
        if (!isBinary) throw new InputError('message: it is text; expected binary');
        const message = readGuestMessage(data);
        if (this.hasGreeted === (message.type === 'hello'))
          throw new InputError('message: hello comes first, and once');
        this.hasGreeted = true;
        listener.onMessage(message, data.length);
      }),
    );
    for (const kind of ['ping', 'pong']) socket.on(kind, (data: Buffer) => this.receive(data));
  }

  private receive({ length }: Buffer, read?: () => void): void {
    if (!this.isOpen) return;
    if (this.hasGreeted) this.beats = 0;
    try {
      if (this.messages.take(1, performance.now()) > 0)
        throw new InputError(`there were more than ${MESSAGE_RATE[0]} messages a second`);
      const wait = this.bytes.take(length, performance.now());
      if (wait > 0 && !this.socket.isPaused) {
        this.socket.pause();
        setTimeout(() => this.socket.resume(), wait).unref();
      }
      read?.();
    } catch (error) {
      this.end('bad-message', `The host ended the connection: ${messageOf(error).slice(0, 500)}`);
    }
  }

  private beat(): void {
    if (++this.beats > (this.hasGreeted ? SILENT_BEATS : GREETING_BEATS)) this.drop();
    // A browser answers this even while the page's timers are held back.
    else this.socket.ping();
  }

  send(message: HostMessage | Uint8Array): void {
    if (!this.isOpen) return;
    if (this.socket.bufferedAmount > MAX_UNREAD_BYTES + this.worldBytes) return this.drop();
    this.socket.send(message instanceof Uint8Array ? message : writeMessage(message));
  }

  sendSave(save: Uint8Array, rock: readonly DugBrick[]): void {
    this.worldBytes = save.length;
    for (let at = 0; at < rock.length; at += PART_BRICKS)
      this.send({ type: 'rock', bricks: rock.slice(at, at + PART_BRICKS) });
    for (let at = 0; at < save.length; at += PART_BYTES)
      this.send({ type: 'part', bytes: save.subarray(at, at + PART_BYTES) });
  }

  /** Tells the guest not to come back by itself. */
  end(reason: Ending, text: string): void {
    this.send({ type: 'end', reason, text });
    this.close(POLICY_VIOLATION);
  }

  close(code = GOING_AWAY): void {
    if (!this.isOpen) return;
    this.socket.close(code);
    setTimeout(() => this.socket.terminate(), CLOSING_MILLISECONDS).unref();
    this.stop();
  }

  private drop(): void {
    this.socket.terminate();
    this.stop();
  }

  private stop(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    clearInterval(this.heartbeat);
    this.listener.onClose();
  }
}
