import * as z from 'zod/mini';
import { defineComponent, defineEvent, defineResource } from '../src/ecs/index.js';
import type { ReadonlyVec3 } from '../src/math/vector.js';
import { triple } from '../src/validation/fields.js';
import { volumeSchema, type Volume } from '../src/volumes/volume.js';
import type { MaterialAmounts } from './edits.js';

/** A piece of rock that has been cut loose, and becomes terrain again where it rests. */
export const Falling = defineComponent({
  name: 'hadal:falling',
  fields: {
    /** The stroke that cut it loose. Its edits join that. */
    stroke: 'u32',
    cubicMetres: 'f64',
    /** Ticks since it broke off. */
    age: 'f64',
    /** How it lay when it was last looked at. */
    x: 'f64',
    y: 'f64',
    z: 'f64',
    turnX: 'f64',
    turnY: 'f64',
    turnZ: 'f64',
    turnW: 'f64',
    /** Looks in a row at which it had moved, but not far. */
    lingerings: 'u32',
    /** Tries at setting it that have failed since it last moved. */
    failures: 'u8',
    /** The age at which it is next looked at. */
    dueAt: 'f64',
  },
});

/** Rock that was one piece before an edit, and may be several now. */
export interface Cut {
  readonly stroke: number;
  /** Whether it was part of rock that is too wide to fall; undefined until that is known. */
  wasHeld?: boolean;
  /** A sample of each part that is still to be followed. */
  seeds: ReadonlyVec3[];
  /** The same for parts that are small enough to fall, while `wasHeld` is not known. */
  small: ReadonlyVec3[];
}

/** A piece whose stroke was undone as it fell. */
export interface UndonePiece {
  readonly stroke: number;
  readonly cubicMetres: number;
  readonly volume: Volume;
  readonly at: ReadonlyVec3;
  readonly rotation: ReadonlyVec3;
  readonly velocity: ReadonlyVec3;
  readonly spin: ReadonlyVec3;
}

const [vector, samples] = [triple(z.number()), z.array(triple(z.int32()))];

export const LooseRock = defineResource({
  name: 'hadal:looseRock',
  create: (): { cuts: Cut[]; undone: UndonePiece[] } => ({ cuts: [], undone: [] }),
  schema: z.object({
    cuts: z.array(z.object({ stroke: z.uint32(), wasHeld: z.optional(z.boolean()), seeds: samples, small: samples })),
    undone: z.array(
      z.object({
        stroke: z.uint32(),
        cubicMetres: z.number(),
        volume: volumeSchema,
        at: vector,
        rotation: vector,
        velocity: vector,
        spin: vector,
      }),
    ),
  }),
});

/** A piece of rock as it leaves the terrain, or becomes terrain again. */
export interface RockMove {
  /** The stable id of its body. A crumb has none. */
  readonly entity?: number;
  /** The middle of its bounds. */
  readonly center: ReadonlyVec3;
  readonly cubicMetres: number;
  readonly materials: MaterialAmounts;
}

/** A piece or a crumb has left the terrain. `point` is in it, near the cut. */
export const RockLoosened = defineEvent<RockMove & { readonly point: ReadonlyVec3 }>({ name: 'hadal:rockLoosened' });

/** A piece has become terrain again, and its body is gone. */
export const RockSettled = defineEvent<RockMove>({ name: 'hadal:rockSettled' });
