// Components that are new since 0.1.0 have "hadal:" before their names, because plugins may own the plain ones.
import { defineComponent } from '../src/ecs/index.js';

/** Where a thing is, in metres and radians. Yaw 0 faces -z; +yaw turns right, +pitch climbs. */
export const Transform = defineComponent({
  name: 'hadal:transform',
  fields: { x: 'f64', y: 'f64', z: 'f64', yaw: 'f64', pitch: 'f64' },
});

/** Metres a second. It moves nothing by itself: the system that owns the entity does that. */
export const Velocity = defineComponent({ name: 'hadal:velocity', fields: { x: 'f64', y: 'f64', z: 'f64' } });
