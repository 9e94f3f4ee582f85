// What is built around each trove.
import { pour, setPosition, spawnBody, vec, type ReadonlyVec3, type Vec3, type World } from '../../public.js';
import { anyYaw, between, levelHeading } from '../chance.js';
import { addCreature } from '../creatures/swim.js';
import { carve, cutLevel, fill, slab } from '../earthworks.js';
import { above } from '../places.js';
import { seal, type Build, type Housing } from './housings.js';
import { cutMaze } from './maze.js';
import { BONES } from './skeleton.js';
import type { TroveName } from './trove-plans.js';

/** So many metres out along a level direction, and so many up. */
const outFrom = (at: ReadonlyVec3, way: ReadonlyVec3) => (out: number, up: number) =>
  above(vec.along(at, way, out), up);

/** Roughly east or west, away from the way down. */
const outward = (world: World, [x]: ReadonlyVec3): Vec3 => levelHeading(Math.sign(x) * between(world, 1.2, 1.9));

/** An arch that stands out of the sea. Its legs lean in from their piers, so its span falls clear between them. */
const seaArch: Build = (world, [x, y, z]) => {
  const at = outFrom([x, 0, z], levelHeading(anyYaw(world)));
  carve(world, 21, at(0, -9));
  for (const side of [-1, 1]) {
    fill(world, 'limestone', 3.4, at(15 * side, -11), at(17 * side, -62));
    fill(world, 'chalk', 1.9, at(15 * side, -10), at(3 * side, y - 3));
  }
  slab(world, 'chalk', at(0, y - 0.7), 7, 3);
};

/** A geode on a mound, with three chimneys round it that let off the pressure under it. */
const blowhole: Build = (world, at, find) => {
  carve(world, 20, above(at, 13));
  fill(world, 'basalt', 17, above(at, -19));
  seal(world, 'crust', at, find);
  const yaw = anyYaw(world);
  const mouths = [0, 1, 2].map((n) => {
    const chimney = outFrom(at, levelHeading(yaw + (2 * Math.PI * n) / 3));
    const top = between(world, 0, 5);
    fill(world, 'limestone', 2.8, chimney(10, -12), chimney(14, top - 1.5));
    carve(world, 1.3, chimney(14, top - 0.3), chimney(14, top + 2));
    return chimney(14, top);
  });
  return { mouths };
};

function plinth(world: World, at: ReadonlyVec3): void {
  carve(world, 12, above(at, 9));
  slab(world, 'limestone', above(at, -1), 9, 24);
}

/** A spark ray lives down a glade, too far off to see a lamp at the safe. Among rocks it would lose sight of one that led it. */
const safe: Build = (world, at) => {
  const glade = outFrom(at, levelHeading(Math.sign(at[0]) * between(world, 1.5, 1.9)));
  carve(world, 12, glade(0, 9), glade(78, 9));
  plinth(world, at);
  const approach = glade(70, 8);
  addCreature(world, 'ray', approach);
  return { approach };
};

/** A nautilus lives down a glade from it. */
const lantern: Build = (world, at) => {
  const glade = outFrom(at, outward(world, at));
  carve(world, 12, glade(0, 9), glade(62, 9));
  plinth(world, at);
  addCreature(world, 'nautilus', glade(44, 5));
  return { approach: glade(44, 5) };
};

/** A geode at the bottom of a room. An iron ball waits in the rock above, at the head of a chute that is too narrow for it. */
const chute: Build = (world, at, find) => {
  const yaw = Math.sign(at[0]) * between(world, 0.9, 1.4);
  const foot = above(vec.along(at, levelHeading(yaw), 6), 7);
  const bend = above(vec.along(foot, levelHeading(yaw), 15), 9);
  const head = above(vec.along(bend, levelHeading(yaw + Math.sign(yaw) * 0.8), 15), 9);
  for (const [from, to] of [
    [above(at, -4), foot],
    [foot, bend],
    [bend, head],
  ])
    fill(world, 'shale', 8, from, to);
  carve(world, 9.5, above(at, 5));
  carve(world, 1.2, foot, bend);
  carve(world, 1.2, bend, head);
  carve(world, 3.6, head);
  seal(world, 'crust', at, find);
  spawnBody(world, { shape: 'sphere', radius: 2.1, density: 7800, at: above(head, -1), colour: '#C9863A' });
  return { course: [foot, bend, head] };
};

