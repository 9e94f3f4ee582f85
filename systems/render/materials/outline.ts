import { Vector4 } from '@babylonjs/core/Maths/math.vector.js';
import { subtract, type ReadonlyVec3 } from '../../../src/math/vector.js';
import { screenColour } from './water.js';

export const PREVIEW_SHAPES = ['sphere', 'box', 'capsule'] as const;

/** A shape whose outline is drawn where it cuts the rock. */
export interface Preview {
  readonly center: ReadonlyVec3;
  /** Metres; half the side of a box. A capsule is upright, and twice as tall as it is wide. */
  readonly radius: number;
  readonly shape?: (typeof PREVIEW_SHAPES)[number];
  /** The share of the radius over which the tint fades in. */
  readonly softness?: number;
  /** `#RRGGBB`. */
  readonly colour: string;
}

/** Draws where a tool's shape cuts the rock. It is laid over the fog, so that it reads at any distance. */
export const OUTLINE_GLSL = /* glsl */ `
uniform vec4 outlinePlace; // centre, radius or 0 for none
uniform vec4 outlineForm; // 1 for a box, half a capsule's core, metres of soft edge
uniform vec4 outlineColour;

vec3 outlined(vec3 colour, vec3 point) {
  float radius = outlinePlace.w;
  if (radius == 0.0) return colour;
  vec3 offset = abs(point - outlinePlace.xyz);
  offset.y = max(offset.y - outlineForm.y, 0.0);
  float depth = radius - mix(length(offset), max(offset.x, max(offset.y, offset.z)), outlineForm.x);
  // The cap keeps the line from smearing across a silhouette.
  float pixel = clamp(fwidth(depth), 1e-4, 0.2 * radius);
  float tint = smoothstep(0.0, outlineForm.z + pixel, depth);
  colour = mix(colour, outlineColour.rgb, 0.22 * tint);
  colour *= 1.0 - 0.45 * fadeOut(1.5, 3.2, abs(depth) / pixel);
  return mix(colour, mix(outlineColour.rgb, vec3(1.0), 0.3), fadeOut(0.6, 1.6, abs(depth) / pixel));
}`;

/** Frames without a preview after which lean shaders are built without the outline again. */
const IDLE_FRAMES = 60;

/**
 * The uniforms of `OUTLINE_GLSL`, which materials keep by reference. `want` is told at each frame whether an outline is
 * in use, since a software renderer pays for one even while none shows.
 */
export function createOutline(want: (isWanted: boolean) => void) {
  let idle = IDLE_FRAMES;
  const uniforms = { outlinePlace: new Vector4(), outlineForm: new Vector4(), outlineColour: new Vector4() };
  return {
    uniforms,
    show(preview: Preview | undefined, eye: ReadonlyVec3): void {
      uniforms.outlinePlace.w = 0;
      idle = preview ? 0 : idle + 1;
      want(idle < IDLE_FRAMES);
      if (!preview) return;
      const { center, radius, shape, softness = 0, colour } = preview;
      uniforms.outlinePlace.set(...subtract(center, eye), radius);
      uniforms.outlineForm.set(Number(shape === 'box'), shape === 'capsule' ? radius : 0, softness * radius, 0);
      uniforms.outlineColour.set(...screenColour(colour).asArray(), 1);
    },
  };
}
