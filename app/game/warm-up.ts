import { changesSamples } from '../../src/edits/brush.js';
import { hardEdit } from '../../src/edits/edit.js';
import { marchingCubes } from '../../src/meshing/marching-cubes.js';

const SIDE = 4;

/**
 * Runs, on a scrap of rock, the kernels that a tick first needs when the hull nears rock or the drill bites. A browser
 * compiles each WebAssembly function at its first call, which would otherwise hold up that frame.
 */
export function warmUpKernels(): void {
  const grid = { origin: [0, 0, 0], size: [SIDE, SIDE, SIDE], stride: 1 } as const;
  const samples = Int16Array.from({ length: SIDE ** 3 }, (_, at) => SIDE ** 3 / 2 - at);
  marchingCubes(samples, grid.size);
  changesSamples(hardEdit('carve', grid.origin, grid.origin, 1), grid, samples, 1);
}
