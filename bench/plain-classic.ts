import { createNoise3D } from 'simplex-noise';
import { seededRandom } from '../dist/src/math/random.js';

/** `classic` as anyone would first write it: every octave at every sample. It draws the same noise as the preset. */
export function plainClassic(seed: number): (x: number, y: number, z: number) => number {
  const random = seededRandom(seed, 'node 0');
  const noise = createNoise3D(random);
  const offsets = Float64Array.from({ length: 24 }, () => 256 * random());
  return (x, y, z) => {
    let sum = 0;
    let weight = 1;
    let amplitude = 1;
    let frequency = 0.009345;
    for (let octave = 0; octave < 8; octave++) {
      const at = 3 * octave;
      const ridge =
        1 -
        Math.abs(noise(x * frequency + offsets[at], y * frequency + offsets[at + 1], z * frequency + offsets[at + 2]));
      const value = weight * ridge * ridge;
      sum += value * amplitude;
      weight = Math.min(1, 10 * value);
      amplitude *= 0.54;
      frequency *= 2;
    }
    return -y - 26.1 + 32.6 * sum + 1.06 * (y % 14.73);
  };
}

/** Fills a cube of `size` samples, from one before `origin`, as a chunk with normals needs. */
export function sampleChunk(
  density: (x: number, y: number, z: number) => number,
  origin: readonly number[],
  size: number,
  into: Float32Array,
): void {
  let at = 0;
  for (let z = -1; z < size - 1; z++) {
    for (let y = -1; y < size - 1; y++) {
      for (let x = -1; x < size - 1; x++) into[at++] = density(origin[0] + x, origin[1] + y, origin[2] + z);
    }
  }
}
