// Collision of a sphere with the terrain. It marches the few cells of the lattice around the sphere for itself, so it
// meets exactly the surface that is drawn, whether or not anything is drawn, and never takes density for a distance.
import type { EditedTerrain } from '../edits/edited-terrain.js';
import { along, dot, length, perAxis, scale, subtract, type ReadonlyVec3, type Vec3 } from '../math/vector.js';
import { marchingCubes, type Mesh } from '../meshing/marching-cubes.js';
import { distanceToTriangle } from './triangle.js';

/** Metres. Less than the radius, so that the centre never crosses a surface within a step. */
const MAX_STEP = 0.5;
/** Metres of overlap that count as touching. */
const SKIN = 0.02;
const MAX_PUSHES = 8;
/** The marched window moves in jumps of this many metres, so that it is seldom rebuilt. */
const WINDOW_JUMP = 2;

interface Contact {
  /** Unit length, from the rock toward the centre. */
  readonly normal: Vec3;
  readonly depth: number;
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

const offset = new Float64Array(3);

export class Hull {
  private window: { origin: Vec3; revision: number; surface: Mesh | undefined } | undefined;
  private latest: { position: Vec3; revision: number; contact: Contact | undefined } | undefined;

  constructor(
    private readonly ground: EditedTerrain,
    readonly radius: number,
  ) {}

  /** Where the window lies depends on the position alone, so rounding never depends on the path taken. */
  private windowAround(position: ReadonlyVec3) {
    const margin = Math.ceil(this.radius);
    const origin = perAxis((axis) => WINDOW_JUMP * Math.floor(position[axis] / WINDOW_JUMP) - margin);
    const { revision } = this.ground.log;
    if (this.window?.revision === revision && this.window.origin.every((part, axis) => part === origin[axis]))
      return this.window;
    const size = perAxis(() => 2 * margin + WINDOW_JUMP + 1);
    const samples = this.ground.read({ origin, size, stride: 1 });
    const surface = samples.some((sample) => sample >= 0) ? marchingCubes(samples, size) : undefined;
    return (this.window = { origin, revision, surface });
  }

  /** A tick usually begins by asking about the place where the last one ended. */
  private deepestContact(position: ReadonlyVec3): Contact | undefined {
    const { revision } = this.ground.log;
    if (this.latest?.revision !== revision || this.latest.position.some((part, axis) => part !== position[axis])) {
      this.latest = { position: [...position], revision, contact: this.findContact(position) };
    }
    return this.latest.contact;
  }

  private findContact(position: ReadonlyVec3): Contact | undefined {
    const { origin, surface } = this.windowAround(position);
    if (!surface) return undefined;
    const centre = subtract(position, origin);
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
    return this.ground.density(...position) < 0 && (this.deepestContact(position)?.depth ?? 0) <= SKIN;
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
    return this.ground.density(...position) < 0 ? position : undefined;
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
