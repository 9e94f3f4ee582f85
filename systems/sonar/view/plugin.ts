import type { ViewPlugin } from '../../input/view-plugin.js';
import { toggleMap } from './panel/full-map.js';
import { minimapPanel } from './panel/minimap.js';
import { pingWhileMoving, toggleAutoPing } from './ping-while-moving.js';
import { pingVisual, sendPing, soundPings } from './pings.js';
import { markerSymbols } from './symbols.js';

/** The minimap, the full map and the sonar's pings and keys. */
export const sonarView: ViewPlugin = {
  name: 'hadal:sonarView',
  needs: ['sonar'],
  systems: [pingWhileMoving, soundPings],
  view: {
    keys: [
      { codes: ['KeyM'], name: 'Map', label: 'Map', pad: 'Back', press: toggleMap },
      { codes: ['KeyR'], name: 'Ping', label: 'Ping, auto ping', pad: 'A', touch: 'Ping', press: sendPing },
      { codes: ['KeyV'], name: 'Auto ping', label: 'Ping, auto ping', press: toggleAutoPing },
    ],
    panels: [minimapPanel],
    visuals: [pingVisual],
    mapSymbols: [markerSymbols],
  },
};
