import { defineEvent, defineResource } from '../src/ecs/index.js';
import type { Vec3 } from '../src/math/vector.js';
import { Fog, fogCodec } from '../src/sonar/fog.js';

export const FogOfWar = defineResource({ name: 'fog', create: () => new Fog(), saved: fogCodec });

/** Metres. */
export const MAX_SONAR_RANGE = 160;

export interface PingState {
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
});

export interface Marker {
  readonly position: Vec3;
  readonly label: string;
}

/** The player's marks on the map, by number. */
export const Markers = defineResource({
  name: 'markers',
  create: () => ({ lastId: 0, byId: new Map<number, Marker>() }),
});

export const Pinged = defineEvent<{ origin: Vec3; range: number }>({ name: 'ping' });
