import {
  CreateBox,
  CreateCylinder,
  CreateSphere,
  CreateTorus,
  defineVisual,
  eyeOf,
  TransformNode,
  type Mesh,
  type Scene,
} from '../../../public-view.js';
import { positionOf, store, TICK_SECONDS, vec } from '../../../public.js';
import { ECHO, Find } from '../../finds/components.js';
import { FINDS, type FindPlan } from '../../finds/plans.js';
import { isExpedition } from '../../components.js';

/** Metres beyond which a find is not drawn. */
const SIGHT = 140;
/** The rings that rise from a located find, through whatever hides it: how many, how high in metres, and how slowly. */
const RINGS = 3;
const RING_RISE = 20;
const RING_SECONDS = 6;

function raised(mesh: Mesh, y: number): Mesh {
  mesh.position.y = y;
  return mesh;
}

const SHAPES: Record<FindPlan['shape'], (scene: Scene) => Mesh[]> = {
  bell: (scene) => [
    CreateCylinder('waist', { height: 1.3, diameterTop: 1.1, diameterBottom: 1.8, tessellation: 16 }, scene),
    raised(CreateSphere('crown', { diameter: 1.14, segments: 8 }, scene), 0.6),
    raised(CreateTorus('lip', { diameter: 1.8, thickness: 0.3, tessellation: 16 }, scene), -0.65),
    raised(CreateSphere('clapper', { diameter: 0.5, segments: 4 }, scene), -0.9),
  ],
  orb: (scene) => [
    CreateSphere('orb', { diameter: 1.7, segments: 10 }, scene),
    CreateTorus('band', { diameter: 2.4, thickness: 0.12, tessellation: 20 }, scene),
  ],
  tablet: (scene) => [CreateBox('tablet', { width: 1.5, height: 2, depth: 0.25 }, scene)],
  spike: (scene) => [
    CreateCylinder('blade', { height: 2, diameterTop: 0.9, diameterBottom: 0, tessellation: 4 }, scene),
    raised(CreateCylinder('haft', { height: 0.7, diameterTop: 0, diameterBottom: 0.9, tessellation: 4 }, scene), 1.35),
  ],
  ring: (scene) => [CreateTorus('ring', { diameter: 2, thickness: 0.5, tessellation: 16 }, scene)],
};

export const findVisual = defineVisual({
  component: Find,
  create({ world, entity, scene, paint }) {
    const { shape, colour } = FINDS[store(world, Find).name[entity]!];
    const node = new TransformNode('find', scene);
    const relic = new TransformNode('relic', scene);
    relic.parent = node;
    for (const part of SHAPES[shape](scene)) Object.assign(part, { parent: relic, material: paint(colour, 0.7) });
    const rings = Array.from({ length: RINGS }, () =>
      Object.assign(CreateTorus('echo', { diameter: 4, thickness: 0.14, tessellation: 24 }, scene), {
        parent: node,
        material: paint(colour, 2),
      }),
    );
    return {
      node,
      update({ echo }) {
        const isShown = isExpedition(world) && vec.distance(positionOf(world, entity), eyeOf(world)) < SIGHT;
        if (node.isEnabled() !== isShown) node.setEnabled(isShown);
        if (!isShown) return;
        const seconds = (world.tick + world.frame.alpha) * TICK_SECONDS;
        relic.rotation.set(0.35, 0.7 * seconds, 0);
        rings.forEach((ring, n) => {
          const progress = (seconds / RING_SECONDS + n / RINGS) % 1;
          ring.isVisible = echo === ECHO.located;
          ring.position.y = RING_RISE * progress;
          ring.scaling.setAll(Math.sin(Math.PI * progress));
        });
      },
    };
  },
});
