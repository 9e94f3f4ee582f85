// A hosted world and the guests in it: who is let in, and what each tick takes from them and gives to them.
import type { WebSocket } from 'ws';
import { FIRST_PLAYER } from '../../../src/ecs/commands.js';
import { registryOf } from '../../../src/ecs/registry.js';
import { Bucket } from '../../../src/net/bucket.js';
import { MAX_GUESTS, MAX_SEATS } from '../../../src/net/limits.js';
import { newToken, tidyPlayerName, type Ending, type GuestMessage } from '../../../src/net/protocol.js';
import { observeTimeline } from '../../../src/replay/observe.js';
import { InputError, messageOf } from '../../../src/validation/parse.js';
import { isExpected } from '../../../systems/players/commands.js';
import { SetHosted } from '../../../systems/players/guests.js';
import type { Simulation } from '../../simulation.js';
import { releaseControls } from '../release-controls.js';
import { offerOf } from '../terms.js';
import { TICKS_A_BEAT } from './clock.js';
import type { GuestListing, HostEvent } from './events.js';
import { Inbox } from './inbox.js';
import { Peer } from './peer.js';
import { Ration } from './ration.js';
import { addPlayer, arrive, depart, isFirstPlayerFree, seatOf, seatsIn, type Seat } from './seats.js';
import { Stream } from './stream.js';

/** Milliseconds that may go on letting guests in and copying the world for them: [a second, at once]. */
const DOOR_RATE = [200, 2000] as const;
/** Fresh copies of the world that one connection may ask for: [a second, at once]. */
const COPY_RATE = [0.5, 4] as const;

const REMOVED = 'The host has removed you from this dive.';

type Hello = Extract<GuestMessage, { type: 'hello' }>;

interface Member extends Seat {
  readonly peer: Peer;
  readonly copies: Bucket;
  /** Whether it needs a copy of the world, has one on the way, or is being sent each tick. */
  state: 'waiting' | 'copying' | 'playing';
}

export class Room {
  private readonly world;
  private readonly offer;
  private readonly run = newToken();
  private readonly stream: Stream;
  private readonly ration = new Ration();
  private readonly door = new Bucket(DOOR_RATE, performance.now());
  private readonly peers = new Set<Peer>();
  /** Those that have said hello, in order, until the next beat. */
  private readonly knocking = new Map<Peer, Hello>();
  private readonly members = new Map<Peer, Member>();
  /** By player. One outlasts its connection, so that nothing sent is lost and coming back clears no debt. */
  private readonly inboxes = new Map<number, Inbox>();
  /** Players who go once their commands have been applied. */
  private readonly leaving = new Set<number>();
  private readonly removedSeats = new Set<string>();
  private readonly stopObserving: () => void;
  private hasBegun = false;

  constructor(
    private readonly sim: Simulation,
    private readonly lendsFirstPlayer: boolean,
    private readonly report: (event: HostEvent) => void,
  ) {
    const world = (this.world = sim.world);
    this.offer = offerOf(world);
    this.stream = new Stream(world.tick, (bytes) => {
      for (const { peer, state } of this.members.values()) if (state === 'playing') peer.send(bytes);
    });
    this.stopObserving = observeTimeline(world, {
      onCommand: (sent) => this.stream.addCommand(sent),
      beforeTick: () => this.admitCommands(),
      afterTick: (checkpoint) => (this.ration.afterTick(), this.stream.endTick(checkpoint)),
    });
    registryOf(world).onFault = (error, sent) => {
      if (sent) this.refuse(sent.sender ?? FIRST_PLAYER, `"${sent.name}" failed on the host.`);
      report({ type: 'fault', error });
    };
  }

  get connections(): number {
    return this.peers.size;
  }

  get guests(): GuestListing[] {
    return this.seats.map(({ player, name }) => ({ id: player, name, isConnected: !!this.memberOf(player) }));
  }

  /** The world hears of a change only at the next tick. */
  private get seats(): Seat[] {
    const all = new Map([...seatsIn(this.world), ...this.members.values()].map((each) => [each.player, each]));
    return [...all.values()].filter(({ player, seat }) => !this.leaving.has(player) && !this.removedSeats.has(seat));
  }

