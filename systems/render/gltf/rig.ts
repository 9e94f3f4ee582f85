// Turns a loaded glTF's nodes, skins, morph targets and animations into poses. A pose is one array: a matrix for each
// joint, which takes a vertex to where it is in the model, and then the weights of the morph targets. A part that has
// no skin counts as one joint, so every kind of animation is drawn in one way.
import type { AnimationGroup } from '@babylonjs/core/Animations/animationGroup.js';
import type { AssetContainer } from '@babylonjs/core/assetContainer.js';
import type { Skeleton } from '@babylonjs/core/Bones/skeleton.js';
import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { MorphTarget } from '@babylonjs/core/Morph/morphTarget.js';

/** Poses a second at which a clip is sampled. They are blended when drawn. */
const SAMPLE_RATE = 30;

export interface Pose {
  readonly numbers: Float32Array;
  /** Of a ball about the origin that holds the model. */
  readonly radius: number;
}

export interface Clip {
  readonly seconds: number;
  /** It has a pose at the start of each step, and one at its end. */
  readonly steps: number;
  /** Each is worked out when it is first asked for. */
  poseAt(step: number): Pose;
}

export interface Part {
  readonly mesh: Mesh;
  /** Where its joints begin, in matrices, and where its weights do, in numbers. */
  readonly firstJoint: number;
  readonly firstWeight: number;
  /** Whether its node's transform turns its triangles inside out. */
  readonly isMirrored: boolean;
}

interface Joint {
  readonly node: TransformNode;
  readonly inverseBind: Matrix;
  /** The corners of a box around the vertices that it moves. */
  readonly min: Vector3;
  readonly max: Vector3;
}

const jointOf = (node: TransformNode, inverseBind = Matrix.Identity()): Joint => ({
  node,
  inverseBind,
  min: new Vector3().setAll(Infinity),
  max: new Vector3().setAll(-Infinity),
});

/** In the order that vertices count them. Babylon gives the nodes between joints bones too, with an index of -1. */
const jointsOf = ({ bones }: Skeleton): Joint[] =>
  bones
    .filter((bone) => bone.getIndex() >= 0)
    .sort((a, b) => a.getIndex() - b.getIndex())
    .map((bone) => jointOf(bone.getTransformNode()!, bone.getAbsoluteInverseBindMatrix()));

const targetsOf = ({ morphTargetManager: manager }: Mesh): MorphTarget[] =>
  Array.from({ length: manager?.numTargets ?? 0 }, (_, n) => manager!.getTarget(n));

/** Grows each joint's box around the vertices of a mesh that it moves. */
function enclose(mesh: Mesh, joints: readonly Joint[]): void {
  const read = (kind: string) => (mesh.skeleton ? mesh.getVerticesData(kind) : null);
  const [indices, weights] = [read('matricesIndices'), read('matricesWeights')];
  const point = new Vector3();
  for (const positions of [mesh.getVerticesData('position'), ...targetsOf(mesh).map((each) => each.getPositions())]) {
    for (let vertex = 0; positions && 3 * vertex < positions.length; vertex++) {
      point.fromArray(positions, 3 * vertex);
      for (let at = 4 * vertex; at < 4 * vertex + (weights ? 4 : 1); at++) {
        if (weights?.[at] === 0) continue;
        const joint = joints[indices?.[at] ?? 0];
        if (!joint) throw new Error(`a vertex uses joint ${indices![at]}, and its skin has only ${joints.length}`);
        joint.min.minimizeInPlace(point);
        joint.max.maximizeInPlace(point);
      }
    }
  }
}

export class Rig {
  readonly parts: Part[] = [];
  readonly clips = new Map<string, Clip>();
  /** The model as it is with no animation. */
  readonly rest: Clip;
  /** Numbers in a pose: a multiple of four. */
  readonly poseLength: number;
  private readonly joints: Joint[] = [];
  private readonly targets: MorphTarget[] = [];
  /** Those of the targets at rest. */
  private readonly weights: readonly number[];
  /** By node, each after its parent. */
  private readonly matrices: Map<TransformNode, Matrix>;

