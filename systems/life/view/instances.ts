import { Buffer } from '@babylonjs/core/Buffers/buffer.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { ReadonlyVec3 } from '../../../src/math/vector.js';
import { withRoom } from '../../../src/state/with-room.js';
import type { Shape } from './shape.js';

/** What a member tells the shader, four numbers each: place and size; direction and phase; colour and effort. */
export const MEMBER_ATTRIBUTES = ['spot', 'pose', 'hue'];
const MEMBER_STRIDE = 4 * MEMBER_ATTRIBUTES.length;

/** Many copies of one shape in one draw call. List them with `place`, `aim` and `tint`, then `show` them. */
export class Batch {
  readonly mesh: Mesh;
  private members = new Float32Array(256 * MEMBER_STRIDE);
  private buffer: Buffer | undefined;
  /** Where the member being described begins. */
  private at = -MEMBER_STRIDE;

  constructor(name: string, shape: Shape, material: Material) {
    const mesh = (this.mesh = new Mesh(name, material.getScene()));
    mesh.setVerticesData('position', shape.positions);
    mesh.setVerticesData('normal', shape.normals());
    mesh.setVerticesData('coat', shape.coats, false, 4);
    mesh.setIndices(shape.indices);
    mesh.material = material;
    mesh.alwaysSelectAsActiveMesh = true;
    mesh.isPickable = mesh.isVisible = false;
  }

  /** Forgets those listed since the last `show`. */
  clear(): void {
    this.at = -MEMBER_STRIDE;
  }

  /** Begins another member, in metres from the anchor. */
  place(x: number, y: number, z: number, size: number): this {
    this.at += MEMBER_STRIDE;
    this.members = withRoom(this.members, this.at + MEMBER_STRIDE);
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
    const { members } = this;
    const at = this.at + offset;
    members[at] = a;
    members[at + 1] = b;
    members[at + 2] = c;
    members[at + 3] = d;
    return this;
  }

  /** Draws those listed since the last call. `anchor` is somewhere near, which keeps them precise far from the origin. */
  show(anchor: ReadonlyVec3): void {
    const { mesh } = this;
    const count = this.at / MEMBER_STRIDE + 1;
    this.clear();
    if (count === 0 && !mesh.isVisible) return;
    mesh.forcedInstanceCount = count;
    mesh.isVisible = count > 0;
    if (count === 0) return;
    mesh.position.set(...anchor);
    // All of it, because Babylon rebuilds a lost buffer at the size of its last update.
    if (this.buffer?.getData() === this.members) return this.buffer.update(this.members);
    this.buffer?.dispose();
    const buffer = (this.buffer = new Buffer(mesh.getEngine(), this.members, true, MEMBER_STRIDE, false, true));
    MEMBER_ATTRIBUTES.forEach((kind, n) => mesh.setVerticesBuffer(buffer.createVertexBuffer(kind, 4 * n, 4)));
  }
}
