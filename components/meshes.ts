import { defineResource, provided } from '../src/ecs/index.js';
import { MeshTable } from '../src/meshing/mesh-table.js';
import type { Executor } from '../src/workers/jobs.js';

export const Meshes = defineResource({ name: 'meshes', saved: false, create: () => new MeshTable() });

/** Where this world's jobs run. */
export const Workers = defineResource<Executor>({
  name: 'workers',
  saved: false,
  create: provided('workers'),
  dispose: (executor) => executor.dispose(),
});
