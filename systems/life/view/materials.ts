import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { Vector4 } from '@babylonjs/core/Maths/math.vector.js';
import type { Water } from '../../render/materials/water.js';
import { Batch, INSTANCE_ATTRIBUTES } from '../../render/models/batch.js';
import { grey, Shape } from './shape.js';

const attributes = ['position', 'normal', 'paint', ...INSTANCE_ATTRIBUTES];

const inputs = /* glsl */ `
attribute vec3 position;
attribute vec3 normal;
attribute vec4 paint;
attribute vec4 placement;
attribute vec4 pose;
attribute vec4 tint;
uniform vec4 params;
`;

const varyings = /* glsl */ `
varying vec3 point;
centroid varying vec3 smoothNormal;
centroid varying vec4 skin; // linear colour, glow
varying vec3 onModel;
`;

/** `params` is the sway in heights, and the metres at which small and tall plants have shrunk away. */
const plantVertex = /* glsl */ `${inputs}${varyings}
void main() {
  vec3 root = (world * vec4(placement.xyz, 1.0)).xyz;
  float reach = mix(params.y, params.z, tint.a);
  float size = placement.w * fadeOut(0.8 * reach, reach, length(root));
  float turn = pose.w * TURN;
  vec3 up = safeNormalize(pose.xyz);
  vec3 side = safeNormalize(cross(up, vec3(cos(turn), 0.0, sin(turn))));
  mat3 axes = mat3(side, up, cross(side, up));
  // Tall plants bend aside, so that they never hide the player from the camera.
  float give = min(1.0, params.x * 12.0) * min(1.0, max(position.y, 0.0) * size * 0.4);
  vec3 stem = root + up * position.y * size;
  vec3 offLane = stem - focus * clamp(dot(stem, focus) / (dot(focus, focus) + 0.1), 0.0, 1.2);
  float parting = give * min(1.0, size * size / 200.0) * fadeOut(2.0, 9.0, length(offLane));
  vec3 model = position * vec3(1.0 - 0.5 * parting, 1.0, 1.0 - 0.5 * parting);
  point = root + axes * model * size;
  point.xz += parting * 4.5 * offLane.xz * safeInverseSqrt(dot(offLane.xz, offLane.xz) + 0.5);

  // A swell rolls through the whole bed, and a ripple climbs each plant.
  float height = max(position.y, 0.0);
  float swell = TURN * fract(dot(root.xz + wrappedEye.xz, vec2(14.0, 9.0)) / 1024.0 + phase(130.0));
  float ripple = turn + TURN * phase(210.0) - height * 6.0;
  point.xz += params.x * size * height * (vec2(0.9, 0.5) * height * (0.4 + sin(swell - 1.5 * height)) + 0.3 * vec2(sin(ripple), cos(ripple)));
  // Leaves trail down the current, and flutter.
  float leaf = params.x * size * length(model.xz);
  point += leaf * vec3(4.0, 1.2 * sin(ripple * 3.0 + 30.0 * length(position.xz)), 2.3) * tint.a * fadeOut(0.15, 0.3, length(position.xz));

  smoothNormal = axes * normal;
  skin = vec4(paint.rgb * tint.rgb * tint.rgb, paint.a * (0.8 + 0.3 * sin(turn + TURN * phase(240.0))));
  onModel = position * placement.w;
  gl_Position = viewProjection * vec4(point, 1.0);
}`;

/** `params` is the strokes in the clock's period, 1 for a bell that pulses, and the number of bars. */
const fishVertex = /* glsl */ `${inputs}${varyings}
void main() {
  float stroke = TURN * (phase(params.x) + pose.w);
  float behind = 0.5 - position.z;
  vec3 bent = position;
  bent.x += (0.015 + 0.13 * behind * behind) * tint.a * sin(stroke - 4.5 * behind);
  bent.xy *= 1.0 + 0.2 * params.y * sin(stroke - 7.0 * behind);

  vec3 forward = safeNormalize(pose.xyz + vec3(1e-4, 0.0, 0.0));
  vec3 side = safeNormalize(vec3(forward.z, 0.0, -forward.x));
  mat3 axes = mat3(side, cross(forward, side), forward);
  point = (world * vec4(placement.xyz + axes * bent * placement.w, 1.0)).xyz;
  smoothNormal = axes * normal;
  skin = paint * vec4(tint.rgb * tint.rgb, 1.0);
  onModel = position;
  gl_Position = viewProjection * vec4(point, 1.0);
}`;

