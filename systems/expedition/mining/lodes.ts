import {
  defineSystem,
  densityAt,
  despawn,
  edit,
  emit,
  events,
  Pinged,
  playersOf,
  positionOf,
  setPosition,
  store,
  vec,
  type ReadonlyVec3,
  type Vec3,
  type World,
} from '../../public.js';
import { isExpedition } from '../components.js';
import { nearest, type Sighting } from '../places.js';
import { isFault, Lode, LodeFound, SHEATH, VEIN, type Ore } from './components.js';

/** Metres from a player within which a lode is painted into the rock, and its digging is followed. */
const PAINTING_REACH = 56;
/** A ping traces a vein through rock for this share of its range. Beyond that it shows only where a lode begins. */
const TRACING = 0.3;

export interface LodeState extends Sighting {
  readonly ore: Ore;
  /** The points that sonar has shown and nobody has dug, from `position` on. */
  readonly course: readonly Vec3[];
  /** Whether anyone has begun to dig it. */
  readonly isOpened: boolean;
  /** Whether the digging has come to a fault. */
  readonly isThrown: boolean;
}

/** The lodes that sonar has shown, nearest to a point first. One whose shown part is all dug has an empty course. */
export function knownLodes(world: World, point: ReadonlyVec3, within = Infinity): LodeState[] {
  const { ore, points, shown, dug } = store(world, Lode);
  return nearest(world, Lode, point, within)
    .filter(({ entity }) => shown[entity] > 0)
    .map((sighting) => {
      const { entity } = sighting;
      const course = points[entity]!.slice(dug[entity], shown[entity]);
      return {
        ...sighting,
        position: course[0] ?? points[entity]![shown[entity] - 1],
        ore: ore[entity]!,
        course,
        isOpened: dug[entity] > 0,
        isThrown: dug[entity] > 0 && isFault(points[entity]![dug[entity] - 1], points[entity]![dug[entity]]),
      };
    });
}

/** Shows where each lode in range begins, and traces those that are within `tracing` metres. */
export function showLodes(world: World, pinger: number, origin: ReadonlyVec3, range: number, tracing: number): void {
  const { ore, points, shown, dug } = store(world, Lode);
  for (const { entity, position } of nearest(world, Lode, origin, range)) {
    if (shown[entity] === 0) emit(world, LodeFound, { entity: pinger, ore: ore[entity]!, position });
    const furthest = points[entity]!.findLastIndex((point) => vec.distance(point, origin) <= tracing);
    shown[entity] = Math.max(shown[entity], dug[entity] + 1, furthest + 1);
  }
}

/** Paints the next stretch. The sheath goes a stretch ahead, so that it never covers the vein. */
function paint(world: World, entity: number): void {
  const lode = store(world, Lode);
  const [points, done] = [lode.points[entity]!, lode.painted[entity]++];
  const stretch = (from: number, material: string, radius: number) =>
    points[from + 1] &&
    !isFault(points[from], points[from + 1]) &&
    edit(world, { tool: 'paint', material, radius, center: points[from], to: points[from + 1] });
  if (done === 0) stretch(0, 'quartz', SHEATH);
  stretch(done + 1, 'quartz', SHEATH);
  stretch(done, lode.ore[entity]!, VEIN);
}

/** Stretches that are painted ahead of the digging: more than any drill and ping reach. */
const PAINTED_AHEAD = 6;

function follow(world: World, entity: number): void {
  const { points, dug, painted } = store(world, Lode);
  const course = points[entity]!;
  if (painted[entity] < Math.min(course.length - 1, dug[entity] + PAINTED_AHEAD)) return paint(world, entity);
  // A miss of a point or two is let go.
  const last = course.slice(0, dug[entity] + 3).findLastIndex((point) => densityAt(world, ...point) < 0);
  if (last < dug[entity]) return;
  if (last === course.length - 1) return despawn(world, entity);
  dug[entity] = last + 1;
  setPosition(world, course[last + 1], entity);
}

/** Shows lodes to pings, paints those near a player into the rock, and follows their digging. */
export const tendLodes = defineSystem({
  name: 'hadal:tendLodes',
  run(world) {
    if (!isExpedition(world)) return;
    for (const { entity, origin, range } of events(world, Pinged))
      showLodes(world, entity, origin, range, TRACING * range);
    if (world.tick % 4 !== 2) return;
    const near = playersOf(world).flatMap((player) => nearest(world, Lode, positionOf(world, player), PAINTING_REACH));
    for (const entity of new Set(near.map((each) => each.entity))) follow(world, entity);
  },
});
