// Collision of a sphere with the terrain. It marches the few cells of the lattice around the sphere for itself, so it
// meets exactly the surface that is drawn, whether or not anything is drawn, and never takes density for a distance.
import type { EditedTerrain } from '../edits/edited-terrain.js';
import type { LogPosition } from '../edits/log.js';
import { along, dot, length, perAxis, scale, subtract, type ReadonlyVec3, type Vec3 } from '../math/vector.js';
import { marchingCubes, type Mesh } from '../meshing/marching-cubes.js';
import { gridBox, type Grid } from '../terrain/grid.js';
import { isInRock } from './raycast.js';
import { distanceToTriangle } from './triangle.js';

/** Metres. Less than the radius, so that the centre never crosses a surface within a step. */
const MAX_STEP = 0.5;
/** Metres of overlap that count as touching. */
const SKIN = 0.02;
const MAX_PUSHES = 8;
/** The marched window moves in jumps of this many metres, so that it is seldom rebuilt. */
const WINDOW_JUMP = 2;
/** Windows kept. One holds a few kilobytes. */
const MAX_WINDOWS = 4;

interface Contact {
  /** Unit length, from the rock toward the centre. */
  readonly normal: Vec3;
  readonly depth: number;
}

/** The surface around a hull, from the grid's origin. */
interface Window {
  readonly grid: Grid;
  readonly surface: Mesh | undefined;
  /** Where the edit log stood when the surface was last known to be right. */
  checked: LogPosition;
  /** A tick usually begins by asking about the place where the last one ended. */
  latest: { readonly position: Vec3; readonly contact: Contact | undefined } | undefined;
}

interface Motion {
  position: Vec3;
  velocity: Vec3;
  /** The hardest knock on the way, with the speed that it took off. */
  impact?: { readonly normal: Vec3; readonly speed: number };
}

/** From a point to the bounding box of the triangle at index `n`. */
function squaredGapToBounds({ positions, indices }: Mesh, n: number, point: Vec3): number {
  let total = 0;
  for (let axis = 0; axis < 3; axis++) {
    const a = positions[3 * indices[n] + axis] - point[axis];
    const b = positions[3 * indices[n + 1] + axis] - point[axis];
    const c = positions[3 * indices[n + 2] + axis] - point[axis];
    const gap = a > 0 && b > 0 && c > 0 ? Math.min(a, b, c) : a < 0 && b < 0 && c < 0 ? Math.max(a, b, c) : 0;
    total += gap * gap;
  }
  return total;
}

const isSame = (a: ReadonlyVec3, b: ReadonlyVec3): boolean => a[0] === b[0] && a[1] === b[1] && a[2] === b[2];

const offset = new Float64Array(3);

export class SphereCollider {
  /** Least recently used first. */
  private readonly windows: Window[] = [];

  constructor(
    private readonly ground: EditedTerrain,
    readonly radius: number,
  ) {}

  /** Where the window lies depends on the position alone, so rounding never depends on the path taken. */
  private windowAround(position: ReadonlyVec3): Window {
    const { windows } = this;
    const margin = Math.ceil(this.radius);
    const origin = perAxis((axis) => WINDOW_JUMP * Math.floor(position[axis] / WINDOW_JUMP) - margin);
    let at = windows.length - 1;
    while (at >= 0 && !isSame(windows[at].grid.origin, origin)) at--;
    const window =
      at >= 0 && this.isCurrent(windows[at])
        ? windows[at]
        : this.march({ origin, size: perAxis(() => 2 * margin + WINDOW_JUMP + 1), stride: 1 });
    if (window === windows.at(-1)) return window;
    if (at >= 0) windows.splice(at, 1);
    if (windows.push(window) > MAX_WINDOWS) windows.shift();
    return window;
  }

  private isCurrent(window: Window): boolean {
    const { log } = this.ground;
    if (window.checked.edits + window.checked.rewinds === log.revision) return true;
    if (log.hasChanged(gridBox(window.grid), window.checked)) return false;
    window.checked = log.position;
    return true;
  }

  private march(grid: Grid): Window {
    const samples = this.ground.read(grid);
    const surface = samples.some((sample) => sample >= 0) ? marchingCubes(samples, grid.size) : undefined;
    return { grid, surface, checked: this.ground.log.position, latest: undefined };
  }

  private deepestContact(position: ReadonlyVec3): Contact | undefined {
    const window = this.windowAround(position);
    if (!window.latest || !isSame(window.latest.position, position)) {
      window.latest = { position: [...position], contact: this.findContact(window, position) };
    }
    return window.latest.contact;
  }

  private findContact({ grid, surface }: Window, position: ReadonlyVec3): Contact | undefined {
    if (!surface) return undefined;
    const centre = subtract(position, grid.origin);
    let nearest = this.radius;
    let away: Vec3 | undefined;
    for (let n = 0; n < surface.indices.length; n += 3) {
      if (squaredGapToBounds(surface, n, centre) >= nearest * nearest) continue;
      const gap = distanceToTriangle(surface, n, centre, offset);
      if (gap < nearest) [nearest, away] = [gap, [offset[0], offset[1], offset[2]]];
    }
    return away && { normal: nearest > 0 ? scale(away, 1 / nearest) : [0, 1, 0], depth: this.radius - nearest };
  }

  fits(position: ReadonlyVec3): boolean {
    return !isInRock(this.ground, ...position) && (this.deepestContact(position)?.depth ?? 0) <= SKIN;
  }

  /** Pushes a centre that is in water clear of the rock around it. Undefined if there is no room. */
  settle(start: ReadonlyVec3, onContact?: (contact: Contact) => void): Vec3 | undefined {
    let position: Vec3 = [...start];
    for (let push = 0; push < MAX_PUSHES; push++) {
      const contact = this.deepestContact(position);
      if (!contact || contact.depth < SKIN / 10) break;
      onContact?.(contact);
      position = along(position, contact.normal, contact.depth);
      if (push === MAX_PUSHES - 1 && !this.fits(position)) return undefined;
    }
    return isInRock(this.ground, ...position) ? undefined : position;
  }

  /** Moves from a place where the hull fits, sliding along rock. It always ends where the hull fits. */
  move(position: Vec3, velocity: Vec3, seconds: number): Motion {
    const motion: Motion = { position, velocity };
    const slide = ({ normal }: Contact): void => {
      const speed = -dot(motion.velocity, normal);
      if (speed <= 0) return;
      motion.velocity = along(motion.velocity, normal, speed);
      if (speed > (motion.impact?.speed ?? 0)) motion.impact = { normal, speed };
    };
    const steps = Math.ceil((length(velocity) * seconds) / MAX_STEP);
    for (let step = 0; step < steps; step++) {
      const next = this.settle(along(motion.position, motion.velocity, seconds / steps), slide);
      if (!next) return { ...motion, velocity: [0, 0, 0] };
      motion.position = next;
    }
    return motion;
  }
}
