import {
  createFigure,
  drawingOf,
  ease,
  eyeOf,
  shownSeconds,
  type Figure,
  type FigureShape,
  type TransformNode,
} from '../../../public-view.js';
import { stableId, vec, type World } from '../../../public.js';

/** The node is placed at the entity before each frame, and disposed with it. */
export interface Role {
  readonly world: World;
  readonly entity: number;
  readonly node: TransformNode;
}

/** What keeps an entity's figures up to date, once a frame. */
export type Actor = () => void;

/** `detail` multiplies the rows and columns of its surfaces. */
export type ShapeMaker = (detail: number) => FigureShape;

const LEAN_DETAIL = 0.45;
const shapes = new Map<number, WeakMap<ShapeMaker, FigureShape>>([1, LEAN_DETAIL].map((key) => [key, new WeakMap()]));

export function shapeFor(world: World, make: ShapeMaker): FigureShape {
  const detail = drawingOf(world).isLean ? LEAN_DETAIL : 1;
  const made = shapes.get(detail)!;
  if (!made.has(make)) made.set(make, make(detail));
  return made.get(make)!;
}

export const figureOf = ({ world, node }: Pick<Role, 'world' | 'node'>, make: ShapeMaker): Figure =>
  createFigure(world, shapeFor(world, make), node);

export const rangeOf = ({ world, node }: Role): number => vec.distance(node.position.asArray(), eyeOf(world));

/** From -1 to 1 and back, once a turn. */
export const wave = (turns: number): number => Math.sin(2 * Math.PI * turns);

/** The world's time, set off by an entity's own amount so that no two move in step. It stops with the world. */
export class Timing {
  seconds: number;
  /** Since the last `advance`. */
  step = 0;
  private readonly offset: number;

  constructor(private readonly role: Role) {
    this.offset = 0.618 * stableId(role.world, role.entity);
    this.seconds = shownSeconds(role.world) + this.offset;
  }

  advance(): number {
    const now = shownSeconds(this.role.world) + this.offset;
    this.step = Math.max(0, now - this.seconds);
    return (this.seconds = now);
  }

  ease(value: number, target: number | boolean, lag: number): number {
    return ease(value, Number(target), lag, this.step);
  }
}