  private memberOf(player: number): Member | undefined {
    return [...this.members.values()].find((member) => member.player === player);
  }

  private heardFrom(player = 0): number {
    return this.inboxes.get(player)?.heard ?? 0;
  }

  private refuse(player: number, text: string): void {
    this.memberOf(player)?.peer.send({ type: 'refused', text });
  }

  accept(socket: WebSocket): void {
    const peer: Peer = new Peer(socket, {
      onMessage: (message, bytes) => this.receive(peer, message, bytes),
      onClose: () => this.dismiss(peer, 'away'),
    });
    this.peers.add(peer);
    void peer.closed.then(() => this.peers.delete(peer));
    peer.send(this.offer);
  }

  private receive(peer: Peer, message: GuestMessage, bytes: number): void {
    const member = this.members.get(peer);
    if (message.type === 'hello') this.knocking.set(peer, message);
    else if (message.type === 'ping')
      peer.send({ type: 'pong', clock: message.clock, tick: this.world.tick, heard: this.heardFrom(member?.player) });
    else if (message.type === 'leave') this.end(peer, 'left', 'You have left.');
    else if (!member) throw new InputError(`message: ${message.type} came before the world`);
    else if (message.type === 'send') this.inboxes.get(member.player)!.receive(message.sends, bytes);
    else if (member.state === 'playing') {
      if (member.copies.take(1, performance.now()) > 0) throw new InputError('it asked for the world too often');
      member.state = 'waiting';
      this.report({ type: 'resynced', id: member.player, name: member.name });
    }
  }

  private end(peer: Peer, reason: Ending, text: string): void {
    this.dismiss(peer, reason === 'left' || reason === 'removed' ? reason : 'away');
    peer.end(reason, text);
  }

