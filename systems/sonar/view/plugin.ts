import { defineResource, resource } from '../../../src/ecs/index.js';
import { Views } from '../../input/gather-views.js';
import type { Panel, ViewPlugin } from '../../input/view-plugin.js';
import { element } from '../../render/element.js';
import { shownPose } from '../../render/pose.js';
import { createPainter, type Painter } from './painter.js';
import { createFullMap } from './panel/full-map.js';
import { mapStyles } from './panel/styles.js';
import { createSurface } from './panel/surface.js';
import { AutoPing, pingWhileMoving } from './ping-while-moving.js';
import { pingVisual, sendPing, soundPings } from './pings.js';
import { markerSymbols } from './symbols.js';

/** Metres across the minimap: a whole ping, and a little more. */
const MINIMAP_SPAN = 140;

/** How a key reaches the full map, once the panel exists. */
const MapSwitch = defineResource({ name: 'mapSwitch', saved: false, create: () => ({ toggle: () => {} }) });

const mapPanel: Panel = {
  name: 'map',
  create({ world }) {
    let painter: Painter | undefined;
    let fullMap: ReturnType<typeof createFullMap> | undefined;
    const context = {
      world,
      sources: resource(world, Views).mapSymbols,
      painter: () => (painter ??= createPainter(world)),
    };
    const minimap = createSurface(context, { isDetailed: false });
    const node = element('div', 'minimap', element('style', '', mapStyles), minimap.canvas);
    Object.assign(minimap.canvas, { role: 'img', ariaLabel: 'Minimap' });

    const toggle = () => (fullMap ??= createFullMap(context, node.closest('.hadal-game')!)).toggle();
    resource(world, MapSwitch).toggle = toggle;
    minimap.canvas.addEventListener('click', toggle);
    return {
      node,
      show(readings) {
        if (fullMap && !fullMap.node.hidden) return fullMap.show(readings);
        const [x, y, z] = shownPose(world).position;
        minimap.show({ x, y, z, span: MINIMAP_SPAN, isChart: false });
      },
    };
  },
};

/** The minimap, the full map and the sonar's pings and keys. */
export const sonarView: ViewPlugin = {
  name: 'hadal:sonarView',
  needs: ['sonar'],
  systems: [pingWhileMoving, soundPings],
  view: {
    keys: [
      {
        codes: ['KeyM'],
        name: 'Map',
        label: 'Map',
        pad: 'Back',
        press: (world) => resource(world, MapSwitch).toggle(),
      },
      {
        codes: ['KeyR'],
        name: 'Ping',
        label: 'Ping, auto ping',
        pad: 'A',
        touch: 'Ping',
        press: sendPing,
      },
      {
        codes: ['KeyV'],
        name: 'Auto ping',
        label: 'Ping, auto ping',
        press: (world) => (resource(world, AutoPing).isOn = !resource(world, AutoPing).isOn),
      },
    ],
    panels: [mapPanel],
    visuals: [pingVisual],
    mapSymbols: [markerSymbols],
  },
};
