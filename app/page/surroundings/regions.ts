// The regions that are worth offering for export.
import { Edits } from '../../../components/terrain.js';
import { resource } from '../../../src/ecs/index.js';
import { editBounds } from '../../../src/edits/edit.js';
import { NO_STROKE } from '../../../src/edits/strokes.js';
import {
  boxAround,
  distanceToBox,
  enclose,
  grow,
  middleOf,
  overlaps,
  sidesOf,
  type Box,
} from '../../../src/math/box.js';
import { add, perAxis, subtract, type ReadonlyVec3, type Vec3 } from '../../../src/math/vector.js';
import type { Simulation } from '../../simulation.js';

/** All in metres. A region's sides are multiples of this. */
export const SIDE_STEP = 8;
/** However it lies, such a cube is within the number of chunks that one export may have. */
export const MAX_SIDE = 480;
/** Of a region around a point. */
const REACH = 64;
/** Around what was built. */
const MARGIN = 12;
/** Sideways, and up or down: a map is built on the seabed, however far below that is. */
const NEARBY: Vec3 = [128, 576, 128];
const SOUNDING_DEPTH = 4096;

export interface Suggestion {
  readonly label: string;
  /** What it holds, for the player. */
  readonly note: string;
  readonly box: Box;
}

export const boxOf = (middle: ReadonlyVec3, sides: ReadonlyVec3): Box => ({
  min: perAxis((axis) => middle[axis] - sides[axis] / 2),
  max: perAxis((axis) => middle[axis] + sides[axis] / 2),
});

const contains = (outer: Box, { min, max }: Box) => distanceToBox(min, outer) + distanceToBox(max, outer) === 0;

/** Whether a face of the region passes through one of these. */
export const cutsThrough = (region: Box, works: readonly Box[]): boolean =>
  works.some((work) => overlaps(region, work) && !contains(region, work));

const snap = ({ min, max }: Box): Box => ({
  min: perAxis((axis) => Math.floor(min[axis] / SIDE_STEP) * SIDE_STEP),
  max: perAxis((axis) => Math.ceil(max[axis] / SIDE_STEP) * SIDE_STEP),
});

/** The bounds of each stroke of a player's that reaches into a box and has not been undone. */
export function worksIn({ world }: Simulation, box: Box): Box[] {
  const log = resource(world, Edits);
  const strokes = new Map<number, Box>();
  for (const index of log.touching(box)) {
    const [stroke, bounds] = [log.strokeOf[index], editBounds(log.edit(index))];
    if (stroke !== NO_STROKE) strokes.set(stroke, enclose(strokes.get(stroke) ?? bounds, bounds));
  }
  return [...strokes.values()];
}

/** Takes in what is nearby, nearest first, then whatever its faces would cut, for as long as it all fits. */
function aroundWorks(sim: Simulation, from: Vec3): Box | undefined {
  const nearby = { min: subtract(from, NEARBY), max: add(from, NEARBY) };
  const works = worksIn(sim, grow(nearby, MAX_SIDE)).sort((a, b) => distanceToBox(from, a) - distanceToBox(from, b));
  const first = works.find((work) => overlaps(nearby, work));
  if (!first) return undefined;
  const regionFor = (held: Box) => snap(grow(held, MARGIN));
  let [held, left] = [first, works];
  for (let count = Infinity; left.length < count;) {
    count = left.length;
    left = left.filter((work) => {
      if (!overlaps(nearby, work) && !overlaps(regionFor(held), work)) return true;
      if (Math.max(...sidesOf(regionFor(enclose(held, work)))) <= MAX_SIDE) held = enclose(held, work);
      return false;
    });
  }
  const region = regionFor(held);
  const sides = sidesOf(region);
  return boxOf(
    middleOf(region),
    perAxis((axis) => Math.min(sides[axis], MAX_SIDE)),
  );
}

/** The likeliest to be wanted comes first. */
export function suggestRegions(sim: Simulation): Suggestion[] {
  const { position } = sim.submarine;
  const around = (point: ReadonlyVec3) =>
    boxAround(
      perAxis((axis) => Math.round(point[axis] / SIDE_STEP) * SIDE_STEP),
      REACH,
    );
  const works = aroundWorks(sim, position);
  const built = works ? [{ label: 'What I built', note: 'It holds what you built nearby.', box: works }] : [];
  const here = { label: 'Around me', note: 'It is centred on your submarine.', box: around(position) };

  const directions = [0, 1, 2].flatMap((along) => [-1, 1].map((way) => perAxis((axis) => (axis === along ? way : 0))));
  if (directions.some((direction) => sim.raycast(position, direction, REACH - SIDE_STEP))) return [...built, here];
  const seabed = sim.raycast(position, [0, -1, 0], SOUNDING_DEPTH);
  if (!seabed) return [...built, { ...here, note: 'You are in open water, with no seabed within 4 km below.' }];
  const note = `You are in open water, so it is on the seabed, ${Math.round(seabed.distance)} m below you.`;
  return [...built, { label: 'The seabed', note, box: around(seabed.point) }, here];
}
