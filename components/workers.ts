import { defineResource, provided } from '../src/ecs/index.js';
import type { Executor } from '../src/workers/jobs.js';

/** Where this world's jobs run. */
export const Workers = defineResource<Executor>({
  name: 'workers',
  saved: false,
  create: provided('workers'),
  dispose: (executor) => executor.dispose(),
});
