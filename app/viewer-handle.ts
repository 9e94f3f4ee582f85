import * as z from 'zod/mini';
import { Viewer, viewOf, viewSchema } from '../components/viewer.js';
import { attach, despawn, spawn, store, type World } from '../src/ecs/index.js';
import type { ReadonlyVec3 } from '../src/math/vector.js';
import { InputError, parse } from '../src/validation/parse.js';

/** Where a new viewer is, and how far it meshes. */
export interface ViewerOptions {
  position: ReadonlyVec3;
  /** Metres around it to mesh, 128 by default. */
  viewDistance?: number;
  /** Metres to which detail is full. By default, the world's. */
  detailDistance?: number;
}

const optionsSchema = z.partial(viewSchema, { viewDistance: true, detailDistance: true });

/** A point that terrain and liquid are meshed around. A change shows at the next tick, frame or `meshes()`. */
export class ViewerHandle {
  private readonly entity: number;

  /** Use `sim.addViewer`. */
  constructor(
    private readonly liveWorld: () => World,
    options: ViewerOptions,
  ) {
    const { position, ...distances } = parse('addViewer', optionsSchema, options);
    this.entity = spawn(liveWorld(), [Viewer, { ...distances, handle: this }]);
    this.position = position;
  }

  /** Entity ids are reused, so the component must still name this handle. */
  private get live(): World {
    const world = this.liveWorld();
    if (store(world, Viewer).handle[this.entity] !== this) throw new InputError('this viewer has been removed');
    return world;
  }

  /** A frozen copy: assign a whole position to move the viewer. */
  get position(): ReadonlyVec3 {
    return Object.freeze(viewOf(this.live, this.entity).position);
  }

  /** Takes effect at the next tick, frame or `meshes()`. */
  set position(position: ReadonlyVec3) {
    const [x, y, z] = this.check({ position }).position;
    attach(this.live, this.entity, Viewer, { x, y, z });
  }

  /** Metres around it to mesh, up to 2,048. With 0 it meshes nothing. */
  get viewDistance(): number {
    return viewOf(this.live, this.entity).viewDistance;
  }

  /** A value out of range throws, and changes nothing. */
  set viewDistance(viewDistance: number) {
    this.check({ viewDistance });
    attach(this.live, this.entity, Viewer, { viewDistance });
  }

  /** Metres to which detail is full, from 24 to 256. */
  get detailDistance(): number {
    return viewOf(this.live, this.entity).detailDistance;
  }

  /** A value out of range throws, and changes nothing. */
  set detailDistance(detailDistance: number) {
    this.check({ detailDistance });
    attach(this.live, this.entity, Viewer, { detailDistance });
  }

  private check(change: Partial<ViewerOptions>) {
    const { position, viewDistance, detailDistance } = viewOf(this.live, this.entity);
    return parse('viewer', viewSchema, { position, viewDistance, detailDistance, ...change });
  }

  /** Frees the chunks that no other viewer needs. */
  remove(): void {
    despawn(this.live, this.entity);
  }
}
