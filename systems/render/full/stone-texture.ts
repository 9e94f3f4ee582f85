// The relief of rock, painted once by the GPU. It tiles. Red is a tone and green a height, both about 0.5, and blue and
// alpha are the slope, about 0.5.
import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { SAFE_MATH_GLSL } from '../materials/safe-math.js';
import type { TextureSlot } from '../materials/texture-slot.js';
import { createPasses, readable } from './pass.js';

const TEXELS = 512;

const heights = /* glsl */ `${SAFE_MATH_GLSL}
vec4 randomAt(vec2 cell, float cells) {
  uvec2 at = uvec2(mod(cell, cells));
  uvec4 bits = uvec4(at.x * 0x27d4eb2du ^ at.y * 0x165667b1u ^ uint(cells) * 0x9e3779b1u) + uvec4(1u, 2u, 3u, 4u) * 0x68e31da4u;
  bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
  bits = (bits ^ (bits >> 13)) * 0xc2b2ae35u;
  return vec4(bits >> 8) / 16777216.0;
}

/** Four smooth noises about 0. */
vec4 noiseAt(vec2 place, float cells) {
  vec2 cell = floor(place * cells);
  vec2 share = smoothstep(0.0, 1.0, place * cells - cell);
  return mix(
    mix(randomAt(cell, cells), randomAt(cell + vec2(1.0, 0.0), cells), share.x),
    mix(randomAt(cell + vec2(0.0, 1.0), cells), randomAt(cell + 1.0, cells), share.x), share.y) - 0.5;
}

/** Blocks with flat faces that cut into one another: the height, the block's own tone, and the nearness of a joint. */
vec3 blocksAt(vec2 place, float cells) {
  vec2 cell = floor(place * cells);
  vec3 best = vec3(-9.0, 0.0, -9.0);
  for (int n = 0; n < 9; n++) {
    vec2 other = cell + vec2(n % 3, n / 3) - 1.0;
    vec4 traits = randomAt(other, cells);
    vec2 offset = place * cells - other - 0.15 - 0.7 * traits.xy;
    vec2 turn = sinTurns(traits.z + vec2(0.25, 0.0));
    offset = vec2(dot(offset, turn), dot(offset, vec2(-turn.y, turn.x)));
    float sides = max(max(abs(offset.x) * 1.15, abs(offset.y) * 0.9), abs(offset.x * 0.6 + offset.y * 0.75));
    float height = min(0.25 * traits.w + 0.3 * offset.x * (traits.x - 0.5) + 0.4 * offset.y * (traits.y - 0.5), 0.25 * traits.w + 0.42 - 1.2 * sides);
    best = height > best.x ? vec3(height, fract(traits.w * 17.0) - 0.5, best.x) : vec3(best.xy, max(best.z, height));
  }
  return vec3(best.xy, fadeOut(0.0, 0.09, best.x - best.z));
}

void main() {
  vec4 broad = noiseAt(vUV, 5.0);
  vec4 middling = noiseAt(vUV, 17.0);
  vec4 fine = noiseAt(vUV, 53.0);
  vec4 grit = noiseAt(vUV, 149.0);
  vec2 place = vUV + 0.045 * broad.xy + 0.012 * middling.xy + 0.003 * fine.xy;
  vec3 large = blocksAt(place, 5.0);
  vec3 medium = blocksAt(place + 0.03 * large.y, 13.0);
  vec3 small = blocksAt(place + 0.02 * medium.y, 31.0);
  // Some parts are shattered, and some are worn smooth and pitted.
  float broken = smoothstep(-0.25, 0.2, broad.z + 0.4 * middling.z);
  float pits = smoothstep(0.22, 0.42, fine.z + 0.5 * grit.z + 0.3 * middling.w - 0.2 * broken);
  float height = large.x * 0.62 + medium.x * (0.1 + 0.16 * broken) + small.x * (0.02 + 0.055 * broken)
    + 0.06 * middling.w + 0.02 * fine.w + 0.007 * grit.w - 0.02 * pits;
  float joints = max(large.z * (0.5 + 0.5 * broken), 0.6 * broken * max(medium.z, 0.5 * small.z));
  float tone = 0.22 * large.y + 0.18 * medium.y + 0.12 * small.y * broken + 0.14 * fine.x + 0.2 * grit.x - 0.3 * joints - 0.2 * pits;
  gl_FragColor = vec4(0.54 + tone, 0.5 + height, 0.0, 1.0);
}`;

const slopes = /* glsl */ `
uniform sampler2D heights;

vec2 read(int x, int y) { return texelFetch(heights, (ivec2(gl_FragCoord.xy) + ivec2(x, y)) & ${TEXELS - 1}, 0).rg; }

void main() {
  vec2 slope = vec2(read(1, 0).g - read(-1, 0).g, read(0, 1).g - read(0, -1).g);
  gl_FragColor = vec4(read(0, 0).r, 0.5 + 1.4 * (read(0, 0).g - 0.52), 0.5 + 13.0 * slope);
}`;

export function createStoneTexture(scene: Scene, slot: TextureSlot) {
  const passes = createPasses(scene);
  const paintHeights = passes.create('stone heights', { fragment: heights });
  const paintSlopes = passes.create('stone slopes', { fragment: slopes, samplers: ['heights'] });
  const target = passes.createTarget(TEXELS, TEXELS, { type: Constants.TEXTURETYPE_UNSIGNED_BYTE, hasMipmaps: true });

  /** It paints only if the slot is empty. */
  function draw(): void {
    if (slot.picture || !passes.isReady()) return;
    const scratch = passes.createTarget(TEXELS, TEXELS);
    paintHeights(scratch);
    paintSlopes(target, (effect) => effect.setTexture('heights', readable(scratch.texture)));
    scratch.dispose();
    slot.picture = target.texture!;
  }

  const forget = () => void (slot.picture = undefined);
  function dispose(): void {
    forget();
    target.dispose();
    passes.dispose();
  }
  return { draw, forget, isReady: passes.isReady, dispose };
}
