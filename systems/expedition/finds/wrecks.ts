import {
  Body,
  defineSystem,
  emit,
  entityOf,
  liquidAt,
  positionOf,
  query,
  setPosition,
  store,
  TICK_SECONDS,
  vec,
  wakeBody,
  type ReadonlyVec3,
  type World,
} from '../../public.js';
import { isExpedition } from '../components.js';
import { above, playersNear } from '../places.js';
import { FindFreed, Wreck } from './components.js';

export const WRECK = {
  /** Metres. */
  size: [5, 4, 13] as [number, number, number],
  /** Kilograms a cubic metre when it is full of sea. A submarine at full throttle can just lift it. */
  density: 1090,
  /** The cubic metres of air that it can hold. Each takes a kilogram off that. */
  mostAir: 160,
  /** Metres down. Any deeper, and the sea holds its hatch shut. */
  hatchDepth: 14,
};

/** Kilograms a cubic metre: the sea's. */
const BUOYANT = 1025;
/** Cubic metres a second by which the air in a wreck swells once that floats, so that none creeps up for minutes. */
const SWELLING = 20;

export const isBuoyant = (world: World, wreck: number): boolean => store(world, Body).density[wreck] < BUOYANT;

const CHECK_TICKS = 4;
/** Air that rises through a level square around the wreck is caught: half its side, and the metres between probes. */
const NET = { reach: 7.5, spacing: 1.5 };
/** Cubic metres that pass a probe between two checks, at the 8 m/s at which air rises. */
const AIR_PER_PROBE = NET.spacing * NET.spacing * 8 * CHECK_TICKS * TICK_SECONDS;

function airRisingThrough(world: World, middle: ReadonlyVec3): number {
  let air = 0;
  for (let x = -NET.reach; x <= NET.reach; x += NET.spacing) {
    for (let z = -NET.reach; z <= NET.reach; z += NET.spacing)
      if (liquidAt(world, ...vec.add(middle, [x, 0, z]))?.liquid === 'air') air += AIR_PER_PROBE;
  }
  return air;
}

/** A wreck grows lighter with the air that it catches. Its find goes with it, and comes free near the surface. */
export const raiseWrecks = defineSystem({
  name: 'hadal:raiseWrecks',
  every: CHECK_TICKS,
  run(world) {
    if (!isExpedition(world)) return;
    const { air, find } = store(world, Wreck);
    for (const wreck of query(world, [store(world, Wreck)])) {
      const [position, held] = [positionOf(world, wreck), entityOf(world, find[wreck])];
      if (held === undefined) continue;
      const isTended = air[wreck] < WRECK.mostAir && playersNear(world, position, 80).length > 0;
      const swelling = isBuoyant(world, wreck) ? SWELLING * CHECK_TICKS * TICK_SECONDS : 0;
      const caught = isTended ? airRisingThrough(world, above(position, WRECK.size[1])) + swelling : 0;
      if (caught > 0) {
        wakeBody(world, wreck);
        air[wreck] = Math.min(WRECK.mostAir, air[wreck] + caught);
        store(world, Body).density[wreck] = WRECK.density - air[wreck];
      }
      setPosition(world, position, held);
      if (-position[1] > WRECK.hatchDepth) continue;
      // It stays where it fell out, while the wreck goes on.
      find[wreck] = 0;
      emit(world, FindFreed, { kind: 'wreck', position });
    }
  },
});
