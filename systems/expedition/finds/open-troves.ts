// The troves of a world whose rock must not move, as one saved by 0.1.0. They lie on the ground as it is, and at most paint it.
import { edit, oceanPlaces, raycast, vec, type ReadonlyVec3, type World } from '../../public.js';
import { anyYaw, between, eitherWay, levelHeading } from '../chance.js';
import { addCreature } from '../creatures/swim.js';
import { above, isInSight, seabedAt } from '../places.js';
import type { Build } from './housings.js';
import { placeFind } from './lay-out.js';
import { levelSite } from './level-site.js';
import { BONES } from './skeleton.js';
import { keysAround, TROVE_HOUSINGS } from './trove-housings.js';
import type { TroveName } from './trove-plans.js';

const WAYS = 16;

/** A creature lives so many metres off, in the direction where open water leads to it on the least slope. */
const withCreature =
  (species: 'ray' | 'nautilus', metres: number): Build =>
  (world, at) => {
    const yaw = anyYaw(world);
    const homes = Array.from({ length: WAYS }, (_, n) => {
      const [x, , z] = vec.along(at, levelHeading(yaw + (2 * Math.PI * n) / WAYS), metres);
      return above(seabedAt(world, x, z), 6);
    });
    const toil = (home: ReadonlyVec3) =>
      Math.abs(home[1] - at[1]) + (isInSight(world, above(at, 3), home) ? 0 : metres);
    const [approach] = homes.sort((a, b) => toil(a) - toil(b));
    addCreature(world, species, approach);
    return { approach };
  };

const saltFlat: Build = (world, at) => {
  edit(world, { tool: 'paint', material: 'salt', center: at, radius: 25 });
  const spots = keysAround(world, at).map(([x, y, z]) => above(seabedAt(world, x, z), y - at[1] + 1));
  return { spots };
};

const skeleton: Build = (world, at) => {
  edit(world, {
    tool: 'paint',
    material: 'chalk',
    center: vec.add(at, [12, 2, 0]),
    to: vec.add(at, [46, 2, 0]),
    radius: 11,
  });
  return { entrance: vec.add(at, [0, 6, -14]), spots: BONES.map((bone) => vec.add(at, bone)) };
};

export function layOutOpenTroves(world: World): void {
  const place = (name: TroveName, at: ReadonlyVec3, build: Build = () => {}) =>
    placeFind(world, name, { ...TROVE_HOUSINGS[name], build }, at);
  const onSeabed = (least: number, most: number, north: number) =>
    above(
      levelSite(world, () => seabedAt(world, eitherWay(world, least, most), between(world, -10, 10) - north)),
      1,
    );
  place('safe', onSeabed(0, 40, 165), withCreature('ray', 55));
  place('lantern', onSeabed(10, 50, 195), withCreature('nautilus', 40));
  place('anchor', onSeabed(10, 45, 228));
  const [x, y, z] = oceanPlaces.caves;
  place('hoard', above(seabedAt(world, x, z + 14, y), 1));
  place('flat', onSeabed(40, 100, 420), saltFlat);
  const wall = raycast(world, [between(world, -30, -15), between(world, -470, -450), -530], [0, 0, 1])!;
  place('skeleton', wall.point, skeleton);
  place('harpoon', [0, -520, -530]);
}
