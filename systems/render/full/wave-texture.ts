// A tile of the sea's surface, drawn each frame. Green and blue are its slope and alpha its height, about 0.5. Red is a
// quarter of the sunlight under it: a grid is bent as the waves bend the light, and is brightest where it shrinks most.
import { VertexBuffer } from '@babylonjs/core/Buffers/buffer.js';
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { randomAt } from '../../../src/math/tiling-noise.js';
import { SAFE_MATH_GLSL } from '../materials/safe-math.js';
import type { Water } from '../materials/water.js';
import { createPasses } from './pass.js';

const TEXELS = 512;
const GRID = 144;
const WAVES = 14;

/** Whole crests across the tile along x and z, whole beats in the clock's period, and a phase. Long waves are slower. */
const waves = Array.from({ length: WAVES }, (_, n) => {
  const [crests, heading] = [3.2 + (9.5 * n) / WAVES, 2.4 * n + 0.3];
  const beats = Math.round(62 * Math.sqrt(crests));
  return [Math.round(crests * Math.cos(heading)), Math.round(crests * Math.sin(heading)), beats, randomAt(n, 7, 0)];
});

const WAVES_GLSL = /* glsl */ `${SAFE_MATH_GLSL}
uniform float clock;
const vec4 WAVES[${WAVES}] = vec4[](${waves.map((wave) => `vec4(${wave.join()})`).join()});

/** The height and slope at a place on the tile, and in \`bend\` the slope's own slopes: along x, along z, and across. */
vec3 wavesAt(vec2 place, out vec3 bend) {
  vec3 sum = bend = vec3(0.0);
  for (int n = 0; n < ${WAVES}; n++) {
    vec2 crests = WAVES[n].xy;
    vec2 swing = sinTurns(dot(crests, place) + fract(clock * WAVES[n].z) + WAVES[n].w + vec2(0.0, 0.25));
    float height = 1.0 / safePow(dot(crests, crests), 0.8);
    sum += height * vec3(swing.x, crests * swing.y);
    bend -= height * swing.x * vec3(crests * crests, crests.x * crests.y);
  }
  return sum;
}`;

const surface = /* glsl */ `${WAVES_GLSL}
void main() {
  vec3 bend;
  vec3 wave = wavesAt(vUV, bend);
  gl_FragColor = vec4(0.0, 0.5 + 0.2 * wave.yz, 0.5 + 0.9 * wave.x);
}`;

// The grid overhangs the tile by as far as light is bent.
const vertexSource = /* glsl */ `${WAVES_GLSL}
attribute vec3 position;
varying float area;
const float FOCUS = 0.33;

void main() {
  vec2 place = 0.5 + position.xz * 1.18;
  vec3 bend;
  vec2 slope = wavesAt(place, bend).yz;
  bend *= FOCUS;
  area = (1.0 + bend.x) * (1.0 + bend.y) - bend.z * bend.z;
  gl_Position = vec4(2.0 * (place + slope * FOCUS / 6.2831853) - 1.0, 0.0, 1.0);
}`;

const fragmentSource = /* glsl */ `
varying float area;

void main() {
  gl_FragColor = vec4(0.26 / (abs(area) + 0.2), 0.0, 0.0, 0.0);
}`;

export function createWaveTexture({ scene, uniforms, textures }: Water) {
  const engine = scene.getEngine();
  const passes = createPasses(scene);
  const paintSurface = passes.create('waves', { fragment: surface, uniforms: ['clock'] });
  const target = passes.createTarget(TEXELS, TEXELS, { hasMipmaps: true });
  const options = { attributes: [VertexBuffer.PositionKind], uniforms: ['clock'] };
  const light = new ShaderMaterial('caustics', scene, { vertexSource, fragmentSource }, options, false);
  const grid = CreateGround('caustics', { subdivisions: GRID }, scene);
  scene.removeMesh(grid);
  const isReady = () => [light.isReady(), passes.isReady()].every(Boolean);
  let drawnAt: number | undefined;

  function draw(): void {
    const clock = uniforms.conditions.y;
    if (clock === drawnAt || !isReady()) return;
    drawnAt = clock;
    paintSurface(target, (effect) => effect.setFloat('clock', clock));
    const effect = light.getEffect();
    engine.bindFramebuffer(target, 0, TEXELS, TEXELS, true);
    engine.setState(false);
    engine.setAlphaMode(Constants.ALPHA_ONEONE_ONEONE);
    engine.enableEffect(effect);
    effect.setFloat('clock', clock);
    engine.bindBuffers(grid.geometry!.getVertexBuffers()!, grid.geometry!.getIndexBuffer(), effect);
    engine.drawElementsType(Constants.MATERIAL_TriangleFillMode, 0, grid.getTotalIndices());
    engine.setAlphaMode(Constants.ALPHA_DISABLE);
    engine.unBindFramebuffer(target);
    textures.waves.picture = target.texture!;
  }

  const forget = () => void (drawnAt = textures.waves.picture = undefined);
  function dispose(): void {
    forget();
    for (const each of [target, passes, light, grid]) each.dispose();
  }
  return { draw, forget, isReady, dispose };
}
