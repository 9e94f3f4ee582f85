import { CASE_STRIDE, CASE_TRIANGLE_COUNTS, CASE_TRIANGLES, CUBE_EDGES } from '../meshing/case-tables-cube.js';
import { toFixed, type ShaderOctave } from '../terrain/shader.js';

/** Where each table begins in the one constant buffer, in words. The octaves and their permutations follow. */
export const TRIANGLES_AT = 0;
export const COUNTS_AT = 256 * CASE_STRIDE;
export const EDGES_AT = COUNTS_AT + 256;
export const OCTAVES_AT = EDGES_AT + CUBE_EDGES.length;

/** An octave is: where its permutation begins, whether it is flat, log2 of its step, its lattice slot, then four terms. */
export const OCTAVE_WORDS = 16;

/** How simplex noise skews a plane onto its grid of triangles. */
const SKEW_2D = (Math.sqrt(3) - 1) / 2;

/** Each term is a factor and an offset for one coordinate; see `noiseAt` for how they make skewed coordinates. */
function termsOf({ isFlat, scale, offset }: ShaderOctave): [factor: number, offset: number][] {
  const term = (axis: number, share: number): [number, number] => [scale[axis] * share, offset[axis] * share];
  return isFlat
    ? [term(0, 1), term(2, 1), term(0, SKEW_2D), term(2, SKEW_2D)]
    : [0, 1, 2].map((axis) => term(axis, 1 / 3));
}

export const onLattice = (octaves: readonly ShaderOctave[]): number[] =>
  [...octaves.keys()].filter((index) => octaves[index].step > 1);

export function packTables(octaves: readonly ShaderOctave[]): Uint32Array<ArrayBuffer> {
  const permutations = [...new Set(octaves.map(({ permutation }) => permutation))];
  const permutationsAt = OCTAVES_AT + OCTAVE_WORDS * octaves.length;
  const words = new Uint32Array(permutationsAt + 256 * permutations.length);
  const asFloats = new Float32Array(words.buffer);
  words.set(CASE_TRIANGLES, TRIANGLES_AT);
  words.set(CASE_TRIANGLE_COUNTS, COUNTS_AT);
  words.set(
    CUBE_EDGES.map(({ start: [x, y, z], axis }) => x | (y << 1) | (z << 2) | (axis << 3)),
    EDGES_AT,
  );
  permutations.forEach((table, n) => words.set(table.subarray(0, 256), permutationsAt + 256 * n));
  const slots = onLattice(octaves);
  octaves.forEach((octave, index) => {
    const at = OCTAVES_AT + OCTAVE_WORDS * index;
    words.set(
      [
        permutationsAt + 256 * permutations.indexOf(octave.permutation),
        Number(octave.isFlat),
        31 - Math.clz32(octave.step),
        slots.indexOf(index),
      ],
      at,
    );
    termsOf(octave).forEach(([factor, offset], n) => {
      [words[at + 4 + 3 * n], asFloats[at + 5 + 3 * n]] = toFixed(factor);
      [words[at + 6 + 3 * n]] = toFixed(offset);
    });
  });
  return words;
}
