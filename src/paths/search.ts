// Weighted A* from both ends, over an octree that is divided as it is searched. A cell that is wholly open or wholly
// blocked is never divided; the middle of any other may still be a step on the way. Each size of cell has a queue with a
// share of the work, so wide ways are found quickly, and narrow ones in the end. Once either end has nothing left to
// try, there is no way.
import FlatQueue from 'flatqueue';
import { between, type FreeSpace, type Place } from './free-space.js';

/** Metres along the side of the largest cells. */
const ROOT_SIZE = 16;
/** Half a cube's diagonal for each metre of its side, rounded up. */
const HALF_DIAGONAL = 0.867;
/** The weight of the distance left. Steps along axes are up to 1.73 times the straight way, so much less would flood. */
const GREED = 3;
/** By level, largest first: what a turn is charged, so that large cells get the most turns. */
const TURN_COSTS = [2, 1, 1.5, 8, 16, 16, 16];
/** Once an end has made this much effort, the way is likely to be narrow, and a turn is charged by the rock that it reads. */
const HASTE = 4000;
/** A direction, as 2 × axis, plus 1 if it is the positive way. */
const NO_FACE = -1;

interface Step {
  readonly place: Place;
  readonly before: Step | undefined;
  /** Metres from its end. */
  readonly cost: number;
  /** Its cell's size; and whether that cell is never divided, so that it must reach all that lies beside it. */
  readonly size: number;
  readonly isLeaf: boolean;
}

interface Cell extends Place {
  readonly size: number;
  readonly parent: Cell | undefined;
  readonly isBlocked: boolean;
  readonly isLeaf: boolean;
  children: (Cell | undefined)[] | undefined;
  /** How each end has reached it. */
  readonly steps: [Step | undefined, Step | undefined];
}

/** A cell to try to step to. Nothing is measured until its turn comes. */
interface Attempt {
  readonly from: Step;
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly size: number;
  readonly face: number;
}

/** About how much rock the measurement of a cell reads, against the least. */
const effortOf = (size: number): number => Math.max(1, size / 2);

class Frontier {
  readonly queues = TURN_COSTS.map(() => new FlatQueue<Attempt>());
  private readonly charged = TURN_COSTS.map(() => 0);
  /** Its measurements, weighed by how much rock they read. */
  effort = 0;

  constructor(
    readonly index: 0 | 1,
    readonly goal: Place,
  ) {}

  add(from: Step, x: number, y: number, z: number, size: number, face: number): void {
    const estimate = from.cost + between(from.place, x, y, z) + GREED * between(this.goal, x, y, z);
    this.queues[31 - Math.clz32(ROOT_SIZE / size)].push({ from, x, y, z, size, face }, estimate);
  }

  next(): Attempt | undefined {
    const { queues, charged } = this;
    let level = -1;
    for (let each = 0; each < queues.length; each++)
      if (queues[each].length > 0 && (level < 0 || charged[each] < charged[level])) level = each;
    if (level < 0) return undefined;
    // An empty queue saves up no turns.
    for (let each = 0; each < queues.length; each++) charged[each] = Math.max(charged[each], charged[level]);
    charged[level] += this.effort < HASTE ? TURN_COSTS[level] : effortOf(ROOT_SIZE / (1 << level));
    return queues[level].pop();
  }
}

function trail(last: Step | undefined): Place[] {
  const places = [];
  for (let step = last; step; step = step.before) places.push(step.place);
  return places;
}

const middleOf = (at: number, size: number): number => (Math.floor(at / size) + 0.5) * size;

const rootsApart = (at: number, from: number): number => Math.floor(at / ROOT_SIZE) - Math.floor(from / ROOT_SIZE);
/** -1 or 1: on which side of a cube's middle one of its eight corners lies. */
const sideOf = (corner: number, axis: number): number => 2 * ((corner >> axis) & 1) - 1;

export class Search {
  private readonly roots = new Map<number, Cell>();
  private readonly sides: readonly [Frontier, Frontier];
  /** Of the steps from the start, the nearest to the goal. */
  private closest: Step;
  private found: Place[] | undefined;

  /** `finest` is the side of the smallest cells: a power of two, from 0.25 m. */
  constructor(
    private readonly space: FreeSpace,
    private readonly start: Place,
    private readonly goal: Place,
    private readonly finest: number,
  ) {
    this.sides = [new Frontier(0, goal), new Frontier(1, start)];
    this.closest = this.seed(this.sides[0], start);
    this.seed(this.sides[1], goal);
  }

