// Noise for decoration, which repeats. It takes no seed and shapes no world.
import { smoothstep } from './vector.js';

/** 0..1, scrambled from three integers. */
export function randomAt(a: number, b: number, c: number): number {
  let bits = Math.imul(a, 0x27d4eb2d) ^ Math.imul(b, 0x165667b1) ^ Math.imul(c + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 0x100000000;
}

/** Smooth noise in -0.5..0.5 that repeats as u or v gains 1. `cells` is a power of two. */
export function tilingNoise(u: number, v: number, cells: number): number {
  const x = Math.floor(u * cells);
  const y = Math.floor(v * cells);
  const s = smoothstep(u * cells - x);
  const t = smoothstep(v * cells - y);
  const wrap = cells - 1;
  const near = randomAt(x & wrap, y & wrap, cells) * (1 - s) + randomAt((x + 1) & wrap, y & wrap, cells) * s;
  const far = randomAt(x & wrap, (y + 1) & wrap, cells) * (1 - s) + randomAt((x + 1) & wrap, (y + 1) & wrap, cells) * s;
  return near * (1 - t) + far * t - 0.5;
}

/** Five octaves of `tilingNoise`. */
export function cloudAt(u: number, v: number): number {
  let cloud = 0;
  for (let cells = 4, weight = 0.6; cells <= 64; cells *= 2, weight *= 0.62) {
    cloud += weight * tilingNoise(u + cells * 0.137, v + cells * 0.291, cells);
  }
  return cloud;
}
