import { gridAround } from '../materials/natural-grid.js';
import { AXES, measureSurface } from '../materials/placement.js';
import { storedAt, type SampleReader } from '../materials/stored.js';
import { BRICK_BITS, indexInBrick } from '../terrain/bricks.js';
import { gridBox, type Grid } from '../terrain/grid.js';
import type { Samples } from '../terrain/sampling.js';
import { bareBlock, cropBlock, runUpdate, type Block } from './block.js';
import type { Voxels } from './brush.js';
import { EditedTerrain } from './edited-terrain.js';
import { EditLog } from './log.js';

/** Neighbouring reads mostly fall in one brick. Valid until the ground is next edited. */
function keepingLastBrick(brickAt: (x: number, y: number, z: number) => Block): typeof brickAt {
  let [lastX, lastY, lastZ] = [NaN, NaN, NaN];
  let last: Block;
  return (x, y, z) => {
    if (x >> BRICK_BITS === lastX && y >> BRICK_BITS === lastY && z >> BRICK_BITS === lastZ) return last;
    lastX = x >> BRICK_BITS;
    lastY = y >> BRICK_BITS;
    lastZ = z >> BRICK_BITS;
    return (last = brickAt(x, y, z));
  };
}

const samplesOf =
  (brickAt: (x: number, y: number, z: number) => Block): SampleReader =>
  (x, y, z) => {
    const { samples } = brickAt(x, y, z);
    return typeof samples === 'number' ? samples : samples[indexInBrick(x, y, z)];
  };

/** A grid's voxels, and the means to give a `NaturalGrid` its unedited samples without sampling the terrain again. */
export interface GridRock {
  readonly voxels: Voxels;
  readonly readAround?: () => Samples;
}

/** What the ground is made of, readable anywhere at once. Open water has the material that rock would have there. */
export class GroundMaterials {
  /** The rock as it was before any edit, which a crust follows. It is read only where there are edits. */
  private unedited: EditedTerrain | undefined;

  constructor(readonly ground: EditedTerrain) {}

  private get uneditedGround(): EditedTerrain {
    return (this.unedited ??= new EditedTerrain(this.ground.terrain, new EditLog()));
  }

  get bytes(): number {
    return this.unedited?.bytes ?? 0;
  }

  age(): void {
    this.unedited?.bricks.age();
  }

  /** A grid as it is now. */
  read(grid: Grid): GridRock {
    const { ground } = this;
    if (ground.isQuickToMake(grid)) return this.replay(grid, ground.log.touching(gridBox(grid)));
    return { voxels: ground.readVoxels(grid), readAround: () => this.uneditedGround.read(gridAround(grid)) };
  }

  /** A grid after just these edits of the log. */
  replay(grid: Grid, edits: readonly number[]): GridRock {
    const { terrain, log } = this.ground;
    const sampled = terrain.placement.readsSurface ? gridAround(grid) : grid;
    const unedited = bareBlock(sampled, terrain.sampler.sampleGrid(sampled));
    const base = sampled === grid ? unedited : cropBlock(unedited, grid);
    const { block } = runUpdate({ grid, base, pending: log.pack(edits), position: log.position }, terrain);
    return { voxels: block, readAround: () => unedited.samples };
  }

  /** The number of the material at each point, listed as x, y, z. */
  at(points: ArrayLike<number>): Uint16Array {
    const brickAt = keepingLastBrick((x, y, z) => this.ground.brickAt(x, y, z));
    const density = samplesOf(brickAt);
    const stored: SampleReader = (x, y, z) => brickAt(x, y, z).materials?.[indexInBrick(x, y, z)] ?? 0;
    const found = new Uint16Array(points.length / 3);
    for (let n = 0; n < found.length; n++)
      found[n] = storedAt(stored, density, points[3 * n], points[3 * n + 1], points[3 * n + 2]);
    return this.resolve(points, found);
  }

  /** The same for points whose stored materials are given. What the recipe places does not depend on any edit. */
  resolve(points: ArrayLike<number>, stored: Uint16Array | undefined): Uint16Array {
    const { ground } = this;
    const { placement, stepsPerMetre } = ground.terrain;
    const count = points.length / 3;
    if (placement.layers.length === 0) return placement.materialsOf(new Uint16Array(count), stored);
    const natural = samplesOf(
      keepingLastBrick((x, y, z) => {
        const brick = ground.brickAt(x, y, z);
        return brick.isEdited ? this.uneditedGround.brickAt(x, y, z) : brick;
      }),
    );
    const places = new Float64Array(AXES * count);
    for (let n = 0; n < count; n++) {
      for (let axis = 0; axis < 3; axis++) places[AXES * n + axis] = points[3 * n + axis];
      if (placement.readsSurface) measureSurface(places, AXES * n, natural, stepsPerMetre);
    }
    return placement.materialsOf(placement.layersAt(places), stored);
  }
}
