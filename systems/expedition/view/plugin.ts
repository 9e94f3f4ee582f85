import { putToolsAway, type ViewPlugin } from '../../public-view.js';
import { BRUSH_TOOLS, defineSystem } from '../../public.js';
import { isExpedition } from '../components.js';
import { expedition } from '../plugin.js';
import { bearingPanel, findSymbols } from './bearing.js';
import { guidePanel } from './guide.js';
import { logbookPanel, toggleLogbook } from './logbook.js';
import { sceneSystems, sceneVisuals } from './scene/index.js';

const SANDBOX_TOOLS = [...BRUSH_TOOLS, 'pour', 'hadal:pump', 'hadal:copy', 'hadal:stamp', 'hadal:drop'];

const stowSandboxTools = defineSystem({
  name: 'stowSandboxTools',
  before: ['useTool'],
  run: (world) => putToolsAway(world, SANDBOX_TOOLS, isExpedition(world)),
});

export const expeditionView: ViewPlugin = {
  ...expedition,
  systems: [...(expedition.systems ?? []), stowSandboxTools, ...sceneSystems],
  view: {
    keys: [{ codes: ['KeyL'], label: 'Logbook', pad: 'X', press: toggleLogbook }],
    panels: [guidePanel, bearingPanel, logbookPanel],
    visuals: sceneVisuals,
    mapSymbols: [findSymbols],
  },
};
