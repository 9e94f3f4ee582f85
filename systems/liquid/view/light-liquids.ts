import { currentIn, LiquidMeshes, Liquids } from '../../../components/liquid.js';
import { defineSystem, resource, type World } from '../../../src/ecs/index.js';
import { heightOf, metresOf } from '../../../src/liquid/column.js';
import type { LiquidField } from '../../../src/liquid/field.js';
import { UNITS, type LiquidKind } from '../../../src/liquid/kinds.js';
import { PACKED_LENGTH } from '../../../src/liquid/tile.js';
import { indexInTile } from '../../../src/liquid/working-tile.js';
import { along, clamp, distance, perAxis, subtract, type Vec3 } from '../../../src/math/vector.js';
import { eyeOf } from '../../render/camera.js';
import { Effects } from '../../render/effects.js';
import { Fog } from '../../render/fog.js';
import { linearColour, PATTERN_PERIOD, screenColour } from '../../render/materials/water.js';
import { focusOf } from '../../render/pose.js';
import { Stage } from '../../render/stage.js';
import { seaLevelOf } from '../../terrain/queries.js';
import { fluidNamed } from '../commands.js';
import { LiquidSight } from './show-liquids.js';

/** From inside: the share of the view lost in each metre, and the brightness of what replaces it. */
const INSIDE: Record<LiquidKind['surface'], { murk: number; shade: number }> = {
  clear: { murk: 0.06, shade: 0.7 },
  mirror: { murk: 0.012, shade: 0.3 },
  murky: { murk: 0.17, shade: 0.72 },
  molten: { murk: 1.5, shade: 1 },
};

/** The cell that a point is in. Rock is drawn smooth, so if that cell is rock it is the nearest open one around. */
function openCellAt({ rock }: LiquidField, point: Vec3): Vec3 {
  const own = perAxis((axis) => Math.round(point[axis]));
  if (rock.sample(...own) < 0) return own;
  const corners = Array.from({ length: 8 }, (_, n) => perAxis((axis) => Math.floor(point[axis]) + ((n >> axis) & 1)));
  return corners.sort((a, b) => distance(a, point) - distance(b, point)).find((at) => rock.sample(...at) < 0) ?? own;
}

/** The layer at a height, then those that lie on it. Read from the packed tile, since asking for a column would unpack it. */
function stackFrom(field: LiquidField, x: number, z: number, height: number) {
  const packed = field.tileAt(x, z)?.pack() ?? [];
  const column = indexInTile(x, z);
  const stack = [];
  for (let at = 0; at < packed.length && packed[at] <= column; at += PACKED_LENGTH) {
    const bottom = packed[at + 2] * UNITS + packed[at + 3];
    const top = bottom + packed[at + 4];
    if (packed[at] !== column || height < bottom || top <= height) continue;
    stack.push({ fluid: field.fluids[packed[at + 1]], bottom, top, isMoving: packed[at + 5] > 0 });
    height = top;
  }
  return stack;
}

function immerse(world: World, eye: Vec3): void {
  const field = resource(world, Liquids);
  const { uniforms } = resource(world, Stage).water;
  uniforms.medium.w = uniforms.mediumSpan.z = uniforms.dryPlaces.x = 0;
  if (!field.tileAt(Math.round(eye[0]), Math.round(eye[2]))) return;
  const [x, y, z] = openCellAt(field, eye);
  const height = clamp(heightOf(eye[1]), y * UNITS, (y + 1) * UNITS - 1);
  // The sea's surface is drawn up to half a metre over the waterline.
  const isUnderSeaLevel = eye[1] < (seaLevelOf(world) ?? Infinity);
  const isDry = stackFrom(field, x, z, Math.min(height, field.waterline - 1)).some(
    ({ fluid, top, isMoving }) =>
      !isMoving && (fluid === field.air || fluid === field.water || (top >= field.waterline && !fluid.floats)),
  );
  uniforms.dryPlaces.x = Number(isUnderSeaLevel && isDry);

  const layer = stackFrom(field, x, z, height).at(0);
  if (!layer || (layer.fluid === field.air && isDry)) return;
  const { colour, surface } = layer.fluid.kind!;
  const { murk, shade } = INSIDE[surface];
  uniforms.medium.set(...screenColour(colour).scale(shade).asArray(), murk);
  uniforms.mediumSpan.set(metresOf(layer.bottom) - eye[1], metresOf(layer.top) - eye[1], Number(surface === 'mirror'));
}

function limitSight(world: World, eye: Vec3): void {
  const { medium, dryPlaces } = resource(world, Stage).water.uniforms;
  Object.assign(resource(world, LiquidSight), {
    eye,
    reach: resource(world, Fog).visibility,
    byTriangle: resource(world, Effects).isLean,
    hidesBacks: medium.w === 0 && dryPlaces.x === 0,
  });
}

/** Marine snow drifts all together, with the water at the focus. */
function carrySpecks(world: World): void {
  const { carried } = resource(world, Stage).water.uniforms;
  if (resource(world, Effects).reducedMotion.matches) return;
  const moved = along(carried.asArray(), currentIn(world, focusOf(world).position), world.frame.seconds);
  carried.set(...perAxis((axis) => moved[axis] % PATTERN_PERIOD));
}

/** The four lava pools that are largest on screen act as point lights. */
function placeGlows(world: World, eye: Vec3): void {
  const { glowA, glowB, glowC, glowD, glowColour } = resource(world, Stage).water.uniforms;
  const glows = [...resource(world, LiquidMeshes).values()]
    .flat()
    .flatMap(({ liquid, glows }) =>
      glows.map((glow) => ({ ...glow, liquid, size: Math.sqrt(glow.area) / (8 + distance(glow.center, eye)) })),
    )
    .sort((a, b) => b.size - a.size);
  [glowA, glowB, glowC, glowD].forEach((uniform, place) => {
    const glow = glows.at(place);
    if (glow) uniform.set(...subtract(glow.center, eye), Math.min(glow.area, 150));
    else uniform.w = 0;
  });
  if (glows.length > 0) glowColour.copyFrom(linearColour(fluidNamed(world, 'glow', glows[0].liquid).kind!.colour));
}

/** Tells the shaders which liquid the camera is inside, how the water moves, and what glows. */
export const lightLiquids = defineSystem({
  name: 'lightLiquids',
  phase: 'view',
  after: ['followCamera'],
  run(world) {
    const eye = eyeOf(world);
    immerse(world, eye);
    limitSight(world, eye);
    carrySpecks(world);
    placeGlows(world, eye);
  },
});