/** A square room with a pan sunk in its floor, three weights round that, and a stalactite over it. */
const scales: Build = (world, at) => {
  const floor = vec.add(at, [0, -1, -8]);
  slab(world, 'limestone', above(floor, 20), 38, 27);
  cutLevel(world, floor, 32, 17);
  fill(world, 'basalt', 5.2, above(floor, -2));
  cutLevel(world, floor, 12, 6);
  carve(world, 4.6, above(floor, 1.6));
  fill(world, 'chalk', 1.1, above(floor, 18), above(floor, 12));
  fill(world, 'chalk', 2, above(floor, 12));
  const yaw = between(world, -0.4, 0.4);
  for (const turn of [-1.7, 0, 1.7]) {
    const place = outFrom(floor, levelHeading(yaw + turn))(12.5, 1);
    spawnBody(world, { shape: 'box', size: [1.6, 1.6, 1.6], density: 2000, at: place, colour: '#E0A83C' });
  }
  return { work: above(floor, -1.5), load: above(floor, 15), entrance: above(floor, 6) };
};

/** A crucible of lava under a dome of air, which keeps the sea from setting it. The dome stands on legs. */
const forge: Build = (world, at) => {
  carve(world, 19, above(at, 2));
  fill(world, 'shale', 12.5, above(at, 1));
  carve(world, 9.5, above(at, 1), above(at, -14));
  const yaw = anyYaw(world);
  for (const n of [0, 1, 2]) {
    const leg = outFrom(at, levelHeading(yaw + (2 * Math.PI * n) / 3));
    fill(world, 'shale', 2, leg(11.5, -3), leg(15, -28));
  }
  fill(world, 'basalt', 2, above(at, -3), above(at, -28));
  fill(world, 'basalt', 5.5, above(at, 1));
  carve(world, 3.5, above(at, 1), above(at, 5));
  cutLevel(world, above(at, 3), 11, 3);
  pour(world, { liquid: 'air', at: above(at, 7), volume: 2200 });
  pour(world, { liquid: 'lava', at: above(at, 0.5), volume: 130 });
  return { work: above(at, 12) };
};

/** One in each quarter round a chest, some metres lower than it. */
export const keysAround = (world: World, at: ReadonlyVec3): Vec3[] =>
  [0, 1, 2, 3].map((n) =>
    outFrom(at, levelHeading((n + between(world, 0.2, 0.8)) * (Math.PI / 2)))(
      between(world, 13, 21),
      between(world, -9, -5),
    ),
  );

/** A flat of salt with a key buried in each quarter, and nothing to show where. */
const saltFlat: Build = (world, at) => {
  carve(world, 30, above(at, 21));
  slab(world, 'salt', above(at, -1), 50, 18);
  cutLevel(world, above(at, -1), 50, 20);
  return { spots: keysAround(world, at) };
};

/** Metres from the bottom of the well to its mouth. */
const WELL_DEPTH = 16;

