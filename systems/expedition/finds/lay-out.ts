// Where the finds lie. Each seed puts them elsewhere in their zones, always well above a rating that earlier finds allow.
import { raycast, vec, type Vec3, type World } from '../../public.js';
import { between, eitherWay, oneOf, anyYaw, levelHeading } from '../chance.js';
import { above, seabedAt } from '../places.js';
import { carve, placeFind, type Housing } from './housings.js';

/** The middle of the gallery that runs north through the caves, so far along it. */
export const inGallery = (z: number): Vec3 => [-10, -172, z];

/** On the seabed, but no higher or lower than a band of heights: a housing clears or builds the ground that it needs. */
function onSeabed(world: World, x: number, z: number, lowest: number, highest: number): Vec3 {
  return [x, vec.clamp(seabedAt(world, x, z)[1], lowest, highest), z];
}

function placeChime(world: World): void {
  const door = inGallery(between(world, -352, -336));
  const at = vec.add(door, [eitherWay(world, 22, 27), 13, 0]);
  carve(world, 4.5, door, above(at, -13));
  placeFind(world, 'chime', 'jar', at);
}

export function layOutFinds(world: World): void {
  const within = (low: number, high: number) => between(world, low, high);
  placeFind(world, 'bell', 'boulder', [within(11, 17), -34, within(-63, -57)]);
  placeFind(world, 'float', 'dome', [within(42, 46), -28, within(-60, -56)]);
  placeFind(world, 'chisel', 'geodeUnderBoulder', above(onSeabed(world, within(45, 85), within(-10, 40), -44, -36), 2));
  placeFind(
    world,
    'collar',
    'wreck',
    above(onSeabed(world, eitherWay(world, 30, 60), within(-205, -185), -92, -76), 2),
  );
  placeChime(world);
  placeFind(world, 'chart', 'flint', [within(-30, -24), -183, within(-303, -293)]);
  placeFind(world, 'pearl', 'lake', above(seabedAt(world, within(-7, 7), within(-427, -413), -225), 2.5));
  const wall = raycast(world, [within(-90, 90), within(-650, -590), -530], [0, 0, eitherWay(world, 1, 1)])!;
  placeFind(world, 'keel', 'geode', wall.point);
  placeFind(world, 'answer', 'iceByVolcano', above(seabedAt(world, eitherWay(world, 110, 150), -530, -1000), 4));
}

/** How far above the seabed a contract's find lies in each housing, in metres. */
const CONTRACT_HOUSINGS: readonly (readonly [Housing, number])[] = [
  ['geodeUnderBoulder', 2],
  ['wreck', 2],
  ['goblet', 10],
  ['iceByVolcano', 4],
  ['dome', 18],
  ['flint', 0],
  ['jar', 18],
];
/** Metres from the reef to the first contract, and how much further out each of the next is. */
const CONTRACT_RANGE = { first: 450, step: 120 };
/** Metres of depth between which a housing fits, and a wreck does not take too long to rise. */
const CONTRACT_DEPTHS = { least: 42, most: 280 };

/** Lays the find of the contract that comes after so many. */
export function layOutContract(world: World, fulfilled: number): void {
  const [housing, height] = oneOf(world, CONTRACT_HOUSINGS);
  for (let range = CONTRACT_RANGE.first + fulfilled * CONTRACT_RANGE.step; ; range += 4) {
    const [x, , z] = vec.scale(levelHeading(anyYaw(world)), range);
    const seabed = seabedAt(world, x, z);
    if (-seabed[1] >= CONTRACT_DEPTHS.least && -seabed[1] <= CONTRACT_DEPTHS.most)
      return placeFind(world, 'relic', housing, above(seabed, height));
  }
}
