import type { Vector4 } from '@babylonjs/core/Maths/math.vector.js';
import type { ReadonlyVec3 } from '../../../src/math/vector.js';
import type { Water } from '../../render/materials/water.js';
import { Batch } from '../../render/models/batch.js';
import { createBatch } from './materials.js';
import { Shape } from './shape.js';

interface Model {
  build(shape: Shape): unknown;
  /** The pixels of size under which the coarse shape serves. */
  readonly coarseBelow: number;
}

/** One kind of fish or plant at its two levels of detail, which share a material. */
export class Levels {
  private readonly fine: Batch;
  private readonly coarse: Batch;
  private readonly coarseBelow: number;

  constructor(
    water: Water,
    shader: Parameters<typeof createBatch>[1],
    name: string,
    model: Model,
    readonly params: Vector4,
  ) {
    const [fine, coarse] = [new Shape(), new Shape(true)];
    model.build(fine);
    model.build(coarse);
    this.fine = createBatch(water, shader, name, fine, params);
    this.coarse = new Batch(`far ${name}`, coarse, this.fine.mesh.material!);
    this.coarseBelow = model.coarseBelow;
  }

  /** The batch for one that covers so many pixels. */
  at(pixels: number): Batch {
    return pixels < this.coarseBelow ? this.coarse : this.fine;
  }

  clear(): void {
    this.fine.clear();
    this.coarse.clear();
  }

  show(anchor: ReadonlyVec3): void {
    this.fine.show(anchor);
    this.coarse.show(anchor);
  }
}
