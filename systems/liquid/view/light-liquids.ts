import { LiquidMeshes, Liquids } from '../../../components/liquid.js';
import { defineSystem, resource, type World } from '../../../src/ecs/index.js';
import { heightOf, metresOf } from '../../../src/liquid/column.js';
import { UNITS, type LiquidKind } from '../../../src/liquid/kinds.js';
import { indexInTile, PACKED_LENGTH } from '../../../src/liquid/tile.js';
import { distance, subtract, type Vec3 } from '../../../src/math/vector.js';
import { eyeOf } from '../../render/camera.js';
import { linearColour, screenColour } from '../../render/materials/water.js';
import { Stage } from '../../render/stage.js';
import { fluidNamed } from '../commands.js';

/** From inside: the share of the view lost in each metre, and the brightness of what replaces it. */
const INSIDE: Record<LiquidKind['surface'], { murk: number; shade: number }> = {
  clear: { murk: 0.06, shade: 0.7 },
  mirror: { murk: 0.012, shade: 0.3 },
  murky: { murk: 0.17, shade: 0.72 },
  molten: { murk: 1.5, shade: 1 },
};

/** Read from the packed tile, since asking for a column would unpack it. */
function layerAround(world: World, [x, y, z]: Vec3) {
  const field = resource(world, Liquids);
  const packed = field.tileAt(Math.round(x), Math.round(z))?.pack() ?? [];
  const [column, height] = [indexInTile(Math.round(x), Math.round(z)), heightOf(y)];
  for (let at = 0; at < packed.length && packed[at] <= column; at += PACKED_LENGTH) {
    const bottom = packed[at + 2] * UNITS + packed[at + 3];
    const top = bottom + packed[at + 4];
    if (packed[at] === column && bottom <= height && height < top)
      return { kind: field.fluids[packed[at + 1]].kind!, bottom, top };
  }
  return undefined;
}

function immerse(world: World, eye: Vec3): void {
  const { uniforms } = resource(world, Stage).water;
  const layer = layerAround(world, eye);
  uniforms.medium.w = uniforms.mediumSpan.z = 0;
  if (!layer) return;
  const { colour, surface } = layer.kind;
  const { murk, shade } = INSIDE[surface];
  uniforms.medium.set(...screenColour(colour).scale(shade).asArray(), murk);
  uniforms.mediumSpan.set(metresOf(layer.bottom) - eye[1], metresOf(layer.top) - eye[1], Number(surface === 'mirror'));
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

/** Tells the shaders which liquid the camera is inside, and what glows. */
export const lightLiquids = defineSystem({
  name: 'lightLiquids',
  phase: 'view',
  after: ['followCamera'],
  run(world) {
    const eye = eyeOf(world);
    immerse(world, eye);
    placeGlows(world, eye);
  },
});
