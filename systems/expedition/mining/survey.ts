// Lodes come into being ahead of the players: at most one to a cube of the world, and without end.
import {
  defineSystem,
  densityAt,
  playersOf,
  positionOf,
  query,
  raycast,
  resource,
  seedOf,
  spawn,
  store,
  vec,
  zoneAt,
  type ReadonlyVec3,
  type Vec3,
  type World,
} from '../../public.js';
import { Outpost } from '../base/components.js';
import { anyYaw, between, eitherWay, levelHeading } from '../chance.js';
import { isExpedition } from '../components.js';
import { EEL_TERRITORY } from '../creatures/components.js';
import { Den } from '../creatures/eel.js';
import { Find } from '../finds/components.js';
import { above, nearest, placedAt } from '../places.js';
import { FAULT_THROW, Lode, Prospects, VEIN, type Ore } from './components.js';

interface Seam {
  /** Metres of depth between which it crops out. Its lodes go no deeper than the hull that first reaches it bears. */
  readonly from: number;
  readonly to: number;
  readonly floor: number;
  /** The least and the most radians that a vein turns at each point, and its steepest slope. */
  readonly bends: readonly [number, number];
  readonly slope: number;
  /** A fault throws the vein aside after every so many points. */
  readonly faultEvery?: number;
}

/** Each ore runs in a way of its own: copper winds, iron is faulted, gold plunges, crystal coils and cobalt zigzags. */
export const SEAMS: Readonly<Record<Ore, Seam>> = {
  copper: { from: 20, to: 52, floor: 62, bends: [-0.45, 0.45], slope: 0.5 },
  iron: { from: 52, to: 114, floor: 123, bends: [-0.15, 0.15], slope: 0.3, faultEvery: 5 },
  gold: { from: 135, to: 200, floor: 210, bends: [-0.3, 0.3], slope: 1.4 },
  crystal: { from: 222, to: 278, floor: 290, bends: [0.3, 0.6], slope: 0.5 },
  cobalt: { from: 330, to: 690, floor: 705, bends: [-1, 1], slope: 0.5 },
};

/** Metres: the side of a cube, and how far from a player cubes are surveyed, which is beyond any sonar. */
const CUBE = 64;
const SURVEY_REACH = 2;
/** A lode has up to so many points, so many metres apart. One that gets fewer than half is left out. */
const COURSE = { points: 22, step: 6 };
/** Metres that a lode keeps from finds and outposts, which a tunnel along it would drain, flood or stall on. */
const CLEARANCE = 26;

const WAYS: readonly ReadonlyVec3[] = [
  [0, -1, 0],
  [0, 0, 1],
  [0, 0, -1],
];

/** Just under the rock's surface, or in the caves anywhere. */
function outcropNear(world: World, point: Vec3): Vec3 | undefined {
  if (densityAt(world, ...point) >= 0) return zoneAt(seedOf(world), point) === 'caves' ? point : undefined;
  for (const way of WAYS) {
    const hit = raycast(world, point, way, CUBE);
    if (hit) return vec.along(hit.point, hit.normal, -VEIN);
  }
  return undefined;
}

const sitesOf = (world: World): ReadonlyVec3[] =>
  query(world, [store(world, Find)]).flatMap((find) => [
    positionOf(world, find),
    ...(store(world, Find).landmarks[find]?.course ?? []),
    ...(store(world, Find).landmarks[find]?.spots ?? []),
  ]);

const isClear = (world: World, point: ReadonlyVec3): boolean =>
  sitesOf(world).every((site) => vec.distance(site, point) > CLEARANCE) &&
  nearest(world, Outpost, point, CLEARANCE).length === 0 &&
  nearest(world, Den, point, EEL_TERRITORY).length === 0;

/** It winds, dips and rises, and after its first stretch keeps under the surface. */
function courseFrom(world: World, outcrop: Vec3, { floor, bends, slope, faultEvery = Infinity }: Seam): Vec3[] {
  const points = [outcrop];
  const wobble = (bends[1] - bends[0]) / 3;
  let [yaw, bend, dip] = [anyYaw(world), 0, -0.7];
  for (let tries = 0; points.length < COURSE.points && tries < 3 * COURSE.points; tries++) {
    bend = vec.clamp(bend + between(world, -wobble, wobble), ...bends);
    const next =
      points.length % faultEvery === 0
        ? vec.along(points.at(-1)!, levelHeading(yaw + eitherWay(world, 1.2, 1.6)), FAULT_THROW)
        : vec.along(points.at(-1)!, vec.normalize(above(levelHeading(yaw + bend), dip)), COURSE.step);
    next[1] = Math.max(next[1], -floor);
    const cover = points.length > 1 ? 4.5 : 0;
    const isBuried = densityAt(world, ...next) >= 0 && densityAt(world, ...above(next, cover)) >= 0;
    if (isBuried && isClear(world, next) && points.slice(0, -2).every((at) => vec.distance(at, next) > 9)) {
      points.push(next);
      yaw += bend;
      dip = vec.clamp(0.5 * dip + slope * between(world, -0.6, 0.6), -slope, slope);
    } else [yaw, dip] = points.length > 1 ? [yaw + between(world, -0.7, 0.7), -0.5] : [anyYaw(world), dip];
  }
  return points;
}

function survey(world: World, cube: ReadonlyVec3): void {
  const outcrop = outcropNear(
    world,
    vec.perAxis((axis) => CUBE * (cube[axis] + between(world, 0, 1))),
  );
  const seam = outcrop && Object.entries(SEAMS).find(([, { from, to }]) => -outcrop[1] >= from && -outcrop[1] < to);
  if (!seam || !isClear(world, outcrop)) return;
  const points = courseFrom(world, outcrop, seam[1]);
  if (points.length > COURSE.points / 2) spawn(world, [Lode, { ore: seam[0] as Ore, points }], placedAt(outcrop));
}

/** Offsets from a player's cube, nearest first. */
const AROUND = Array.from({ length: 125 }, (_, n) =>
  vec.perAxis((axis) => (Math.floor(n / [1, 5, 25][axis]) % 5) - SURVEY_REACH),
).sort((a, b) => vec.length(a) - vec.length(b));

/** Surveys one cube for each player, since that reads new rock. */
export const surveyLodes = defineSystem({
  name: 'hadal:surveyLodes',
  every: 8,
  staggered: true,
  run(world) {
    if (!isExpedition(world)) return;
    const { surveyed } = resource(world, Prospects);
    for (const player of playersOf(world)) {
      const position = positionOf(world, player);
      const own = vec.perAxis((axis) => Math.floor(position[axis] / CUBE));
      for (const offset of AROUND) {
        const cube = vec.add(own, offset);
        if (cube[1] >= 0 || -CUBE * (cube[1] + 1) > SEAMS.cobalt.to || surveyed.has(cube.join())) continue;
        surveyed.add(cube.join());
        survey(world, cube);
        break;
      }
    }
  },
});
