// The scene is drawn into a buffer that holds what is brighter than white, and then gains contact shading, beams of
// light and bloom on its way to the screen.
import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { RenderTargetWrapper } from '@babylonjs/core/Engines/renderTargetWrapper.js';
import { ShaderStore } from '@babylonjs/core/Engines/shaderStore.js';
import type { Effect } from '@babylonjs/core/Materials/effect.js';
import { PostProcess } from '@babylonjs/core/PostProcesses/postProcess.js';
import { SAFE_MATH_GLSL } from '../materials/safe-math.js';
import type { Water } from '../materials/water.js';
import { createBloom } from './bloom.js';
import { DEPTHS_GLSL, SHADING_GLSL, SMOOTH_GLSL } from './depth-effects.js';
import { createPasses, readable } from './pass.js';

const SAMPLES = 4;
/** The screen brightness at which glow begins, and its strength: in daylight, and to an eye that is used to the dark. */
const BLOOM_THRESHOLDS = [0.92, 0.42];
const BLOOM_STRENGTHS = [0.45, 0.7];
const BEAM_STRENGTHS = [0.01, 0.21];

ShaderStore.ShadersStore['hadalFinishFragmentShader'] = /* glsl */ `
precision highp float;
${SAFE_MATH_GLSL}
${DEPTHS_GLSL}
varying vec2 vUV;
uniform sampler2D textureSampler;
uniform sampler2D shading;
uniform sampler2D glow;
uniform vec4 lights; // the colour of sunbeams, and the strength of the glow
uniform vec3 lampGlow;

/** Of the four texels around, those at this pixel's depth count. */
vec3 shadingHere() {
  float depth = depthAt(vUV);
  ivec2 size = textureSize(shading, 0);
  vec2 place = vUV * vec2(size) - 0.5;
  vec4 sum = vec4(0.0);
  for (int n = 0; n < 4; n++) {
    vec2 corner = floor(place) + vec2(n & 1, n >> 1);
    vec4 other = texelFetch(shading, clamp(ivec2(corner), ivec2(0), size - 1), 0);
    vec2 near = 1.01 - abs(corner - place);
    sum += vec4(other.rgb, 1.0) * near.x * near.y / (0.02 + abs(other.a - depth) / depth);
  }
  return sum.rgb / sum.a;
}

void main() {
  vec3 colour = max(texture2D(textureSampler, vUV).rgb, 0.0);
  vec3 shade = shadingHere();
  // What glows is not shaded, and shade is bluer than light.
  float brightest = max(colour.r, max(colour.g, colour.b));
  vec3 light = colour * colour * (1.0 - shade.r * fadeOut(0.9, 1.2, brightest) * vec3(0.92, 0.87, 0.78));
  light += max(1.0 - light, 0.0) * (1.0 - exp(-shade.g * lights.rgb - texture2D(glow, vUV).rgb * lights.a));
  vec3 beams = 1.0 - exp(-shade.b * lampGlow);
  light += max(1.0 - light, 0.0) * beams * (0.75 * beams + 0.6 * min(colour, 1.0));
  // What is far brighter than white spills into the other colours, as on film.
  light += 0.06 * max(brightest * brightest - 1.0, 0.0);
  vec2 offCentre = vUV - 0.5;
  light *= 1.0 - dot(offCentre, offCentre) * vec3(0.6, 0.45, 0.3);
  // Shade, beams and glow all grey the picture a little.
  light = mix(vec3(dot(light, vec3(0.25, 0.6, 0.15))), light, 1.11);
  gl_FragColor = vec4(safeSqrt(light) + (pixelNoise(gl_FragCoord.xy) - 0.5) / 255.0, 1.0);
}`;

