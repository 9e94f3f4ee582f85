import type { ReadonlyVec3 } from '../math/vector.js';
import { cellOf, metresOf, type Column } from './column.js';
import { currentAt } from './current-at.js';
import type { LiquidField } from './field.js';
import { SEA_DENSITY, SKY } from './kinds.js';
import { TILE_SIDE } from './working-tile.js';

/** The share of a ball's volume that lies under a share of its height. */
const ballShare = (share: number): number => share * share * (3 - 2 * share);

/** The sea, the sky and any liquid, as things that float in them feel them. Densities are in kilograms a cubic metre. */
export class FluidsAround {
  /** A world without the liquid plugin has no field, but still has its sea and sky. `surface` is the sea level. */
  constructor(
    private readonly field: LiquidField | undefined,
    private readonly surface = Infinity,
  ) {}

  /** The one density within `reach` of a point, or NaN if there may be several. Which it gives can depend on caches. */
  uniformDensity(x: number, y: number, z: number, reach: number): number {
    if (Math.abs(y - this.surface) < reach) return NaN;
    if (this.field && this.field.tiles.size > 0) {
      const margin = reach + 1;
      for (let tileZ = z - margin; tileZ < z + margin + TILE_SIDE; tileZ += TILE_SIDE) {
        for (let tileX = x - margin; tileX < x + margin + TILE_SIDE; tileX += TILE_SIDE)
          if (this.field.tileAt(Math.floor(Math.min(tileX, x + margin)), Math.floor(Math.min(tileZ, z + margin))))
            return NaN;
      }
    }
    return y < this.surface ? SEA_DENSITY : SKY.density;
  }

  /** A place that is open may lie in a cell that counts as rock, and then it has the liquid of the nearest that does not. */
  private columnNear(field: LiquidField, x: number, y: number, z: number): Column | undefined {
    const [nearX, nearY, nearZ] = [Math.round(x), Math.round(y), Math.round(z)];
    const isOpen = (i: number, k: number) =>
      field.rock.sample(i, nearY, k) < 0 || field.rock.sample(i, nearY + 1, k) < 0;
    const [otherX, otherZ] = [nearX + (x < nearX ? -1 : 1), nearZ + (z < nearZ ? -1 : 1)];
    if (isOpen(nearX, nearZ)) return field.existingColumn(nearX, nearZ);
    if (isOpen(otherX, nearZ)) return field.existingColumn(otherX, nearZ);
    return isOpen(nearX, otherZ) ? field.existingColumn(nearX, otherZ) : field.existingColumn(otherX, otherZ);
  }

  /** The mean density between two heights, in metres. `isRound` weighs it as across a ball that just fits between them. */
  meanDensity(x: number, z: number, bottom: number, top: number, isRound: boolean): number {
    const { field, surface } = this;
    const shareUnder = (height: number) => {
      const share = Math.max(0, Math.min(1, (height - bottom) / (top - bottom)));
      return isRound ? ballShare(share) : share;
    };
    const ambientUnder = (height: number) => {
      const wet = shareUnder(Math.min(height, surface));
      return SEA_DENSITY * wet + SKY.density * (shareUnder(height) - wet);
    };
    let density = ambientUnder(top);
    const column = field && this.columnNear(field, x, (bottom + top) / 2, z);
    for (let layer = column?.lowest; layer; layer = layer.above) {
      let [low, high] = [metresOf(layer.bottom), metresOf(layer.top)];
      if (low > top + 1 || high < bottom - 1) continue;
      // Cells stop up to half a metre short of the true floor and roof.
      if (field!.isRock(column!, cellOf(layer.bottom - 1))) low -= 0.5;
      if (field!.isRock(column!, cellOf(layer.top))) high += 0.5;
      // They stop short of the sea's surface too, and the rest of a dry place is no less dry.
      else if (layer.top === field!.waterline && layer.above?.bottom !== layer.top) high = Math.max(high, surface);
      density += layer.fluid.density * (shareUnder(high) - shareUnder(low)) - (ambientUnder(high) - ambientUnder(low));
    }
    return density;
  }

  /** Undefined where nothing moves. */
  velocityAt(x: number, y: number, z: number): ReadonlyVec3 | undefined {
    return this.field && this.field.awake.length > 0 ? currentAt(this.field, [x, y, z]) : undefined;
  }
}
