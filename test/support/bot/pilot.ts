// The bot's hands and eyes. It sends only the commands that a player's keys do. Each manoeuvre is a generator, which yields
// to let a moment pass.
import {
  controlsToward,
  FogOfWar,
  headingOf,
  hullStateOf,
  positionOf,
  query,
  resource,
  store,
  UseGear,
  vec,
} from 'hadal';

/** Ticks between two decisions. */
export const MOMENT = 4;
const MOMENTS_PER_SECOND = 64 / MOMENT;
const RELEASED = { throttle: 0, yaw: 0, pitch: 0, lift: 0, drill: false, deposit: false };

export const above = (at, metres) => vec.add(at, [0, metres, 0]);

/** So many metres from a place, level with it, on the side of another. */
export function beside(place, metres, side) {
  const [x, , z] = vec.subtract(side, place);
  return vec.along(place, vec.normalize([x, 0, z + 1e-3]), metres);
}

export class Pilot {
  /** Whether it is only getting from one place to another. */
  isTravelling = false;
  private pingedAt = -Infinity;
  private heldMoments = 0;

  constructor(readonly sim) {}

  get position() {
    return this.sim.submarine.position;
  }

  rangeTo = (point) => vec.distance(this.position, point);

  hold(controls = {}) {
    this.sim.control({ ...RELEASED, ...controls });
  }

  use = (gear) => this.sim.send(UseGear, { gear });

  /** As often as the game's auto ping does, unless told otherwise. */
  ping(seconds = 4) {
    if (this.sim.tick - this.pingedAt < 64 * seconds) return;
    this.pingedAt = this.sim.tick;
    this.sim.ping();
  }

  sees = (point) => !this.sim.raycast(this.position, vec.subtract(point, this.position), this.rangeTo(point) || 1);

  /** The things with a component that are within some metres, nearest first. */
  near(component, metres, of = this.position) {
    const { world } = this.sim;
    return query(world, [store(world, component)])
      .map((entity) => ({ entity, position: positionOf(world, entity) }))
      .filter(({ position }) => vec.distance(position, of) < metres)
      .sort((a, b) => vec.distance(a.position, of) - vec.distance(b.position, of));
  }

  /** Gives whether `isDone` came true in the time. `each` is called every moment. */
  *until(isDone, seconds, each = () => this.hold()) {
    for (let n = 0; n < seconds * MOMENTS_PER_SECOND; n++) {
      if (isDone()) return true;
      each();
      yield;
    }
    return false;
  }

  *wait(seconds, controls = {}) {
    yield* this.until(
      () => false,
      seconds,
      () => this.hold(controls),
    );
  }

  /** Straight for a point, in silence. */
  glide = (target) => this.hold(controlsToward(this.sim.world, target));

  /** Straight for a point, drilling whatever rock is in the way. */
  steer(target, isDrilling = false) {
    const toward = vec.subtract(target, this.position);
    // Rock that the line misses may still catch the hull.
    const isHeld = this.sim.submarine.speed < 1.5 && vec.length(toward) > 5 && Math.abs(this.turnsTo(target).right) < 1;
    this.heldMoments = isHeld ? this.heldMoments + 1 : 0;
    const drill =
      isDrilling ||
      this.heldMoments > 4 ||
      this.sim.raycast(this.position, toward, Math.min(7, vec.length(toward) + 2)) !== undefined;
    // Out of the water, only the tracks climb.
    const isAground = this.sim.liquidAt(...this.position)?.liquid === 'air' && toward[1] > 2;
    const course = isAground ? { ...this.aimAt(target), throttle: 1 } : controlsToward(this.sim.world, target);
    // A steep way is quicker under throttle than on lift alone.
    const isLinedUp = vec.length(toward) > 14 && vec.dot(headingOf(this.sim.world), vec.normalize(toward)) > 0.7;
    this.hold({ ...course, ...(isLinedUp && { throttle: 1 }), drill });
  }

  /** Cuts a tunnel that a puzzle needs, for some seconds at most. */
  bore = (target, within, seconds) =>
    this.until(
      () => this.rangeTo(target) < within,
      seconds,
      () => this.steer(target, true),
    );

  /** The height of the ground that the chart shows under a point, if a ping has sounded it. Its cells are 4 m wide. */
  private soundingAt = ([x, , z]) => resource(this.sim.world, FogOfWar).seabed(Math.round(x) >> 2, Math.round(z) >> 2);

  /** Where it makes no headway, as against crust, it backs off and tries from somewhere else. */
  *go([x, y, z], within = 2.5, isDone = () => false) {
    const target = [x, Math.max(y, 3 - hullStateOf(this.sim.world).rating), z];
    const lastTick = this.sim.tick + 64 * (30 + this.rangeTo(target) / 2);
    for (let tries = 0; tries < 12 && this.sim.tick < lastTick;) {
      const from = this.position;
      const hasArrived = () => this.rangeTo(target) <= within || isDone();
      const moment = () => {
        this.isTravelling = this.rangeTo(target) > 20;
        this.ping();
        this.steer(target);
      };
      const isThere = yield* this.until(hasArrived, 5, moment);
      this.isTravelling = false;
      if (isThere) return;
      if (this.rangeTo(from) > 1.5) continue;
      yield* this.wait(1.5, { throttle: -1 });
      yield* this.wait(1.5, { yaw: 0.5, lift: tries++ % 2 ? 1 : -1, throttle: 1, drill: true });
    }
  }

  /** As `go`, but over the seabed that the chart shows, unless that is so high that it is quicker to stay under it. */
  *cruise(target, within, isDone = () => false) {
    const level = () => Math.hypot(target[0] - this.position[0], target[2] - this.position[2]);
    const moment = () => {
      const ahead = (metres) => vec.along(this.position, vec.normalize(vec.subtract(target, this.position)), metres);
      const [x, y, z] = ahead(22);
      const heights = [4, 12, 22].map((metres) => this.soundingAt(ahead(metres)));
      const clear = Math.max(...heights.filter((height) => height < this.position[1] + 20)) + 4;
      this.isTravelling = true;
      this.ping();
      this.steer([x, Math.min(-6, Math.max(y, clear)), z]);
    };
    yield* this.until(() => level() < Math.max(26, within) || isDone(), level() / 8, moment);
    yield* this.go(target, within, isDone);
  }

  /** The turns that would point the nose at a point. */
  private turnsTo(point) {
    const [x, y, z] = vec.subtract(point, this.position);
    const { yaw, pitch } = this.sim.submarine;
    const right = Math.atan2(x, -z) - yaw;
    return { right: Math.atan2(Math.sin(right), Math.cos(right)), up: Math.atan2(y, Math.hypot(x, z)) - pitch };
  }

  /** Controls that point the nose at a point, in the steps of a gamepad's stick. */
  aimAt(point) {
    const { right, up } = this.turnsTo(point);
    const stick = (turn) => Math.round(16 * vec.clamp(3 * turn, -1, 1)) / 16;
    return { yaw: stick(right), pitch: stick(up) };
  }

  *face(point) {
    const isFacing = () => Object.values(this.turnsTo(point)).every((turn) => Math.abs(turn) < 0.05);
    yield* this.until(
      () => isFacing() && this.sim.submarine.speed < 1,
      5,
      () => this.hold(this.aimAt(point)),
    );
  }
}
