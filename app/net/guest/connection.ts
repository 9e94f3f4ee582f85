// A guest's line to its host. It says hello, notices silence, and dials again until it is told not to.
import { readHostMessage, writeMessage, type GuestMessage, type HostMessage } from '../../../src/net/protocol.js';
import { InputError, messageOf } from '../../../src/validation/parse.js';
import { JoinError } from '../join-error.js';
import type { OpenSocket, Socket } from './socket.js';

/** Silence is counted in beats and not by the clock, so that a guest that was itself held up does not hang up. */
const BEAT_MILLISECONDS = 250;
const SILENT_BEATS = 32;
/** For a host that has answered, and is letting in a newcomer, who would not dial again. Its first ticks can be slow. */
const ADMISSION_BEATS = 240;
/** Milliseconds before dialling again: the first wait, and the longest that doubling reaches. */
const WAITS = [100, 2000] as const;

export interface ConnectionListener {
  /** If it throws, the connection ends for good. */
  onMessage(message: HostMessage): void;
  onBeat(): void;
  /** The line is down, and will be tried again. */
  onLost(): void;
  onEnd(error: JoinError): void;
}

/** An invitation as an http or https address. The error does not quote it, since it may hold the secret. */
export function readInvitation(link: unknown): URL {
  const text = link instanceof URL ? link.href : link;
  if (typeof text !== 'string' || !/^(http|ws)s?:/i.test(text) || !URL.canParse(text))
    throw new InputError('join: url is not an invitation; expected a link such as "http://127.0.0.1:4736/SECRET"');
  const { origin, pathname } = new URL(text.replace(/^ws/i, 'http'));
  return new URL(origin + pathname.replace(/\/$/, ''));
}

export class Connection {
  private socket: Socket | undefined;
  private beatsLeft = 0;
  private wait: number = WAITS[0];
  private redial: ReturnType<typeof setTimeout> | undefined;
  /** When the line went down. Undefined until it has first been up. */
  private lostAt: number | undefined;
  private readonly heartbeat = setInterval(() => this.beat(), BEAT_MILLISECONDS);

  constructor(
    public url: URL,
    private readonly open: OpenSocket,
    /** Seconds for which to go on dialling. */
    private readonly patience: number,
    private readonly listener: ConnectionListener,
  ) {
    this.dial();
  }

  /** The guest is in, so the next loss is worth dialling again for. */
  markUp(): void {
    this.lostAt = Infinity;
    this.wait = WAITS[0];
    this.beatsLeft = SILENT_BEATS;
  }

  send(message: GuestMessage | Uint8Array): void {
    this.socket?.send(message instanceof Uint8Array ? message : writeMessage(message));
  }

  close(): void {
    clearInterval(this.heartbeat);
    clearTimeout(this.redial);
    this.socket?.close();
    this.socket = undefined;
  }

  private dial(): void {
    this.beatsLeft = SILENT_BEATS;
    this.socket = this.open(this.url, {
      onMessage: (bytes) => this.receive(bytes),
      onClose: (status, cause) => this.lose(status, cause),
    });
  }

  private receive(bytes: Uint8Array): void {
    this.beatsLeft = this.lostAt === undefined ? ADMISSION_BEATS : SILENT_BEATS;
    try {
      const message = readHostMessage(bytes);
      if ('type' in message && message.type === 'end') throw new JoinError(message.reason, message.text);
      this.listener.onMessage(message);
    } catch (cause) {
      const text = `The host sent something that cannot be read: ${messageOf(cause)}`;
      this.listener.onEnd(cause instanceof JoinError ? cause : new JoinError('bad-message', text, { cause }));
    }
  }

  private beat(): void {
    if (!this.socket) return;
    if (--this.beatsLeft < 0) this.lose(undefined, 'it does not answer');
    else this.listener.onBeat();
  }

  private lose(status: number | undefined, cause: unknown): void {
    const now = performance.now();
    this.socket?.close();
    this.socket = undefined;
    if (this.lostAt !== undefined) this.lostAt = Math.min(this.lostAt, now);
    if (status === 404) {
      this.listener.onEnd(new JoinError('uninvited', 'This invitation is not valid. Ask the host for a new link.'));
    } else if (this.lostAt === undefined || now - this.lostAt >= 1000 * this.patience) {
      this.listener.onEnd(new JoinError('unreachable', this.describeLoss(status, cause)));
    } else {
      this.listener.onLost();
      this.redial = setTimeout(() => this.dial(), this.wait * (0.75 + Math.random() / 2));
      this.wait = Math.min(2 * this.wait, WAITS[1]);
    }
  }

  private describeLoss(status: number | undefined, cause: unknown): string {
    const place = `The host at ${this.url.host}`;
    if (status === 200)
      return `${place} refused this page. Behind a proxy or a name, it needs --public-url, and the proxy must pass WebSockets.`;
    const reason = status === undefined ? cause && messageOf(cause) : `it answered with status ${status}`;
    return `${place} cannot be reached${reason ? `: ${reason as string}` : ''}.`;
  }
}
