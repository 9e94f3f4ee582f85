// Where the finds lie. Each seed puts them elsewhere in their zones, always well above a rating that earlier finds allow.
import {
  attach,
  oceanPlaces,
  raycast,
  seedOf,
  spawn,
  spawnBody,
  store,
  vec,
  type ReadonlyVec3,
  type Vec3,
  type World,
} from '../../public.js';
import { between, eitherWay, anyYaw, levelHeading } from '../chance.js';
import { carve } from '../earthworks.js';
import { above, nearest, placedAt, seabedAt } from '../places.js';
import { Find, Wreck } from './components.js';
import { HOUSINGS, type Housing } from './housings.js';
import { MAZE_EDGE } from './maze.js';
import type { FindName } from './plans.js';
import { TROVE_HOUSINGS } from './trove-housings.js';
import type { TroveName } from './trove-plans.js';

export function placeFind(world: World, name: FindName, { kind, build, body }: Housing, at: ReadonlyVec3): void {
  const find = body ? spawnBody(world, { ...body, at }) : spawn(world, placedAt(at));
  attach(world, find, Find, { name, kind });
  store(world, Find).landmarks[find] = build(world, at, find) ?? {};
}

/** The middle of the gallery that runs north through the caves, so far along it. */
const inGallery = (z: number): Vec3 => [-10, -172, z];

/** On the seabed, but no higher or lower than a band of heights: a housing clears or builds the ground that it needs. */
function onSeabed(world: World, x: number, z: number, lowest: number, highest: number): Vec3 {
  return [x, vec.clamp(seabedAt(world, x, z)[1], lowest, highest), z];
}

function placeChime(world: World): void {
  const door = inGallery(between(world, -352, -336));
  const at = vec.add(door, [eitherWay(world, 22, 27), 13, 0]);
  carve(world, 4.5, door, above(at, -13));
  placeFind(world, 'chime', HOUSINGS.jar, at);
}

export function layOutFinds(world: World): void {
  const within = (low: number, high: number) => between(world, low, high);
  placeFind(world, 'bell', HOUSINGS.boulder, [within(11, 17), -34, within(-63, -57)]);
  placeFind(world, 'float', HOUSINGS.dome, [within(42, 46), -28, within(-60, -56)]);
  placeFind(
    world,
    'chisel',
    HOUSINGS.geodeUnderBoulder,
    above(onSeabed(world, within(45, 85), within(-10, 40), -44, -36), 2),
  );
  placeFind(
    world,
    'collar',
    HOUSINGS.wreck,
    above(onSeabed(world, eitherWay(world, 30, 60), within(-205, -185), -92, -76), 2),
  );
  placeChime(world);
  placeFind(world, 'chart', HOUSINGS.flint, [within(-30, -24), -183, within(-303, -293)]);
  placeFind(world, 'pearl', HOUSINGS.lake, above(seabedAt(world, within(-7, 7), within(-427, -413), -225), 2.5));
  const wall = raycast(world, [within(-90, 90), within(-650, -590), -530], [0, 0, eitherWay(world, 1, 1)])!;
  placeFind(world, 'keel', HOUSINGS.geode, wall.point);
  placeFind(world, 'answer', HOUSINGS.iceByVolcano, above(seabedAt(world, eitherWay(world, 110, 150), -530, -1000), 4));
}

