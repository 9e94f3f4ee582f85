// The glow round what is bright: the picture is halved again and again, and each size is added to the one above.
import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { RenderTargetWrapper } from '@babylonjs/core/Engines/renderTargetWrapper.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { createPasses, readable } from './pass.js';

/** Rows of the smallest size, about. It sets the glow's width as a share of the picture, at any resolution. */
const LEAST_ROWS = 12;

const INPUTS = /* glsl */ `
uniform sampler2D source;
uniform vec3 tuning; // a texel of the source, and the screen brightness at which glow begins or 0
vec3 tap(float x, float y) { return textureLod(source, vUV + vec2(x, y) * tuning.xy, 0.0).rgb; }`;

// The first halving takes linear light from what passes the threshold. Its cap keeps one hot pixel from flickering.
const shrink = /* glsl */ `${INPUTS}
vec3 bright(vec3 colour) {
  if (tuning.z == 0.0) return colour;
  colour = clamp(colour, 0.0, 2.5);
  return colour * colour * smoothstep(tuning.z, tuning.z + 0.6, max(colour.r, max(colour.g, colour.b)));
}

void main() {
  vec3 corners = bright(tap(-1.0, -1.0)) + bright(tap(1.0, -1.0)) + bright(tap(-1.0, 1.0)) + bright(tap(1.0, 1.0));
  gl_FragColor = vec4(corners / 6.0 + bright(tap(0.0, 0.0)) / 3.0, 1.0);
}`;

const spread = /* glsl */ `${INPUTS}
void main() {
  vec3 sides = tap(-1.0, 0.0) + tap(1.0, 0.0) + tap(0.0, -1.0) + tap(0.0, 1.0);
  vec3 corners = tap(-0.5, -0.5) + tap(0.5, -0.5) + tap(-0.5, 0.5) + tap(0.5, 0.5);
  gl_FragColor = vec4((sides + 2.0 * corners) / 12.0, 0.0);
}`;

export function createBloom(scene: Scene) {
  const engine = scene.getEngine();
  const passes = createPasses(scene);
  const inputs = { uniforms: ['tuning'], samplers: ['source'] };
  const [drawSmaller, drawLarger] = [shrink, spread].map((fragment) => passes.create('bloom', { fragment, ...inputs }));
  let sizes: RenderTargetWrapper[] = [];

  function resize(width: number, height: number): void {
    for (const size of sizes) size.dispose();
    const count = Math.max(1, Math.round(Math.log2(height / LEAST_ROWS)));
    sizes = Array.from({ length: count }, (_, n) => passes.createTarget(width >> (n + 1), height >> (n + 1)));
  }

  /** Gives linear light, summed over `sizes`. */
  function draw(picture: RenderTargetWrapper, threshold: number) {
    function run(pass: typeof drawLarger, from: RenderTargetWrapper, to: RenderTargetWrapper, least = 0): void {
      pass(to, (effect) => {
        effect.setTexture('source', readable(from.texture));
        effect.setFloat3('tuning', 1 / from.width, 1 / from.height, least);
      });
    }
    sizes.forEach((size, n) => run(drawSmaller, sizes[n - 1] ?? picture, size, n === 0 ? threshold : 0));
    engine.setAlphaMode(Constants.ALPHA_ONEONE);
    for (let n = sizes.length - 1; n > 0; n--) run(drawLarger, sizes[n], sizes[n - 1]);
    engine.setAlphaMode(Constants.ALPHA_DISABLE);
    return { glow: sizes[0], count: sizes.length };
  }

  function dispose(): void {
    for (const each of [...sizes, passes]) each.dispose();
  }
  return { resize, draw, isReady: passes.isReady, dispose };
}
