import { buildPermutationTable } from 'simplex-noise';
import { seededRandom } from '../../math/random.js';
import type { Noise } from '../expression.js';
import { geometric } from '../noise-settings.js';
import type { ShaderOctave } from '../shader.js';
import type { Interval } from './patch.js';

/** As simd/simplex.ts and simd/octave.ts read them. */
export const TABLE_BYTES = 1024;
export const OCTAVE_BYTES = 96;

/** What simd/simplex.ts reads for one of simplex-noise's permutations. */
export function simplexTable(permutation: Uint8Array): Uint8Array {
  const table = new Uint8Array(TABLE_BYTES);
  table.set(permutation);
  table.set(
    permutation.map((value) => value % 12),
    permutation.length,
  );
  return table;
}

/** A noise as the kernels and the GPU take it. */
export class NoiseTables {
  /** For each octave, what it and the later ones can add. The last entry is of none. */
  readonly toCome: readonly Interval[];
  private drawn: { octaves: ShaderOctave[]; packed: Uint8Array } | undefined;

  constructor(readonly noise: Noise) {
    const amplitudes = geometric(noise.amplitude, noise.gain, noise.steps.length);
    this.toCome = [...amplitudes, 0].map((_, first) => {
      const max = amplitudes.slice(first).reduce((a, b) => a + b, 0);
      return { min: noise.feedback === undefined ? -max : 0, max };
    });
  }

  /** They are drawn at first use, since a world may never visit the zone that a noise shapes. */
  get tables(): { readonly octaves: readonly ShaderOctave[]; readonly packed: Uint8Array } {
    return (this.drawn ??= this.draw());
  }

  private draw() {
    const { seed, purpose, frequency, amplitude, lacunarity, gain, stretch, flat, steps, feedback = -1 } = this.noise;
    const random = seededRandom(seed, purpose);
    const permutation = buildPermutationTable(random);
    const octaves = geometric(frequency, lacunarity, steps.length).map((cycles, n) => ({
      permutation,
      isFlat: flat,
      scale: stretch.map((factor) => cycles / factor),
      offset: stretch.map(() => 256 * random()),
      step: steps[n],
    }));
    const packed = new Uint8Array(TABLE_BYTES + OCTAVE_BYTES * steps.length);
    packed.set(simplexTable(permutation));
    geometric(amplitude, gain, steps.length).forEach((size, n) => {
      const [{ scale, offset }, { min, max }] = [octaves[n], this.toCome[n + 1]];
      const record = [...scale, ...offset, size, min, max, feedback, Number(flat)];
      new Float64Array(packed.buffer, TABLE_BYTES + OCTAVE_BYTES * n).set(record);
    });
    return { octaves, packed };
  }
}
