import { observe, onAdd, onRemove } from 'bitecs';
import { Awake, Body } from '../../../components/body.js';
import { defineResource, defineSystem, has, query, resource, store, type World } from '../../../src/ecs/index.js';
import { distance, type ReadonlyVec3 } from '../../../src/math/vector.js';
import { SHAPE_KINDS } from '../../../src/physics/bodies/shape.js';
import { BodyPoses } from '../../render/body-poses.js';
import { eyeOf } from '../../render/camera.js';
import { Batch } from '../../render/models/batch.js';
import { componentsShown, hasVisual } from '../../render/show-visuals.js';
import { Stage } from '../../render/stage.js';
import { boxSolid, createSolidMaterial, roundSolid } from './solids.js';

/** Metres that the eye moves before the sleepers are listed afresh. */
const DRIFT = 32;
/** A body further off than this many times its size is a pixel or two, and is left out. */
const FURTHEST = 500;

export const SolidMaterial = defineResource({
  name: 'hadal:solidMaterial',
  saved: false,
  create: (world) => createSolidMaterial(resource(world, Stage).water, 'bodies'),
});

/** One draw call. The sleepers come first in its batch and stay from frame to frame, so they cost nothing. */
class Group {
  private readonly sleepers: number[] = [];
  private readonly indices = new Map<number, number>();

  constructor(readonly batch: Batch) {}

  /** Of the body that was listed last. */
  keep(entity: number): void {
    this.indices.set(entity, this.sleepers.push(entity) - 1);
  }

  remove(entity: number): void {
    const index = this.indices.get(entity);
    if (index === undefined) return;
    this.batch.remove(index);
    this.indices.set((this.sleepers[index] = this.sleepers.at(-1)!), index);
    this.indices.delete(entity);
    this.sleepers.pop();
  }

  clear(): void {
    this.sleepers.length = 0;
    this.indices.clear();
    this.batch.clear();
  }

  show(anchor: ReadonlyVec3): void {
    this.batch.show(anchor, this.sleepers.length);
  }
}

class BodyDisplay {
  private readonly body;
  private readonly poses;
  private readonly boxes;
  private readonly rounds;
  /** Entities that may have woken, slept, come, gone, or gained or lost a visual. */
  private readonly changed = new Set<number>();
  /** The awake bodies that are drawn here. */
  private readonly moving = new Set<number>();
  private anchor: ReadonlyVec3 = [0, 0, 0];
  private reach = 0;

  constructor(private readonly world: World) {
    this.body = store(world, Body);
    this.poses = resource(world, BodyPoses);
    const material = resource(world, SolidMaterial);
    this.boxes = new Group(new Batch('box bodies', boxSolid(), material));
    this.rounds = new Group(new Batch('round bodies', roundSolid(20, 5), material));
    for (const component of new Set([Body, Awake, ...componentsShown(world)]))
      for (const change of [onAdd, onRemove])
        observe(world, change(store(world, component)), (entity: number) => this.changed.add(entity));
  }

  /** Gives the group that it was listed in, if it is in sight. */
  private list(entity: number, lag?: number): Group | undefined {
    const { body, anchor } = this;
    const { position, turn } = this.poses.read(entity, lag);
    const [x, y, z] = [body.width[entity] / 2, body.height[entity] / 2, body.depth[entity] / 2];
    const size = 2 * Math.max(x, y, z);
    if (distance(position, anchor) > Math.min(this.reach + size, FURTHEST * size) + DRIFT) return undefined;
    const kind = SHAPE_KINDS[body.shape[entity]];
    const group = kind === 'box' ? this.boxes : this.rounds;
    const radius = kind === 'box' ? 0 : x;
    group.batch
      .place(position[0] - anchor[0], position[1] - anchor[1], position[2] - anchor[2], radius)
      .aim(turn.x, turn.y, turn.z, turn.w)
      .stretch(
        x - radius,
        kind === 'sphere' ? 0 : Math.max(0, y - radius),
        kind === 'box' ? z : 0,
        body.colour[entity],
      );
    return group;
  }

  private sort(entity: number): void {
    const { world } = this;
    if (!has(world, entity, Body) || SHAPE_KINDS[this.body.shape[entity]] === 'rock' || hasVisual(world, entity))
      return;
    if (has(world, entity, Awake)) this.moving.add(entity);
    else this.list(entity, 0)?.keep(entity);
  }

  show(): void {
    const { world, changed, moving } = this;
    const [eye, { maxZ }, groups] = [eyeOf(world), resource(world, Stage).camera, [this.boxes, this.rounds]];
    if (maxZ > this.reach || distance(eye, this.anchor) > DRIFT) {
      [this.anchor, this.reach] = [eye, maxZ + DRIFT];
      for (const group of groups) group.clear();
      for (const entity of query(world, [this.body])) changed.add(entity);
    }
    for (const entity of changed) {
      moving.delete(entity);
      for (const group of groups) group.remove(entity);
      this.sort(entity);
    }
    changed.clear();
    for (const entity of moving) this.list(entity);
    for (const group of groups) group.show(this.anchor);
  }
}

const Display = defineResource({ name: 'hadal:bodyDisplay', saved: false, create: (world) => new BodyDisplay(world) });

/** Draws the spheres, capsules and boxes that have no visual of their own. */
export const showBodies = defineSystem({
  name: 'hadal:showBodies',
  phase: 'view',
  run: (world) => resource(world, Display).show(),
});
