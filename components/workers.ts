import { defineResource, provided } from '../src/ecs/index.js';
import type { Terrain } from '../src/terrain/compile.js';
import type { Executor } from '../src/workers/jobs.js';

/** Where this world's jobs run. */
export const Workers = defineResource<Executor<Terrain>>({
  name: 'workers',
  saved: false,
  create: provided('workers'),
  dispose: (executor) => executor.dispose(),
});
