import { createSimulation } from 'hadal';

// It is never disposed: idle workers must not keep the process alive.
const sim = createSimulation({ seed: 7, terrain: 'classic', workers: 2, viewDistance: 48 });
sim.step(64);
console.log(JSON.stringify({ meshes: (await sim.meshes()).length, hash: sim.hash() }));
