import { BodyStruck, type Contact } from '../../../components/body.js';
import { positionOf } from '../../../components/pose.js';
import { Falling, RockLoosened, type RockMove } from '../../../components/rockfall.js';
import { Materials } from '../../../components/terrain.js';
import {
  defineResource,
  defineSystem,
  entityOf,
  events,
  has,
  resource,
  store,
  TICK_SECONDS,
  type World,
} from '../../../src/ecs/index.js';
import { axesOf } from '../../../src/math/rotation.js';
import { add, along, distance, perAxis, type ReadonlyVec3 } from '../../../src/math/vector.js';
import { surfaceColours } from '../../../src/terrain/surface-colours.js';
import { playSound } from '../../audio/speaker.js';
import { rotationOf } from '../../physics/bodies.js';
import { bodyStateOf } from '../../physics/body-state.js';
import { eyeOf } from '../../render/camera.js';
import { createDebris } from '../../render/models/debris.js';
import { createSilt } from '../../render/models/silt.js';
import { Stage } from '../../render/stage.js';
import { densityAt } from '../../terrain/queries.js';
import { rumble } from './rumble.js';

const MOST_PER_FRAME = 3;
const [CLOUDS_PER_PIECE, CHIPS_PER_CLOUD, CHIPS_PER_CRUMB] = [6, 8, 14];
/** Times the size of the drill's. */
const CHIP_SCALE = 3;
/** Metres a second. A slower strike is only a knock. */
const CRASH_SPEED = 2.5;
/** Seconds between rumbles. */
const SOUND_INTERVAL = 0.25;

const Dust = defineResource({
  name: 'hadal:rockfallDust',
  saved: false,
  create(world) {
    const { scene, water, look } = resource(world, Stage);
    return {
      silt: createSilt(water),
      debris: createDebris(scene, water),
      colourAt: surfaceColours(look, resource(world, Materials).all),
      sand: parseInt(look.sand.slice(1), 16),
      heardAt: -Infinity,
    };
  },
});

/** Nothing is made for the dust until some rock falls. */
const HasDust = defineResource({ name: 'hadal:hasRockfallDust', saved: false, create: () => ({ value: false }) });

const secondsOf = (world: World): number => (world.tick + world.frame.alpha) * TICK_SECONDS;
const scatter = (metres: number) => perAxis(() => metres * (2 * Math.random() - 1));

function throwChips(world: World, from: ReadonlyVec3, count: number, metres: number, material: number): void {
  const { debris, colourAt } = resource(world, Dust);
  const colour = colourAt(from, [1, 0, 0], material);
  for (let chip = 0; chip < count; chip++) {
    const push = add(scatter(metres), [0, metres / 2, 0]);
    debris.throwChip(add(from, scatter(0.6)), push, colour, secondsOf(world), CHIP_SCALE);
  }
}

function sound(world: World, at: ReadonlyVec3, size: number, pitch: number, force: number): void {
  const dust = resource(world, Dust);
  if (secondsOf(world) < dust.heardAt + SOUND_INTERVAL) return;
  dust.heardAt = secondsOf(world);
  const level = Math.min(1.5, (force * size) / (8 + distance(at, eyeOf(world))));
  playSound(world, rumble(pitch, Math.min(3, 0.4 + 0.2 * size), level));
}

/** Points all over a piece's surface. */
function surfaceOf(world: World, entity: number): ReadonlyVec3[] {
  const { probes } = bodyStateOf(world).shapeOf(entity);
  const [center, axes] = [positionOf(world, entity), axesOf(rotationOf(world, entity))];
  return Array.from({ length: probes.length / 3 }, (_, n) =>
    axes.reduce((sum, axis, part) => along(sum, axis, probes[3 * n + part]), center),
  );
}

/** From a few of these points, spread apart. */
function raiseSilt(world: World, points: ReadonlyVec3[], normal: ReadonlyVec3, size: number, material: number): void {
  const { silt, sand } = resource(world, Dust);
  for (let cloud = 0; cloud < CLOUDS_PER_PIECE && points.length > 0; cloud++) {
    const point = points[Math.floor(Math.random() * points.length)];
    silt.raise(point, normal, size, sand, secondsOf(world));
    throwChips(world, point, CHIPS_PER_CLOUD, 1 + size / 2, material);
    points = points.filter((other) => distance(other, point) > size);
  }
}

function pieceOf(world: World, id: number | undefined): number | undefined {
  const entity = id === undefined ? undefined : entityOf(world, id);
  return entity !== undefined && has(world, entity, Falling) ? entity : undefined;
}

function showBreak(world: World, { entity, center, cubicMetres, materials }: RockMove, cut: ReadonlyVec3): void {
  const [commonest = 'rock'] = Object.keys(materials).sort((a, b) => materials[b] - materials[a]);
  const [material, size] = [resource(world, Materials).numberOf(commonest), Math.cbrt(cubicMetres)];
  const piece = pieceOf(world, entity);
  if (piece === undefined) throwChips(world, center, CHIPS_PER_CRUMB, 1.5, material);
  else {
    const nearCut = surfaceOf(world, piece).filter((each) => distance(each, cut) < 2 + size / 2);
    raiseSilt(world, nearCut, [0, -1, 0], Math.min(4, 0.8 + size / 5), material);
  }
  sound(world, center, size, 2400, 2);
}

function showCrash(world: World, { entity, point, normal, speed }: Contact): void {
  const piece = pieceOf(world, entity)!;
  const size = Math.cbrt(store(world, Falling).cubicMetres[piece]);
  const nearGround = surfaceOf(world, piece).filter((each) => densityAt(world, ...each) > -0.7);
  raiseSilt(world, nearGround, normal, Math.min(6, (0.4 + size / 16) * Math.sqrt(speed)), 0);
  sound(world, point, size, 700, speed);
}

/** Silt, chips and a rumble where rock breaks off and where it crashes down. */
export const showRockfall = defineSystem({
  name: 'hadal:showRockfall',
  phase: 'view',
  run(world) {
    const breaks = events(world, RockLoosened);
    const crashes = events(world, BodyStruck).filter(
      ({ entity, other, speed }) => other === undefined && speed >= CRASH_SPEED && pieceOf(world, entity) !== undefined,
    );
    if (!(resource(world, HasDust).value ||= breaks.length + crashes.length > 0)) return;
    for (const each of breaks.slice(-MOST_PER_FRAME)) showBreak(world, each, each.point);
    for (const each of crashes.slice(-MOST_PER_FRAME)) showCrash(world, each);
    const { silt, debris } = resource(world, Dust);
    silt.show(eyeOf(world), secondsOf(world));
    debris.update(eyeOf(world), secondsOf(world));
  },
});
