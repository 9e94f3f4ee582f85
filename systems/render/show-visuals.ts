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
  stableId,
  store,
  type Component,
  type Fields,
  type Values,
  type World,
} from '../../src/ecs/index.js';
import { BodyPoses } from './body-poses.js';
import { Playback } from './gltf/playback.js';
import { keepHistory, previousValues, shownSeconds } from './interpolation.js';
import { createPlainPaints } from './materials/plain.js';
import { shownPose } from './pose.js';
import { modelAt, Models } from './show-models.js';
import { Sight } from './sight.js';
import { Stage } from './stage.js';
import type { Visual, VisualView } from './visual.js';

const Paints = defineResource({
  name: 'paints',
  saved: false,
  create: (world) => createPlainPaints(resource(world, Stage).water),
});

/** Puts a node where this frame shows an entity. Unless that is a body, its roll is left as it is: a `Transform` has none. */
function placeNode(world: World, entity: number, node: TransformNode): void {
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

/** Spreads stable ids evenly over a loop. */
const GOLDEN_RATIO = 0.618034;

/** The views of one visual, by entity. */
class Visuals {
  private readonly views = new Map<number, VisualView>();
  private readonly removed: VisualView[] = [];
  private readonly playbacks = new WeakMap<VisualView, Playback>();
  private shownAt = 0;

  constructor(
    private readonly world: World,
    readonly visual: Visual,
  ) {
    keepHistory(world, visual.component);
    if (visual.model && visual.preload) modelAt(world, visual.model);
    // Comparing frame with frame would miss an entity whose id was reused in between.
    observe(world, onRemove(store(world, visual.component)), (entity: number) => {
      const view = this.views.get(entity);
      if (view) this.removed.push(view);
      this.views.delete(entity);
    });
  }

  private valuesOf(entity: number): Values<Fields> {
    const columns = store(this.world, this.visual.component);
    const values: Record<string, unknown> = {};
    for (const name in columns) values[name] = columns[name][entity];
    return values;
  }

  private update(entity: number, view: VisualView): void {
    const { world, visual } = this;
    if (view.node instanceof TransformNode && has(world, entity, Transform)) placeNode(world, entity, view.node);
    if (!view.update) return;
    const latest = this.valuesOf(entity);
    const shown = { ...latest };
    for (const [name, from] of Object.entries(previousValues(world, visual.component, entity))) {
      shown[name] = from + (Number(latest[name]) - from) * world.frame.alpha;
    }
    view.update(shown, latest);
  }

  private addModel(entity: number, view: VisualView, elapsed: number, sight: Sight): void {
    const { world, playbacks } = this;
    const { model, scale = 1, clip } = this.visual;
    if (!playbacks.has(view)) playbacks.set(view, new Playback((stableId(world, entity) * GOLDEN_RATIO) % 1));
    const choice = typeof clip === 'function' ? clip(this.valuesOf(entity), { world, entity }) : clip;
    modelAt(world, model!).add(view.node, scale, playbacks.get(view)!, choice, elapsed, sight);
  }

  show(sight: Sight): void {
    const { world, views, visual } = this;
    const elapsed = shownSeconds(world) - this.shownAt;
    this.shownAt = shownSeconds(world);
    for (const view of this.removed.splice(0)) {
      view.dispose?.();
      view.node.dispose();
    }
    const { scene } = resource(world, Stage);
    for (const entity of query(world, [store(world, visual.component)])) {
      const view = views.get(entity) ??
        visual.create?.({ world, entity, scene, paint: resource(world, Paints) }) ?? {
          node: new TransformNode(visual.component.name, scene),
        };
      views.set(entity, view);
      this.update(entity, view);
      if (visual.model) this.addModel(entity, view, elapsed, sight);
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
  run(world) {
    const sight = new Sight(world);
    for (const visuals of resource(world, AllVisuals)) visuals.show(sight);
    for (const model of resource(world, Models).values()) model.show(sight);
  },
});

/** The components that have a visual. */
export const componentsShown = (world: World): Component[] =>
  resource(world, AllVisuals).map(({ visual }) => visual.component);

export const hasVisual = (world: World, entity: number): boolean =>
  resource(world, AllVisuals).some(({ visual }) => has(world, entity, visual.component));

export function addVisual(world: World, visual: Visual): void {
  resource(world, AllVisuals).push(new Visuals(world, visual));
}
