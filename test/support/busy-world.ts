import { createSimulation, gamePlugins, PlaceMarker } from '../../app/index.js';
import { heightmapTerrain, readVolume } from '../../app/kernels.js';
import { vox } from './models.js';

/** A small world with most of what 0.1.0 could not save: a heightmap, two players, a stamp, bodies and rock in mid-fall. */
export async function busyWorld() {
  const heights = Float32Array.of(-30, -28, -31, -29, -27, -30, -32, -30, -29);
  const terrain = heightmapTerrain({ width: 3, height: 3, heights }, { cellSize: 60, origin: [-60, -60] });
  const sim = createSimulation({ seed: 2, terrain, spawn: [0, -15, 20], plugins: gamePlugins });
  const second = sim.addPlayer({ spawn: [8, -15, 20] });
  const volume = await readVolume(
    vox.file(
      vox.model(
        [2, 1, 1],
        [
          [0, 0, 0, 1],
          [1, 0, 0, 216],
        ],
      ),
    ),
    'pair.vox',
    { scale: 2 },
  );
  second.edit({ tool: 'stamp', volume, center: [12, -28, 10], rotation: [0.5, 0, 0] });
  second.edit({ tool: 'carve', center: [-12, -29, 10], radius: 3 });
  second.pour({ liquid: 'brine', at: [-12, -28, 10], volume: 8 });
  second.send(PlaceMarker, { position: [1, -20, 3] });
  sim.edit({ tool: 'fill', shape: 'box', center: [0, -22, 0], size: [3, 18, 3], material: 'gold' });
  sim.spawnBody({ shape: 'box', size: [1, 1, 2], at: [6, -24, 4] });
  sim.step(8);
  sim.edit({ tool: 'carve', center: [0, -23, 0], radius: 3 });
  second.control({ throttle: 1 });
  sim.step(8);
  return sim;
}