  private dismiss(peer: Peer, type: 'away' | 'left' | 'removed'): void {
    const member = this.members.get(peer);
    this.knocking.delete(peer);
    this.members.delete(peer);
    if (!member) return;
    const { player, name } = member;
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

  /** Gives the new secret to those who are in, and ends the other connections. */
  replaceSecret(secret: string): void {
    for (const peer of this.peers) {
      if (this.members.has(peer)) peer.send({ type: 'invitation', secret });
      else this.end(peer, 'uninvited', 'This invitation has been replaced. Ask the host for the new link.');
    }
  }

  private admitCommands(): void {
    const { world, leaving } = this;
    const inboxes = [...this.inboxes.values()];
    if (world.tick % TICKS_A_BEAT === 0) for (const inbox of inboxes) inbox.admitControls();
    this.ration.beforeTick(inboxes);
    for (const player of leaving) {
      if (this.inboxes.get(player)?.isEmpty === false) continue;
      leaving.delete(player);
      this.inboxes.delete(player);
      depart(world, player, true);
    }
  }

  /** Why there is no room for a guest, if there is none. `known` is the player that they already are. */
  private lackOfRoom(known: number | undefined): string | undefined {
    if (known !== undefined && this.memberOf(known)) return undefined;
    if (this.members.size >= MAX_GUESTS) return `This dive is full: it has ${MAX_GUESTS} players.`;
    if (known !== undefined || this.seats.length < MAX_SEATS) return undefined;
    return `This world has the submarines of ${MAX_SEATS} guests. The host can remove those who are away.`;
  }

  private letIn(peer: Peer, { key, name: given, resume, visit }: Hello): void {
    const { world, inboxes } = this;
    const [seat, name] = [seatOf(key), tidyPlayerName(given) || 'Diver'];
    const known = this.seats.find((each) => each.seat === seat)?.player;
    const lack = this.lackOfRoom(known);
    if (this.removedSeats.has(seat)) return peer.end('removed', REMOVED);
    if (lack) return peer.end('full', lack);
    const earlier = known === undefined ? undefined : this.memberOf(known);
    if (earlier)
      this.end(earlier.peer, 'replaced', 'You have joined from somewhere else, so this connection has ended.');

    if (!this.hasBegun) this.begin();
    const isFirst = this.lendsFirstPlayer && !this.memberOf(FIRST_PLAYER) && isFirstPlayerFree(world);
    const player = known ?? (isFirst ? FIRST_PLAYER : addPlayer(world));
    arrive(world, { player, name, seat });
    if (!inboxes.has(player)) inboxes.set(player, new Inbox(world, player, (text) => this.refuse(player, text)));
    inboxes.get(player)!.countFrom(visit);
    const missed = known !== undefined && resume?.run === this.run ? this.stream.since(resume.tick) : undefined;
    const copies = new Bucket(COPY_RATE, performance.now());
    this.members.set(peer, { player, name, seat, peer, copies, state: missed ? 'playing' : 'waiting' });
    for (const message of missed ? [{ type: 'resumed', heard: this.heardFrom(player) } as const, ...missed] : [])
      peer.send(message);
    this.report({ type: 'joined', id: player, name });
  }

  /** A host that was killed saved its guests as present, with their controls held. */
  private begin(): void {
    this.hasBegun = true;
    this.sim.send(SetHosted, { isHosted: true });
    for (const { player } of this.seats) releaseControls(this.world, player);
  }

  private openDoor(): void {
    for (const [peer, hello] of this.knocking) {
      this.knocking.delete(peer);
      try {
        this.letIn(peer, hello);
      } catch (error) {
        this.end(peer, 'failed', `The host could not let you in: ${messageOf(error)}`);
      }
    }
  }

  /** Call it just after a tick, or the save would hold commands that the stream has yet to bring. */
  private async sendWorld(members: readonly Member[]): Promise<void> {
    const { run, world } = this;
    const { tick } = world;
    for (const member of members) member.state = 'copying';
    try {
      const save = await this.sim.save();
      const missed = this.stream.since(tick);
      for (const member of members) {
        member.state = missed ? 'playing' : 'waiting';
        if (!missed) continue;
        member.peer.sendSave(save);
        for (const message of [
          { type: 'world', run, tick, player: member.player, heard: this.heardFrom(member.player) } as const,
          ...missed,
        ])
          member.peer.send(message);
      }
    } catch (error) {
      for (const { peer } of members)
        this.end(peer, 'failed', `The host could not copy the world: ${messageOf(error)}`);
    }
  }

  /** With nobody there, ticks run only to apply commands. */
  private get isIdle(): boolean {
    const hasWork =
      this.stream.hasCommands || this.leaving.size > 0 || [...this.inboxes.values()].some((inbox) => !inbox.isEmpty);
    return this.members.size === 0 && !hasWork;
  }

  /** Lets guests in, runs the ticks of one beat of the clock, and sends them. It throws if the world cannot go on. */
  beat(): void {
    const { sim, world, door } = this;
    const startedAt = performance.now();
    const isDoorOpen = door.take(0, startedAt) === 0;
    if (isDoorOpen) this.openDoor();
    const waiting = [...this.members.values()].filter(({ state }) => isDoorOpen && state === 'waiting');
    // Even a paused world must run a tick for a newcomer to arrive.
    if (waiting.length > 0 || !(sim.paused || this.isIdle)) sim.step(TICKS_A_BEAT - (world.tick % TICKS_A_BEAT));
    this.stream.flush();
    // A plugin may have refused a player, or the host's own code made one leave.
    for (const { peer, player } of this.members.values()) {
      if (isExpected(world, player)) continue;
      this.inboxes.delete(player);
      this.end(peer, 'removed', REMOVED);
    }
    if (waiting.length === 0) return;
    void this.sendWorld(waiting);
    door.take(performance.now() - startedAt, performance.now());
  }

  /** Guests will try to come back, unless there is a `failure` to tell them of. */
  async close(failure?: string): Promise<void> {
    const peers = [...this.peers];
    try {
      if (failure === undefined && this.hasBegun) this.endHosting();
    } finally {
      this.members.clear();
      this.stopObserving();
      registryOf(this.world).onFault = undefined;
      for (const peer of peers)
        if (failure === undefined) peer.close();
        else peer.end('failed', failure);
      await Promise.all(peers.map(({ closed }) => closed));
    }
  }

  /** A last tick, so that the world and every copy end in one state, with nobody's controls held. */
  private endHosting(): void {
    this.inboxes.clear();
    for (const { player } of this.members.values()) releaseControls(this.world, player);
    this.sim.send(SetHosted, { isHosted: false });
    this.sim.step();
    this.stream.flush();
  }
}
