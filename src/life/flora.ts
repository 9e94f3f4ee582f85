import type { Zone } from '../terrain/ocean-zones.js';

export const PLANT_NAMES = [
  'kelp',
  'grass',
  'staghorn',
  'fan',
  'table',
  'brain',
  'sponge',
  'lantern',
  'worms',
] as const;
export type PlantName = (typeof PLANT_NAMES)[number];

export type Surface = 'floor' | 'wall' | 'roof';

/** How one kind of plant grows in one zone. */
export interface ScatterRule {
  readonly plant: string;
  /** Metres under the surface, or under y = 0 in a world without one, between which it grows. */
  readonly depths?: readonly [number, number];
  /** Its share between patches, as a part of that in them. */
  readonly evenness?: number;
  readonly on: readonly Surface[];
  /** The chance that it takes a site that earlier rules left free, in the densest part of a patch. */
  readonly share: number;
  /** Metres tall, least and most. */
  readonly sizes: readonly [number, number];
  readonly colours: readonly number[];
  /** It grows only on sites 4 m apart. Coarser meshes have those too, so it is visible from further away. */
  readonly isTall?: boolean;
}

const floor: Surface[] = ['floor'];
const anywhere: Surface[] = ['floor', 'wall', 'roof'];
const upright: Surface[] = ['floor', 'wall'];

const COLD_LIGHTS = [0x30f0ff, 0x40ffb0, 0x6090ff, 0xb070ff];

export const FLORA: Readonly<Record<Zone, readonly ScatterRule[]>> = {
  reef: [
    { plant: 'table', on: floor, share: 0.25, sizes: [2.4, 5], colours: [0xf09868, 0x58d0b8, 0xf080a8], isTall: true },
    {
      plant: 'fan',
      on: upright,
      share: 0.42,
      sizes: [2.6, 5.4],
      colours: [0xff3c50, 0xc050e8, 0xff8a30],
      isTall: true,
    },
    {
      plant: 'staghorn',
      on: upright,
      share: 0.34,
      sizes: [1.6, 3.4],
      colours: [0xff7090, 0xffa850, 0xb888ff, 0xf8e070],
    },
    { plant: 'brain', on: upright, share: 0.36, sizes: [0.9, 2.2], colours: [0xe0a050, 0xa8c860, 0xe87878] },
    { plant: 'sponge', on: upright, share: 0.3, sizes: [1.5, 3.2], colours: [0xffc020, 0xa060e0, 0xff6030] },
    { plant: 'grass', on: floor, share: 0.7, sizes: [1.2, 2.4], colours: [0x70b840, 0x98c048] },
  ],
  kelpForest: [
    {
      plant: 'kelp',
      on: floor,
      share: 0.85,
      evenness: 0.55,
      sizes: [20, 46],
      colours: [0xc0a830, 0x98a830, 0xd0a038],
      isTall: true,
    },
    { plant: 'grass', on: floor, share: 0.4, sizes: [1.4, 3.2], colours: [0x68a038, 0x98a030, 0xb05840] },
    { plant: 'sponge', on: upright, share: 0.06, sizes: [0.8, 1.6], colours: [0xff8030, 0xd05080] },
  ],
  caves: [
    { plant: 'lantern', on: anywhere, share: 0.4, sizes: [2.4, 4.6], colours: COLD_LIGHTS, isTall: true },
    { plant: 'worms', on: anywhere, share: 0.2, sizes: [1.1, 2.2], colours: [0x30f0ff, 0x40ffb0] },
  ],
  brineBasin: [
    { plant: 'lantern', on: floor, share: 0.16, sizes: [2.6, 5], colours: [0xb070ff, 0x6090ff], isTall: true },
    { plant: 'sponge', on: upright, share: 0.05, sizes: [1, 2.6], colours: [0xe8e0d0, 0xc8d8e0] },
  ],
  trench: [
    { plant: 'lantern', on: anywhere, share: 0.36, sizes: [3, 6.5], colours: COLD_LIGHTS, isTall: true },
    { plant: 'worms', on: floor, share: 0.4, sizes: [1.6, 3.4], colours: [0xff4030, 0xff7030] },
  ],
};
