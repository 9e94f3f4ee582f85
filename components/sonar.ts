import * as z from 'zod/mini';
import { defineComponent, defineEvent, defineResource, valueOf } from '../src/ecs/index.js';
import type { Vec3 } from '../src/math/vector.js';
import { Fog, fogCodec } from '../src/sonar/fog.js';
import { bytes, position } from '../src/validation/fields.js';
import { Transform } from './transform.js';

/** What sonar has revealed, in cubes of 4 m, shared by all players. Read it with `fogAt`. */
export const FogOfWar = defineResource({
  name: 'fog',
  create: () => new Fog(),
  saved: { ...fogCodec, detached: true },
});

/** Metres. */
export const MAX_SONAR_RANGE = 160;

interface PingState {
  readonly origin: Vec3;
  readonly range: number;
  /** Steps that its rays have taken, and which of them have stopped. */
  steps: number;
  readonly stopped: Uint8Array;
}

/** Lifts the fog around its entity. */
export const Sonar = defineComponent({
  name: 'hadal:sonar',
  fields: {
    /** Metres that travel reveals, and that a ping does. */
    sight: 'f64',
    range: 'f64',
    /** Where it last looked around, if it has since the fog aged. */
    lookedFrom: valueOf<Vec3>(z.optional(position)),
    /** The one that is spreading. */
    ping: valueOf<PingState>(
      z.optional(z.object({ origin: position, range: z.number(), steps: z.uint32(), stopped: bytes })),
    ),
  },
  defaults: { sight: 16, range: 64 },
  requires: [Transform],
});

export interface Marker {
  readonly position: Vec3;
  readonly label: string;
}

/** Marks on the map, which all players share, by number. */
export const Markers = defineResource({
  name: 'markers',
  create: () => ({ lastId: 0, byId: new Map<number, Marker>() }),
  schema: z.object({ lastId: z.uint32(), byId: z.map(z.number(), z.object({ position, label: z.string() })) }),
});

/** `entity` is the stable id of the one with the sonar. */
export const Pinged = defineEvent<{ entity: number; origin: Vec3; range: number }>({ name: 'ping' });
