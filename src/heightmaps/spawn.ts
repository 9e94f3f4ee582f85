import type { Vec3 } from '../math/vector.js';
import type { Heightmap } from './heightmap.js';
import { pairOf, type Surface } from './surface.js';

/** Metres of water: the least that a dive can begin in, and the range that is best. */
const LEAST_DEPTH = 9;
const [GOOD_DEPTH, DEEP] = [26, 60];
/** Metres: how far around the spawn the water must be that deep, and how far it is above the ground. */
const ROOM = 6;
const CLEARANCE = 12;
/** Places tried along each side. */
const TRIES = 192;
/** Costs, beside 1 for a place at the middle of an edge. Invented ground comes after any that was surveyed. */
const [SHALLOW_COST, DEEP_COST, GAP_COST] = [3, 1, 10];

const AROUND = [-ROOM, 0, ROOM].flatMap((x) => [-ROOM, 0, ROOM].map((z) => [x, z]));

const depthCost = (depth: number): number =>
  depth < GOOD_DEPTH
    ? (SHALLOW_COST * (GOOD_DEPTH - depth)) / (GOOD_DEPTH - LEAST_DEPTH)
    : DEEP_COST * (1 - DEEP / Math.max(DEEP, depth));

/** Open water over surveyed ground, near the middle and at a good depth. Failing that, the sea off the lowest edge. */
export function chooseSpawn(surface: Surface, seaLevel: number, survey: Heightmap): { spawn: Vec3; depth: number } {
  const { origin, width, skirt } = surface.shape;
  const cellSize = pairOf(surface.shape.cellSize);
  const placeOf = (across: number, down: number): [number, number] => [
    Math.round(origin[0] + across * cellSize[0] * (width - 1)),
    Math.round(origin[1] + down * cellSize[1] * (surface.rows - 1)),
  ];
  const depthAround = (x: number, z: number) =>
    seaLevel - Math.max(...AROUND.map(([east, south]) => surface.heightAt(x + east, z + south)));

  let best: { cost: number; place?: [number, number] } = { cost: Infinity };
  let lowestEdge = { ground: Infinity, across: 0, down: 0 };
  for (let n = 0; n < (TRIES + 1) * (TRIES + 1); n++) {
    const [across, down] = [(n % (TRIES + 1)) / TRIES, Math.floor(n / (TRIES + 1)) / TRIES];
    const place = placeOf(across, down);
    const ground = surface.heightAt(...place);
    if ((across % 1 === 0 || down % 1 === 0) && ground <= lowestEdge.ground) lowestEdge = { ground, across, down };
    const point = Math.round(across * (survey.width - 1)) + Math.round(down * (survey.height - 1)) * survey.width;
    // A dive begins facing north, so a little south of the middle has more ahead of it.
    const offCenter = 2 * Math.sqrt((across - 0.5) * (across - 0.5) + (down - 0.6) * (down - 0.6));
    const cost = offCenter + depthCost(seaLevel - ground) + (Number.isNaN(survey.heights[point]) ? GAP_COST : 0);
    if (cost < best.cost && seaLevel - ground >= LEAST_DEPTH && depthAround(...place) >= LEAST_DEPTH)
      best = { cost, place };
  }

  function offshore(): [number, number] {
    const { across, down } = lowestEdge;
    const [x, z] = placeOf(across, down);
    const outward = (share: number) => (share % 1 === 0 ? 2 * share - 1 : 0);
    const placeAt = (out: number): [number, number] => [x + out * outward(across), z + out * outward(down)];
    let out = 0;
    while (out < skirt + ROOM && depthAround(...placeAt(out)) < 2 * LEAST_DEPTH) out += ROOM;
    return placeAt(out);
  }

  const [x, z] = best.place ?? offshore();
  const depth = depthAround(x, z);
  return { spawn: [x, seaLevel - Math.max(depth / 2, depth - CLEARANCE), z], depth };
}
