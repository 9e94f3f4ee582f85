import { SampleNoiseRows } from '../../src/heightfield/noise-rows.js';
import { PackPieces } from '../../src/heightfield/piece-file.js';
import { BuildLiquid } from '../../src/liquid/mesh/build-liquid.js';
import { ExportChunk } from '../../src/export/coloured-chunk.js';
import { AdoptMarched, BuildChunk } from '../../src/meshing/chunk-mesh.js';
import { SimplifyMesh } from '../../src/meshing/simplify.js';
import { BuildSlice } from '../../src/sonar/slice.js';
import { PackFile } from '../../src/state/file.js';
import { SurveyCube } from '../../src/streaming/survey.js';
import { deserializeTerrain, SampleGrid } from '../../src/terrain/for-workers.js';
import { ReadModel } from '../../src/volumes/read-job.js';
import { createWorkerApi } from '../../src/workers/worker-api.js';

/** What each worker exposes, in a browser and in Node. A feature's job must be listed here. */
export const api = createWorkerApi(
  [
    SampleGrid,
    BuildChunk,
    ExportChunk,
    AdoptMarched,
    SimplifyMesh,
    SurveyCube,
    BuildLiquid,
    BuildSlice,
    PackFile,
    SampleNoiseRows,
    PackPieces,
    ReadModel,
  ],
  deserializeTerrain,
);
