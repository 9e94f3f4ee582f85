// Where the sea has no surface. The map tiles the world, and holds only what is near the eye: in red a texel to a column,
// and in green a coarser map that reaches further.
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { ReadonlyVec3 } from '../../../src/math/vector.js';

/** Texels. It is PATTERN_PERIOD, so that `wrappedEye` places the map. */
const SIDE = 1024;
/** Columns along a texel of the coarse map. */
const COARSE = 4;
/** Metres from the eye within which each map is read. What lies within half of its side does not wrap onto that. */
export const DRY_MAP_REACHES = { fine: 440, coarse: 2000 };

/** Which repeat of the fine map the eye is in, within the coarse one, as one number. */
export function dryMapRepeatAt([x, , z]: ReadonlyVec3): number {
  const repeat = (metres: number) => Math.trunc(metres / SIDE) & (COARSE - 1);
  return repeat(x) + COARSE * repeat(z);
}

/** Both stages may call these. `dryPlaces` is 1 if the eye is in one, 1 if the map has any, and `dryMapRepeatAt` the eye. */
export const DRY_GLSL = /* glsl */ `
uniform sampler2D dryMap;

/** 1 where the sea has no surface, at a place given from the eye. */
float drynessAt(vec2 place) {
  if (!HAS_SURFACE || dryPlaces.y == 0.0) return 0.0;
  float range = length(place);
  bool isNear = range < ${DRY_MAP_REACHES.fine}.0;
  vec2 fine = (wrappedEye.xz + place + 0.5) / ${SIDE}.0;
  vec2 coarse = (fine + vec2(dryPlaces.z, floor(dryPlaces.z / ${COARSE}.0))) / ${COARSE}.0;
  vec2 dryness = textureLod(dryMap, isNear ? fine : coarse, 0.0).rg;
  return isNear ? dryness.r : dryness.g * step(range, ${DRY_MAP_REACHES.coarse}.0);
}

/** The same where the line to a point passes sea level, and 0 if it does not. */
float drynessCrossed(vec3 point) {
  bool crosses = point.y * seaSurface.x > 0.0 && abs(point.y) > abs(seaSurface.x);
  return crosses ? drynessAt(point.xz * (seaSurface.x / point.y)) : 0.0;
}

/** 1 if a point is seen from inside a dry place, or from above through the top of one. */
float drynessTo(vec3 point) {
  if (IS_ALL_WET) return 0.0;
  return HAS_SURFACE && seaSurface.x < 0.0 ? drynessCrossed(point) : dryPlaces.x;
}
`;

/** A square of columns, x fastest, from 0 for sea to 255 for dry. */
export interface DryPatch {
  readonly x: number;
  readonly z: number;
  readonly side: number;
  readonly dryness: Uint8Array;
}

export function createDryMap(scene: Scene, hasSurface: boolean) {
  const side = hasSurface ? SIDE : 1;
  const texels = new Uint8Array(2 * side * side);
  const [format, sampling] = [Constants.TEXTUREFORMAT_RG, Constants.TEXTURE_BILINEAR_SAMPLINGMODE];
  const texture = new RawTexture(texels, side, side, format, scene, false, false, sampling);
  texture.wrapU = texture.wrapV = Constants.TEXTURE_WRAP_ADDRESSMODE;
  texture.anisotropicFilteringLevel = 1;

  /** A texel takes the column at its middle. */
  function paint({ x, z, side: width, dryness }: DryPatch, stride: number, channel: number): void {
    const first = (from: number) => ((stride >> 1) - from) & (stride - 1);
    const texelOf = (metres: number) => Math.floor(metres / stride) & (side - 1);
    for (let row = first(z); row < width; row += stride) {
      for (let column = first(x); column < width; column += stride) {
        const at = 2 * (texelOf(x + column) + side * texelOf(z + row)) + channel;
        texels[at] = Math.max(texels[at], dryness[column + width * row]);
      }
    }
  }

  /** Each list is of the patches within that map's reach. */
  function draw(fine: readonly DryPatch[], coarse: readonly DryPatch[]): void {
    texels.fill(0);
    for (const patch of fine) paint(patch, 1, 0);
    for (const patch of coarse) paint(patch, COARSE, 1);
    texture.update(texels);
  }

  return { texture, draw };
}
