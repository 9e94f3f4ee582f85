import { defineComponent, defineEvent, valueOf } from '../src/ecs/index.js';
import type { Vec3 } from '../src/math/vector.js';
import type { SphereCollider } from '../src/physics/sphere-collider.js';
import { Transform, Velocity } from './transform.js';

/** Metres. */
export const HULL_RADIUS = 1.6;
/** Metres a second. */
export const TOP_SPEED = 14.5;

/** The rock around a hull, kept between ticks. */
export const HullCollider = defineComponent({
  name: 'hadal:hullCollider',
  saved: false,
  fields: { collider: valueOf<SphereCollider>() },
});

/** To the rock, a vehicle is a sphere of this radius in metres. It moves by its `Velocity`, sliding along rock. */
export const Hull = defineComponent({
  name: 'hadal:hull',
  fields: { radius: 'f64' },
  defaults: { radius: HULL_RADIUS },
  requires: [Transform, Velocity, HullCollider],
});

/** What the pilot is holding: axes from -1 to 1, buttons 0 or 1. */
export const Controls = defineComponent({
  name: 'controls',
  fields: { throttle: 'f64', yaw: 'f64', pitch: 'f64', lift: 'f64', drill: 'u8', deposit: 'u8' },
});

/** A vehicle that answers to its `Controls`. Rates are in radians a second. */
export const Submarine = defineComponent({
  name: 'submarine',
  fields: {
    yawRate: 'f64',
    pitchRate: 'f64',
    /** 1 in water, near 0 in air: how much grip the propeller and fins have. */
    immersion: 'f64',
  },
  defaults: { immersion: 1 },
  requires: [Hull, Controls],
});

/** Lets a hull cut and deposit rock ahead of it, as its `Controls` say. */
export const Drill = defineComponent({
  name: 'drill',
  fields: {
    /** Of the tunnel, in metres. */
    radius: 'f64',
    /** Ticks until it can cut or deposit again. */
    cooldown: 'u8',
    /** Whether its last bite met rock. */
    cutting: 'u8',
    /** The mean hardness of the rock that it is cutting; 1 for plain rock, anything softer, or none. */
    hardness: 'f64',
    /** Work done toward the next bite. A bite takes as much as its hardness. */
    effort: 'f64',
    /** The stroke that this press of the button is making, or 0. */
    stroke: 'u32',
  },
  defaults: { radius: 3, hardness: 1 },
  requires: [Hull, Controls],
});

/** How bright a submarine's lamps are drawn, as a factor; 0 is off. One without it has them on. */
export const Lamps = defineComponent({
  name: 'hadal:lamps',
  fields: { brightness: 'f64' },
  defaults: { brightness: 1 },
});

/** A hull struck rock, losing `speed` metres a second. `entity` is a stable id. */
export const Collided = defineEvent<{ entity: number; point: Vec3; normal: Vec3; speed: number }>({
  name: 'collision',
});
