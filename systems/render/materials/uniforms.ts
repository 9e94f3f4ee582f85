import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3, Vector4 } from '@babylonjs/core/Maths/math.vector.js';
import { linearChannels } from '../../../src/terrain/look.js';

/**
 * Shaders cannot hold a position 6,000 km out, so they get the eye's position modulo this many metres.
 * Every pattern laid over the world must repeat within it.
 */
export const PATTERN_PERIOD = 1024;

/** Shaders get time as a fraction of this many seconds. Every animation must run a whole number of times in it. */
export const TIME_PERIOD = 1000;

/** What every material knows of the water and the light. Positions are relative to the eye, in metres. */
export function createUniforms() {
  return {
    /** Screen colours of open water. */
    waterLevel: new Vector3(),
    waterAbove: new Vector3(),
    waterBelow: new Vector3(),
    /** Linear colours. */
    sunColour: new Vector3(),
    ambientColour: new Vector3(),
    lampColour: new Vector3(),
    beams: new Vector3(1, 0, 0),
    /** 1 for each of the rock's, the things' and the lamps' shadow map that has a picture. */
    shadowsDrawn: new Vector3(),
    /** The player that the camera follows, or else the eye. */
    focus: new Vector3(),
    /** Where daylight comes from, as a unit vector. */
    sunDirection: new Vector3(0, 1, 0),
    wrappedEye: new Vector3(),
    /** The eye in the scene's own shaders: zero under a floating origin. */
    sceneEye: new Vector3(),
    /** 1 / metres of visibility, time, cosine of half the lamp's cone, caustic strength. */
    conditions: new Vector4(),
    /** The look's haze over the visibility, from 0 to 1 how dark it is around the eye, and the counts of lit vehicles and of added lights. */
    haze: new Vector4(1, 0, 0, 0),
    /** Height of the eye above full daylight, 1 / metres over which daylight fades, share of the sky under rock. */
    daylight: new Vector3(),
    /** Height of the sea's surface above the eye, and 1 if it has one. */
    seaSurface: new Vector3(),
    /** 1 if the eye is in a dry place under sea level, or in a lake there; and 1 if the dry map is not empty. */
    dryPlaces: new Vector3(),
    /** Metres that currents have carried the water around the focus, modulo PATTERN_PERIOD. */
    carried: new Vector3(),
    /** Of the liquid around the eye: screen colour, and the share of the view lost in a metre, or 0 for none. */
    medium: new Vector4(),
    /** Heights of that liquid's bottom and top above the eye, and 1 if it is a gas. */
    mediumSpan: new Vector3(),
    /** Lava pools, brightest first: position, and square metres or 0 for none. */
    glowA: new Vector4(),
    glowB: new Vector4(),
    glowC: new Vector4(),
    glowD: new Vector4(),
    glowColour: new Vector3(),
  };
}

export type Uniforms = ReturnType<typeof createUniforms>;

export const screenColour = (hex: string): Vector3 => Vector3.FromArray(Color3.FromHexString(hex).asArray());

/** Shaders light in linear colour and take a square root on the way out. */
export const linearColour = (hex: string): Vector3 => Vector3.FromArray(linearChannels(hex));
