import type { Plugin } from '../../components/plugin.js';
import { Falling, LooseRock } from '../../components/rockfall.js';
import { followEdits } from './follow-edits.js';
import { loosenRock } from './loosen-rock.js';
import { settleRock } from './settle-rock.js';

/** Rock that an edit cuts loose falls, and becomes terrain again where it rests. */
export const rockfall: Plugin = {
  name: 'rockfall',
  needs: ['edits', 'physics'],
  components: [Falling],
  resources: [LooseRock],
  systems: [loosenRock, settleRock],
  hooks: [followEdits],
};
