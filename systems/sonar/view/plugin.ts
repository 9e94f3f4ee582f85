import { defineResource, resource, send } from '../../../src/ecs/index.js';
import type { MapSymbolSource, Panel, ViewPlugin } from '../../input/view-plugin.js';
import { element } from '../../render/element.js';
import { shownPose } from '../../render/pose.js';
import { Ping } from '../commands.js';
import { createPainter, type Painter } from './painter.js';
import { createFullMap } from './panel/full-map.js';
import { mapStyles } from './panel/styles.js';
import { createSurface } from './panel/surface.js';
import { AutoPing, pingWhileMoving } from './ping-while-moving.js';
import { showPing } from './show-ping.js';
import { markerSymbols } from './symbols.js';

/** Metres across the minimap: a whole ping, and a little more. */
const MINIMAP_SPAN = 140;

/** How a key reaches the full map, once the panel exists. */
const MapSwitch = defineResource({ name: 'mapSwitch', saved: false, create: () => ({ toggle: () => {} }) });

const mapPanel = (sources: () => MapSymbolSource[]): Panel => ({
  name: 'map',
  create({ world }) {
    let painter: Painter | undefined;
    let fullMap: ReturnType<typeof createFullMap> | undefined;
    const context = { world, sources: sources(), painter: () => (painter ??= createPainter(world)) };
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
});

/** The minimap, the full map and the sonar's keys. The maps also show the symbols of `plugins`. */
export const createMapPlugin = (plugins: readonly ViewPlugin[]): ViewPlugin => ({
  name: 'map',
  systems: [pingWhileMoving, showPing],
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
        press: (world) => send(world, Ping, {}),
      },
      {
        codes: ['KeyV'],
        name: 'Auto ping',
        label: 'Ping, auto ping',
        press: (world) => (resource(world, AutoPing).isOn = !resource(world, AutoPing).isOn),
      },
    ],
    // Read late, since the view halves have yet to be checked.
    panels: [mapPanel(() => [...plugins.flatMap(({ view }) => view?.mapSymbols ?? []), markerSymbols])],
  },
});
