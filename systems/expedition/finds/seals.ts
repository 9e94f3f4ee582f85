// Crust shatters under a heavy blow, a blast, or the pressure of a blowhole. Fire ice melts in lava, and takes several blasts.
import {
  BodyStruck,
  defineSystem,
  densityAt,
  detach,
  emit,
  entityOf,
  events,
  has,
  Body,
  liquidAt,
  massOf,
  positionOf,
  pour,
  query,
  store,
  TICK_SECONDS,
  vec,
  type ReadonlyVec3,
  type Vec3,
  type World,
} from '../../public.js';
import { levelHeading } from '../chance.js';
import { Blasted, isExpedition } from '../components.js';
import { carve, fill } from '../earthworks.js';
import { above, nearest, playersNear } from '../places.js';
import {
  CHAMBER_RADIUS,
  Find,
  FindFreed,
  LavaChamber,
  Seal,
  SEAL_RADIUS,
  SEAL_REACH,
  type Landmarks,
} from './components.js';

/** Newton seconds: 20 cubic metres of rock at 2 m/s. */
const SHATTERING_BLOW = 100_000;
const ICE = { blasts: 4, /** Cubic metres of gas that it gives off. */ gas: 260 };
/** In lava, or over a blowhole that is stopped up. */
const YIELDING_SECONDS = 3;
const CHECK_TICKS = 16;
/** Cubic metres a second, while a player and some fire ice are within so many metres. */
const WELLING = { rate: 18, reach: 70 };

const [WELLING_TICKS, MELTING_TICKS] = [32, 256];

function damage(world: World, entity: number, amount: number): void {
  const seal = store(world, Seal);
  const [position, material] = [positionOf(world, entity), seal.material[entity]!];
  // What a blast took grows back.
  if ((seal.damage[entity] += amount) < 1) return fill(world, material, SEAL_RADIUS, position);
  carve(world, SEAL_RADIUS + 1, position);
  if (material === 'fire ice') pour(world, { liquid: 'air', at: position, volume: ICE.gas });
  detach(world, entity, Seal);
  emit(world, FindFreed, { kind: material === 'crust' ? 'crust' : 'ice', position });
}

const isCrust = (world: World, entity: number) => store(world, Seal).material[entity] === 'crust';

/** Just outside a seal: rings at five heights. */
const SHELL: readonly ReadonlyVec3[] = [-0.55, -0.3, 0, 0.4, 0.8].flatMap((up) =>
  Array.from({ length: 12 }, (_, n) =>
    vec.scale(above(vec.scale(levelHeading((n * Math.PI) / 6), Math.sqrt(1 - up * up)), up), SEAL_RADIUS + 1),
  ),
);

function isInLava(world: World, position: ReadonlyVec3): boolean {
  return SHELL.some((offset) => liquidAt(world, ...vec.add(position, offset))?.liquid === 'lava');
}

function isUnderPressure(world: World, entity: number): boolean {
  const { kind, landmarks } = store(world, Find);
  return kind[entity] === 'blowhole' && openMouths(world, landmarks[entity]!).length === 0;
}

export const breakSeals = defineSystem({
  name: 'hadal:breakSeals',
  run(world) {
    if (!isExpedition(world)) return;
    for (const { entity: id, point, speed } of events(world, BodyStruck)) {
      const body = entityOf(world, id);
      if (body === undefined || !has(world, body, Body) || massOf(world, body) * speed < SHATTERING_BLOW) continue;
      for (const { entity } of nearest(world, Seal, point, SEAL_REACH))
        if (isCrust(world, entity)) damage(world, entity, 1);
    }
    for (const { position, radius } of events(world, Blasted)) {
      for (const { entity } of nearest(world, Seal, position, SEAL_REACH + radius))
        damage(world, entity, isCrust(world, entity) ? 1 : 1 / ICE.blasts);
    }
    if (world.tick % CHECK_TICKS !== 0) return;
    for (const entity of query(world, [store(world, Seal)])) {
      const position = positionOf(world, entity);
      if (playersNear(world, position, WELLING.reach).length === 0) continue;
      if (isCrust(world, entity) ? isUnderPressure(world, entity) : isInLava(world, position))
        damage(world, entity, (CHECK_TICKS * TICK_SECONDS) / YIELDING_SECONDS);
    }
  },
});

/** The mouths of a blowhole that nothing has stopped up. */
export const openMouths = (world: World, { mouths = [] }: Landmarks): Vec3[] =>
  mouths.filter((mouth) => densityAt(world, ...mouth) < 0);

/** Keeps each chamber full, so that its lava comes out of whatever hole is made in it. */
export const wellUpLava = defineSystem({
  name: 'hadal:wellUpLava',
  every: WELLING_TICKS,
  staggered: true,
  run(world) {
    if (!isExpedition(world)) return;
    for (const chamber of query(world, [store(world, LavaChamber)])) {
      const at = positionOf(world, chamber);
      if (playersNear(world, at, WELLING.reach).length === 0 || nearest(world, Seal, at, WELLING.reach).length === 0)
        continue;
      // It melts the skin that sets over a small hole, and its way back into a chamber that has been filled.
      if (world.tick % MELTING_TICKS < WELLING_TICKS) carve(world, CHAMBER_RADIUS, at);
      const isFull = liquidAt(world, ...above(at, CHAMBER_RADIUS / 2))?.liquid === 'lava';
      pour(world, { liquid: 'lava', at, volume: (isFull ? 0.5 : 1.5) * WELLING.rate });
    }
  },
});
