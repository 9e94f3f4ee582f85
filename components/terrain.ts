import { defineResource, provided, resource, type World } from '../src/ecs/index.js';
import { EditedTerrain } from '../src/edits/edited-terrain.js';
import { GroundMaterials } from '../src/edits/ground-materials.js';
import { digestLog, loadLog, saveLog } from '../src/edits/log-codec.js';
import { EditLog } from '../src/edits/log.js';
import { withoutTextures } from '../src/materials/material.js';
import { MaterialTable } from '../src/materials/table.js';
import { NearestRock } from '../src/physics/nearest-rock.js';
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

/** A save's table has been merged into its terrain's, which needs the numbers. */
const tableOfTerrain = (world: World) => new MaterialTable(resource(world, BaseTerrain).materials);

export const Materials = defineResource<MaterialTable>({
  name: 'hadal:materials',
  create: tableOfTerrain,
  saved: {
    save: ({ all }) => all.map(withoutTextures),
    // Retuning how they look must not spoil a recording.
    digest: ({ all }) => all.map(({ name, hardness }) => [name, hardness]),
    detached: true,
    load: (_data, world) => tableOfTerrain(world),
  },
});

export const Edits = defineResource<EditLog>({
  name: 'edits',
  create: () => new EditLog(),
  saved: {
    save: saveLog,
    digest: digestLog,
    detached: true,
    load: (data, world) => loadLog(data, resource(world, BaseTerrain).materials.length),
  },
});

/** The terrain as it is now. */
export const Ground = defineResource({
  name: 'ground',
  saved: false,
  create: (world) => new EditedTerrain(resource(world, BaseTerrain), resource(world, Edits)),
});

/** The distance to the terrain as it is now. */
export const RockSurface = defineResource({
  name: 'hadal:rockSurface',
  saved: false,
  create: (world) => new NearestRock(resource(world, Ground)),
});

/** What the terrain is made of now. */
export const MaterialsOfGround = defineResource({
  name: 'hadal:materialsOfGround',
  saved: false,
  create: (world) => new GroundMaterials(resource(world, Ground)),
});
