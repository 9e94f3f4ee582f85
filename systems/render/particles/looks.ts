import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { Water } from '../materials/water.js';
import { Batch, INSTANCE_ATTRIBUTES, type BatchShape } from '../models/batch.js';
import type { ParticleKind } from './kind.js';

const inputs = /* glsl */ `
attribute vec3 position;
attribute vec4 placement; // place, radius
attribute vec4 pose; // two random numbers, seconds of age, glow
attribute vec4 tint; // screen colour, share of its life that is left
`;

const facingVaryings = /* glsl */ `
varying vec4 corner; // on the particle, and in the noise
flat varying vec4 shown; // screen colour, opacity
`;

/** A disc that faces the eye, and is lit at its middle. `shade` may change `radius`, and sets `shown` from `albedo`. */
const facingVertex = (shade: string) => /* glsl */ `${inputs}${facingVaryings}
void main() {
  vec3 middle = (world * vec4(placement.xyz, 1.0)).xyz;
  vec3 albedo = tint.rgb * tint.rgb;
  float radius = placement.w;
  float left = tint.a;
  ${shade}
  vec3 right = safeNormalize(cross(middle, vec3(1e-4, 1.0, 0.0)));
  // It is drawn at its near side, or the ground would cut it in half, and fades before it can fill the picture.
  vec3 point = middle + (right * position.x + safeNormalize(cross(right, middle)) * position.y - 0.7 * safeNormalize(middle)) * radius;
  corner = vec4(position.xy, pose.xy + 0.06 * position.xy);
  shown.a *= smoothstep(1.5, 3.0, length(middle) / radius);
  gl_Position = shown.a > 0.0 ? viewProjection * vec4(point, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}`;

const cloud = {
  vertex: facingVertex(/* glsl */ `
  radius *= 1.0 - 0.7 * left * left * left * left;
  shown = vec4(seenAt(albedo * (0.45 * lightAt(middle, vec3(0.0, 1.0, 0.0)) + 0.1 + pose.w), middle), 0.8 * left);`),
  fragment: /* glsl */ `${facingVaryings}
void main() {
  float thickness = fadeOut(0.1, 1.0, length(corner.xy)) * (0.3 + 1.2 * texture2D(patterns, corner.zw).r);
  gl_FragColor = vec4(shown.rgb, shown.a * min(thickness, 1.0));
}`,
};

// There are none in air.
const bubble = {
  vertex: facingVertex(/* glsl */ `
  radius *= min(1.0, 3.5 * left);
  float isWet = (1.0 - seaSurface.y * step(seaSurface.x, middle.y)) * (1.0 - drynessTo(middle));
  vec3 light = albedo * (0.15 + daylightAt(middle) + lampColour * lampsAt(middle) * 0.4 + pose.w);
  shown = vec4(seenAt(light, middle), 0.65 * isWet * smoothstep(1.0, 3.5, length(middle)));`),
  fragment: /* glsl */ `${facingVaryings}
void main() {
  float fromMiddle = length(corner.xy);
  float glint = fadeOut(0.1, 0.3, distance(corner.xy, vec2(0.3, 0.4)));
  gl_FragColor = vec4(shown.rgb, shown.a * (0.2 + 0.8 * smoothstep(0.45, 0.85, fromMiddle) + glint) * fadeOut(0.85, 1.0, fromMiddle));
}`,
};

// It is added to the picture, so it must not add the fog again.
const spark = {
  vertex: facingVertex(/* glsl */ `
  radius *= 2.0;
  shown = vec4(toneMapped(albedo * (1.0 + pose.w)) * (1.0 - fogAt(length(middle), 0.5 * length(middle))), min(1.0, 2.0 * left));`),
  fragment: /* glsl */ `${facingVaryings}
void main() {
  float within = max(1.0 - length(corner.xy), 0.0);
  gl_FragColor = vec4(shown.rgb * (0.4 + 1.6 * within), shown.a * within * within);
}`,
};

const chipVaryings = /* glsl */ `
varying vec3 point;
flat varying vec4 stone; // linear colour, glow
`;

const chip = {
  vertex: /* glsl */ `${inputs}${chipVaryings}
void main() {
  // Each corner is knocked out of true by its own amount.
  vec3 corner = position * (0.4 + fract(pose.x * 97.0 * (position + 2.3 * position.yzx + 5.1 * position.zxy)));
  vec2 turn = sinTurns(1.6 * (pose.y - 0.5) * pose.z + vec2(0.25, 0.0));
  corner.xy = mat2(turn.x, turn.y, -turn.y, turn.x) * corner.xy;
  point = (world * vec4(placement.xyz + corner * placement.w * min(1.0, 3.0 * tint.a), 1.0)).xyz;
  vec3 albedo = tint.rgb * tint.rgb;
  // Broken rock is duller than its face.
  stone = vec4(mix(albedo, vec3(dot(albedo, vec3(0.3))), 0.4), pose.w);
  gl_Position = viewProjection * vec4(point, 1.0);
}`,
  fragment: /* glsl */ `${chipVaryings}
void main() {
  vec3 normal = safeNormalize(cross(dFdx(point), dFdy(point)));
  gl_FragColor = seenThroughWater(stone.rgb * (lightAt(point, faceforward(normal, point, normal)) + 0.12 + stone.a), point);
}`,
};

const shapeOf = (positions: number[], indices: number[]): BatchShape => ({
  positions,
  indices,
  normals: () => positions,
});
const SQUARE = shapeOf([-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0], [0, 1, 2, 0, 2, 3]);
const TETRAHEDRON = shapeOf([1, 1, 1, 1, -1, -1, -1, 1, -1, -1, -1, 1], [0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2]);

export function createParticleBatch(water: Water, { name, look }: ParticleKind): Batch {
  const shader = { cloud, bubble, spark, chip }[look];
  const attributes = ['position', ...INSTANCE_ATTRIBUTES];
  const material = water.createMaterial(name, { ...shader, attributes, blended: look !== 'chip', castsShadows: false });
  material.backFaceCulling = false;
  if (look === 'spark') material.alphaMode = Constants.ALPHA_ADD;
  return new Batch(name, look === 'chip' ? TETRAHEDRON : SQUARE, material);
}
