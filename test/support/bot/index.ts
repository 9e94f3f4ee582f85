// A bot that plays an Expedition by the guide. It has a player's commands alone, and knows only what sonar has shown and
// what is in sight.
import * as hadal from 'hadal';
import { Build, Creature, events, Expedition, hullStateOf, Kit, nextGoal, Outpost, playerOf } from 'hadal';
import { resource, Sight, store, vec } from 'hadal';
import { above, MOMENT, Pilot } from './pilot.js';
import { digOutpost } from './puzzles.js';
import { free } from './solve.js';

/** What each event is called in the timeline. Only the first with each name goes in. */
const NEWS = new Map<hadal.Event<never>, (event) => string>([
  [hadal.FindTaken, ({ name, kind }) => `find: ${name}${name === 'relic' ? ` (${kind})` : ''}`],
  [hadal.FindFreed, ({ kind }) => `freed: ${kind}`],
  [hadal.UpgradeBuilt, ({ name }) => `built: ${name}`],
  [hadal.Noted, ({ name }) => `noted: ${name}`],
  [hadal.Docked, () => 'docked'],
  [hadal.OutpostFounded, ({ position }) => `outpost: ${Math.round(-position[1])} m`],
  [hadal.HullFailed, ({ cause }) => `failed: ${cause}`],
]);

export class Bot {
  readonly pilot: Pilot;
  /** Each new thing, with the second at which it came. */
  readonly timeline = new Map<string, number>();
  travelTicks = 0;
  private readonly tried = new Set();
  private play = this.plan();

  constructor(readonly sim) {
    this.pilot = new Pilot(sim);
  }

  private get goal() {
    return nextGoal(this.sim.world);
  }

  private kit(part) {
    return store(this.sim.world, Kit)[part][playerOf(this.sim.world)];
  }

  private mark(name) {
    if (!this.timeline.has(name)) this.timeline.set(name, this.sim.tick / 64);
  }

  /** Plays for a moment. */
  step() {
    const { sim, pilot } = this;
    this.play.next();
    for (let tick = 0; tick < MOMENT; tick++) {
      sim.step();
      if (pilot.isTravelling) this.travelTicks++;
      for (const [event, nameOf] of NEWS) for (const each of events(sim.world, event)) this.mark(nameOf(each));
      if (events(sim.world, hadal.HullFailed).length > 0) this.play = this.plan();
    }
  }

  /** Gives whether `isDone` came true within so many minutes of the world's time. */
  playUntil(isDone, minutes) {
    while (!isDone() && this.sim.tick < minutes * 60 * 64) this.step();
    return isDone();
  }

  private *travel(target, within, isDone = () => false) {
    const { pilot, sim } = this;
    const [nearest] = pilot.near(Outpost, Infinity, target);
    if (this.kit('dockedAt') && nearest && vec.distance(nearest.position, target) + 20 < pilot.rangeTo(target)) {
      sim.send(hadal.Ferry, { to: hadal.stableId(sim.world, nearest.entity) });
      yield;
    }
    yield* pilot.cruise(target, within, isDone);
  }

  /** It comes in under the air, so as not to let that out. */
  private *dock({ position }) {
    const { pilot } = this;
    yield* pilot.cruise(above(position, -5), 2, () => this.kit('dockedAt') > 0);
    yield* pilot.until(() => this.kit('battery') === 1, 4);
  }

  private *mine({ lode: { entity, position, ore } }) {
    const { pilot } = this;
    const isOnIt = () => this.goal?.lode?.entity === entity;
    if (pilot.rangeTo(position) > 16) yield* this.travel(position, 12, () => !isOnIt());
    yield* pilot.until(
      () => !isOnIt() || pilot.rangeTo(this.goal.position) > 24,
      15,
      () => {
        const { course, position: last } = this.goal.lode;
        pilot.ping(course.length < 2 ? 0.5 : 4);
        const next = course[0] ?? last;
        const aim = pilot.aimAt(next);
        pilot.hold({ ...aim, drill: true, throttle: Math.abs(aim.yaw) + Math.abs(aim.pitch) < 1.5 ? 0.75 : 0 });
        if (hadal.cargoOf(this.sim.world)[ore] > 3) this.mark(`mined: ${ore}`);
      },
    );
  }

  /** Goes to the zone, and then in widening circles until a ping shows a lode. */
  private *prospect({ position }) {
    const isDone = () => this.goal?.kind !== 'prospect';
    for (let turn = 0; turn < 20 && !isDone(); turn++) {
      const offset = [Math.cos(2 * turn) * 35 * turn, 0, Math.sin(2 * turn) * Math.min(20, 10 * turn)];
      yield* this.travel(vec.add(position, offset), 15, isDone);
    }
  }

