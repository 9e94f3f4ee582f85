import { Workers } from '../../components/workers.js';
import { resource } from '../../src/ecs/index.js';
import { checkModelBytes } from '../../src/volumes/files/model.js';
import { ReadModel } from '../../src/volumes/read-job.js';
import { holdModel, placeOfStampTool } from '../../systems/edits/view/held-volume.js';
import type { Simulation } from '../simulation.js';

/** Metres, and so cells, along the longest side: enough detail for the largest stamp, and quick to read and to save. */
const READ_SIZE = 96;

/** Reads a model in a worker, and puts it in the player's hand. */
export async function importModel(sim: Simulation | undefined, file: File): Promise<void> {
  if (!sim) throw new Error('a model can be placed only in a world that you are playing');
  if (placeOfStampTool(sim.world) < 0)
    throw new Error('this world has no Stamp tool to place it with. Open a Sandbox world, then import it again');
  checkModelBytes(file.name, file.size);
  // STL comes from CAD and printing, where z is up.
  const options = { size: READ_SIZE, up: /\.stl$/i.test(file.name) ? 'z' : 'y' } as const;
  const { volume, preview } = await resource(sim.world, Workers).run(ReadModel, {
    bytes: await file.arrayBuffer(),
    name: file.name,
    options,
  });
  holdModel(sim.world, file.name, volume, preview);
}
