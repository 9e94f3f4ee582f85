import { defineSystem, resource } from '../../../src/ecs/index.js';
import { isExpedition } from '../../../systems/actions/finds.js';
import type { ViewPlugin } from '../../../systems/view/plugin.js';
import { brushesPlugin } from '../../../systems/view/tools/brushes.js';
import { putToolsAway } from '../../../systems/view/tools/toolbox.js';
import { expedition } from '../../expedition-plugin.js';
import { bearingPanel, findSymbols } from './bearing.js';
import { findVisual } from './find-visual.js';
import { guidePanel } from './guide.js';
import { logbookPanel, LogbookSwitch } from './logbook.js';
import { soundExpedition } from './sound-expedition.js';

const SANDBOX_TOOLS = [...(brushesPlugin.view?.tools ?? []).map(({ name }) => name), 'pour'];

const stowSandboxTools = defineSystem({
  name: 'stowSandboxTools',
  before: ['useTool'],
  run: (world) => putToolsAway(world, SANDBOX_TOOLS, isExpedition(world)),
});

export const expeditionView: ViewPlugin = {
  ...expedition,
  systems: [...(expedition.systems ?? []), stowSandboxTools, soundExpedition],
  view: {
    keys: [{ codes: ['KeyL'], label: 'Logbook', pad: 'X', press: (world) => resource(world, LogbookSwitch).toggle() }],
    panels: [guidePanel, bearingPanel, logbookPanel],
    visuals: [findVisual],
    mapSymbols: [findSymbols],
  },
};
