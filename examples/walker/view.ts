import { Character, characters, vec, velocityOf } from 'hadal';
import {
  charactersView,
  CreateBox,
  CreateSphere,
  defineVisual,
  eyeOf,
  shownPose,
  TransformNode,
  type GameOptions,
} from 'hadal/game';
import { onFoot, walker } from './plugin.js';

const figure = defineVisual({
  component: Character,
  create({ world, entity, scene, paint }) {
    const node = new TransformNode('walker', scene);
    const trunk = new TransformNode('trunk', scene);
    trunk.parent = node;
    /** A box that hangs from a joint. */
    function part(colour: string, [width, height, depth]: number[], x: number, y: number, z = 0) {
      const box = CreateBox('part', { width, height, depth }, scene);
      const joint = new TransformNode('joint', scene);
      [box.material, box.parent, joint.parent] = [paint(colour), joint, trunk];
      box.position.y = -height / 2;
      joint.position.set(x, y, z);
      return joint;
    }
    const head = CreateSphere('head', { diameter: 0.36, segments: 8 }, scene);
    [head.material, head.parent, head.position.y] = [paint('#F2E8D5'), trunk, 0.72];
    part('#E8702B', [0.46, 0.62, 0.26], 0, 0.52);
    part('#D8D2C4', [0.32, 0.44, 0.16], 0, 0.48, 0.2);
    const legs = [-1, 1].map((side) => part('#33415C', [0.18, 0.8, 0.2], 0.12 * side, -0.1));
    const arms = [1, -1].map((side) => part('#C95A1E', [0.13, 0.6, 0.15], 0.31 * side, 0.5));
    let [stride, lean] = [0, 0];
    return {
      node,
      update(_, { isSwimming }) {
        const { seconds } = world.frame;
        const { position, pitch } = shownPose(world, entity);
        const [x, , z] = velocityOf(world, entity);
        const speed = Math.hypot(x, z);
        stride += (2.2 * speed + 3 * isSwimming) * seconds;
        const swing = Math.min(0.8, 0.2 * speed + 0.2 * isSwimming) * Math.sin(stride);
        for (const [n, limb] of [...legs, ...arms].entries()) limb.rotation.x = n % 2 ? swing : -swing;
        // It stands upright wherever it looks, and leans into a stroke.
        lean += (isSwimming * Math.min(1.1, 0.5 * speed) - lean) * Math.min(1, 4 * seconds);
        trunk.rotation.x = -pitch - lean;
        trunk.setEnabled(vec.distance(eyeOf(world), position) > 1);
      },
    };
  },
});

export const options: GameOptions = {
  ...onFoot,
  plugins: [characters, charactersView, { ...walker, view: { visuals: [figure] } }],
};
