import { toolKeys } from '../../systems/input/toolbox.js';
import type { ViewPlugin } from '../../systems/input/view-plugin.js';
import { gaugesPanel } from './gauges.js';
import { helpPanel } from './help.js';
import { inspectorKey } from './inspector/index.js';
import { settingsKeys } from './settings/keys.js';
import { statisticsPanel } from './statistics.js';
import { toolbarPanel } from './toolbar.js';

/** The panels and keys that belong to no feature. */
export const interfacePlugin: ViewPlugin = {
  name: 'hadal:interface',
  view: {
    keys: [...toolKeys, ...settingsKeys, inspectorKey],
    panels: [toolbarPanel, gaugesPanel, statisticsPanel, helpPanel],
  },
};
