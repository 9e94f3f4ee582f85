// A hosted world and its connections: what each tick takes from the guests, and gives to them.
import type { WebSocket } from 'ws';
import { FIRST_PLAYER } from '../../../src/ecs/commands.js';
import { registryOf } from '../../../src/ecs/registry.js';
import type { GuestMessage } from '../../../src/net/protocol.js';
import { observeTimeline } from '../../../src/replay/observe.js';
import { InputError } from '../../../src/validation/parse.js';
import { SetHosted } from '../../../systems/players/guests.js';
import type { Simulation } from '../../simulation.js';
import { releaseControls } from '../release-controls.js';
import { offerOf } from '../terms.js';
import { TICKS_A_BEAT } from './clock.js';
import { Door } from './door.js';
import type { HostEvent } from './events.js';
import { Peer } from './peer.js';
import { Ration } from './ration.js';
import { Roster } from './roster.js';
import { Stream } from './stream.js';

export class Room {
  readonly roster: Roster;
  private readonly offer;
  private readonly stream: Stream;
  private readonly door: Door;
  private readonly ration = new Ration();
  private readonly peers = new Set<Peer>();
  private readonly stopObserving: () => void;

  constructor(
    private readonly sim: Simulation,
    lendsFirstPlayer: boolean,
    private readonly report: (event: HostEvent) => void,
  ) {
    const { world } = sim;
    const roster = (this.roster = new Roster(world, report));
    this.offer = offerOf(world);
    this.stream = new Stream(world.tick, (bytes) => {
      for (const { peer, state } of roster.members.values()) if (state === 'playing') peer.send(bytes);
    });
    this.door = new Door(sim, roster, this.stream, lendsFirstPlayer);
    this.stopObserving = observeTimeline(world, {
      onCommand: (sent) => this.stream.addCommand(sent),
      beforeTick: () => this.admitCommands(),
      afterTick: (checkpoint) => (this.ration.afterTick(), this.stream.endTick(checkpoint)),
    });
    registryOf(world).onFault = (error, sent) => {
      if (sent) roster.refuse(sent.sender ?? FIRST_PLAYER, `"${sent.name}" failed on the host.`);
      report({ type: 'fault', error });
    };
  }

  get connections(): number {
    return this.peers.size;
  }

  accept(socket: WebSocket): void {
    const peer: Peer = new Peer(socket, {
      onMessage: (message, bytes) => this.receive(peer, message, bytes),
      onClose: () => this.roster.dismiss(peer, 'away'),
    });
    this.peers.add(peer);
    void peer.closed.then(() => this.peers.delete(peer));
    peer.send(this.offer);
  }

  private receive(peer: Peer, message: GuestMessage, bytes: number): void {
    const { roster } = this;
    const member = roster.members.get(peer);
    if (message.type === 'hello') this.door.knock(peer, message);
    else if (message.type === 'ping')
      peer.send({ type: 'pong', clock: message.clock, tick: this.sim.tick, heard: roster.heardFrom(member?.player) });
    else if (message.type === 'leave') roster.end(peer, 'left', 'You have left.');
    else if (!member) throw new InputError(`message: ${message.type} came before the world`);
    else if (message.type === 'send') roster.inboxes.get(member.player)!.receive(message.sends, bytes);
    else if (member.state === 'playing') {
      if (member.copies.take(1, performance.now()) > 0) throw new InputError('it asked for the world too often');
      member.state = 'waiting';
      this.report({ type: 'resynced', id: member.player, name: member.name });
    }
  }

  /** Gives the new secret to those who are in, and ends the other connections. */
  replaceSecret(secret: string): void {
    for (const peer of this.peers) {
      if (this.roster.members.has(peer)) peer.send({ type: 'invitation', secret });
      else peer.end('uninvited', 'This invitation has been replaced. Ask the host for the new link.');
    }
  }

  private admitCommands(): void {
    const inboxes = [...this.roster.inboxes.values()];
    if (this.sim.tick % TICKS_A_BEAT === 0) for (const inbox of inboxes) inbox.admitControls();
    this.ration.beforeTick(this.sim.tick, inboxes);
    this.roster.releaseLeavers();
  }

  /** Lets guests in, runs the ticks of one beat of the clock, and sends them. It throws if the world cannot go on. */
  beat(): void {
    const { sim, roster, door, stream } = this;
    const startedAt = performance.now();
    const waiting = door.open();
    // With nobody there, ticks run only to apply commands. Even a paused world runs one for a newcomer to arrive.
    const isIdle = sim.paused || (roster.isEmpty && !stream.hasCommands);
    if (waiting.length > 0 || !isIdle) sim.step(TICKS_A_BEAT - (sim.tick % TICKS_A_BEAT));
    stream.flush();
    roster.dropUnexpected();
    if (waiting.length > 0) door.sendWorld(waiting, startedAt);
  }

  /** Guests will try to come back, unless there is a `failure` to tell them of. */
  async close(failure?: string): Promise<void> {
    const peers = [...this.peers];
    try {
      if (failure === undefined && this.door.hasOpened) this.endHosting();
    } finally {
      this.roster.members.clear();
      this.stopObserving();
      registryOf(this.sim.world).onFault = undefined;
      for (const peer of peers)
        if (failure === undefined) peer.close();
        else peer.end('failed', failure);
      await Promise.all(peers.map(({ closed }) => closed));
    }
  }

  /** A last tick, so that the world and every copy end in one state, with nobody's controls held. */
  private endHosting(): void {
    const { sim, roster } = this;
    roster.inboxes.clear();
    for (const { player } of roster.members.values()) releaseControls(sim.world, player);
    sim.send(SetHosted, { isHosted: false });
    sim.step();
    this.stream.flush();
  }
}
