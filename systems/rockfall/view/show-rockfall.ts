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
  type World,
} from '../../../src/ecs/index.js';
import { axesOf } from '../../../src/math/rotation.js';
import { along, distance, type ReadonlyVec3 } from '../../../src/math/vector.js';
import { playSound } from '../../audio/speaker.js';
import { rotationOf } from '../../physics/bodies.js';
import { bodyStateOf } from '../../physics/body-state.js';
import { eyeOf } from '../../render/camera.js';
import { shownSeconds } from '../../render/interpolation.js';
import { debris } from '../../render/particles/kind.js';
import { raiseSilt } from '../../render/particles/raise-silt.js';
import { emitParticles } from '../../render/particles/show-particles.js';
import { RockColours } from '../../render/rock-colours.js';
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

const LastRumble = defineResource({ name: 'hadal:lastRumble', saved: false, create: () => ({ at: -Infinity }) });

function throwChips(world: World, at: ReadonlyVec3, count: number, metres: number, material: number): void {
  const colour = resource(world, RockColours)(at, [1, 0, 0], material);
  emitParticles(world, debris, { at, count, push: [0, metres / 2, 0], scale: CHIP_SCALE, colour });
}

function sound(world: World, at: ReadonlyVec3, size: number, pitch: number, force: number): void {
  const last = resource(world, LastRumble);
  if (shownSeconds(world) < last.at + SOUND_INTERVAL) return;
  last.at = shownSeconds(world);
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
function raiseDust(world: World, points: ReadonlyVec3[], normal: ReadonlyVec3, size: number, material: number): void {
  for (let cloud = 0; cloud < CLOUDS_PER_PIECE && points.length > 0; cloud++) {
    const point = points[Math.floor(Math.random() * points.length)];
    raiseSilt(world, point, normal, size);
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
    raiseDust(world, nearCut, [0, -1, 0], Math.min(4, 0.8 + size / 5), material);
  }
  sound(world, center, size, 2400, 2);
}

function showCrash(world: World, { entity, point, normal, speed }: Contact): void {
  const piece = pieceOf(world, entity)!;
  const size = Math.cbrt(store(world, Falling).cubicMetres[piece]);
  const nearGround = surfaceOf(world, piece).filter((each) => densityAt(world, ...each) > -0.7);
  raiseDust(world, nearGround, normal, Math.min(6, (0.4 + size / 16) * Math.sqrt(speed)), 0);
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
    for (const each of breaks.slice(-MOST_PER_FRAME)) showBreak(world, each, each.point);
    for (const each of crashes.slice(-MOST_PER_FRAME)) showCrash(world, each);
  },
});
