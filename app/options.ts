import * as z from 'zod/mini';
import { pluginSchema, type Plugin } from '../components/plugin.js';
import { viewSchema } from '../components/viewer.js';
import type { ReadonlyVec3 } from '../src/math/vector.js';
import { seedSchema, type TerrainInput } from '../src/terrain/compile.js';
import { callable, coordinate, position, wholeNumberIn, withDefault } from '../src/validation/fields.js';

/** How a world is run. Of these, only `plugins` and `without` can change what happens in it. */
export interface RunOptions {
  /** Metres around the local player to mesh. 0, the default, meshes nothing. */
  viewDistance?: number;
  /** Metres to which detail is full, 48 by default. Coarser levels scale with it. */
  detailDistance?: number;
  /** Threads for generating and meshing. With 0, the default, jobs run on this thread. */
  workers?: number;
  /** Added to the core. One with the name of a core plugin takes its place. */
  plugins?: readonly Plugin[];
  /** Names of core or bundled plugins to leave out. For a save or a recording, by default those that it was made without. */
  without?: readonly string[];
}

/** What makes a new world. Equal options and commands give an equal hash on every machine. */
export interface SimulationOptions extends RunOptions {
  /** Default 0. */
  seed?: number;
  /** Default 'ocean'. */
  terrain?: TerrainInput;
  /** Replaces the recipe's. */
  seaLevel?: number;
  /** Moved to the nearest open water if it is in rock. Default: open water with a good view. */
  spawn?: ReadonlyVec3;
}

const runFields = {
  viewDistance: withDefault(viewSchema.shape.viewDistance, 0),
  detailDistance: z.optional(viewSchema.shape.detailDistance),
  workers: withDefault(wholeNumberIn(0, 64), 0),
  plugins: withDefault(z.array(pluginSchema, { error: 'a list of plugins' }), []),
  without: z.optional(z.array(z.string(), { error: "a list of plugins' names" })),
};

export const simulationOptionsSchema = z.strictObject({
  ...runFields,
  seed: withDefault(seedSchema, 0),
  terrain: withDefault(z.custom<TerrainInput>(), 'ocean'),
  seaLevel: z.optional(coordinate),
  spawn: z.optional(position),
});

/** What a save does not hold: the plugins' code, a terrain function, and how to mesh. */
export interface LoadOptions extends RunOptions {
  /** Needed only if the world's terrain is a function. */
  terrain?: TerrainInput;
}

export const loadOptionsSchema = z.strictObject({ ...runFields, terrain: z.optional(z.unknown()) });

/** As for a save. Give the plugins that the recording was made with. */
export interface ReplayOptions extends LoadOptions {
  /** Called after each tick. */
  onProgress?: (ticksRun: number, ticksInAll: number) => void;
}

export const replayOptionsSchema = z.extend(loadOptionsSchema, { onProgress: z.optional(callable) });
