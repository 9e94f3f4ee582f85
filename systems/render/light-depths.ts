import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { smoothstep } from '../../src/math/vector.js';
import type { Look } from '../../src/terrain/look.js';
import { screenColour } from './materials/uniforms.js';

/** The share of daylight that reaches a height. */
export const daylightAtHeight = (look: Look, height: number): number =>
  Math.exp(Math.min(0, height - look.daylightHeight) / look.daylightDepth);

/** The screen colours of the water around an eye at a height, and its haze in metres. */
export function waterAtHeight(look: Look, height: number) {
  const daylight = daylightAtHeight(look, height);
  // Water loses its red first and its blue last, and never goes quite black.
  const dimming = new Vector3(daylight ** 1.2, 0.06 + 0.94 * daylight ** 0.8, 0.14 + 0.86 * daylight ** 0.55);
  const colours = [look.fog, look.fogAbove, look.fogBelow].map((hex) => screenColour(hex).multiplyInPlace(dimming));
  let { haze } = look;
  for (const depth of look.depths) {
    const share = smoothstep((depth.below - height) / depth.over);
    if (share === 0) continue;
    [depth.fog, depth.fogAbove, depth.fogBelow].forEach((hex, n) =>
      Vector3.LerpToRef(colours[n], screenColour(hex), share, colours[n]),
    );
    haze += (depth.haze - haze) * share;
  }
  const [level, above, below] = colours;
  return { level, above, below, haze, daylight };
}
