import { Buffer } from '@babylonjs/core/Buffers/buffer.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { ReadonlyVec3 } from '../../../src/math/vector.js';
import { withRoom } from '../../../src/state/with-room.js';

/** What an instance tells the shader, four numbers each: place and size; direction and phase; colour and effort. */
export const INSTANCE_ATTRIBUTES = ['placement', 'pose', 'tint'];
const INSTANCE_STRIDE = 4 * INSTANCE_ATTRIBUTES.length;

export interface BatchShape {
  readonly positions: number[];
  readonly indices: number[];
  /** Four numbers a vertex. */
  readonly paints?: number[];
  normals(): number[];
}

/** Many copies of one shape in one draw call. List them with `place`, `aim` and `tint`, then `show` them. */
export class Batch {
  readonly mesh: Mesh;
  private instances = new Float32Array(256 * INSTANCE_STRIDE);
  private buffer: Buffer | undefined;
  /** Where the instance being described begins. */
  private at = -INSTANCE_STRIDE;
  /** Where the first instance begins that the GPU does not have. */
  private unsent = 0;

  constructor(name: string, shape: BatchShape, material: Material) {
    const mesh = (this.mesh = new Mesh(name, material.getScene()));
    mesh.setVerticesData('position', shape.positions);
    mesh.setVerticesData('normal', shape.normals());
    if (shape.paints) mesh.setVerticesData('paint', shape.paints, false, 4);
    mesh.setIndices(shape.indices);
    mesh.material = material;
    mesh.alwaysSelectAsActiveMesh = true;
    mesh.isPickable = mesh.isVisible = false;
  }

  /** Forgets those listed, but for the first `kept`. */
  clear(kept = 0): void {
    this.at = (kept - 1) * INSTANCE_STRIDE;
    this.unsent = Math.min(this.unsent, kept * INSTANCE_STRIDE);
  }

  /** The last listed takes its place. */
  remove(index: number): void {
    this.instances.copyWithin(index * INSTANCE_STRIDE, this.at, this.at + INSTANCE_STRIDE);
    this.at -= INSTANCE_STRIDE;
    this.unsent = Math.min(this.unsent, index * INSTANCE_STRIDE);
  }

  /** Begins another instance, in metres from the anchor. */
  place(x: number, y: number, z: number, size: number): this {
    this.at += INSTANCE_STRIDE;
    this.instances = withRoom(this.instances, this.at + INSTANCE_STRIDE);
    return this.write(0, x, y, z, size);
  }

  aim(x: number, y: number, z: number, phase: number): this {
    return this.write(4, x, y, z, phase);
  }

  /** `colour` is a screen colour, 0xRRGGBB. */
  tint(colour: number, effort: number): this {
    return this.write(8, (colour >> 16) / 255, ((colour >> 8) & 255) / 255, (colour & 255) / 255, effort);
  }

  /** In place of `tint`, for a shape that is sized along each axis. The shader gets the colour as one number. */
  stretch(x: number, y: number, z: number, colour: number): this {
    return this.write(8, x, y, z, colour);
  }

  private write(offset: number, a: number, b: number, c: number, d: number): this {
    const { instances } = this;
    const at = this.at + offset;
    instances[at] = a;
    instances[at + 1] = b;
    instances[at + 2] = c;
    instances[at + 3] = d;
    return this;
  }

  /**
   * Draws those listed, and keeps the first `kept` for the next call. `anchor` is somewhere near, which keeps them
   * precise far from the origin.
   */
  show(anchor: ReadonlyVec3, kept = 0): void {
    const { mesh } = this;
    const count = this.at / INSTANCE_STRIDE + 1;
    const changed = this.instances.subarray(this.unsent, count * INSTANCE_STRIDE);
    this.unsent = Infinity;
    this.clear(kept);
    if (count === 0 && !mesh.isVisible) return;
    mesh.forcedInstanceCount = count;
    mesh.isVisible = count > 0;
    if (count === 0) return;
    mesh.position.set(...anchor);
    if (this.buffer?.getData() === this.instances) {
      // Not by the buffer's own update, since Babylon rebuilds a lost buffer from the last data that it was given.
      if (changed.length > 0)
        mesh.getEngine().updateDynamicVertexBuffer(this.buffer.getBuffer()!, changed, changed.byteOffset);
      return;
    }
    this.buffer?.dispose();
    const buffer = (this.buffer = new Buffer(mesh.getEngine(), this.instances, true, INSTANCE_STRIDE, false, true));
    INSTANCE_ATTRIBUTES.forEach((kind, n) => mesh.setVerticesBuffer(buffer.createVertexBuffer(kind, 4 * n, 4)));
  }
}
