// Spheres, capsules and boxes in a `Batch`. A vertex lies at its position times the half size, plus its normal times
// the radius, so one mesh serves for every size.
import type { Material } from '@babylonjs/core/Materials/material.js';
import { perAxis } from '../../../src/math/vector.js';
import type { Water } from '../../render/materials/water.js';
import { INSTANCE_ATTRIBUTES, type BatchShape } from '../../render/models/batch.js';

const varyings = /* glsl */ `
varying vec3 point;
varying vec3 onModel;
centroid varying vec3 smoothNormal;
flat varying vec4 form; // half size, radius
flat varying vec3 albedo;
`;

const vertex = /* glsl */ `${varyings}
attribute vec3 position;
attribute vec3 normal;
attribute vec4 placement; // place, radius
attribute vec4 pose; // quaternion
attribute vec4 tint; // half size, 0xRRGGBB

vec3 turned(vec3 vector) { return vector + 2.0 * cross(pose.xyz, cross(pose.xyz, vector) + pose.w * vector); }

void main() {
  form = vec4(tint.xyz, placement.w);
  onModel = position * form.xyz + normal * form.w;
  point = (world * vec4(placement.xyz, 1.0)).xyz + turned(onModel);
  smoothNormal = turned(normal);
  vec3 colour = vec3((ivec3(int(tint.w)) >> ivec3(16, 8, 0)) & 255) / 255.0;
  albedo = colour * colour;
  gl_Position = viewProjection * vec4(point, 1.0);
}`;

const fragment = (opacity: number) => /* glsl */ `${varyings}
/** From 0 to 1: a box's frame, or every other eighth of a round body, which shows it roll. */
float marking() {
  vec3 pixel = fwidth(onModel) + 1e-5;
  vec3 side = clamp(onModel / pixel, -1.0, 1.0);
  float frame = min(0.2 * min(form.x, min(form.y, form.z)), 0.3);
  vec3 nearFace = clamp((abs(onModel) - form.xyz + frame) / pixel + 0.5, 0.0, 1.0);
  return form.w > 0.0 ? 0.5 + 0.5 * side.x * side.y * side.z : clamp(dot(nearFace, vec3(1.0)) - 1.0, 0.0, 1.0);
}

void main() {
  vec3 light = shaded(albedo * (1.0 - 0.6 * marking()), 0.55, point, safeNormalize(smoothNormal));
  gl_FragColor = vec4(seenThroughWater(light, point).rgb, ${opacity.toFixed(2)});
}`;

const COUNTER_CLOCKWISE = 1;

export function createSolidMaterial(water: Water, name: string, opacity = 1): Material {
  const attributes = ['position', 'normal', ...INSTANCE_ATTRIBUTES];
  const material = water.createMaterial(name, {
    vertex,
    fragment: fragment(opacity),
    attributes,
    blended: opacity < 1,
  });
  return Object.assign(material, { sideOrientation: COUNTER_CLOCKWISE });
}

export function boxSolid(): BatchShape {
  const [positions, normals, indices]: number[][] = [[], [], []];
  for (let face = 0; face < 6; face++) {
    const [out, side] = [face >> 1, face & 1 ? 1 : -1];
    for (let corner = 0; corner < 4; corner++) {
      const parts = [side, corner & 1 ? side : -side, corner & 2 ? 1 : -1];
      positions.push(...perAxis((axis) => parts[(axis + 3 - out) % 3]));
      normals.push(...perAxis((axis) => (axis === out ? side : 0)));
    }
    indices.push(...[0, 1, 3, 0, 3, 2].map((corner) => 4 * face + corner));
  }
  return { positions, indices, normals: () => normals };
}

/** Two hemispheres, each of `bands` from its pole to its rim, and the tube between them. */
export function roundSolid(sides: number, bands: number): BatchShape {
  const [positions, normals, indices]: number[][] = [[], [], []];
  for (let ring = 0; ring <= 2 * bands + 1; ring++) {
    const isUpper = ring > bands;
    const latitude = (Math.PI / 2) * ((ring - Number(isUpper)) / bands - 1);
    for (let side = 0; side < sides; side++) {
      const [longitude, girth] = [(2 * Math.PI * side) / sides, Math.cos(latitude)];
      positions.push(0, isUpper ? 1 : -1, 0);
      normals.push(girth * Math.sin(longitude), Math.sin(latitude), girth * Math.cos(longitude));
      const [left, right] = [ring * sides + side, ring * sides + ((side + 1) % sides)];
      if (ring > 1) indices.push(left - sides, right - sides, right);
      if (ring > 0 && ring <= 2 * bands) indices.push(left - sides, right, left);
    }
  }
  return { positions, indices, normals: () => normals };
}
