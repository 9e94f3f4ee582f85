// What a stamp does to one sample. Depths are in metres, positive in rock. Saved worlds depend on every bit of these
// results, so the order of the operations must not change.
import { borderDistance, LABEL_MASK, labelOf, storedAt, withBorder, type SampleReader } from '../materials/stored.js';
import { dot, perAxis, subtract, type ReadonlyVec3 } from '../math/vector.js';
import { quantise, STEPS_TO_CLAMP } from '../terrain/sampling.js';
import { decodeTile, TILE_BITS, TILE_BYTES, TILE_SAMPLES, TILE_SIDE, tileCounts } from '../volumes/packed.js';
import type { PackedVolume } from '../volumes/packed.js';
import { FAR_FROM_BORDER } from '../volumes/volume.js';
import { marginOf, type Edit } from './edit.js';
import { frameOf } from './stamp.js';
import { inflatedTiles } from './tile-cache.js';
import type { SampleWriter } from './write-samples.js';

// Local copies: V8 inlines a module's own constants, but looks up imported ones on every use.
const BITS = TILE_BITS;
const MASK = (1 << BITS) - 1;
const SIDE = TILE_SIDE;
const AREA = SIDE * SIDE;
const MATERIALS_AT = TILE_SAMPLES;
const LABEL = LABEL_MASK;
const CORNERS = [0, 1, SIDE, SIDE + 1, AREA, AREA + 1, AREA + SIDE, AREA + SIDE + 1];

/** Reads a volume between its samples. Beyond its faces, it goes on as it is at them. */
class VolumeReader {
  private readonly counts: readonly number[];
  private tileIndex = -1;
  private tile: Int16Array | number = 0;
  /** The lowest corner of the latest cell, in its tile; and the place in that cell. */
  private at = 0;
  private tx = 0.5;
  private ty = 0.5;
  private tz = 0.5;

  constructor(private readonly volume: PackedVolume) {
    this.counts = tileCounts(volume.size).map((count) => count | 0);
  }

  /** In steps, at a place that is counted in samples. It is infinite beyond the band. */
  depthAt(placeX: number, placeY: number, placeZ: number): number {
    const { size, tiles } = this.volume;
    const x = Math.max(0, Math.min(placeX, size[0] - 2)) | 0;
    const y = Math.max(0, Math.min(placeY, size[1] - 2)) | 0;
    const z = Math.max(0, Math.min(placeZ, size[2] - 2)) | 0;
    const index = (x >> BITS) + this.counts[0] * ((y >> BITS) + this.counts[1] * (z >> BITS));
    if (index !== this.tileIndex) {
      const packed = tiles[(this.tileIndex = index)];
      this.tile = typeof packed === 'number' ? packed : inflatedTiles.get(packed, 0, packed, TILE_BYTES, decodeTile);
    }
    const { tile } = this;
    if (typeof tile === 'number') return tile < 0 ? -Infinity : Infinity;
    const at = (this.at = (x & MASK) + SIDE * (y & MASK) + AREA * (z & MASK));
    const tx = (this.tx = Math.max(0, Math.min(placeX - x, 1)));
    const ty = (this.ty = Math.max(0, Math.min(placeY - y, 1)));
    const tz = (this.tz = Math.max(0, Math.min(placeZ - z, 1)));
    const lowNear = tile[at] + tx * (tile[at + 1] - tile[at]);
    const highNear = tile[at + SIDE] + tx * (tile[at + SIDE + 1] - tile[at + SIDE]);
    const lowFar = tile[at + AREA] + tx * (tile[at + AREA + 1] - tile[at + AREA]);
    const highFar = tile[at + AREA + SIDE] + tx * (tile[at + AREA + SIDE + 1] - tile[at + AREA + SIDE]);
    const near = lowNear + ty * (highNear - lowNear);
    const depth = near + tz * (lowFar + ty * (highFar - lowFar) - near);
    return depth <= -32768 ? -Infinity : depth >= 32767 ? Infinity : depth;
  }

  /** At the place of the latest `depthAt`: an index into the palette, and its border in samples. */
  material(): number {
    const { tile, at, tx, ty, tz } = this;
    if (typeof tile === 'number') return tile;
    const first = tile[MATERIALS_AT + at];
    let isUniform = true;
    for (let n = 1; n < 8; n++) isUniform &&= tile[MATERIALS_AT + at + CORNERS[n]] === first;
    if (isUniform || tx + ty + tz === 0) return first & 0xffff;
    return storedAt(this.materialNear, this.sampleNear, tx, ty, tz);
  }

