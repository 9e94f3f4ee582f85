import { DISTANCE_BAND, type Volume } from './volume.js';

/**
 * A volume's distances, with those beyond its band worked out from the rest, for a stamp that is finer than the world's
 * samples. It is a chamfer transform: a pass forward and a pass back, each over the 13 neighbours that came before.
 */
export function extendDistances({ size, spacing, distances }: Volume): Float32Array {
  const [width, height, depth] = size.map((side) => side | 0);
  const band = DISTANCE_BAND * spacing;
  // A rim of samples that are infinitely far spares the passes any test for a face.
  const [row, layer] = [width + 2, (width + 2) * (height + 2)];
  const gaps = new Float32Array(layer * (depth + 2)).fill(Infinity);
  const isFar = new Uint8Array(gaps.length);
  function forEachSample(visit: (at: number, padded: number) => void): void {
    for (let z = 1, at = 0; z <= depth; z++) {
      for (let y = 1; y <= height; y++) for (let x = 1; x <= width; x++) visit(at++, x + row * y + layer * z);
    }
  }
  forEachSample((at, padded) => {
    const gap = Math.abs(distances[at]);
    // A recipe's samples stop just short of the band.
    if (gap < 0.999 * band) gaps[padded] = gap;
    else isFar[padded] = 1;
  });

  const offsets = Array.from({ length: 13 }, (_, n) => [
    (n % 3) - 1,
    (Math.floor(n / 3) % 3) - 1,
    Math.floor(n / 9) - 1,
  ]);
  const steps = Int32Array.from(offsets, ([x, y, z]) => x + row * y + layer * z);
  const lengths = Float64Array.from(offsets, ([x, y, z]) => spacing * Math.sqrt(x * x + y * y + z * z));
  for (const way of [1, -1]) {
    for (let at = way > 0 ? 0 : gaps.length - 1; at >= 0 && at < gaps.length; at += way) {
      if (!isFar[at]) continue;
      let gap = gaps[at];
      for (let n = 0; n < 13; n++) gap = Math.min(gap, gaps[at + way * steps[n]] + lengths[n]);
      gaps[at] = gap;
    }
  }
  const extended = distances.slice();
  forEachSample((at, padded) => {
    if (isFar[padded]) extended[at] = Math.sign(distances[at]) * Math.max(band, gaps[padded]);
  });
  return extended;
}
