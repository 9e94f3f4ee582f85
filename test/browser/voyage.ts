import { createSimulation, gamePlugins, loadSimulation, type Simulation } from '../../app/index.js';
import { hashPlain } from '../../src/state/plain-data.js';

/** It is also sent to a page as text, so it may use nothing from outside itself. */
export function voyage(sim: Simulation): string[] {
  const hashes = [];
  for (let leg = 0; leg < 8; leg++) {
    const pitch = leg < 2 ? -0.4 : 0.1;
    sim.control({ throttle: 1, yaw: (leg % 3) * 0.4 - 0.3, pitch, drill: leg % 4 !== 3, deposit: leg === 3 });
    const [x, y, z] = sim.submarine.position;
    sim.edit({ tool: leg % 2 ? 'fill' : 'carve', center: [x + 3.3, y - 4, z - 9], radius: 4.5 });
    for (const [n, form] of [
      { shape: 'box', size: [1, 2, 1.5] },
      { shape: 'sphere', radius: 0.8 },
      { shape: 'capsule', radius: 0.5 },
    ].entries())
      sim.spawnBody({
        ...form,
        at: [x + 3, y + 2 + n, z - 9],
        density: 600 + 900 * leg,
        rotation: [leg, n, 1],
        spin: [1, n, 2],
      });
    sim.step(160);
    hashes.push(sim.hash());
  }
  return hashes;
}

/** Of a headless world's states along the way, and of its meshes at the end. */
export async function voyageHashes(terrain) {
  const sim = createSimulation({ seed: 11, terrain, plugins: gamePlugins, viewDistance: 64 });
  const hashes = voyage(sim);
  const meshes = (await sim.meshes()).map(({ positions, indices }) => hashPlain([positions, indices]));
  await sim.dispose();
  return [...hashes, ...meshes.sort()];
}

/** Of a saved world, as it goes on and its strokes are undone. */
export async function resumedHashes(save: number[]) {
  const sim = await loadSimulation(Uint8Array.from(save));
  return [0, 1, 2].map(() => {
    sim.step(200);
    for (const id of sim.players) sim.player(id).undo();
    return sim.hash();
  });
}