  /** These count from the lowest corner of the latest cell. */
  private readonly sampleNear: SampleReader = (x, y, z) => (this.tile as Int16Array)[this.at + x + SIDE * y + AREA * z];
  private readonly materialNear: SampleReader = (x, y, z) => this.sampleNear(MATERIALS_AT + x, y, z) & 0xffff;
}

/** Metres into a stamp's volume at a point of the world, whatever its bounds. It is infinite far from the surface. */
export function depthInStamp(edit: Edit, point: ReadonlyVec3): number {
  const [{ volume }, { axes, unit, middle }] = [edit.stamp!, frameOf(edit)];
  const place = perAxis((axis) => (middle[axis] + dot(subtract(point, edit.from), axes[axis])) / unit);
  return ((volume.band * unit) / STEPS_TO_CLAMP) * new VolumeReader(volume).depthAt(...place);
}

/** Leaves a box's face where it is, and keeps the box from cutting into a steep field further from it. */
const steepened = (depth: number): number => (depth > 1 || depth < -1 ? depth * depth * depth : depth);

/** The old field well outside the box, and the new one well inside. Where both are rock, or both open, there is no seam. */
function replaced(old: number, depth: number, inBox: number): number {
  return depth > old ? Math.max(old, Math.min(depth, inBox)) : Math.min(old, Math.max(depth, -inBox));
}

export const stamper: SampleWriter = (edit: Edit, samples, materials, stepsPerMetre) => {
  const { volume, mode, labels } = edit.stamp!;
  const { axes, unit, middle } = frameOf(edit);
  const [[xx, xy, xz], [yx, yy, yz], [zx, zy, zz]] = axes;
  const [[fromX, fromY, fromZ], [reachX, reachY, reachZ], [middleX, middleY, middleZ]] = [
    edit.from,
    edit.reach,
    middle,
  ];
  const [reader, margin, metresPerStep] = [
    new VolumeReader(volume),
    marginOf(edit),
    (volume.band * unit) / STEPS_TO_CLAMP,
  ];
  const [plainLabel, replacesRock, isCut, isReplace] = [
    labelOf(edit.material),
    edit.replaces,
    mode === 'cut',
    mode === 'replace',
  ];
  const farFromBorder = FAR_FROM_BORDER * Math.max(1, unit);

  /** As simd/paint.ts does, at this signed distance from the region that takes the stamp's materials. */
  function paint(at: number, distance: number): void {
    const old = materials[at];
    const own = labels!.length > 0 ? reader.material() : 0;
    const label = labels![own & LABEL] ?? plainLabel;
    const isSame = (old & LABEL) === label;
    if (distance >= 0) {
      if (!isSame) materials[at] = Math.max(old, withBorder(old & LABEL, distance));
      return;
    }
    const outer = isSame ? Math.max(-distance, borderDistance(old)) : -distance;
    const inner = borderDistance(own);
    materials[at] = withBorder(label, Math.min(outer, inner < FAR_FROM_BORDER ? inner * unit : farFromBorder));
  }

  return (at, worldX, worldY, worldZ) => {
    const dx = worldX - fromX;
    const dy = worldY - fromY;
    const dz = worldZ - fromZ;
    const x = dx * xx + dy * xy + dz * xz;
    const y = dx * yx + dy * yy + dz * yz;
    const z = dx * zx + dy * zy + dz * zz;
    const inBox = Math.min(reachX - Math.abs(x), reachY - Math.abs(y), reachZ - Math.abs(z));
    if (inBox <= -margin) return;
    const depth = metresPerStep * reader.depthAt((middleX + x) / unit, (middleY + y) / unit, (middleZ + z) / unit);
    if (depth === -Infinity && !isReplace) return;
    const old = samples[at] / stepsPerMetre;
    const clipped = Math.min(depth, inBox > 0 ? steepened(inBox) : inBox);
    if (isCut) {
      // A sample of 0 is rock, so the volume's surface is cut too. Else a face that lies on samples would leave a film.
      samples[at] = Math.min(samples[at], -1 - quantise(clipped * stepsPerMetre));
      return;
    }
    const now = isReplace ? replaced(old, depth, steepened(inBox)) : Math.max(old, clipped);
    samples[at] = quantise(now * stepsPerMetre);
    if (depth === -Infinity) return;
    // Open water takes the material where the stamp is nearer than what is left of the old rock.
    const kept = isReplace ? Math.min(old, -inBox) : old;
    const fromNew = Math.max(kept, kept - clipped);
    paint(at, replacesRock ? Math.min(fromNew, -clipped) : fromNew);
  };
};
