import { createHash } from 'node:crypto';
import { onTestFinished } from 'vitest';
import { createSimulation } from '../../app/index.js';
import { Workers } from '../../components/workers.js';
import { resource, setResource } from '../../src/ecs/index.js';
import { SampleGrid } from '../../src/terrain/for-workers.js';

const flatSeabed = { density: { type: 'plane', height: 0.25 } };
export const openWater = { density: -10 };

/** Disposes a simulation when the test ends. */
export function owned(sim) {
  onTestFinished(() => sim.dispose());
  return sim;
}

export const simulate = (options = {}) =>
  owned(createSimulation({ terrain: flatSeabed, spawn: [0, 20, 0], ...options }));

/** One string for each mesh, equal only if the meshes are. */
export const fingerprints = (meshes) =>
  meshes.map(({ origin, positions, normals, indices }) => {
    const digest = createHash('sha1').update(positions).update(normals).update(indices).digest('hex');
    return `${origin}: ${digest}`;
  });

export const settle = () => new Promise((resolve) => setImmediate(resolve));

/** Does each job at once but holds its reply. Calling an entry of the list that it gives delivers that reply. */
export function holdReplies(sim) {
  const inner = resource(sim.world, Workers);
  const held = [];
  setResource(sim.world, Workers, {
    capacity: 64,
    blocks: false,
    run(job, input) {
      const result = inner.run(job, input);
      if (job === SampleGrid) return result;
      return new Promise((resolve) => held.push(() => resolve(result)));
    },
    dispose: () => inner.dispose(),
  });
  return held;
}

/** Delivers held replies, last first, until the meshes are complete. */
export async function drain(sim, held) {
  let meshes;
  const finished = sim.meshes().then((result) => (meshes = result));
  while (!meshes) {
    for (const deliver of held.splice(0).reverse()) deliver();
    await Promise.race([finished, settle()]);
  }
  return meshes;
}
