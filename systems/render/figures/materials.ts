import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import type { Water, WaterShader } from '../materials/water.js';

export const MAX_JOINTS = 24;

/** What one figure tells the shaders, as `figureJoints` and `figureLook`. */
export interface FigureUniforms {
  /** Three rows of a matrix for each joint. */
  readonly joints: Float32Array;
  /** Its shine and its pulse; then its roughness, its grain and the reach of its glows. */
  readonly look: Float32Array;
}

const JOINTS_GLSL = /* glsl */ `
uniform vec4 figureJoints[${3 * MAX_JOINTS}];
uniform vec4 figureLook[2];

vec3 movedBy(int joint, vec4 rest) {
  return vec3(dot(figureJoints[3 * joint], rest), dot(figureJoints[3 * joint + 1], rest), dot(figureJoints[3 * joint + 2], rest));
}

vec3 posed(vec4 rest, float joint) {
  return (world * vec4(mix(movedBy(int(joint), rest), movedBy(int(ceil(joint)), rest), fract(joint)), rest.w)).xyz;
}`;

const SURFACE_VARYINGS = /* glsl */ `
varying vec3 point;
centroid varying vec3 smoothNormal;
centroid varying vec3 albedo;
centroid varying vec3 emission;
#ifndef LEAN
varying vec3 finish; // place in the grain, and roughness
#endif`;

const surface: WaterShader = {
  attributes: ['position', 'normal', 'paint', 'joint'],
  hasSmallTriangles: true,
  vertex: /* glsl */ `${JOINTS_GLSL}${SURFACE_VARYINGS}
attribute vec3 position;
attribute vec3 normal;
attribute vec4 paint;
attribute float joint;

void main() {
  point = posed(vec4(position, 1.0), joint);
  smoothNormal = posed(vec4(normal, 0.0), joint);
  albedo = paint.rgb * paint.rgb;
  emission = albedo * paint.a * figureLook[0].rgb;
#ifndef LEAN
  finish = vec3(vec2(position.z + 0.6 * position.x, position.y + 0.7 * position.x) * figureLook[1].y, figureLook[1].x);
#endif
  gl_Position = viewProjection * vec4(point, 1.0);
}`,
  fragment: /* glsl */ `${SURFACE_VARYINGS}
void main() {
  vec3 normal = safeNormalize(smoothNormal);
  normal = faceforward(normal, point, normal);
#ifdef LEAN
  gl_FragColor = seenGlowing(shaded(albedo, 1.0, point, normal), emission, point);
#else
  vec2 grain = texture2D(patterns, finish.xy).rg;
  float mottle = max(1.0 + (0.6 + 2.2 * finish.z * finish.z) * (grain.r - 0.25 * grain.g - 0.48), 0.25);
  gl_FragColor = seenGlowing(shaded(albedo * mottle, finish.z, point, normal), emission * mottle, point);
#endif
}`,
};

const GLOW_VARYINGS = /* glsl */ `
centroid varying vec2 across;
centroid varying vec3 shown;`;

const glow: WaterShader = {
  attributes: ['position', 'otherEnd', 'corner', 'paint'],
  blended: true,
  vertex: /* glsl */ `${JOINTS_GLSL}${GLOW_VARYINGS}
attribute vec3 position;
attribute vec4 otherEnd; // place, joint
attribute vec4 corner; // across, up a halo (or twice that along a streak), radius, joint
attribute vec4 paint; // linear light, and its place in the pulse or -1

void main() {
  vec3 middle = posed(vec4(position, 1.0), corner.w);
  float range = length(middle);
  vec3 ray = safeNormalize(middle);
  bool isHalo = abs(corner.y) < 1.5;
  across = vec2(corner.x, isHalo ? corner.y : 0.0);
  vec3 axis = isHalo ? vec3(1e-4, 1.0, 0.0) : corner.y * (posed(vec4(otherEnd.xyz, 1.0), otherEnd.w) - middle);
  vec3 side = safeNormalize(cross(ray, axis));
  float own = corner.z * length(posed(vec4(1.0, 0.0, 0.0, 0.0), corner.w));
  // Far off it keeps a few pixels, and dims in place of shrinking.
  float radius = max(own, range * (IS_LEAN ? 0.009 : 0.005));
  // It is drawn at its near side, or what it lies on would cut it in half.
  vec3 point = middle + (side * across.x + cross(side, ray) * across.y - (isHalo ? 0.7 : 0.0) * ray) * radius;
  float pulse = paint.a < 0.0 ? 1.0 : 0.4 + 1.3 * safePow(0.5 + 0.5 * sinTurns(figureLook[0].a - paint.a), 4.0);
  float reach = figureLook[1].z > 0.0 ? figureLook[1].z : 1.0 / fogScale;
  float share = safeSqrt(own / radius) * fadeOut(0.35, 1.0, range / reach) * smoothstep(1.2, 3.0, range / radius);
  shown = share * safeSqrt(paint.rgb * figureLook[0].rgb * pulse);
  gl_Position = viewProjection * vec4(point, 1.0);
  // The far plane is where the fog ends, and a glow may carry further.
  if (gl_Position.w > 1.0) gl_Position.z = min(gl_Position.z, 0.99999 * gl_Position.w);
}`,
  fragment: /* glsl */ `${GLOW_VARYINGS}
void main() {
  float within = max(1.0 - length(across), 0.0);
  within *= within;
  vec3 light = shown * within * (0.8 + 0.7 * within);
  // It hides some of what is behind, or in bright water every colour would add up to white.
  gl_FragColor = vec4(light, min(0.8 * max(light.r, max(light.g, light.b)), 1.0));
}`,
};

/** All figures share these. A mesh's `metadata` holds its `FigureUniforms`. */
export function createFigureMaterials(water: Water) {
  function create(name: string, shader: WaterShader): ShaderMaterial {
    const material = water.createMaterial(name, { ...shader, uniforms: ['figureJoints', 'figureLook'] });
    material.backFaceCulling = false;
    if (shader.blended) material.alphaMode = Constants.ALPHA_PREMULTIPLIED;
    material.onBindObservable.add((mesh) => {
      const { joints, look } = mesh.metadata as FigureUniforms;
      material.getEffect().setFloatArray4('figureJoints', joints).setFloatArray4('figureLook', look);
    });
    return material;
  }

  const throughRock = Object.assign(create('glows through rock', glow), { depthFunction: Constants.ALWAYS });
  return { surface: create('figures', surface), glow: create('glows', glow), throughRock };
}