export function createPostEffects(water: Water, wanted: { readonly hasSunEffects: boolean }) {
  const { scene, uniforms } = water;
  const passes = createPasses(scene);
  const bloom = createBloom(scene);
  const drawShading = passes.create('shading', {
    fragment: water.shared.glsl + SHADING_GLSL,
    uniforms: [...water.shared.uniformNames, 'lens', 'turn', 'hasOcclusion'],
    samplers: [...Object.keys(water.textures), 'depths'],
  });
  const smoothShading = passes.create('smooth shading', { fragment: SMOOTH_GLSL, samplers: ['source'] });
  const finish = new PostProcess('finish', 'hadalFinish', {
    engine: scene.getEngine(),
    uniforms: ['lens', 'lights', 'lampGlow'],
    samplers: ['depths', 'shading', 'glow'],
    textureType: passes.highRange,
    samplingMode: Constants.TEXTURE_BILINEAR_SAMPLINGMODE,
  });
  finish.samples = SAMPLES;
  let camera: Camera | undefined;
  let halves: RenderTargetWrapper[] = [];
  let bloomed: ReturnType<typeof bloom.draw>;

  finish.onSizeChangedObservable.add(({ inputTexture: picture, width, height }) => {
    if (!picture.depthStencilTexture)
      picture.createDepthStencilTexture(0, false, false, picture.samples, Constants.TEXTUREFORMAT_DEPTH24);
    picture.resolveMSAADepth = true;
    for (const half of halves) half.dispose();
    halves = [0, 1].map(() => passes.createTarget(width >> 1, height >> 1));
    bloom.resize(width, height);
  });

  function bindDepths(effect: Effect): void {
    const { m } = camera!.getProjectionMatrix();
    effect.setFloat4('lens', m[0], m[5], m[10] * m[11], m[14]);
    effect.setTexture('depths', readable(finish.inputTexture.depthStencilTexture));
  }

  const inDarkness = ([day, night]: number[]) => day + (night - day) * uniforms.haze.y;

  const preparing = scene.postProcessManager.onBeforeRenderObservable.add(() => {
    if (scene.activeCamera !== camera || !scene.postProcessesEnabled || halves.length === 0) return;
    drawShading(halves[0], (effect) => {
      water.shared.bindAll(effect);
      bindDepths(effect);
      effect.setFloat('hasOcclusion', Number(wanted.hasSunEffects));
      const { m } = camera!.getWorldMatrix();
      const ahead = scene.useRightHandedSystem ? -1 : 1;
      effect.setMatrix3x3('turn', [m[0], m[1], m[2], m[4], m[5], m[6], ahead * m[8], ahead * m[9], ahead * m[10]]);
    });
    smoothShading(halves[1], (effect) => effect.setTexture('source', readable(halves[0].texture)));
    bloomed = bloom.draw(finish.inputTexture, inDarkness(BLOOM_THRESHOLDS));
  });

  finish.onApplyObservable.add((effect) => {
    bindDepths(effect);
    effect.setTexture('shading', readable(halves[1].texture));
    effect.setTexture('glow', readable(bloomed.glow.texture));
    // Water scatters blue most, and daylight all but hides it.
    effect.setVector3(
      'lampGlow',
      uniforms.lampColour.multiplyByFloats(0.7, 1.15, 2.1).scale(inDarkness(BEAM_STRENGTHS)),
    );
    const beams = uniforms.waterAbove.multiply(uniforms.waterAbove).scale(1.05);
    effect.setFloat4(
      'lights',
      ...beams.multiplyInPlace(uniforms.sunColour).asArray(),
      inDarkness(BLOOM_STRENGTHS) / bloomed.count,
    );
  });

  const isReady = () => passes.isReady() && bloom.isReady() && finish.isReady();

  /** It goes ahead of the camera's own post-processes. Without a camera it draws nothing. */
  function attachTo(next: Camera | undefined): void {
    if (!isReady()) next = undefined;
    if (next === camera) return;
    camera?.detachPostProcess(finish);
    (camera = next)?.attachPostProcess(finish, 0);
  }

  function dispose(): void {
    preparing.remove();
    finish.dispose(camera);
    for (const each of [...halves, passes, bloom]) each.dispose();
  }
  return { attachTo, isReady, dispose };
}
