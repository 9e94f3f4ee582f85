// How the stored labels at a cell's corners share it, and how much of each one's share is rock.
import { borderDistance, LABEL_MASK } from './stored.js';

/** A whole cell. */
export const SHARES = 256;

const PROBES = 32;
/** Eight trilinear weights for each point of a lattice that has one in each of 32 slices along every axis. */
const WEIGHTS = Float64Array.from({ length: 8 * PROBES }, (_, at) =>
  [7, 1, 19].reduce((weight, step, axis) => {
    const place = ((((at >> 3) * step) % PROBES) + 0.5) / PROBES;
    return weight * ((at >> axis) & 1 ? place : 1 - place);
  }, 1),
);

/** Holds the latest cell. */
export class CellLabels {
  count = 0;
  readonly labels = new Uint16Array(8);
  readonly shares = new Int32Array(8);
  /** For each label, the probes that lie in its part of the cell, and how many of those are in rock. */
  readonly probes = new Int32Array(8);
  readonly rockProbes = new Int32Array(8);
  /** For each corner: the place of its label among `labels`, and its distance from the border. */
  private readonly places = new Uint8Array(8);
  private readonly distances = new Float64Array(8);
  private readonly pulls = new Float64Array(8);
  private readonly greatest = new Float64Array(8);

  /** `offsets` lead from the cell to its corners. `natural` is the label to put for 0. */
  read(stored: Uint16Array, cell: number, offsets: readonly number[], natural: number): void {
    const { labels, places, distances } = this;
    this.count = 0;
    for (let corner = 0; corner < 8; corner++) {
      const value = stored[cell + offsets[corner]];
      const label = value & LABEL_MASK || natural;
      let n = 0;
      while (n < this.count && labels[n] !== label) n++;
      if (n === this.count) labels[this.count++] = label;
      places[corner] = n;
      distances[corner] = borderDistance(value);
    }
  }

  /** Labels share a cell as rock and open space do in src/edits/simd/fullness.ts, by their distances from the border. */
  findShares(): void {
    const { count, places, distances, pulls, greatest, shares } = this;
    for (let n = 0; n < count; n++) pulls[n] = greatest[n] = 0;
    let total = 0;
    for (let corner = 0; corner < 8; corner++) {
      const n = places[corner];
      const pull = distances[corner] + Math.max(0, distances[corner] - greatest[n]) / 2;
      greatest[n] = Math.max(greatest[n], distances[corner]);
      pulls[n] += pull;
      total += pull;
    }
    for (let n = 0, sum = 0, given = 0; n < count; given += shares[n++])
      shares[n] = Math.round((SHARES * (sum += pulls[n])) / total) - given;
  }

  /** For a cell that the surface crosses. That often runs along the border, as where a ball of ore is dug out. */
  probe(samples: Int16Array, cell: number, offsets: readonly number[]): void {
    const { count, places, distances, pulls, probes, rockProbes } = this;
    for (let n = 0; n < count; n++) probes[n] = rockProbes[n] = 0;
    for (let first = 0; first < WEIGHTS.length; first += 8) {
      let [density, strongest] = [0, 0];
      for (let n = 0; n < count; n++) pulls[n] = 0;
      for (let corner = 0; corner < 8; corner++) {
        density += WEIGHTS[first + corner] * samples[cell + offsets[corner]];
        pulls[places[corner]] += WEIGHTS[first + corner] * distances[corner];
      }
      for (let n = 1; n < count; n++) if (pulls[n] > pulls[strongest]) strongest = n;
      probes[strongest]++;
      if (density >= 0) rockProbes[strongest]++;
    }
  }
}
