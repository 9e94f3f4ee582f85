// Lets guests in, and gives them copies of the world, within a share of the host's time.
import { FIRST_PLAYER } from '../../../src/ecs/commands.js';
import { Bucket } from '../../../src/net/bucket.js';
import { newToken, tidyPlayerName, type GuestMessage } from '../../../src/net/protocol.js';
import { messageOf } from '../../../src/validation/parse.js';
import { SetHosted } from '../../../systems/players/guests.js';
import type { Simulation } from '../../simulation.js';
import { listDugRock } from '../dug-rock.js';
import { releaseControls } from '../release-controls.js';
import type { Peer } from './peer.js';
import type { Member, Roster } from './roster.js';
import { addPlayer, isFirstPlayerFree, seatOf } from './seats.js';
import type { Stream } from './stream.js';

/** Milliseconds that may go on letting guests in and copying the world for them: [a second, at once]. */
const DOOR_RATE = [200, 2000] as const;
/** Fresh copies of the world that one connection may ask for: [a second, at once]. */
const COPY_RATE = [0.5, 4] as const;

type Hello = Extract<GuestMessage, { type: 'hello' }>;

export class Door {
  /** Whether anyone has come in. Until then, hosting has changed nothing in the world. */
  hasOpened = false;
  /** Tells this run of the host from others, whose ticks do not follow on from its own. */
  private readonly run = newToken();
  private readonly time = new Bucket(DOOR_RATE, performance.now());
  /** Those that have said hello, in order, until the next beat. */
  private readonly knocking = new Map<Peer, Hello>();

  constructor(
    private readonly sim: Simulation,
    private readonly roster: Roster,
    private readonly stream: Stream,
    private readonly lendsFirstPlayer: boolean,
  ) {}

  knock(peer: Peer, hello: Hello): void {
    this.knocking.set(peer, hello);
  }

  /** Lets in those who wait, if there is time. It gives the members who need a copy of the world. */
  open(): Member[] {
    if (this.time.take(0, performance.now()) > 0) return [];
    for (const [peer, hello] of this.knocking) {
      this.knocking.delete(peer);
      try {
        if (peer.isOpen) this.letIn(peer, hello);
      } catch (error) {
        this.roster.end(peer, 'failed', `The host could not let you in: ${messageOf(error)}`);
      }
    }
    return [...this.roster.members.values()].filter(({ state }) => state === 'waiting');
  }

  private letIn(peer: Peer, { key, name: given, resume, visit }: Hello): void {
    const [{ roster }, { world }] = [this, this.sim];
    const [seat, name] = [seatOf(key), tidyPlayerName(given) || 'Diver'];
    const known = roster.seats.find((each) => each.seat === seat)?.player;
    const objection = roster.objectionTo(seat, known);
    if (objection) return peer.end(...objection);
    const earlier = known === undefined ? undefined : roster.memberOf(known);
    if (earlier)
      roster.end(earlier.peer, 'replaced', 'You have joined from somewhere else, so this connection has ended.');

    if (!this.hasOpened) this.begin();
    const isFirst = this.lendsFirstPlayer && !roster.memberOf(FIRST_PLAYER) && isFirstPlayerFree(world);
    const player = known ?? (isFirst ? FIRST_PLAYER : addPlayer(world));
    const missed = known !== undefined && resume?.run === this.run ? this.stream.since(resume.tick) : undefined;
    const copies = new Bucket(COPY_RATE, performance.now());
    const inbox = roster.add({ player, name, seat, peer, copies, state: missed ? 'playing' : 'waiting' });
    inbox.countFrom(visit);
    for (const message of missed ? [{ type: 'resumed', heard: inbox.heard } as const, ...missed] : [])
      peer.send(message);
  }

  /** A host that was killed saved its guests as present, with their controls held. */
  private begin(): void {
    this.hasOpened = true;
    this.sim.send(SetHosted, { isHosted: true });
    for (const { player } of this.roster.seats) releaseControls(this.sim.world, player);
  }

  /**
   * Call it just after a tick, or the save would hold commands that the stream has yet to bring. The time since
   * `startedAt` counts as the door's.
   */
  sendWorld(members: readonly Member[], startedAt: number): void {
    this.copyFor(members).catch((error) => {
      for (const { peer } of members)
        this.roster.end(peer, 'failed', `The host could not copy the world: ${messageOf(error)}`);
    });
    this.time.take(performance.now() - startedAt, performance.now());
  }

  private async copyFor(members: readonly Member[]): Promise<void> {
    const [{ run, roster }, { tick }] = [this, this.sim];
    for (const member of members) member.state = 'copying';
    const rock = listDugRock(this.sim.world);
    const save = await this.sim.save();
    const missed = this.stream.since(tick);
    for (const member of members) {
      const { peer, player } = member;
      member.state = missed ? 'playing' : 'waiting';
      if (!missed) continue;
      peer.sendSave(save, rock);
      for (const message of [{ type: 'world', run, tick, player, heard: roster.heardFrom(player) } as const, ...missed])
        peer.send(message);
    }
  }
}
