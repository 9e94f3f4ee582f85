import { Constants } from '@babylonjs/core/Engines/constants.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { cloudAt, randomAt, tilingNoise } from '../../../src/math/tiling-noise.js';
import { clamp } from '../../../src/math/vector.js';
import { anisotropyFor } from '../renderer.js';

const SIZE = 256;

/** 0 on the borders between scattered cells, rising to about 1 in their middles. Repeats like `tilingNoise`. */
function cellDepth(u: number, v: number, cells: number): number {
  let nearest = Infinity;
  let second = Infinity;
  for (let y = Math.floor(v * cells) - 1, row = 0; row < 3; y++, row++) {
    for (let x = Math.floor(u * cells) - 1, column = 0; column < 3; x++, column++) {
      const dx = x + 0.1 + 0.8 * randomAt(x & (cells - 1), y & (cells - 1), 1) - u * cells;
      const dy = y + 0.1 + 0.8 * randomAt(x & (cells - 1), y & (cells - 1), 2) - v * cells;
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
    const cloud = cloudAt(u, v);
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
  // This sharpens the seabed, which is seen at a glancing angle.
  texture.anisotropicFilteringLevel = anisotropyFor(scene.getEngine());
  return texture;
}
