import { randomInt } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { packFiles, sampleHeights, shapeHeights, type BuildContext } from '../../src/heightfield/build.js';
import { descriptionSchema, spansOf, type Description } from '../../src/heightfield/description.js';
import type { Heightfield } from '../../src/heightfield/heightfield.js';
import { heightmapPng, previewPng } from '../../src/heightfield/images.js';
import { MANIFEST_NAME, type Manifest } from '../../src/heightfield/manifest.js';
import type { Relief } from '../../src/heightmaps/to-metres.js';
import { hashPlain, hashState } from '../../src/state/plain-data.js';
import { compileTerrain } from '../../src/terrain/compile.js';
import { readJsonText } from '../../src/validation/json-text.js';
import { parse } from '../../src/validation/parse.js';
import type { Executor } from '../../src/workers/jobs.js';
import { createExecutor } from '../workers/executor.js';
import { BuildFolder } from './build-folder.js';
import { cleaningUpOnSignal, readText } from './files.js';
import { withProgress } from './progress.js';

export interface BuildFlags {
  out: string;
  seed?: number;
  heightmap?: boolean;
  force?: boolean;
}

const [PREVIEW_NAME, HEIGHTMAP_NAME] = ['preview.png', 'heightmap.png'];
/** A smaller grid takes less time than starting a worker. Workers are few, since each holds a file or two in memory. */
const FEWEST_POINTS_FOR_WORKERS = 1 << 20;
const MAX_WORKERS = 4;

/** A negative seed is replaced by a random one. */
export function readDescription(path: string, seedFlag: number | undefined): Description {
  const read = readJsonText(path, readText(path), (value) => parse(path, descriptionSchema, value));
  delete read.$schema;
  delete read.type;
  const seed = seedFlag ?? read.seed;
  return { ...read, seed: seed < 0 ? randomInt(2 ** 31) : seed };
}

type Stage = <Result>(name: string, work: (context: BuildContext) => Promise<Result>) => Promise<Result>;

/** What a build is made from. */
export interface GroundSource {
  readonly points: number;
  /** The heights that the images run between. */
  readonly range: readonly [number, number];
  /** What the manifest says of it, which also names the mesh files. */
  readonly record: { seed: number; description: Description } | { source: object };
  make(stage: Stage): Promise<Heightfield>;
}

export function describedGround(description: Description): GroundSource {
  const { across, down } = spansOf(description);
  return {
    points: across.points * down.points,
    range: description.height_range,
    record: { seed: description.seed, description },
    async make(stage) {
      const field = await stage('of the heights', (context) => sampleHeights(description, context));
      await stage('of the erosion', (context) => shapeHeights(field, description, context));
      return field;
    },
  };
}

export function surveyedGround({ width, height, heights, cellSize, origin, range }: Relief): GroundSource {
  const [across, down] = [width, height].map((points, axis) => {
    const [min, step] = [origin[axis], cellSize[axis]];
    return { min, max: min + step * (points - 1), step, points };
  });
  return {
    points: heights.length,
    range,
    record: { source: { cellSize, origin, heightRange: range, hash: hashState(heights) } },
    make: () => Promise.resolve({ across, down, heights }),
  };
}

function chooseExecutor(points: number): { executor: Executor; jobsAtOnce: number } {
  const workers = points < FEWEST_POINTS_FOR_WORKERS ? 0 : Math.min(MAX_WORKERS, availableParallelism());
  // The builder's jobs read no terrain, so any will do.
  return { executor: createExecutor(compileTerrain({ density: 0, slope: 1 }), workers), jobsAtOnce: workers + 1 };
}

async function fill(
  folder: BuildFolder,
  ground: GroundSource,
  wantsHeightmap: boolean,
  pool: ReturnType<typeof chooseExecutor>,
): Promise<Manifest> {
  const stage: Stage = (name, work) =>
    // Waiting for the event loop lets a signal through.
    withProgress(name, (report) =>
      work({ ...pool, onProgress: (share) => setImmediate(report(Math.floor(100 * share))) }),
    );
  const { range, record } = ground;
  const field = await ground.make(stage);
  const stem = `terrain-${hashPlain('source' in record ? record.source : record.description).slice(0, 8)}`;
  const store = (index: number, bytes: Uint8Array) =>
    folder.stage(`${stem}-${String(index).padStart(3, '0')}.glb`, bytes);
  // The preview is drawn while the workers mesh.
  const [files, preview] = await Promise.all([
    stage('of the meshes', (context) => packFiles(field, store, context)),
    setImmediate().then(() => previewPng(field, range)),
  ]);
  const manifest: Manifest = {
    format: 'hadal-terrain',
    version: 1,
    ...record,
    points: [field.across.points, field.down.points],
    pieces: files.reduce((sum, { pieces }) => sum + pieces.length, 0),
    erosion: field.erosion,
    preview: folder.stage(PREVIEW_NAME, preview),
    heightmap: wantsHeightmap ? folder.stage(HEIGHTMAP_NAME, heightmapPng(field, range)) : undefined,
    files: files.map((file) => ({ ...file })),
  };
  folder.stage(MANIFEST_NAME, `${JSON.stringify(manifest, undefined, 2)}\n`);
  return manifest;
}

export async function buildTerrain(
  ground: GroundSource,
  { out, heightmap = false, force }: BuildFlags,
  inputs: readonly string[] = [],
): Promise<Manifest> {
  const folder = new BuildFolder(out, heightmap ? [PREVIEW_NAME, HEIGHTMAP_NAME] : [PREVIEW_NAME], { inputs, force });
  const pool = chooseExecutor(ground.points);
  try {
    const manifest = await cleaningUpOnSignal(
      () => folder.discard(),
      () => fill(folder, ground, heightmap, pool),
    );
    await folder.commit();
    return manifest;
  } finally {
    await pool.executor.dispose();
    folder.discard();
  }
}