  constructor(container: AssetContainer) {
    const [root] = container.meshes;
    this.matrices = new Map([root, ...root.getChildTransformNodes()].map((node) => [node, Matrix.Identity()]));
    this.placeNodes();
    const skins = new Map<Skeleton, number>();
    const meshes = container.meshes.filter((mesh): mesh is Mesh => mesh instanceof Mesh && mesh.getTotalVertices() > 0);
    const firstJoints = meshes.map((mesh) => {
      const { skeleton } = mesh;
      const first = (skeleton ? skins.get(skeleton) : undefined) ?? this.joints.length;
      if (first === this.joints.length) this.joints.push(...(skeleton ? jointsOf(skeleton) : [jointOf(mesh)]));
      if (skeleton) skins.set(skeleton, first);
      enclose(mesh, this.joints.slice(first));
      return first;
    });
    meshes.forEach((mesh, n) => {
      const isMirrored = this.matrices.get(mesh)!.determinant() < 0;
      const firstWeight = 16 * this.joints.length + this.targets.length;
      this.parts.push({ mesh, firstJoint: firstJoints[n], firstWeight, isMirrored });
      this.targets.push(...targetsOf(mesh));
    });
    this.poseLength = 16 * this.joints.length + 4 * Math.ceil(this.targets.length / 4);
    this.weights = this.targets.map(({ influence }) => influence);
    const rest = this.readPose(this.weights);
    this.rest = { seconds: 0, steps: 0, poseAt: () => rest };
    for (const group of container.animationGroups)
      if (!this.clips.has(group.name)) this.clips.set(group.name, this.clipOf(group));
  }

  private placeNodes(): void {
    for (const [{ scaling, rotationQuaternion, position, parent }, matrix] of this.matrices) {
      Matrix.ComposeToRef(scaling, rotationQuaternion ?? Quaternion.Identity(), position, matrix);
      if (parent) matrix.multiplyToRef(this.matrices.get(parent as TransformNode)!, matrix);
    }
  }

  private readPose(weights: readonly number[]): Pose {
    this.placeNodes();
    const numbers = new Float32Array(this.poseLength);
    const [matrix, corner] = [new Matrix(), new Vector3()];
    let radius = 0;
    this.joints.forEach(({ node, inverseBind, min, max }, n) => {
      inverseBind
        .multiplyToRef(this.matrices.get(node) ?? Matrix.IdentityReadOnly, matrix)
        .copyToArray(numbers, 16 * n);
      for (let bits = 0; bits < 8 && min.x <= max.x; bits++) {
        corner.set((bits & 1 ? max : min).x, (bits & 2 ? max : min).y, (bits & 4 ? max : min).z);
        radius = Math.max(radius, Vector3.TransformCoordinatesToRef(corner, matrix, corner).length());
      }
    });
    numbers.set(weights, 16 * this.joints.length);
    return { numbers, radius };
  }

  private poseOf({ targetedAnimations }: AnimationGroup, frame: number): Pose {
    const weights = [...this.weights];
    const undo: (() => void)[] = [];
    for (const each of targetedAnimations) {
      const { animation } = each;
      const target = each.target as Record<string, unknown> & MorphTarget;
      const [property, value] = [animation.targetProperty, animation.evaluate(frame) as unknown];
      if (property === 'influence') weights[this.targets.indexOf(target)] = value as number;
      else {
        const before = target[property];
        undo.unshift(() => (target[property] = before));
        target[property] = value;
      }
    }
    const pose = this.readPose(weights);
    for (const step of undo) step();
    return pose;
  }

  private clipOf(group: AnimationGroup): Clip {
    const { from, to, targetedAnimations } = group;
    const seconds = (to - from) / (targetedAnimations.at(0)?.animation.framePerSecond ?? 1);
    if (!(seconds >= 0 && seconds < Infinity)) return this.rest;
    const steps = Math.ceil(seconds * SAMPLE_RATE - 1e-3);
    const poses: Pose[] = [];
    return {
      seconds,
      steps,
      poseAt: (step) => (poses[step] ??= this.poseOf(group, from + (step / steps || 0) * (to - from))),
    };
  }
}
