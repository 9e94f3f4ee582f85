// How shaders read the shadow maps, which full/shadow-maps.ts draws.
import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { MAX_LIT_VEHICLES } from './headlights.js';
import { TextureSlot } from './texture-slot.js';

/** Texels along a side. The lamps' map holds two by two views. */
export const SHADOW_TEXELS = { rock: 2048, things: 2048, lamps: 2048 };
/** Metres across the sun's two maps: the rock's, which is drawn when it changes, and that of all that moves. */
export const SHADOW_SPANS = { rock: 220, things: 84 };

/** Places in `shadowViews`, each a matrix from the eye's space to a map's clip space. `casting` is the one being drawn. */
export const VIEWS = { casting: 0, rock: 1, things: 2, lamps: 3 };
const VIEW_COUNT = VIEWS.lamps + MAX_LIT_VEHICLES;

/** `shadowsDrawn` is 1 for each of the rock's, the things' and the lamps' map that has a picture. */
export const SHADOW_GLSL = /* glsl */ `
uniform mat4 shadowViews[${VIEW_COUNT}];

#if defined(LEAN) || defined(CASTING)
float sunlitAt(vec3 point, vec3 normal) { return 1.0; }
float lamplitAt(int n, vec3 point, vec3 normal) { return 1.0; }
float lampSeenFrom(int n, vec3 point) { return 1.0; }
#else
uniform highp sampler2DShadow rockShadows;
uniform highp sampler2DShadow thingShadows;
uniform highp sampler2DShadow lampShadows;

/** Four filtered comparisons, which soften an edge over about three texels. */
float unshadowed(highp sampler2DShadow map, vec3 clip, float texels) {
  vec3 at = 0.5 + 0.5 * clip;
  vec3 along = vec3(0.9, 0.4, 0.0) / texels;
  vec3 across = vec3(-along.y, along.x, 0.0);
  return 0.25 * (textureLod(map, at + along, 0.0) + textureLod(map, at - along, 0.0) + textureLod(map, at + across, 0.0) + textureLod(map, at - across, 0.0));
}

/** 1 in the middle of one of the sun's maps, and 0 at its edge. */
float withinMap(vec3 clip) {
  return fadeOut(0.8, 0.98, max(length(clip.xy), abs(clip.z)));
}

/** The share of the sun that nothing hides. A point is lifted a few texels, which spares a surface its own shadow. */
float sunlitAt(vec3 point, vec3 normal) {
  if (shadowsDrawn.x == 0.0) return 1.0;
  vec3 lift = normal + 0.7 * sunDirection;
  vec3 onRock = (shadowViews[${VIEWS.rock}] * vec4(point + lift * 0.28, 1.0)).xyz;
  vec3 onThings = (shadowViews[${VIEWS.things}] * vec4(point + lift * 0.07, 1.0)).xyz;
  return mix(1.0, unshadowed(rockShadows, onRock, ${SHADOW_TEXELS.rock}.0), withinMap(onRock))
    * mix(1.0, unshadowed(thingShadows, onThings, ${SHADOW_TEXELS.things}.0), 0.9 * shadowsDrawn.y * withinMap(onThings));
}

/** Beyond a lamp's view the nearest of its texels stands in, so that no light leaks round the edge. */
vec3 onLampMap(int n, vec3 point) {
  vec4 clip = shadowViews[${VIEWS.lamps} + n] * vec4(point, 1.0);
  vec3 place = clip.xyz / max(clip.w, 1e-3);
  vec2 middle = vec2(n & 1, n >> 1) - 0.5;
  return vec3(clamp(place.xy, middle - 0.495, middle + 0.495), min(place.z, 0.99999));
}

float lamplitAt(int n, vec3 point, vec3 normal) {
  if (shadowsDrawn.z == 0.0) return 1.0;
  vec3 toLamp = lampPosition(n) - point;
  return unshadowed(lampShadows, onLampMap(n, point + normal * (0.04 + 0.005 * length(toLamp)) + toLamp * 0.01), ${SHADOW_TEXELS.lamps}.0);
}

/** For a point in open water. */
float lampSeenFrom(int n, vec3 point) {
  return shadowsDrawn.z == 0.0 ? 1.0 : textureLod(lampShadows, 0.5 + 0.5 * onLampMap(n, point), 0.0);
}
#endif
`;

export function createShadowInputs(scene: Scene) {
  // A shadow sampler must have a depth texture, even while it goes unread.
  const target = scene.getEngine().createRenderTargetTexture(1, { generateDepthBuffer: true });
  const hasDepth = scene.getEngine().getCaps().depthTextureExtension;
  const blank = hasDepth ? target.createDepthStencilTexture(Constants.LESS) : null;
  function slot(): TextureSlot {
    blank?.incrementReferences();
    return new TextureSlot(scene, blank, false);
  }
  return {
    views: new Float32Array(16 * VIEW_COUNT),
    textures: { rockShadows: slot(), thingShadows: slot(), lampShadows: slot() },
    /** Babylon's render passes in which materials draw their depth alone, through the `casting` view. */
    castingPasses: new Set<number>(),
    dispose: () => target.dispose(),
  };
}
