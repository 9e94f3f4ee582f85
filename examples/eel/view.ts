import { findPlayer, positionOf, query, store, vec, velocityOf } from 'hadal';
import { addLight, definePanel, defineVisual, TransformNode, useGame, usePolled, type GameOptions } from 'hadal/game';
import { Eel, inTheCaves } from './plugin.js';

/** Metres from the player at which it starts to snap. */
const SNAPPING_RANGE = 9;

const eelVisual = defineVisual({
  component: Eel,
  model: new URL('./eel.glb', import.meta.url),
  // The model follows this node. Without `create` it would have a bare one.
  create({ scene }) {
    const node = new TransformNode('eel', scene);
    addLight(node, { colour: '#7CF0A0', intensity: 0.8, range: 9 }).position.set(0, 1.2, -2);
    return { node };
  },
  clip({ hasWay }, { world, entity }) {
    const speed = vec.length(velocityOf(world, entity));
    const isClose =
      findPlayer(world) !== undefined && vec.distance(positionOf(world), positionOf(world, entity)) < SNAPPING_RANGE;
    if (speed < 0.5) return 'lurk';
    return hasWay && isClose ? 'bite' : { name: 'swim', speed: 0.4 + speed / 8 };
  },
});

function Hunt() {
  const { world } = useGame();
  return usePolled(() => {
    const eels = store(world, Eel);
    const [entity] = query(world, [eels]);
    if (entity === undefined || findPlayer(world) === undefined) return '';
    const range = Math.round(vec.distance(positionOf(world), positionOf(world, entity)));
    return `Eel: ${range} m, ${eels.hasWay[entity] ? 'hunting' : 'thwarted'} · bites: ${eels.bites[entity]}`;
  });
}

const [steering, eel] = inTheCaves.plugins;
const view = { visuals: [eelVisual], panels: [definePanel({ name: 'hunt', View: Hunt })] };
export const options: GameOptions = { ...inTheCaves, plugins: [steering, { ...eel, view }] };
