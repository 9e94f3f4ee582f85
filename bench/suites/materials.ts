import { presets } from 'hadal';
import { compileTerrain } from 'hadal/kernels';
import { EditedTerrain } from '../../dist/src/edits/edited-terrain.js';
import { EditLog } from '../../dist/src/edits/log.js';
import { buildChunk } from '../../dist/src/meshing/chunk-mesh.js';
import { chunkGrid } from '../../dist/src/terrain/grid.js';
import { freshSeeds, race, report, rounded } from '../harness.js';

/** The chunks with a surface in a line from the reef out to the trench, and all the way down. */
function jobsOf(ground: EditedTerrain, level: number, isDrawn: boolean) {
  const span = 32 << level;
  const jobs = [];
  for (let z = 64; z > -600; z -= 64) {
    for (let y = 0; y > -1150; y -= span) {
      const update = ground.planUpdate(chunkGrid([0, y / span, Math.floor(z / span)], level), undefined);
      const job = { ...update, isDrawn, history: level > 0 ? update.pending : undefined };
      if (buildChunk(job, ground.terrain).mesh) jobs.push(job);
    }
  }
  return jobs;
}

const seeds = freshSeeds();
for (const [name, level, isDrawn] of [
  ['headless', 0, false],
  ['ready to draw', 0, true],
  ['coarse, ready to draw', 2, true],
] as const) {
  const results = [];
  for (const seed of seeds) {
    const [full, bare] = [presets.ocean, { ...presets.ocean, materials: [] }].map((recipe) =>
      compileTerrain(recipe, seed),
    );
    const jobs = jobsOf(new EditedTerrain(full, new EditLog()), level, isDrawn);
    const build = (terrain: typeof full) => () => jobs.forEach((job) => buildChunk(job, terrain));
    const times = await race(
      { full: build(full), bare: build(bare) },
      { rounds: 9, warmUpMs: seed === seeds[0] ? 2000 : 0 },
    );
    results.push({ share: 100 * (times.full / times.bare - 1), each: times.bare / jobs.length });
  }
  const [worst, ...rest] = results.sort((a, b) => b.share - a.share);
  const detail = `of ${rounded(worst.each)} ms; best seed ${rounded((rest.at(-1) ?? worst).share)}%`;
  report({ name: `materials on an ocean chunk, ${name}`, value: worst.share, unit: '%', atMost: 15, detail });
}
