import { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { observe, onRemove } from 'bitecs';
import { Body } from '../../components/body.js';
import { Transform } from '../../components/transform.js';
import {
  defineResource,
  defineSystem,
  has,
  isDeclared,
  query,
  resource,
  store,
  type Component,
  type Fields,
  type Values,
  type World,
} from '../../src/ecs/index.js';
import { BodyPoses } from './body-poses.js';
import { keepHistory, previousValues } from './interpolation.js';
import { createPlainPaints } from './materials/plain.js';
import { shownPose } from './pose.js';
import { Stage } from './stage.js';
import type { Visual, VisualView } from './visual.js';

const Paints = defineResource({
  name: 'paints',
  saved: false,
  create: (world) => createPlainPaints(resource(world, Stage).water),
});

/** Puts a node where this frame shows an entity. Unless that is a body, its roll is left as it is: a `Transform` has none. */
export function placeNode(world: World, entity: number, node: TransformNode): void {
  if (isDeclared(world, Body) && has(world, entity, Body)) {
    const { position, turn } = resource(world, BodyPoses).read(entity);
    node.position.set(...position);
    if (node.rotationQuaternion) node.rotationQuaternion.copyFrom(turn);
    else turn.toEulerAnglesToRef(node.rotation);
    return;
  }
  const { position, yaw, pitch } = shownPose(world, entity);
  node.position.set(...position);
  // Babylon ignores `rotation` on a node that has a quaternion, as one loaded from glTF does.
  if (node.rotationQuaternion) Quaternion.FromEulerAnglesToRef(pitch, -yaw, 0, node.rotationQuaternion);
  else node.rotation.set(pitch, -yaw, node.rotation.z);
}

/** The views of one visual, by entity. */
class Visuals {
  private readonly views = new Map<number, VisualView>();
  private readonly removed: VisualView[] = [];

  constructor(
    private readonly world: World,
    readonly visual: Visual,
  ) {
    keepHistory(world, visual.component);
    // Comparing frame with frame would miss an entity whose id was reused in between.
    observe(world, onRemove(store(world, visual.component)), (entity: number) => {
      const view = this.views.get(entity);
      if (view) this.removed.push(view);
      this.views.delete(entity);
    });
  }

  private update(entity: number, view: VisualView): void {
    const { world, visual } = this;
    if (view.node instanceof TransformNode && has(world, entity, Transform)) placeNode(world, entity, view.node);
    if (!view.update) return;
    const columns = Object.entries(store(world, visual.component));
    const latest: Values<Fields> = Object.fromEntries(columns.map(([name, column]) => [name, column[entity]]));
    const shown = { ...latest };
    for (const [name, from] of Object.entries(previousValues(world, visual.component, entity))) {
      shown[name] = from + (Number(latest[name]) - from) * world.frame.alpha;
    }
    view.update(shown, latest);
  }

  show(): void {
    const { world, views, visual } = this;
    for (const view of this.removed.splice(0)) {
      view.dispose?.();
      view.node.dispose();
    }
    const { scene } = resource(world, Stage);
    for (const entity of query(world, [store(world, visual.component)])) {
      const view = views.get(entity) ?? visual.create({ world, entity, scene, paint: resource(world, Paints) });
      views.set(entity, view);
      this.update(entity, view);
    }
  }

  /** The nodes are disposed with the scene. */
  dispose(): void {
    for (const view of [...this.removed, ...this.views.values()]) view.dispose?.();
  }
}

const AllVisuals = defineResource({
  name: 'visuals',
  saved: false,
  create: (): Visuals[] => [],
  dispose: (all) => all.forEach((visuals) => visuals.dispose()),
});

export const showVisuals = defineSystem({
  name: 'showVisuals',
  phase: 'view',
  run: (world) => resource(world, AllVisuals).forEach((visuals) => visuals.show()),
});

/** The components that have a visual. */
export const componentsShown = (world: World): Component[] =>
  resource(world, AllVisuals).map(({ visual }) => visual.component);

export const hasVisual = (world: World, entity: number): boolean =>
  resource(world, AllVisuals).some(({ visual }) => has(world, entity, visual.component));

export function addVisual(world: World, visual: Visual): void {
  resource(world, AllVisuals).push(new Visuals(world, visual));
}
