import { defineResource, provided, resource } from '../src/ecs/index.js';
import { EditedTerrain } from '../src/edits/edited-terrain.js';
import { digestLog, loadLog, saveLog } from '../src/edits/log-codec.js';
import { EditLog } from '../src/edits/log.js';
import type { Terrain } from '../src/terrain/compile.js';
import { digestTerrain, identifyTerrain } from '../src/terrain/identity.js';

/** The terrain before any edit. */
export const BaseTerrain = defineResource<Terrain>({
  name: 'terrain',
  create: provided('terrain'),
  // A save's terrain is compiled before its world exists, since the plugins and workers depend on it.
  saved: {
    save: identifyTerrain,
    digest: digestTerrain,
    detached: true,
    load: (_data, world): Terrain => resource(world, BaseTerrain),
  },
});

export const Edits = defineResource({
  name: 'edits',
  create: () => new EditLog(),
  saved: { save: saveLog, digest: digestLog, detached: true, load: loadLog },
});

/** The terrain as it is now. */
export const Ground = defineResource({
  name: 'ground',
  saved: false,
  create: (world) => new EditedTerrain(resource(world, BaseTerrain), resource(world, Edits)),
});
