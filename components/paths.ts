import * as z from 'zod/mini';
import { defineComponent, defineEvent, valueOf } from '../src/ecs/index.js';
import type { ReadonlyVec3 } from '../src/math/vector.js';
import { position } from '../src/validation/fields.js';
import { Transform, Velocity } from './transform.js';

const error = 'a list of one or more points';
export const pathSchema = z.array(position, { error }).check(z.minLength(1, { error }));

/** What is following a path, from `followPath`. Detach it to let go. */
export const PathFollower = defineComponent({
  name: 'hadal:pathFollower',
  fields: {
    path: valueOf<ReadonlyVec3[]>(pathSchema),
    /** The index of the point that it is making for. */
    next: 'u32',
    /** The nearest that it has been to that point, and the ticks since. */
    nearest: 'f64',
    stalledFor: 'u32',
    speed: 'f64',
    acceleration: 'f64',
    radius: 'f64',
  },
  requires: [Transform, Velocity],
});

/** A follower reached its last point, or found its way barred. `entity` is a stable id. */
export const PathEnded = defineEvent<{ entity: number; outcome: 'arrived' | 'blocked' }>({ name: 'hadal:pathEnded' });