/** `marking` is GLSL for the share of the skin's colour that is left at `onModel`. */
const fragment = (marking: string, roughness: number) => /* glsl */ `${varyings}
uniform vec4 params;

void main() {
  vec3 normal = safeNormalize(smoothNormal);
  normal = faceforward(normal, point, normal);
  vec3 albedo = skin.rgb * (${marking});
  // Translucency: the normal is bent toward the sky.
  vec3 light = shaded(albedo, ${roughness.toFixed(2)}, point, safeNormalize(normal + vec3(0.0, 0.55, 0.0)));
  // A faint glow stands for daylight through a leaf. A strong one goes above white, so that it blooms.
  float bright = smoothstep(0.6, 1.5, skin.a);
  gl_FragColor = seenGlowing(light + albedo * skin.a * (1.0 - bright), albedo * skin.a * bright * (IS_LEAN ? 1.0 : 1.6), point);
}`;

/** Clear jelly, which shows where the eye passes through most of it: at its outline, its ribs and its frills. */
const jellyFragment = /* glsl */ `${varyings}
void main() {
  float edge = 1.0 - abs(dot(safeNormalize(smoothNormal), safeNormalize(point)));
  float ribs = smoothstep(0.6, 1.0, cos(8.0 * atan(onModel.y, onModel.x + 1e-5)));
  float body = mix(0.75, 0.2 + 0.9 * edge * edge + 0.3 * ribs + 0.1 * skin.a, step(0.255, onModel.z));
  gl_FragColor = vec4(seenThroughWater((skin.rgb + 0.12 * body * body) * (0.6 + skin.a + 2.0 * body), point).rgb, body);
}`;

const POLYPS = 'IS_LEAN ? 1.0 : 0.7 + 0.6 * texture2D(patterns, 0.45 * (onModel.xz + onModel.y * vec2(0.6, 0.9))).r';
const EYE = 'smoothstep(0.018, 0.028, distance(onModel.zy, vec2(0.37, 0.025)))';
const BARS = '1.0 - 0.93 * smoothstep(0.5, 0.7, sin((0.43 - onModel.z) * params.z * TURN))';

const SHADERS = {
  plant: { vertex: plantVertex, fragment: fragment(POLYPS, 0.8) },
  fish: { vertex: fishVertex, fragment: fragment(`${EYE} * (${BARS})`, 0.3) },
  jelly: { vertex: fishVertex, fragment: jellyFragment, blended: true },
};

/** A batch in the game's fog and light. `params` is kept by reference; each kind's vertex shader says what it holds. */
export function createBatch(
  water: Water,
  kind: keyof typeof SHADERS,
  name: string,
  shape: Shape,
  params: Vector4,
): Batch {
  const material = water.createMaterial(name, {
    ...SHADERS[kind],
    attributes,
    uniforms: ['params'],
    hasSmallTriangles: true,
  });
  material.setVector4('params', params);
  material.backFaceCulling = false;
  return new Batch(name, shape, material);
}

const haloVertex = /* glsl */ `${inputs}
centroid varying vec2 corner;
centroid varying vec3 shine;

void main() {
  vec3 middle = (world * vec4(placement.xyz, 1.0)).xyz;
  float range = length(middle);
  vec3 right = safeNormalize(cross(middle, vec3(1e-4, 1.0, 0.0)));
  vec3 up = safeNormalize(cross(right, middle));
  corner = position.xy;
  // With the full shaders, bloom makes part of the halo.
  shine = tint.rgb * tint.a * (IS_LEAN ? 1.0 : 0.6) * (0.8 + 0.2 * sinTurns(pose.w + phase(240.0)))
    * smoothstep(1.0, 3.0, range / placement.w) * fadeOut(0.4, 1.0, range / min(params.x, 1.0 / fogScale));
  // The billboard is moved toward the eye, so that nearby rock does not clip it.
  gl_Position = viewProjection * vec4(middle - safeNormalize(middle) * 0.7 * placement.w + (right * corner.x + up * corner.y) * placement.w, 1.0);
}`;

const haloFragment = /* glsl */ `
centroid varying vec2 corner;
centroid varying vec3 shine;

void main() {
  float within = max(1.0 - length(corner), 0.0);
  gl_FragColor = vec4(shine, within * within * (0.35 + 0.9 * within * within));
}`;

/** Halos around glowing plants and fish. The x of `params` is the metres at which it has faded away. */
export function createHalos(water: Water, name: string, params: Vector4): Batch {
  const shader = { vertex: haloVertex, fragment: haloFragment, attributes, uniforms: ['params'], blended: true };
  const material = water.createMaterial(name, shader);
  material.setVector4('params', params);
  material.alphaMode = Constants.ALPHA_ADD;
  material.backFaceCulling = false;
  const square = new Shape().blade(
    [1, 0, 0],
    [-1, 1].map((y) => [[0, y, 0], 1, grey(1)]),
  );
  return new Batch(name, square, material);
}
