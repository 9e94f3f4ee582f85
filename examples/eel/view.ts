import { findPlayer, positionOf, query, store, vec, type Vec3 } from 'hadal';
import {
  CreateSphere,
  definePanel,
  defineVisual,
  shownPose,
  TransformNode,
  useGame,
  usePolled,
  type GameOptions,
} from 'hadal/game';
import { Eel, EEL_RADIUS, inTheCaves } from './plugin.js';

const SEGMENTS = 22;
/** Metres between segments. */
const LINK = 0.5;

const eelVisual = defineVisual({
  component: Eel,
  create({ world, entity, scene, paint }) {
    const node = new TransformNode('eel', scene);
    const ball = (size: number, stretch: number, colour: string, glow: number) => {
      const mesh = CreateSphere(
        'eelPart',
        { diameterX: 0.8 * size, diameterY: size, diameterZ: stretch * size, segments: 8 },
        scene,
      );
      mesh.material = paint(colour, glow);
      return mesh;
    };
    ball(1.5 * EEL_RADIUS, 1.5, '#4E6B3A', 0.25).parent = node;
    for (const side of [-1, 1]) {
      const eye = ball(0.3, 1, '#FFD23C', 4);
      eye.parent = node;
      eye.position.set(0.36 * side, 0.28, -0.72);
    }
    const tail = Array.from({ length: SEGMENTS }, (_, n) => {
      const size = 1.4 * EEL_RADIUS * Math.sqrt(1 - n / SEGMENTS);
      const mesh = n % 4 === 3 ? ball(size, 1.3 / size, '#7CF0C0', 0.8) : ball(size, 1.5 / size, '#4E6B3A', 0.25);
      return { mesh, at: vec.add(positionOf(world, entity), [0, 0, -LINK * (n + 1)]) };
    });
    return {
      node,
      // Each segment is dragged by the one before, so the tail goes where the head has been.
      update() {
        let ahead: Vec3 = shownPose(world, entity).position;
        for (const [n, segment] of tail.entries()) {
          const [x, y, z] = vec.subtract(ahead, segment.at);
          segment.at = ahead = vec.along(ahead, [x, y, z], -LINK / (Math.hypot(x, y, z) || 1));
          const yaw = Math.atan2(x, z);
          const sway = 0.4 * Math.min(1, n / 6) * Math.sin(0.5 * n - 6 * world.frame.elapsed);
          segment.mesh.position.set(...vec.along(ahead, [Math.cos(yaw), 0, -Math.sin(yaw)], sway));
          segment.mesh.rotation.set(-Math.atan2(y, Math.hypot(x, z)), yaw, 0);
        }
      },
      dispose: () => tail.forEach(({ mesh }) => mesh.dispose()),
    };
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
