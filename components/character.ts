import { defineComponent } from '../src/ecs/index.js';
import { Transform, Velocity } from './transform.js';

/** What a character is told to do, until it is told otherwise. Axes run from -1 to 1. */
export const CharacterControls = defineComponent({
  name: 'hadal:characterControls',
  fields: {
    forward: 'f64',
    /** Sideways, to the right. */
    strafe: 'f64',
    /** How fast it turns right, and looks up. */
    yaw: 'f64',
    pitch: 'f64',
    /** Swims up. */
    lift: 'f64',
    jump: 'u8',
  },
});

/** An upright capsule that walks and swims. Its `Transform` is at its middle. Units are metres, seconds and kilograms. */
export const Character = defineComponent({
  name: 'hadal:character',
  fields: {
    radius: 'f64',
    height: 'f64',
    mass: 'f64',
    /** Kilograms a cubic metre. It floats in whatever is denser. */
    density: 'f64',
    walkSpeed: 'f64',
    swimSpeed: 'f64',
    jumpHeight: 'f64',
    stepHeight: 'f64',
    /** Radians: the steepest ground that it can stand on. */
    maxSlope: 'f64',
    /** As of its last step. */
    isGrounded: 'u8',
    isSwimming: 'u8',
  },
  defaults: {
    radius: 0.4,
    height: 1.8,
    mass: 80,
    density: 800,
    walkSpeed: 5,
    swimSpeed: 2.5,
    jumpHeight: 1.2,
    stepHeight: 0.5,
    maxSlope: 0.87,
  },
  requires: [Transform, Velocity, CharacterControls],
});
