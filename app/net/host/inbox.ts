// One guest's commands, between their arrival and their tick.
import { AllowGuestCommand } from '../../../components/player.js';
import { asSender, commandNamed, enqueue } from '../../../src/ecs/commands.js';
import { MAX_COST } from '../../../src/ecs/definitions.js';
import { handlersOf, type Command, type World } from '../../../src/ecs/index.js';
import { BUTTONS, CONTROL, packControls, unpackControls, type Held } from '../../../src/net/controls.js';
import { MAX_LEAD_TICKS, MAX_WAITING, MAX_WAITING_BYTES } from '../../../src/net/limits.js';
import { commandFrom, type Send } from '../../../src/net/protocol.js';
import { copyCommand } from '../../../src/state/copy-plain.js';
import { InputError, messageOf, parse } from '../../../src/validation/parse.js';
import { modeOf, MODES } from '../../modes.js';

/** Milliseconds: the least that a command counts as, and what one without a `cost` does until it has been timed. */
const LEAST_COST = 0.25;
const USUAL_COST = 2;
/** Every guest is sent each command, so bytes count too. */
const BYTES_A_MILLISECOND = 2000;
/** Changes of the controls that wait. Later ones are merged. */
const MAX_CONTROLS = 64;

interface Parsed {
  readonly command: Command;
  readonly input: unknown;
  readonly payload: unknown;
}

/** A tap must last a tick, so a button's two changes cannot share one. */
const clashes = (held: Held, next: Held): boolean =>
  BUTTONS.some((name) => held[name] !== undefined && next[name] === !held[name]);

export class Inbox {
  /** Milliseconds of the host's time that it may still use. It may be overdrawn. */
  credit = MAX_COST;
  /** How many of a visit's sends have come, but for controls. */
  heard = 0;
  private visit: string | undefined;
  private readonly controls: { at: number; held: Held }[] = [];
  private readonly waiting: { at: number; commands: Parsed[]; bytes: number }[] = [];
  private waitingBytes = 0;

  constructor(
    private readonly world: World,
    readonly player: number,
    private readonly onRefusal: (text: string) => void,
  ) {}

  get isEmpty(): boolean {
    return this.controls.length + this.waiting.length === 0;
  }

  /** What a visit sent before this inbox knew it is taken as heard: better lost than made twice. */
  countFrom(visit: { id: string; sent: number } | undefined): void {
    if (visit && visit.id !== this.visit) [this.visit, this.heard] = [visit.id, visit.sent];
  }

  /** Throws for what no honest guest sends: an unknown command, or one that its schema refuses. */
  receive(sends: readonly Send[], messageBytes: number): void {
    const bytes = messageBytes / sends.length;
    let isOverfull = false;
    for (const [asked, content] of sends) {
      const at = Math.min(asked, this.world.tick + MAX_LEAD_TICKS);
      if (Array.isArray(content)) this.heard++;
      if (content instanceof Int8Array) this.addControls(at, unpackControls(content));
      else if (this.waiting.length >= MAX_WAITING || this.waitingBytes > MAX_WAITING_BYTES) isOverfull = true;
      else {
        this.waiting.push({ at, commands: content.map(({ name, input }) => this.parse(name, input)), bytes });
        this.waitingBytes += bytes;
      }
    }
    if (isOverfull) this.onRefusal('Commands came faster than the host could apply them, so some were dropped.');
  }

  private parse(name: string, given: unknown): Parsed {
    const [command, input] = [commandNamed(this.world, name), copyCommand(given, name)];
    return { command, input, payload: parse(name, command.schema, input) };
  }

  private addControls(at: number, held: Held): void {
    if (this.controls.length < MAX_CONTROLS) this.controls.push({ at, held });
    else Object.assign(this.controls.at(-1)!.held, held);
  }

  dropControls(): void {
    this.controls.length = 0;
  }

  /** Queues the changes that are due, as one command. They never wait for credit. */
  admitControls(): void {
    const { controls, world } = this;
    const held: Held = {};
    const count = controls.length;
    while (controls.length > 0 && controls[0].at <= world.tick && !clashes(held, controls[0].held))
      Object.assign(held, controls.shift()!.held);
    if (controls.length < count) this.admit(() => [this.parse(CONTROL, unpackControls(packControls(held)))]);
  }

  /** Queues or refuses the next send, if it is due and there is credit. It gives what that is expected to cost. */
  admitNext(): number | undefined {
    if (this.credit <= 0 || !(this.waiting[0]?.at <= this.world.tick)) return undefined;
    const { commands, bytes } = this.waiting.shift()!;
    this.waitingBytes -= bytes;
    return this.admit(() => commands) + bytes / BYTES_A_MILLISECOND;
  }

  private admit(commands: () => Parsed[]): number {
    let total = 0;
    // A send takes one tick. It holds a command and what that needs, so none comes twice.
    const seen = new Set<Command>();
    try {
      for (const parsed of commands()) {
        if (total > MAX_COST || seen.has(parsed.command))
          throw new InputError('That is too much at once for a shared world.');
        seen.add(parsed.command);
        total += asSender(this.world, this.player, () => this.judge(parsed));
        enqueue(this.world, commandFrom(this.player, parsed.command.name, parsed.input));
      }
    } catch (error) {
      this.onRefusal(messageOf(error));
    }
    return Math.max(total, LEAST_COST);
  }

  /** Gives its cost, or throws the reason why the guest may not. */
  private judge({ command, payload }: Parsed): number {
    const { world } = this;
    const { name } = command;
    if (command.hostOnly) throw new InputError(`Only the host can send "${name}".`);
    if (handlersOf(world, AllowGuestCommand).some((allows) => allows(world, name, payload) === false))
      throw new InputError(`This ${MODES[modeOf(world)].label} world does not allow "${name}" from guests.`);
    const cost = command.cost?.(world, payload) ?? USUAL_COST;
    if (!(cost <= MAX_COST)) {
      const times = Number((cost / MAX_COST).toPrecision(2));
      throw new InputError(
        `That is too large for a shared world: "${name}" would take ${times} times the work allowed.`,
      );
    }
    command.check?.(world, payload);
    return cost;
  }
}
