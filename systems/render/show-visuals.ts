import { observe, onRemove } from 'bitecs';
import type { Plugin } from '../../components/plugin.js';
import {
  defineResource,
  defineSystem,
  query,
  resource,
  store,
  type Fields,
  type Store,
  type Values,
  type World,
} from '../../src/ecs/index.js';
import type { ViewPlugin } from '../input/view-plugin.js';
import { createPlainPaints } from './materials/plain.js';
import { Stage } from './stage.js';
import type { Visual, VisualView } from './visual.js';

const Paints = defineResource({
  name: 'paints',
  saved: false,
  create: (world) => createPlainPaints(resource(world, Stage).water),
});

/** The views of one visual, by entity. */
class Cast {
  private readonly columns: Store;
  private readonly blendedFields: string[];
  private readonly views = new Map<number, VisualView>();
  private readonly previous = new Map<number, Values<Fields>>();
  private readonly gone: VisualView[] = [];

  constructor(
    private readonly world: World,
    private readonly visual: Visual,
  ) {
    const { fields } = visual.component;
    this.columns = store(world, visual.component);
    this.blendedFields = Object.keys(fields).filter((name) => fields[name] === 'f32' || fields[name] === 'f64');
    // Comparing frame with frame would miss an entity whose id was reused in between.
    observe(world, onRemove(this.columns), (entity: number) => {
      const view = this.views.get(entity);
      if (view) this.gone.push(view);
      this.views.delete(entity);
      this.previous.delete(entity);
    });
  }

  private read(entity: number): Values<Fields> {
    return Object.fromEntries(Object.entries(this.columns).map(([name, column]) => [name, column[entity]]));
  }

  private blend(entity: number, latest: Values<Fields>): Values<Fields> {
    const previous = this.previous.get(entity) ?? latest;
    const shown = { ...latest };
    for (const name of this.blendedFields) {
      const [from, to] = [Number(previous[name]), Number(latest[name])];
      shown[name] = from + (to - from) * this.world.frame.alpha;
    }
    return shown;
  }

  remember(): void {
    for (const entity of query(this.world, [this.columns])) this.previous.set(entity, this.read(entity));
  }

  show(): void {
    const { world, views } = this;
    for (const view of this.gone.splice(0)) {
      view.dispose?.();
      view.node.dispose();
    }
    const { scene } = resource(world, Stage);
    for (const entity of query(world, [this.columns])) {
      const view = views.get(entity) ?? this.visual.create({ world, entity, scene, paint: resource(world, Paints) });
      views.set(entity, view);
      const latest = this.read(entity);
      view.update?.(this.blend(entity, latest), latest);
    }
  }

  /** The nodes go with the scene. */
  dispose(): void {
    for (const view of [...this.gone, ...this.views.values()]) view.dispose?.();
  }
}

const Casts = defineResource({
  name: 'casts',
  saved: false,
  create: (): Cast[] => [],
  dispose: (casts) => casts.forEach((cast) => cast.dispose()),
});

/** Notes where things are as a tick begins, so that components need no fields for it. It changes no saved state. */
const rememberVisuals = defineSystem({
  name: 'rememberVisuals',
  phase: 'first',
  readOnly: true,
  run: (world) => resource(world, Casts).forEach((cast) => cast.remember()),
});

const showVisuals = defineSystem({
  name: 'showVisuals',
  phase: 'view',
  run: (world) => resource(world, Casts).forEach((cast) => cast.show()),
});

/** Draws the `view.visuals` of these plugins. */
export const visualsPlugin = (plugins: readonly ViewPlugin[]): Plugin => ({
  name: 'visuals',
  systems: [rememberVisuals, showVisuals],
  start(world) {
    const visuals = new Set(plugins.flatMap(({ view }) => view?.visuals ?? []));
    for (const visual of visuals) resource(world, Casts).push(new Cast(world, visual));
  },
});
