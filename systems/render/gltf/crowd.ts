// Every copy of one model, in a draw call for each of its parts. Copies are thin instances. Their poses are the rows of
// a texture that is written each frame, and that Babylon reads as it would a baked animation.
import { BakedVertexAnimationManager } from '@babylonjs/core/BakedVertexAnimation/bakedVertexAnimationManager.js';
import { Bone } from '@babylonjs/core/Bones/bone.js';
import { Skeleton } from '@babylonjs/core/Bones/skeleton.js';
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import type { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { ReadonlyVec3 } from '../../../src/math/vector.js';
import { withRoom } from '../../../src/state/with-room.js';
import { morphByInstance } from './morph-plugin.js';
import type { Part, Pose, Rig } from './rig.js';

/** For each instance: its first and last row, and two numbers that stay 0. */
const ROWS = 'bakedVertexAnimationSettingsInstanced';
/** WebGL 2 promises textures this large. */
const TEXTURE_SIDE = 2048;

function createMesh(part: Part, skeleton: Skeleton, poses: BakedVertexAnimationManager): Mesh {
  const { mesh: source, firstJoint, isMirrored } = part;
  const mesh = new Mesh(source.name, source.getScene());
  const count = source.getTotalVertices();
  const isSkinned = source.skeleton !== null && source.isVerticesDataPresent('matricesWeights');
  const geometry = source.geometry!;
  for (const kind of ['matricesIndices', 'matricesIndicesExtra']) {
    const joints = isSkinned
      ? geometry.getVerticesData(kind)
      : kind === 'matricesIndices' && new Float32Array(4 * count);
    if (joints)
      geometry.setVerticesData(
        kind,
        Float32Array.from(joints, (joint) => joint + firstJoint),
        false,
        4,
      );
  }
  if (!isSkinned) geometry.setVerticesData('matricesWeights', new Float32Array(4 * count).fill(1), false, 4);
  geometry.applyToMesh(mesh);
  const { material, morphTargetManager, hasVertexAlpha, isUnIndexed } = source;
  Object.assign(mesh, { material, morphTargetManager, hasVertexAlpha, isUnIndexed, skeleton });
  mesh.sideOrientation = source.sideOrientation ^ Number(isMirrored);
  mesh.numBoneInfluencers = isSkinned ? source.numBoneInfluencers : 1;
  mesh.bakedVertexAnimationManager = poses;
  mesh.alwaysSelectAsActiveMesh = mesh.doNotSyncBoundingInfo = true;
  mesh.isPickable = mesh.isVisible = false;
  if (morphTargetManager) morphByInstance(mesh, part.firstWeight);
  return mesh;
}

export class Crowd {
  readonly meshes: readonly Mesh[];
  private readonly manager: BakedVertexAnimationManager;
  private matrices = new Float32Array(16);
  private rows = new Float32Array(4);
  private poses: Float32Array;
  /** The arrays that the GPU has buffers for. */
  private sent: { matrices?: Float32Array; poses?: Float32Array } = {};
  private count = 0;
  private rowCount = 0;
  /** The rows of this frame that hold a pose as it was sampled. */
  private readonly shared = new Map<Pose, number>();

  constructor(
    private readonly scene: Scene,
    readonly rig: Rig,
  ) {
    if (rig.poseLength > 4 * TEXTURE_SIDE) throw new Error(`it has more than ${TEXTURE_SIDE / 4} joints and parts`);
    this.poses = new Float32Array(rig.poseLength);
    this.manager = new BakedVertexAnimationManager(scene);
    // Babylon skins only a mesh that has a skeleton, though it then reads none of it.
    const skeleton = new Skeleton('model', 'model', scene);
    new Bone('model', skeleton);
    this.meshes = rig.parts.map((part) => createMesh(part, skeleton, this.manager));
    // A container's materials join the scene when it does, and are disposed with it.
    for (const material of new Set(this.meshes.flatMap((mesh) => mesh.material ?? []))) scene.addMaterial(material);
  }

  /** Half of the rows are kept for poses that copies share. */
  get canBlend(): boolean {
    return this.rowCount - this.shared.size < TEXTURE_SIDE / 2;
  }

  /** Once the texture is full, its last row is written over. */
  private addRow(): number {
    this.rowCount = Math.min(this.rowCount + 1, TEXTURE_SIDE);
    const { poseLength } = this.rig;
    if (this.poses.length < this.rowCount * poseLength) {
      const larger = new Float32Array(2 * this.poses.length);
      larger.set(this.poses);
      this.poses = larger;
    }
    return this.rowCount - 1;
  }

  /** The row of a pose, which all who have it this frame share. */
  rowOf(pose: Pose): number {
    let row = this.shared.get(pose);
    if (row !== undefined) return row;
    this.shared.set(pose, (row = this.addRow()));
    this.poses.set(pose.numbers, row * this.rig.poseLength);
    return row;
  }

  /** The row of a weighted sum of poses. */
  rowOfBlend(blend: readonly (readonly [Pose, number])[]): number {
    const row = this.addRow();
    const { poses } = this;
    const { poseLength } = this.rig;
    const start = row * poseLength;
    poses.fill(0, start, start + poseLength);
    for (const [{ numbers }, weight] of blend)
      for (let at = 0; at < poseLength; at++) poses[start + at] += weight * numbers[at];
    return row;
  }

  /** Lists a copy. Its matrix counts from the anchor that `show` is given. */
  add(matrix: Matrix, row: number): void {
    const at = this.count++;
    this.matrices = withRoom(this.matrices, 16 * this.count);
    this.rows = withRoom(this.rows, 4 * this.count);
    matrix.copyToArray(this.matrices, 16 * at);
    this.rows[4 * at] = this.rows[4 * at + 1] = row;
  }

  private sendPoses(): void {
    const { poses, manager, scene } = this;
    if (this.sent.poses === poses) return (manager.texture as RawTexture).update(poses);
    const [width, height] = [this.rig.poseLength / 4, poses.length / this.rig.poseLength];
    const [sampling, type] = [Constants.TEXTURE_NEAREST_SAMPLINGMODE, Constants.TEXTURETYPE_FLOAT];
    manager.texture?.dispose();
    manager.texture = RawTexture.CreateRGBATexture(poses, width, height, scene, false, false, sampling, type);
  }

  /** Draws those listed, and forgets them. */
  show(anchor: ReadonlyVec3): void {
    const { count, matrices, rows, poses } = this;
    this.count = this.rowCount = 0;
    this.shared.clear();
    for (const mesh of this.meshes) mesh.isVisible = count > 0;
    if (count === 0) return;
    this.sendPoses();
    for (const mesh of this.meshes) {
      mesh.position.set(...anchor);
      if (this.sent.matrices !== matrices) {
        mesh.thinInstanceSetBuffer('matrix', matrices, 16, false);
        mesh.thinInstanceSetBuffer(ROWS, rows, 4, false);
      }
      mesh.thinInstanceCount = count;
      for (const kind of ['matrix', ROWS]) mesh.thinInstanceBufferUpdated(kind);
    }
    this.sent = { matrices, poses };
  }
}
