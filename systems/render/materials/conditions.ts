import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { subtract, type ReadonlyVec3 } from '../../../src/math/vector.js';
import type { Look } from '../../../src/terrain/look.js';
import { waterAtHeight } from '../light-depths.js';
import { linearColour, PATTERN_PERIOD, screenColour, TIME_PERIOD, type Uniforms } from './uniforms.js';

/** Linear strengths, chosen by eye. The lamp outshines the sun only nearby. */
const AMBIENT_STRENGTH = 0.3;
const LAMP_STRENGTH = 2.1;
/** Shares of half the look's cone: how far each beam turns outward, and half its width. */
const BEAM_SPLAY = 0.5;
const BEAM_WIDTH = 0.36;

/** The cap on haze over visibility. Above it, the fog at the edge of the view would look like a wall. */
const MOST_CLARITY = 2;

/** What changes from frame to frame. Places are in world metres. */
export interface Conditions {
  eye: ReadonlyVec3;
  /** Metres from the eye at which all is hidden. */
  visibility: number;
  /** The clock of caustics and waves. */
  seconds: number;
  /** What the picture is centred on. By default the eye. */
  focus?: ReadonlyVec3;
  /** The share of the sky that rock hides from the focus. */
  occlusion?: number;
}

/** Works out a frame's fog, daylight and sea level, and the colour of lamps. */
export function applyConditions(
  uniforms: Uniforms,
  { look, seaLevel }: { look: Look; seaLevel?: number },
  { eye, visibility, seconds, focus = eye, occlusion = 0 }: Conditions,
): void {
  const around = waterAtHeight(look, eye[1]);
  uniforms.haze.x = Math.min(around.haze / visibility, MOST_CLARITY);

  const shade = new Vector3(1 - 0.65 * occlusion, 1 - 0.5 * occlusion, 1 - 0.35 * occlusion);
  around.level.multiplyToRef(shade, uniforms.waterLevel);
  around.above.multiplyToRef(shade, uniforms.waterAbove);
  around.below.multiplyToRef(shade, uniforms.waterBelow);
  screenColour(look.fogAbove).scaleToRef(AMBIENT_STRENGTH, uniforms.ambientColour);
  uniforms.daylight.set(eye[1] - look.daylightHeight, 1 / look.daylightDepth, occlusion);

  // As if the eye had adjusted to the dark.
  const darkness = 1 - around.daylight * (1 - occlusion);
  linearColour(look.headlight).scaleToRef(LAMP_STRENGTH * (0.45 + 2.1 * darkness), uniforms.lampColour);
  uniforms.haze.y = darkness * darkness;
  uniforms.focus.set(...subtract(focus, eye));

  const cone = (look.headlightAngle * Math.PI) / 360;
  uniforms.beams.set(Math.cos(BEAM_SPLAY * cone), Math.sin(BEAM_SPLAY * cone), Math.cos(BEAM_WIDTH * cone));
  uniforms.conditions.set(1 / visibility, (seconds / TIME_PERIOD) % 1, Math.cos(cone), look.caustics);
  uniforms.wrappedEye.set(eye[0] % PATTERN_PERIOD, eye[1] % PATTERN_PERIOD, eye[2] % PATTERN_PERIOD);
  uniforms.seaSurface.set(seaLevel === undefined ? 0 : seaLevel - eye[1], Number(seaLevel !== undefined), 0);
}
