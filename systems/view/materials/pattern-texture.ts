import { Constants } from '@babylonjs/core/Engines/constants.js';
import { ThinEngine } from '@babylonjs/core/Engines/thinEngine.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { clamp } from '../../../src/math/vector.js';
import { isSoftwareRenderer } from '../renderer.js';

const SIZE = 256;

/** 0..1, scrambled from three integers. */
export function scramble(a: number, b: number, c: number): number {
  let bits = Math.imul(a, 0x27d4eb2d) ^ Math.imul(b, 0x165667b1) ^ Math.imul(c + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** Smooth noise in -0.5..0.5 that repeats as u or v gains 1. `cells` is a power of two. */
function tilingNoise(u: number, v: number, cells: number): number {
  const [x, y] = [Math.floor(u * cells), Math.floor(v * cells)];
  const ease = (t: number) => t * t * (3 - 2 * t);
  const [s, t] = [ease(u * cells - x), ease(v * cells - y)];
  const corner = (i: number, j: number) => scramble((x + i) & (cells - 1), (y + j) & (cells - 1), cells);
  return (corner(0, 0) * (1 - s) + corner(1, 0) * s) * (1 - t) + (corner(0, 1) * (1 - s) + corner(1, 1) * s) * t - 0.5;
}

/** 0 on the borders between scattered cells, rising to about 1 in their middles. Repeats like `tilingNoise`. */
function cellDepth(u: number, v: number, cells: number): number {
  let nearest = Infinity;
  let second = Infinity;
  for (let y = Math.floor(v * cells) - 1, row = 0; row < 3; y++, row++) {
    for (let x = Math.floor(u * cells) - 1, column = 0; column < 3; x++, column++) {
      const dx = x + 0.1 + 0.8 * scramble(x & (cells - 1), y & (cells - 1), 1) - u * cells;
      const dy = y + 0.1 + 0.8 * scramble(x & (cells - 1), y & (cells - 1), 2) - v * cells;
      const squared = dx * dx + dy * dy;
      second = Math.min(second, Math.max(nearest, squared));
      nearest = Math.min(nearest, squared);
    }
  }
  return Math.sqrt(second) - Math.sqrt(nearest);
}

function paintPatterns(): Uint8Array {
  const pixels = new Uint8Array(SIZE * SIZE * 4);
  const heights = new Float32Array(SIZE * SIZE);
  const toByte = (value: number) => Math.round(255 * clamp(value, 0, 1));
  for (let i = 0; i < heights.length; i++) {
    const [u, v] = [(i % SIZE) / SIZE, Math.floor(i / SIZE) / SIZE];
    let cloud = 0;
    for (let cells = 4, weight = 0.6; cells <= 64; cells *= 2, weight *= 0.62) {
      cloud += weight * tilingNoise(u + cells * 0.137, v + cells * 0.291, cells);
    }
    const depth = cellDepth(u + 0.06 * tilingNoise(u, v, 16), v + 0.06 * tilingNoise(v, u, 16), 8);
    heights[i] = cloud + 0.16 * Math.min(depth, 0.45);
    pixels[i * 4] = toByte(0.5 + cloud);
    pixels[i * 4 + 1] = toByte(Math.exp(-6 * depth));
  }
  const heightAt = (x: number, y: number) => heights[(y & (SIZE - 1)) * SIZE + (x & (SIZE - 1))];
  for (let i = 0; i < heights.length; i++) {
    const [x, y] = [i % SIZE, Math.floor(i / SIZE)];
    pixels[i * 4 + 2] = toByte(0.5 + 4 * (heightAt(x + 1, y) - heightAt(x - 1, y)));
    pixels[i * 4 + 3] = toByte(0.5 + 4 * (heightAt(x, y + 1) - heightAt(x, y - 1)));
  }
  return pixels;
}

/**
 * The one texture that every shader shares, since a fetch is far cheaper than noise computed per pixel.
 * It tiles. Red is cloudy noise, green a web of bright lines, blue and alpha the slope of a stony surface about 0.5.
 */
export function createPatternTexture(scene: Scene): RawTexture {
  const sampling = Constants.TEXTURE_LINEAR_LINEAR_MIPNEAREST;
  const texture = RawTexture.CreateRGBATexture(paintPatterns(), SIZE, SIZE, scene, true, false, sampling);
  texture.wrapU = texture.wrapV = Constants.TEXTURE_WRAP_ADDRESSMODE;
  // This sharpens the seabed, which is seen at a glancing angle, but a software renderer pays dearly for it.
  const engine = scene.getEngine();
  const renderer = engine instanceof ThinEngine ? engine.getGlInfo().renderer : '';
  texture.anisotropicFilteringLevel = isSoftwareRenderer(renderer) ? 1 : 8;
  return texture;
}
