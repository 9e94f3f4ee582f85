import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Node } from '@babylonjs/core/node.js';
import { defineResource, resource, type World } from '../../../src/ecs/index.js';
import type { ReadonlyVec3 } from '../../../src/math/vector.js';
import { linearChannels } from '../../../src/terrain/look.js';
import { refuse } from '../../../src/validation/parse.js';
import { Stage } from '../stage.js';
import { createFigureMaterials, MAX_JOINTS, type FigureUniforms } from './materials.js';
import { checkShape, type FigureShape, type Glow } from './shape.js';

/** A joint's scale and turn about its pivot, measured from the shape at rest. */
export interface JointPose {
  /** Where its pivot goes. By default it stays. */
  readonly at?: ReadonlyVec3;
  /** Radians, as for a `Transform`: yaw turns -z toward +x, and pitch raises it. Roll raises +x. */
  readonly yaw?: number;
  readonly pitch?: number;
  readonly roll?: number;
  /** 0 hides the part. */
  readonly scale?: number | ReadonlyVec3;
}

/** A model made from arrays, which takes at most two draw calls. */
export interface Figure {
  /** Disposing it disposes the figure. */
  readonly node: TransformNode;
  /** Sets one joint, from the shape at rest. Joints do not move each other. */
  pose(joint: number, pose: JointPose): void;
  /** Multiplies all its own light, by a number or by red, green and blue; and sets the pulse, in turns. */
  shine(factor: number | ReadonlyVec3, pulse?: number): void;
}

const FigureMaterials = defineResource({
  name: 'hadal:figureMaterials',
  saved: false,
  create: (world) => createFigureMaterials(resource(world, Stage).water),
});

const spread = (value: number | ReadonlyVec3): ReadonlyVec3 =>
  typeof value === 'number' ? [value, value, value] : value;

function shapeSurface(mesh: Mesh, { positions = [], indices = [], paints = [], joints }: FigureShape): void {
  const normals = new Float32Array(positions.length);
  VertexData.ComputeNormals(positions, indices, normals);
  mesh.setVerticesData('position', Float32Array.from(positions));
  mesh.setVerticesData('normal', normals);
  mesh.setVerticesData('paint', Float32Array.from(paints), false, 4);
  mesh.setVerticesData('joint', joints ? Float32Array.from(joints) : new Float32Array(positions.length / 3), false, 1);
  mesh.setIndices([...indices]);
  if (!joints) return;
  // Joints may swing any part to any side.
  const { center, radius } = mesh.getBoundingInfo().boundingSphere;
  const corner = Vector3.One().scale(center.length() + radius);
  mesh.buildBoundingInfo(corner.negate(), corner);
}

function shapeGlows(mesh: Mesh, glows: readonly Glow[]): void {
  const [positions, otherEnds, corners, paints, indices]: number[][] = [[], [], [], [], []];
  glows.forEach(({ at, to, radius, colour, strength = 1, joint = 0, toJoint = joint, phase }, n) => {
    const [near, far] = [[...at, joint] as const, [...(to ?? at), toJoint] as const];
    const paint = [...linearChannels(colour).map((channel) => channel * strength), phase === undefined ? -1 : phase];
    for (const end of [-1, 1]) {
      const [own, other] = end < 0 ? [near, far] : [far, near];
      for (const side of [-1, 1]) {
        positions.push(own[0], own[1], own[2]);
        otherEnds.push(...other);
        corners.push(side, to ? 2 * end : end, radius, own[3]);
        paints.push(...paint);
      }
    }
    indices.push(...[0, 1, 3, 0, 3, 2].map((corner) => 4 * n + corner));
  });
  mesh.setVerticesData('position', positions);
  mesh.setVerticesData('otherEnd', otherEnds, false, 4);
  mesh.setVerticesData('corner', corners, false, 4);
  mesh.setVerticesData('paint', paints, false, 4);
  mesh.setIndices(indices);
  mesh.alwaysSelectAsActiveMesh = true;
}

const [matrix, turn, size, place] = [new Matrix(), new Quaternion(), new Vector3(), new Vector3()];

/** A model made of arrays, with colours at its vertices, joints and glows. It takes at most two draw calls. */
export function createFigure(world: World, shape: FigureShape, parent?: Node): Figure {
  checkShape(shape);
  const { name, pivots = [[0, 0, 0]], roughness = 0.6, grain = 8, glowReach = 0 } = shape;
  const [{ scene }, materials] = [resource(world, Stage), resource(world, FigureMaterials)];
  const node = Object.assign(new TransformNode(name, scene), { parent: parent ?? null });
  const metadata: FigureUniforms = {
    joints: new Float32Array(12 * MAX_JOINTS),
    look: Float32Array.of(1, 1, 1, 0, roughness, 1 / grain, glowReach, 0),
  };
  const addMesh = (title: string, material: Mesh['material']) =>
    Object.assign(new Mesh(title, scene, node), { material, metadata, isPickable: false });
  if (shape.indices?.length) shapeSurface(addMesh(name, materials.surface), shape);
  if (shape.glows?.length)
    shapeGlows(addMesh(`${name} glows`, shape.glowsThroughRock ? materials.throughRock : materials.glow), shape.glows);

  function pose(joint: number, { at, yaw = 0, pitch = 0, roll = 0, scale = 1 }: JointPose): void {
    const pivot = pivots[joint] ?? refuse('pose', 'joint', joint, `a whole number from 0 to ${pivots.length - 1}`);
    Quaternion.FromEulerAnglesToRef(pitch, -yaw, roll, turn);
    const { m } = Matrix.ComposeToRef(size.set(...spread(scale)), turn, place.set(...(at ?? pivot)), matrix);
    for (let row = 0; row < 3; row++) {
      const [x, y, z] = [m[row], m[4 + row], m[8 + row]];
      metadata.joints.set([x, y, z, m[12 + row] - x * pivot[0] - y * pivot[1] - z * pivot[2]], 12 * joint + 4 * row);
    }
  }

  pivots.forEach((_, joint) => pose(joint, {}));
  return { node, pose, shine: (factor, pulse = 0) => metadata.look.set([...spread(factor), pulse % 1]) };
}
