import type { ViewPlugin } from '../../public-view.js';
import { expedition } from '../plugin.js';
import { gearTools, stowTools } from './gear-tools.js';
import { bearingPanel } from './guide/bearing.js';
import { guidePanel } from './guide/panel.js';
import { instrumentsPanel } from './instruments.js';
import { logbookPanel, toggleLogbook } from './logbook/layer.js';
import { expeditionSymbols } from './map-symbols.js';
import { sceneSystems, sceneVisuals } from './scene/index.js';

export const expeditionView: ViewPlugin = {
  ...expedition,
  systems: [...(expedition.systems ?? []), stowTools, ...sceneSystems],
  view: {
    tools: gearTools,
    keys: [{ codes: ['KeyL'], label: 'Logbook', pad: 'X', press: toggleLogbook }],
    panels: [guidePanel, bearingPanel, instrumentsPanel, logbookPanel],
    visuals: sceneVisuals,
    mapSymbols: [expeditionSymbols],
  },
};
