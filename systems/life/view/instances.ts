import { Buffer } from '@babylonjs/core/Buffers/buffer.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { ReadonlyVec3 } from '../../../src/math/vector.js';
import { withRoom } from '../../../src/state/with-room.js';
import type { Shape } from './shape.js';

/** What an instance tells the shader, four numbers each: place and size; direction and phase; colour and effort. */
export const INSTANCE_ATTRIBUTES = ['placement', 'pose', 'tint'];
const INSTANCE_STRIDE = 4 * INSTANCE_ATTRIBUTES.length;

/** Many copies of one shape in one draw call. List them with `place`, `aim` and `tint`, then `show` them. */
export class Batch {
  readonly mesh: Mesh;
  private instances = new Float32Array(256 * INSTANCE_STRIDE);
  private buffer: Buffer | undefined;
  /** Where the instance being described begins. */
  private at = -INSTANCE_STRIDE;

  constructor(name: string, shape: Shape, material: Material) {
    const mesh = (this.mesh = new Mesh(name, material.getScene()));
    mesh.setVerticesData('position', shape.positions);
    mesh.setVerticesData('normal', shape.normals());
    mesh.setVerticesData('paint', shape.paints, false, 4);
    mesh.setIndices(shape.indices);
    mesh.material = material;
    mesh.alwaysSelectAsActiveMesh = true;
    mesh.isPickable = mesh.isVisible = false;
  }

  /** Forgets those listed since the last `show`. */
  clear(): void {
    this.at = -INSTANCE_STRIDE;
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

  private write(offset: number, a: number, b: number, c: number, d: number): this {
    const { instances } = this;
    const at = this.at + offset;
    instances[at] = a;
    instances[at + 1] = b;
    instances[at + 2] = c;
    instances[at + 3] = d;
    return this;
  }

  /** Draws those listed since the last call. `anchor` is somewhere near, which keeps them precise far from the origin. */
  show(anchor: ReadonlyVec3): void {
    const { mesh } = this;
    const count = this.at / INSTANCE_STRIDE + 1;
    this.clear();
    if (count === 0 && !mesh.isVisible) return;
    mesh.forcedInstanceCount = count;
    mesh.isVisible = count > 0;
    if (count === 0) return;
    mesh.position.set(...anchor);
    // All of it, because Babylon rebuilds a lost buffer at the size of its last update.
    if (this.buffer?.getData() === this.instances) return this.buffer.update(this.instances);
    this.buffer?.dispose();
    const buffer = (this.buffer = new Buffer(mesh.getEngine(), this.instances, true, INSTANCE_STRIDE, false, true));
    INSTANCE_ATTRIBUTES.forEach((kind, n) => mesh.setVerticesBuffer(buffer.createVertexBuffer(kind, 4 * n, 4)));
  }
}
