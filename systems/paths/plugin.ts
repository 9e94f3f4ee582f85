import { PathFollower } from '../../components/paths.js';
import type { Plugin } from '../../components/plugin.js';
import { followPaths } from './follow-paths.js';

/** What `followPath` needs. `findPath` needs no plugin. */
export const steering: Plugin = {
  name: 'steering',
  needs: ['terrain'],
  components: [PathFollower],
  systems: [followPaths],
};
