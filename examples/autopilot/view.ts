import { positionOf, send, vec, type Vec3, type World } from 'hadal';
import { controlsFor, CreateTorus, defineVisual, type GameOptions, type Panel } from 'hadal/game';
import { ARRIVAL_RADIUS, autopilot, SetRoute, Waypoint, waypointsOf } from './plugin.js';

/** Metres from where the autopilot is engaged. */
const CIRCUIT: Vec3[] = [
  [0, 0, -30],
  [20, 6, -65],
  [55, 10, -50],
  [50, 4, -5],
  [0, 0, 0],
];

function toggle(world: World): void {
  const route = waypointsOf(world).length > 0 ? [] : CIRCUIT.map((offset) => vec.add(positionOf(world), offset));
  send(world, SetRoute, { route });
}

const ring = defineVisual({
  component: Waypoint,
  create({ world, scene, paint }) {
    const node = CreateTorus('waypoint', { diameter: 2 * ARRIVAL_RADIUS, thickness: 0.3, tessellation: 32 }, scene);
    node.material = paint('#7CFF9B', 1);
    return {
      node,
      update: () => node.rotation.set(Math.PI / 2, world.frame.elapsed, 0),
    };
  },
});

const routePanel: Panel = {
  name: 'route',
  create({ world }) {
    const node = document.createElement('div');
    return {
      node,
      show() {
        const { length } = waypointsOf(world);
        const [key = 'no key'] = controlsFor(world, 'Autopilot');
        node.textContent = length > 0 ? `Autopilot: ${length} to go` : `Autopilot off (${key})`;
      },
    };
  },
};

export const options: GameOptions = {
  plugins: [
    {
      ...autopilot,
      view: { keys: [{ codes: ['KeyU'], label: 'Autopilot', press: toggle }], visuals: [ring], panels: [routePanel] },
    },
  ],
};
