import * as z from 'zod/mini';
import { defineEvent, defineResource } from '../src/ecs/index.js';
import type { Vec3 } from '../src/math/vector.js';
import { Fog, fogCodec } from '../src/sonar/fog.js';
import { bytes, position } from '../src/validation/fields.js';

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

export const Sonar = defineResource({
  name: 'sonar',
  create: () => ({
    /** Metres that travel reveals around the submarine, and that a ping does. */
    sight: 16,
    range: 64,
    /** Where the submarine last looked around. */
    lookedFrom: [0, 0, 0] as Vec3,
    ping: undefined as PingState | undefined,
  }),
  schema: z.object({
    sight: z.number(),
    range: z.number(),
    lookedFrom: position,
    ping: z.optional(z.object({ origin: position, range: z.number(), steps: z.uint32(), stopped: bytes })),
  }),
});

export interface Marker {
  readonly position: Vec3;
  readonly label: string;
}

/** The player's marks on the map, by number. */
export const Markers = defineResource({
  name: 'markers',
  create: () => ({ lastId: 0, byId: new Map<number, Marker>() }),
  schema: z.object({ lastId: z.uint32(), byId: z.map(z.number(), z.object({ position, label: z.string() })) }),
});

export const Pinged = defineEvent<{ origin: Vec3; range: number }>({ name: 'ping' });
