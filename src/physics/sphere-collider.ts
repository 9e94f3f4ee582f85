// Collides a sphere with the terrain. It runs marching cubes on the few cells around the sphere, so it meets exactly
// the surface that is drawn, even where no chunk is loaded.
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
/** A local mesh's origin snaps to this many metres, so that it is seldom rebuilt. */
const MESH_SNAP = 2;
/** Local meshes cached, by default. Each holds a few kilobytes. */
const MAX_MESHES = 4;

interface Contact {
  /** Unit length, from the rock toward the centre. */
  readonly normal: Vec3;
  readonly depth: number;
}

/** The triangles around a sphere, relative to the grid's origin. */
interface LocalMesh {
  readonly grid: Grid;
  readonly surface: Mesh | undefined;
  /** Each triangle's least and greatest x, then y, then z. */
  readonly bounds: Float32Array | undefined;
  /** Where the edit log stood when the surface was last known to be right. */
  checked: LogPosition;
  /** The last query and its result. A tick usually begins by asking about the place where the last one ended. */
  latest: { readonly position: Vec3; readonly contact: Contact | undefined } | undefined;
}

interface Motion {
  position: Vec3;
  velocity: Vec3;
  /** The hardest impact on the way, with the speed lost in it. */
  impact?: { readonly normal: Vec3; readonly speed: number };
}

function triangleBounds({ positions, indices }: Mesh): Float32Array {
  const bounds = new Float32Array(2 * indices.length);
  for (let n = 0; n < indices.length; n += 3) {
    for (let axis = 0; axis < 3; axis++) {
      const a = positions[3 * indices[n] + axis];
      const b = positions[3 * indices[n + 1] + axis];
      const c = positions[3 * indices[n + 2] + axis];
      bounds[2 * (n + axis)] = Math.min(a, b, c);
      bounds[2 * (n + axis) + 1] = Math.max(a, b, c);
    }
  }
  return bounds;
}

/** From a coordinate to the range at `at`. At most one of the two terms is not 0, and `abs` spares a branch. */
function squaredGap(bounds: Float32Array, at: number, coordinate: number): number {
  const below = bounds[at] - coordinate;
  const above = coordinate - bounds[at + 1];
  const gap = 0.5 * (below + Math.abs(below) + (above + Math.abs(above)));
  return gap * gap;
}

const isSame = (a: ReadonlyVec3, b: ReadonlyVec3): boolean => a[0] === b[0] && a[1] === b[1] && a[2] === b[2];

const offset = new Float64Array(3);

export class SphereCollider {
  /** Least recently used first. */
  private readonly meshes: LocalMesh[] = [];

  constructor(
    private readonly ground: EditedTerrain,
    readonly radius: number,
    private readonly maxMeshes = MAX_MESHES,
  ) {}

  /** The mesh's origin depends only on the position, so rounding never depends on the path taken. */
  private meshAround(position: ReadonlyVec3): LocalMesh {
    const { meshes } = this;
    const margin = Math.ceil(this.radius);
    const origin = perAxis((axis) => MESH_SNAP * Math.floor(position[axis] / MESH_SNAP) - margin);
    let at = meshes.length - 1;
    while (at >= 0 && !isSame(meshes[at].grid.origin, origin)) at--;
    const mesh =
      at >= 0 && this.isCurrent(meshes[at])
        ? meshes[at]
        : this.march({ origin, size: perAxis(() => 2 * margin + MESH_SNAP + 1), stride: 1 });
    if (mesh === meshes.at(-1)) return mesh;
    if (at >= 0) meshes.splice(at, 1);
    if (meshes.push(mesh) > this.maxMeshes) meshes.shift();
    return mesh;
  }

  private isCurrent(mesh: LocalMesh): boolean {
    const { log } = this.ground;
    if (mesh.checked.edits + mesh.checked.rewinds === log.revision) return true;
    if (log.hasChanged(gridBox(mesh.grid), mesh.checked)) return false;
    mesh.checked = log.position;
    return true;
  }

  private march(grid: Grid): LocalMesh {
    const samples = this.ground.read(grid);
    const surface = samples.some((sample) => sample >= 0) ? marchingCubes(samples, grid.size) : undefined;
    return {
      grid,
      surface,
      bounds: surface && triangleBounds(surface),
      checked: this.ground.log.position,
      latest: undefined,
    };
  }

  private deepestContact(position: ReadonlyVec3): Contact | undefined {
    const mesh = this.meshAround(position);
    if (!mesh.latest || !isSame(mesh.latest.position, position)) {
      mesh.latest = { position: [...position], contact: this.findContact(mesh, position) };
    }
    return mesh.latest.contact;
  }

  private findContact({ grid, surface, bounds }: LocalMesh, position: ReadonlyVec3): Contact | undefined {
    if (!surface || !bounds) return undefined;
    const centre = subtract(position, grid.origin);
    let nearest = this.radius;
    let away: Vec3 | undefined;
    for (let n = 0; n < surface.indices.length; n += 3) {
      const toBounds =
        squaredGap(bounds, 2 * n, centre[0]) +
        squaredGap(bounds, 2 * n + 2, centre[1]) +
        squaredGap(bounds, 2 * n + 4, centre[2]);
      if (toBounds >= nearest * nearest) continue;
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
