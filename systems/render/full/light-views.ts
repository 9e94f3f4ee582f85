// Where the sun's and the lamps' shadow maps look from, and what they see.
import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { along, cross, dot, length, normalize, subtract, type ReadonlyVec3 } from '../../../src/math/vector.js';
import type { LightView } from './depth-map.js';

/** Metres that a sun's map reaches toward the sun and away from it. */
const SUN_REACH = 160;
/** Metres from a lamp within which things cast its shadows, and beyond which it hardly lights. */
const LAMP_NEAR = 0.3;
const LAMP_REACH = 72;

function axesOf(forward: ReadonlyVec3) {
  const right = normalize(cross(Math.abs(forward[2]) < 0.9 ? [0, 0, 1] : [1, 0, 0], forward));
  return [right, cross(forward, right), forward] as const;
}

/** To a space whose z is `forward`. */
const turnTo = (axes: ReturnType<typeof axesOf>) =>
  Matrix.FromArray([...[0, 1, 2].flatMap((part) => [...axes.map((axis) => axis[part]), 0]), 0, 0, 0, 1]);

/** A square view down the sunbeams near a place. Its texels are fixed in the world, so that shadows do not crawl. */
export function sunView(near: ReadonlyVec3, beam: ReadonlyVec3, span: number, texels: number): LightView {
  const axes = axesOf(beam);
  const origin = axes.reduce((place, axis) => along(place, axis, -(dot(near, axis) % (span / texels))), near);
  return { origin, matrix: turnTo(axes).multiply(Matrix.Scaling(2 / span, 2 / span, 1 / SUN_REACH)) };
}

/** The view of a lamp whose cone is `angle` radians wide, in the nth quarter of the map. */
export function lampView(origin: ReadonlyVec3, beam: ReadonlyVec3, angle: number, n: number): LightView {
  const quarter = Matrix.Scaling(0.5, 0.5, 1).multiply(Matrix.Translation((n & 1) - 0.5, (n >> 1) - 0.5, 0));
  const lens = Matrix.PerspectiveFovLH(angle, 1, LAMP_NEAR, LAMP_REACH);
  return { origin, matrix: turnTo(axesOf(beam)).multiply(lens).multiply(quarter) };
}

/** A mesh's bounding sphere, as metres along a beam and from its axis. */
function placeInBeam(mesh: AbstractMesh, origin: ReadonlyVec3, beam: ReadonlyVec3) {
  const { centerWorld, radiusWorld } = mesh.getBoundingInfo().boundingSphere;
  const offset = subtract(centerWorld.asArray(), origin);
  const ahead = dot(offset, beam);
  return { ahead, aside: length(along(offset, beam, -ahead)), radius: radiusWorld };
}

export function isUnderSun(mesh: AbstractMesh, { origin }: LightView, beam: ReadonlyVec3, span: number): boolean {
  const { ahead, aside, radius } = placeInBeam(mesh, origin, beam);
  return aside < span / 2 + radius && ahead < SUN_REACH + radius;
}

export function isBeforeLamp(mesh: AbstractMesh, { origin }: LightView, beam: ReadonlyVec3, angle: number): boolean {
  const { ahead, aside, radius } = placeInBeam(mesh, origin, beam);
  const outside = aside * Math.cos(angle / 2) - ahead * Math.sin(angle / 2);
  return outside < radius && ahead > -radius && Math.hypot(ahead, aside) < LAMP_REACH + radius;
}