/** Two to four to a zone, within sonar of the way down and clear of its finds. The guide offers them in this order. `den` is the eel's chamber. */
export function layOutTroves(world: World, den: ReadonlyVec3): void {
  const within = (low: number, high: number) => between(world, low, high);
  const place = (name: TroveName, at: ReadonlyVec3) => placeFind(world, name, TROVE_HOUSINGS[name], at);
  place('arch', [within(-70, -52), 8.2, within(-25, 5)]);
  place('blowhole', above(onSeabed(world, within(-52, -40), within(-72, -58), -46, -36), 4));
  place('barrow', above(onSeabed(world, within(-60, -52), within(80, 88), -44, -38), 1));
  place('safe', above(onSeabed(world, within(-30, 30), within(-160, -150), -70, -52), 1));
  const [wreck] = nearest(world, Wreck, oceanPlaces.kelpForest);
  const across = -Math.sign(wreck.position[0]) * within(12, 22);
  place('lantern', above(onSeabed(world, across, within(-205, -192), -102, -66), 3));
  place('anchor', above(onSeabed(world, eitherWay(world, 25, 45), within(-245, -235), -112, -84), 1));
  const door = inGallery(within(-384, -376));
  const foot = vec.add(door, [eitherWay(world, 20, 24), -8, 6]);
  carve(world, 4, door, above(foot, 6));
  place('chute', foot);
  const porch = inGallery(within(-344, -338));
  const [chime] = nearest(world, Find, porch);
  const room = vec.add(porch, [Math.sign(porch[0] - chime.position[0]) * 26, -5, 8]);
  place('scales', room);
  carve(world, 4.5, porch, vec.add(room, [0, 5, -8]));
  place('hoard', above(den, -3));
  const side = eitherWay(world, 1, 1);
  place('forge', above(onSeabed(world, side * within(46, 54), within(-412, -402), -250, -232), 16));
  place('flat', above(onSeabed(world, side * within(100, 108), within(-428, -418), -245, -220), 1));
  place('well', above(onSeabed(world, -side * within(46, 54), within(-425, -412), -250, -232), -14));
  const northWall = (x: number) => raycast(world, [x, within(-360, -345), -530], [0, 0, -1])!.point;
  place('vault', vec.add(northWall(side * within(26, 36)), [0, -6, -15]));
  place('maze', vec.add(northWall(-side * within(26, 36)), [0, 0, -MAZE_EDGE - 6]));
  const ledge = raycast(world, [within(-30, -15), within(-470, -450), -530], [0, 0, 1])!.point;
  place('skeleton', vec.add(ledge, [0, 0, -4]));
  place('harpoon', [0, -520, -530]);
}

/** The housings of contracts, and how far above the seabed the find lies in each, in metres. */
const CONTRACT_HOUSINGS: readonly (readonly [Housing, number])[] = [
  [HOUSINGS.geodeUnderBoulder, 2],
  [HOUSINGS.wreck, 2],
  [TROVE_HOUSINGS.forge, 16],
  [HOUSINGS.goblet, 10],
  [TROVE_HOUSINGS.blowhole, 4],
  [HOUSINGS.iceByVolcano, 4],
  [HOUSINGS.dome, 18],
  [TROVE_HOUSINGS.safe, 1],
  [HOUSINGS.flint, 0],
  [TROVE_HOUSINGS.well, -14],
  [HOUSINGS.jar, 18],
  [TROVE_HOUSINGS.lantern, 3],
  [TROVE_HOUSINGS.skeleton, 2],
  [TROVE_HOUSINGS.flat, 1],
];
/** Metres from the reef to the first contract, and how much further out each of the next is. */
const CONTRACT_RANGE = { first: 450, step: 120 };
/** Metres of depth between which a housing fits, and a wreck does not take too long to rise. */
const CONTRACT_DEPTHS = { least: 42, most: 280 };

/** Lays the find of the contract that comes after so many. */
export function layOutContract(world: World, fulfilled: number): void {
  // They go round, so that no housing comes again before all the others have.
  const [housing, height] = CONTRACT_HOUSINGS.at((seedOf(world) + fulfilled) % CONTRACT_HOUSINGS.length)!;
  for (let range = CONTRACT_RANGE.first + fulfilled * CONTRACT_RANGE.step; ; range += 4) {
    const [x, , z] = vec.scale(levelHeading(anyYaw(world)), range);
    const seabed = seabedAt(world, x, z);
    if (-seabed[1] >= CONTRACT_DEPTHS.least && -seabed[1] <= CONTRACT_DEPTHS.most)
      return placeFind(world, 'relic', housing, above(seabed, height));
  }
}
