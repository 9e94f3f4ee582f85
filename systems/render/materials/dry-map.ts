// Where the sea has no surface, a texel to a column. The map tiles the world, and holds only what is near the eye.
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import type { Scene } from '@babylonjs/core/scene.js';

/** Metres. It is PATTERN_PERIOD, so that `wrappedEye` places the map. */
const SIDE = 1024;
/** Metres from the eye within which the map is read. What lies within half of SIDE does not wrap onto that. */
export const DRY_MAP_REACH = 440;

/** Both stages may call these. `dryPlaces` is 1 if the eye is in one, and 1 if the map has any. */
export const DRY_GLSL = /* glsl */ `
uniform sampler2D dryMap;

/** 1 where the sea has no surface, at a place given from the eye. */
float drynessAt(vec2 place) {
  if (!HAS_SURFACE || dryPlaces.y == 0.0) return 0.0;
  float dryness = textureLod(dryMap, (wrappedEye.xz + place + 0.5) / ${SIDE}.0, 0.0).r;
  return dryness * fadeOut(0.85, 1.0, length(place) / ${DRY_MAP_REACH}.0);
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
  const texels = new Uint8Array(side * side);
  const [sampling, type] = [Constants.TEXTURE_BILINEAR_SAMPLINGMODE, Constants.TEXTURETYPE_UNSIGNED_BYTE];
  const texture = RawTexture.CreateRTexture(texels, side, side, scene, false, false, sampling, type);
  texture.wrapU = texture.wrapV = Constants.TEXTURE_WRAP_ADDRESSMODE;

  function draw(patches: readonly DryPatch[]): void {
    texels.fill(0);
    for (const { x, z, side: width, dryness } of patches) {
      for (let row = 0, from = 0; row < width; row++) {
        for (let column = 0; column < width; column++, from++) {
          const at = ((x + column) & (side - 1)) + side * ((z + row) & (side - 1));
          texels[at] = Math.max(texels[at], dryness[from]);
        }
      }
    }
    texture.update(texels);
  }

  return { texture, draw };
}