  /** A faint echo gives a direction and no more. */
  private *seek({ find, position }) {
    const { pilot } = this;
    const isOff = () => this.goal?.find?.name !== find.name || pilot.rangeTo(this.goal.position) < 30;
    const isStalled = () =>
      find.kind === 'maze' && store(this.sim.world, hadal.Drill).hardness[playerOf(this.sim.world)] > 20;
    if (find.echo < 2 && isOff()) pilot.ping();
    else if (find.echo < 2) {
      const ahead = vec.along(pilot.position, vec.normalize(vec.subtract(position, pilot.position)), 400);
      yield* this.travel(ahead, 5, () => isOff() || this.goal.find.echo === 2);
    } else if (pilot.rangeTo(position) > 34) {
      yield* this.travel(position, 30, () => isOff() || isStalled());
      if (!isStalled()) return;
      // Out to the trench, and round the maze's crust.
      const aside = pilot.position[0] + 8 * Math.sign(pilot.position[0] - position[0]);
      yield* pilot.wait(1.5, { throttle: -1 });
      yield* pilot.go([aside, position[1], position[2]], 5);
    } else yield* free(pilot, find);
  }

  private *scan({ entity }) {
    const { pilot, sim } = this;
    const name = store(sim.world, Creature).species[entity];
    const reach = { nautilus: 8, ray: 12, eel: 18, leviathan: 40 }[name];
    if (name === 'nautilus') pilot.use('lamps');
    yield* pilot.until(
      () => resource(sim.world, Expedition).notes.has(name),
      25,
      () => {
        const position = hadal.positionOf(sim.world, entity);
        const throttle = vec.clamp((pilot.rangeTo(position) - reach) / 16, 0, 0.6);
        pilot.hold({ ...pilot.aimAt(position), throttle });
      },
    );
    if (name === 'nautilus') pilot.use('lamps');
  }

  /** A creature in sight that is not in the logbook, or a charted place that is not far. Each is tried once a minute. */
  private detour() {
    const { pilot, sim } = this;
    const { world } = sim;
    const isNew = (name, { position }) =>
      !resource(world, Expedition).notes.has(name) &&
      -position[1] < hullStateOf(world).rating - 5 &&
      !this.tried.has(`${name} ${Math.floor(sim.tick / 64 / 60)}`);
    const tryIt = (name, manoeuvre) => (this.tried.add(`${name} ${Math.floor(sim.tick / 64 / 60)}`), manoeuvre);
    if (this.kit('battery') < 0.45 || ['build', 'dock'].includes(this.goal?.kind)) return undefined;
    for (const creature of pilot.near(Creature, 55)) {
      const name = store(world, Creature).species[creature.entity];
      if (isNew(name, creature) && pilot.sees(creature.position)) return tryIt(name, this.scan(creature));
    }
    for (const sight of pilot.near(Sight, 55)) {
      const { name, isCharted } = store(world, Sight);
      if (isCharted[sight.entity] && isNew(name[sight.entity], sight))
        return tryIt(name[sight.entity], this.travel(above(sight.position, 5), 5));
    }
    return undefined;
  }

  private *pursue(goal) {
    const { pilot, sim } = this;
    if (goal.kind === 'ping') pilot.ping(0);
    else if (goal.kind === 'build') sim.send(Build, { upgrade: goal.upgrade });
    else if (goal.find) yield* this.seek(goal);
    else if (goal.kind === 'recover') yield* this.travel(goal.position, 5);
    else if (goal.kind === 'outpost') yield* digOutpost(pilot);
    else yield* this[goal.kind](goal);
    if (this.kit('dockedAt')) yield* pilot.until(() => this.kit('battery') === 1, 3);
  }

  private *plan() {
    this.pilot.isTravelling = false;
    for (;;) {
      const manoeuvre = this.detour() ?? (this.goal && this.pursue(this.goal));
      // A low battery cuts short anything but the way home.
      const isHomeward = this.goal?.kind === 'dock';
      while (manoeuvre && !manoeuvre.next().done) {
        yield;
        if (!isHomeward && this.sim.tick % 64 < MOMENT && this.goal?.reason === 'battery' && !this.kit('dockedAt'))
          break;
      }
      this.pilot.isTravelling = false;
      this.pilot.hold();
      yield;
    }
  }
}
