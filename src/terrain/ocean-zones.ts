// Where the ocean's zones lie. One flat field, `offshore`, says roughly how many metres out from the reef a place is,
// and the zones are bands of it, each deeper than the last. Around the spawn it runs straight ahead, whatever the
// seed; elsewhere it is noise, so the bands wind across the whole world.
import type { ReadonlyVec3 } from '../math/vector.js';
import { blend, column, fractal, sum } from './shorthand.js';

/** The bands of the `ocean` preset, from the shallowest to the deepest. */
export type Zone = 'reef' | 'kelpForest' | 'caves' | 'brineBasin' | 'trench';

/** Metres offshore at which each zone begins. The trench is a cut through the basin. */
export const SHORES = { kelpForest: 145, caves: 250, brineBasin: 365 };
export const TRENCH = { middle: 530, halfWidth: 70 };

/** The designed part of the world: all of it within `inner` metres of (0, z), none beyond `outer`. */
const HOME = { z: -250, inner: 340, outer: 940 };
const WILD = { frequency: 0.00045, amplitude: 620, salt: 2, mean: 170 };
/** Keeps the bands' edges from being ruled lines. */
const WOBBLE = { frequency: 0.008, amplitude: 10, salt: 3 };

type Layer = typeof WOBBLE;
const layerNode = ({ frequency, amplitude, salt }: Layer) => fractal(frequency, amplitude, 1, { flat: true, salt });

export const offshore = sum(
  blend(column(0, HOME.z, HOME.outer), [0, HOME.outer - HOME.inner], sum(WILD.mean, layerNode(WILD)), {
    type: 'plane',
    normal: [0, 0, 1],
  }),
  layerNode(WOBBLE),
);

const places = {
  reef: [7, -26, -16],
  kelpForest: [7, -70, -195],
  caves: [-10, -172, -298],
  brineBasin: [0, -234, -420],
  trenchMouth: [0, -262, -530],
  trenchFloor: [0, -1070, -530],
} satisfies Record<string, ReadonlyVec3>;

/** Straight passages that are cut whatever the seed: through the reef, down into the caves, and out of their cliff. */
export const PASSAGES = {
  lane: [places.reef, [7, -26, -180]],
  shaft: [
    [-10, -92, -270],
    [-10, -172, -270],
  ],
  gallery: [
    [-10, -172, -270],
    [-10, -172, -392],
  ],
} satisfies Record<string, [ReadonlyVec3, ReadonlyVec3]>;

/** Open water in `ocean`, the same for every seed. `wayDown` has clear straight runs from the spawn to the bottom. */
export const oceanPlaces: Readonly<Record<keyof typeof places, ReadonlyVec3> & { wayDown: readonly ReadonlyVec3[] }> = {
  ...places,
  wayDown: [
    ...PASSAGES.lane,
    places.kelpForest,
    ...PASSAGES.shaft,
    places.caves,
    PASSAGES.gallery[1],
    places.brineBasin,
    [0, -226, -480],
    places.trenchMouth,
    places.trenchFloor,
  ],
};