  /** Undefined if there is no way. If the budget runs out, the places lead as near to the goal as it came. */
  run(): { places: Place[]; isComplete: boolean } | undefined {
    const { space, sides } = this;
    while (!this.found) {
      if (space.isSpent) return { places: trail(this.closest).reverse(), isComplete: false };
      const side = sides[Number(sides[1].effort < sides[0].effort)];
      const attempt = side.next();
      const before = space.work;
      if (!attempt) return undefined;
      this.try(side, attempt);
      side.effort += (space.work - before) * effortOf(attempt.size);
    }
    return { places: this.found, isComplete: true };
  }

  /** An end may step to the eight cells of each size whose middles surround it. */
  private seed(side: Frontier, place: Place): Step {
    const step = { place, before: undefined, cost: 0, size: this.finest, isLeaf: true };
    for (let size = ROOT_SIZE; size >= this.finest; size /= 2) {
      for (let corner = 0; corner < 8; corner++) {
        const near = (at: number, axis: number) => middleOf(at + (sideOf(corner, axis) * size) / 2, size);
        side.add(step, near(place.x, 0), near(place.y, 1), near(place.z, 2), size, NO_FACE);
      }
    }
    return step;
  }

  private measure(atX: number, atY: number, atZ: number, size: number, parent: Cell | undefined): Cell {
    const x = middleOf(atX, size);
    const y = middleOf(atY, size);
    const z = middleOf(atZ, size);
    const { radius } = this.space;
    const corner = HALF_DIAGONAL * size;
    const clearance = this.space.clearanceAt(x, y, z, radius + corner + 0.01, corner - radius + 0.01);
    const isBlocked = clearance + corner < radius;
    const isLeaf = isBlocked || size === this.finest || clearance >= radius + corner;
    return { x, y, z, clearance, size, parent, isBlocked, isLeaf, children: undefined, steps: [undefined, undefined] };
  }

  /** The cell of a size at a point, or a larger one if that is a leaf. */
  private cellAt({ x, y, z, size }: Attempt): Cell {
    const { start } = this;
    const key = rootsApart(x, start.x) + 0x20000 * (rootsApart(y, start.y) + 0x20000 * rootsApart(z, start.z));
    let cell = this.roots.get(key);
    if (!cell) this.roots.set(key, (cell = this.measure(x, y, z, ROOT_SIZE, undefined)));
    while (cell.size > size && !cell.isLeaf) {
      const octant: number = Number(x > cell.x) + 2 * Number(y > cell.y) + 4 * Number(z > cell.z);
      const children: (Cell | undefined)[] = (cell.children ??= new Array<Cell | undefined>(8));
      cell = children[octant] ??= this.measure(x, y, z, cell.size / 2, cell);
    }
    return cell;
  }

  /** Adds the children of a cell that a step through `face` comes to first, or with no face all of them. */
  private addChildren(side: Frontier, from: Step, { x, y, z, size }: Cell, face: number): void {
    for (let child = 0; child < 8; child++) {
      if (face !== NO_FACE && ((child >> (face >> 1)) & 1) === (face & 1)) continue;
      const gap = size / 4;
      side.add(
        from,
        x + gap * sideOf(child, 0),
        y + gap * sideOf(child, 1),
        z + gap * sideOf(child, 2),
        size / 2,
        face,
      );
    }
  }

  private try(side: Frontier, attempt: Attempt): void {
    const { from, face } = attempt;
    const cell = this.cellAt(attempt);
    if (cell.isBlocked) return;
    if (!cell.steps[side.index] && this.space.isClear(from.place, cell)) this.arrive(side, from, cell);
    const looksCloser = from.isLeaf || (!cell.steps[side.index] && cell.size === from.size);
    if (!cell.isLeaf && face !== NO_FACE && looksCloser) this.addChildren(side, from, cell, face);
  }

  private arrive(side: Frontier, before: Step, cell: Cell): void {
    const { x, y, z, size, isLeaf, parent, steps } = cell;
    const step = { place: cell, before, cost: before.cost + between(before.place, x, y, z), size, isLeaf };
    steps[side.index] = step;
    if (steps[0] && steps[1]) return void (this.found = [...trail(steps[0]).reverse(), ...trail(steps[1].before)]);
    const { goal, closest } = this;
    if (side.index === 0 && between(goal, x, y, z) < between(closest.place, goal.x, goal.y, goal.z))
      this.closest = step;

    for (let face = 0; face < 6; face++) {
      const axis = face >> 1;
      const gap = size * sideOf(face, 0);
      side.add(step, axis === 0 ? x + gap : x, axis === 1 ? y + gap : y, axis === 2 ? z + gap : z, size, face);
    }
    if (!isLeaf) this.addChildren(side, step, cell, NO_FACE);
    if (parent && !parent.steps[side.index] && parent.clearance >= this.space.radius)
      side.add(step, parent.x, parent.y, parent.z, parent.size, NO_FACE);
  }
}
