// The guests of a hosted world: who is connected, whose commands wait, and who is on the way out.
import type { World } from '../../../src/ecs/index.js';
import type { Bucket } from '../../../src/net/bucket.js';
import { MAX_GUESTS, MAX_SEATS } from '../../../src/net/limits.js';
import type { Ending } from '../../../src/net/protocol.js';
import { isExpected } from '../../../systems/players/commands.js';
import type { GuestListing, HostEvent } from './events.js';
import { Inbox } from './inbox.js';
import type { Peer } from './peer.js';
import { arrive, depart, seatsIn, type Seat } from './seats.js';

const REMOVED = 'The host has removed you from this dive.';

export interface Member extends Seat {
  readonly peer: Peer;
  /** Limits how often it asks for the world. */
  readonly copies: Bucket;
  /** Whether it needs a copy of the world, has one on the way, or is being sent each tick. */
  state: 'waiting' | 'copying' | 'playing';
}

export class Roster {
  readonly members = new Map<Peer, Member>();
  /** By player. One outlasts its connection, so that nothing sent is lost and coming back clears no debt. */
  readonly inboxes = new Map<number, Inbox>();
  /** Players who go once their commands have been applied. */
  private readonly leaving = new Set<number>();
  private readonly removedSeats = new Set<string>();

  constructor(
    private readonly world: World,
    private readonly report: (event: HostEvent) => void,
  ) {}

  /** The world hears of a change only at the next tick. */
  get seats(): Seat[] {
    const all = new Map([...seatsIn(this.world), ...this.members.values()].map((each) => [each.player, each]));
    return [...all.values()].filter(({ player, seat }) => !this.leaving.has(player) && !this.removedSeats.has(seat));
  }

  get guests(): GuestListing[] {
    return this.seats.map(({ player, name }) => ({ id: player, name, isConnected: !!this.memberOf(player) }));
  }

  /** Whether nobody is connected, and nothing of anybody's waits for a tick. */
  get isEmpty(): boolean {
    return this.members.size + this.leaving.size === 0 && [...this.inboxes.values()].every((inbox) => inbox.isEmpty);
  }

  memberOf(player: number): Member | undefined {
    return [...this.members.values()].find((member) => member.player === player);
  }

  heardFrom(player = 0): number {
    return this.inboxes.get(player)?.heard ?? 0;
  }

  /** Tells a player why a command of theirs was not applied. */
  refuse(player: number, text: string): void {
    this.memberOf(player)?.peer.send({ type: 'refused', text });
  }

  /** Why a guest cannot come in, if they cannot. `known` is the player that they already are. */
  objectionTo(seat: string, known: number | undefined): [Ending, string] | undefined {
    if (this.removedSeats.has(seat)) return ['removed', REMOVED];
    if (known !== undefined && this.memberOf(known)) return undefined;
    if (this.members.size >= MAX_GUESTS) return ['full', `This dive is full: it has ${MAX_GUESTS} players.`];
    if (known !== undefined || this.seats.length < MAX_SEATS) return undefined;
    return ['full', `This world has the submarines of ${MAX_SEATS} guests. The host can remove those who are away.`];
  }

  /** Gives their inbox. */
  add(member: Member): Inbox {
    const [{ world, inboxes }, { peer, player, name }] = [this, member];
    arrive(world, member);
    if (!inboxes.has(player)) inboxes.set(player, new Inbox(world, player, (text) => this.refuse(player, text)));
    this.members.set(peer, member);
    this.report({ type: 'joined', id: player, name });
    return inboxes.get(player)!;
  }

  /** Ends a connection, and tells the guest not to come back by itself. */
  end(peer: Peer, reason: Ending, text: string): void {
    this.dismiss(peer, reason === 'left' || reason === 'removed' ? reason : 'away');
    peer.end(reason, text);
  }

  dismiss(peer: Peer, type: 'away' | 'left' | 'removed'): void {
    const member = this.members.get(peer);
    if (!member) return;
    const { player, name } = member;
    this.members.delete(peer);
    this.inboxes.get(player)?.dropControls();
    if (type === 'left') this.leaving.add(player);
    if (type === 'away') depart(this.world, player, false);
    this.report({ type, id: player, name });
  }

  /** Gives false if no guest is that player. */
  remove(player: number): boolean {
    const found = this.seats.find((seat) => seat.player === player);
    if (!found) return false;
    const member = this.memberOf(player);
    this.removedSeats.add(found.seat);
    this.inboxes.delete(player);
    depart(this.world, player, true);
    if (member) this.end(member.peer, 'removed', REMOVED);
    else this.report({ type: 'removed', id: player, name: found.name });
    return true;
  }

  /** Takes the submarines of those who have left, once their last commands are queued. */
  releaseLeavers(): void {
    for (const player of this.leaving) {
      if (this.inboxes.get(player)?.isEmpty === false) continue;
      this.leaving.delete(player);
      this.inboxes.delete(player);
      depart(this.world, player, true);
    }
  }

  /** A plugin may have refused a player, or the host's own code made one leave. */
  dropUnexpected(): void {
    for (const { peer, player } of this.members.values()) {
      if (isExpected(this.world, player)) continue;
      this.inboxes.delete(player);
      this.end(peer, 'removed', REMOVED);
    }
  }
}
