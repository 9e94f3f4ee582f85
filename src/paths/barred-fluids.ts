// The distance to the fluids that a swimmer keeps out of. It reads the liquid as it is, so it lasts for one search.
import { metresOf, type Layer } from '../liquid/column.js';
import type { LiquidGrid } from '../liquid/grid.js';
import { SEA, SKY, type Fluid } from '../liquid/kinds.js';

/** Columns along the side of a patch. */
const SIDE = 4;

/** What is barred in a square of columns. */
interface Patch {
  /** Whether the barred sea or sky is whole here, with no allowed liquid in it. If not, `spans` has its pieces. */
  isWhole: boolean;
  /** Each is a column's x and z, then a bottom and a top. */
  readonly spans: number[];
  low: number;
  high: number;
}

const emptyPatch = (): Patch => ({ isWhole: true, spans: [], low: Infinity, high: -Infinity });
const PLAIN = emptyPatch();

const gap = (low: number, high: number, at: number): number => Math.max(0, low - at, at - high);

export class BarredFluids {
  /** The heights between which the sea and sky are barred. Both are Infinity if neither is. */
  private readonly bottom: number;
  private readonly top: number;
  private readonly patches = new Map<number, Patch>();

  constructor(
    private readonly field: LiquidGrid | undefined,
    private readonly seaLevel: number,
    private readonly allowed: ReadonlySet<Fluid>,
  ) {
    this.bottom = !allowed.has(SEA) ? -Infinity : allowed.has(SKY) ? Infinity : seaLevel;
    this.top = !allowed.has(SEA) && allowed.has(SKY) ? seaLevel : Infinity;
  }

  private readPatch(field: LiquidGrid, left: number, back: number): Patch {
    const patch = emptyPatch();
    const columns: [x: number, z: number, layers: Layer[]][] = [];
    for (let z = back; z < back + SIDE; z++)
      for (let x = left; x < left + SIDE; x++) columns.push([x, z, field.existingColumn(x, z)?.liquids() ?? []]);
    const isOpening = ({ fluid, bottom, top }: Layer) =>
      this.allowed.has(fluid) && metresOf(top) > this.bottom && metresOf(bottom) < this.top;
    patch.isWhole = !columns.some(([, , layers]) => layers.some(isOpening));
    for (const [x, z, layers] of columns) {
      const bar = (bottom: number, top: number) => {
        if (bottom >= top) return;
        patch.spans.push(x, z, bottom, top);
        [patch.low, patch.high] = [Math.min(patch.low, bottom), Math.max(patch.high, top)];
      };
      let from = this.bottom;
      for (const layer of layers) {
        // The sea's cells stop short of its surface, and the rest of a dry place is no less dry.
        const top = Math.max(metresOf(layer.top), layer.top === field.waterline ? this.seaLevel : -Infinity);
        if (!this.allowed.has(layer.fluid)) bar(metresOf(layer.bottom), top);
        if (!isOpening(layer)) continue;
        bar(from, metresOf(layer.bottom));
        from = top;
      }
      if (!patch.isWhole) bar(from, this.top);
    }
    return patch;
  }

  private patchAt(field: LiquidGrid, left: number, back: number): Patch {
    // No search spans 65,536 m, so this is unique within one, and it is a small integer.
    const key = (((left / SIDE) & 0x3fff) << 14) | ((back / SIDE) & 0x3fff);
    let patch = this.patches.get(key);
    if (!patch) this.patches.set(key, (patch = field.tileAt(left, back) ? this.readPatch(field, left, back) : PLAIN));
    return patch;
  }

  /** Metres, or `reach` if that is less. Inside a barred fluid it is 0. */
  distance(x: number, y: number, z: number, reach: number): number {
    const { field } = this;
    const toAmbient = this.bottom === Infinity ? Infinity : gap(this.bottom, this.top, y);
    if (!field || field.tiles.size === 0) return Math.min(reach, toAmbient);
    const [firstX, firstZ] = [Math.round(x - reach) & -SIDE, Math.round(z - reach) & -SIDE];
    let nearest = reach * reach;
    for (let back = firstZ; back - 0.5 < z + reach; back += SIDE) {
      const acrossZ = gap(back - 0.5, back + SIDE - 0.5, z);
      for (let left = firstX; left - 0.5 < x + reach; left += SIDE) {
        const acrossX = gap(left - 0.5, left + SIDE - 0.5, x);
        const across = acrossX * acrossX + acrossZ * acrossZ;
        if (across >= nearest) continue;
        const { isWhole, spans, low, high } = this.patchAt(field, left, back);
        if (isWhole) nearest = Math.min(nearest, across + toAmbient * toAmbient);
        const up = gap(low, high, y);
        if (across + up * up >= nearest) continue;
        for (let at = 0; at < spans.length; at += 4) {
          const gapX = gap(spans[at] - 0.5, spans[at] + 0.5, x);
          const gapZ = gap(spans[at + 1] - 0.5, spans[at + 1] + 0.5, z);
          const gapY = gap(spans[at + 2], spans[at + 3], y);
          nearest = Math.min(nearest, gapX * gapX + gapY * gapY + gapZ * gapZ);
        }
      }
    }
    return Math.sqrt(nearest);
  }
}