/** A well of crust, too narrow for a submarine, with a bowl at its mouth. A ridge runs up from that to a cistern of brine. */
const well: Build = (world, at) => {
  const mouth = above(at, WELL_DEPTH);
  const ridge = outFrom(mouth, outward(world, at));
  carve(world, 17, ridge(0, 14), ridge(27, 22));
  fill(world, 'salt', 9, ridge(0, 1), ridge(27, 11));
  fill(world, 'salt', 10.5, ridge(27, 11), ridge(27, -16));
  fill(world, 'crust', 3.6, above(at, -1), above(mouth, -4));
  carve(world, 6, ridge(0, 5.5), ridge(0, 14));
  carve(world, 1.4, at, mouth);
  carve(world, 6.5, ridge(27, 15), ridge(27, 26));
  pour(world, { liquid: 'brine', at: ridge(27, 14), volume: 560 });
  const crumbles = { center: above(at, WELL_DEPTH / 2 - 2), size: [9, WELL_DEPTH + 8, 9] as Vec3 };
  return {
    work: mouth,
    crumbles,
    entrance: above(mouth, 16),
    spring: ridge(27, 12),
    course: [ridge(5, 5.5), ridge(24, 9.5)],
  };
};

/** A room in the trench's northern wall, with one narrow door. The find is on its floor. */
const vault: Build = (world, at) => {
  const south = (metres: number): Vec3 => vec.add(at, [0, 6, metres]);
  fill(world, 'shale', 12, south(0), south(6));
  carve(world, 9, south(26), south(40));
  carve(world, 7.5, south(0));
  carve(world, 2.3, south(0), south(20));
  return { work: south(10), entrance: south(24), approach: south(0) };
};

const maze: Build = (world, middle, find) => {
  const landmarks = cutMaze(world, middle);
  setPosition(world, landmarks.course.at(-1)!, find);
  return landmarks;
};

/** A room under a hill, with a door to the north. Lenses lie round its floor. */
const barrow: Build = (world, at) => {
  const north = outFrom(at, [0, 0, -1]);
  carve(world, 9, north(24, 8), north(38, 10));
  // The reef may stand higher than the hill.
  carve(world, 15, above(at, 28), above(at, 44));
  fill(world, 'limestone', 23, above(at, -1));
  fill(world, 'moss', 17, above(at, 6));
  cutLevel(world, above(at, -1), 24, 8);
  carve(world, 3.6, north(0, 3), north(26, 3));
  const yaw = anyYaw(world);
  const spots = [0, 1, 2, 3, 4].map((n) => outFrom(at, levelHeading(yaw + (2 * Math.PI * n) / 5))(9.5, -0.6));
  return { entrance: north(28, 4), approach: above(at, 3), spots };
};

/** A ledge on the trench's southern wall, and a drift of rock on it that only the skull stands out of. */
const skeleton: Build = (world, at) => {
  const east = outFrom(at, [1, 0, 0]);
  carve(world, 17, east(-6, 9), east(50, 9));
  for (const along of [4, 24, 44]) slab(world, 'shale', east(along, -1), 34, 9);
  fill(world, 'chalk', 10.5, east(15, -0.5), east(32, -0.5));
  fill(world, 'chalk', 7, east(32, 0), east(46, 0));
  return { entrance: east(-4, 12), spots: BONES.map((bone) => vec.add(at, bone)) };
};

export const TROVE_HOUSINGS: Readonly<Record<TroveName, Housing>> = {
  arch: { kind: 'aloft', build: seaArch, body: { shape: 'box', size: [2.2, 1.3, 1.4], density: 1500 } },
  blowhole: { kind: 'blowhole', build: blowhole },
  barrow: { kind: 'shaded', build: barrow },
  safe: { kind: 'locked', build: safe },
  anchor: { kind: 'heavy', build: plinth, body: { shape: 'box', size: [3, 1, 4], density: 1500 } },
  lantern: { kind: 'unlit', build: lantern },
  chute: { kind: 'chute', build: chute },
  scales: { kind: 'scales', build: scales },
  hoard: { kind: 'coiled', build() {} },
  forge: { kind: 'molten', build: forge },
  flat: { kind: 'keyed', build: saltFlat },
  // Between the sea's density and brine's.
  well: { kind: 'well', build: well, body: { shape: 'sphere', radius: 0.7, density: 1100 } },
  vault: { kind: 'flooded', build: vault },
  maze: { kind: 'maze', build: maze },
  skeleton: { kind: 'fossil', build: skeleton },
  harpoon: { kind: 'borne', build() {} },
};
