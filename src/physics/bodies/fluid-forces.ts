// Weight, buoyancy and drag. Drag is quadratic, and is taken at the end of the step, so that no lightness makes it unstable.
import { GRAVITY } from '../../math/gravity.js';
import type { ReadonlyVec3 } from '../../math/vector.js';
import type { Rigid } from './rigid.js';
import { PART_LENGTH } from './shape.js';

/** The fluids around bodies. Densities are in kilograms a cubic metre. */
export interface Fluids {
  /** The one density within `reach` of a point, or NaN if there may be several. `meanDensity` agrees to the last bit. */
  uniformDensity(x: number, y: number, z: number, reach: number): number;
  /** The mean density between two heights. `isRound` weighs it as across a ball that just fits between them. */
  meanDensity(x: number, z: number, bottom: number, top: number, isRound: boolean): number;
  /** Undefined where nothing moves. */
  velocityAt(x: number, y: number, z: number): ReadonlyVec3 | undefined;
}

/** Metres a second. Slower things feel the drag of this speed, which stands for viscosity, and so come to a stop. */
const CREEPING = 0.25;
/** Of the critical damping: a body that bobs on a surface makes waves. */
const WAVE_DAMPING = 0.3;

/** Of a shape's reach: its parts are taken as balls or blocks, which stick out of it a little. */
const PARTS_REACH = 1.5;

const offset = new Float64Array(3);
/** The last body's buoyancy, as a mean density; its torque about x and z for each unit of weight; and its change with height. */
const buoyancy = { density: 0.5, aboutX: 0.5, aboutZ: 0.5, steepness: 0.5 };

function measureBuoyancy(body: Rigid, fluids: Fluids): void {
  const {
    shape: { parts, radius },
    axes,
  } = body;
  buoyancy.density = buoyancy.aboutX = buoyancy.aboutZ = 0;
  let [lightest, heaviest, height] = [Infinity, 0, 0];
  // Sums are of differences from the first part's density, so that one fluid gives exactly its density and no torque.
  let first = 0;
  for (let at = 0; at < parts.length; at += PART_LENGTH) {
    body.turnOut(parts[at], parts[at + 1], parts[at + 2], offset);
    const [upX, upY, upZ] = [axes[1] * parts[at + 4], axes[4] * parts[at + 5], axes[7] * parts[at + 6]];
    const half = Math.sqrt(upX * upX + upY * upY + upZ * upZ);
    const [x, y, z] = [body.x + offset[0], body.y + offset[1], body.z + offset[2]];
    const density = fluids.meanDensity(x, z, y - half, y + half, radius > 0);
    if (at === 0) first = density;
    const excess = parts[at + 3] * (density - first);
    buoyancy.density += excess;
    buoyancy.aboutX -= excess * offset[2];
    buoyancy.aboutZ += excess * offset[0];
    height = Math.max(height, 2 * (Math.abs(offset[1]) + half));
  }
  buoyancy.density += first;
  for (const end of [-0.5, 0.5]) {
    const density = fluids.meanDensity(
      body.x,
      body.z,
      body.y + end * height - 0.001,
      body.y + end * height + 0.001,
      false,
    );
    [lightest, heaviest] = [Math.min(lightest, density), Math.max(heaviest, density)];
  }
  buoyancy.steepness = (heaviest - lightest) / height;
}

/** The share of a speed that is left after a step of quadratic drag. `slowing` is its rate for each metre a second. */
function afterDrag(speed: number, slowing: number): number {
  const share = 2 / (1 + Math.sqrt(1 + 4 * slowing * speed));
  return share * speed > CREEPING ? share : 1 / (1 + slowing * CREEPING);
}

function areaFacing({ shape: { kind, areas, roundArea }, axes }: Rigid, x: number, y: number, z: number): number {
  const first = areas[0] * (x * axes[0] + y * axes[1] + z * axes[2]);
  const second = areas[1] * (x * axes[3] + y * axes[4] + z * axes[5]);
  const third = areas[2] * (x * axes[6] + y * axes[7] + z * axes[8]);
  return kind === 'box'
    ? Math.abs(first) + Math.abs(second) + Math.abs(third)
    : roundArea + Math.sqrt(first * first + second * second + third * third);
}

/** Changes the six numbers at `at`, a body's velocity and spin, by a step of its load and of the fluid's forces. */
export function accelerate(body: Rigid, fluids: Fluids, motion: Float64Array, at: number, seconds: number): void {
  const { shape, load, inverseMass } = body;
  let density = fluids.uniformDensity(body.x, body.y, body.z, PARTS_REACH * shape.reach);
  let torqueX = load[3];
  let torqueZ = load[5];
  let calming = 1;
  if (Number.isNaN(density)) {
    measureBuoyancy(body, fluids);
    density = buoyancy.density;
    torqueX += GRAVITY * shape.volume * buoyancy.aboutX;
    torqueZ += GRAVITY * shape.volume * buoyancy.aboutZ;
    // The square of the rate at which it would bob. The second term keeps a thin, light body from overshooting.
    const stiffness = (GRAVITY * buoyancy.steepness) / body.density;
    calming = 1 / (1 + 2 * WAVE_DAMPING * seconds * Math.sqrt(stiffness) + 2 * seconds * seconds * stiffness);
  }
  const rise = GRAVITY * (density / body.density - 1) + inverseMass * load[1];
  const current = fluids.velocityAt(body.x, body.y, body.z);
  const currentX = current ? current[0] : 0;
  const currentY = current ? current[1] : 0;
  const currentZ = current ? current[2] : 0;
  const x = motion[at] + seconds * inverseMass * load[0] - currentX;
  const y = (motion[at + 1] + seconds * rise - currentY) * calming;
  const z = motion[at + 2] + seconds * inverseMass * load[2] - currentZ;
  const speed = Math.sqrt(x * x + y * y + z * z);
  const slowing = 0.5 * density * shape.dragCoefficient * body.drag * inverseMass * seconds;
  const kept = speed > 0 ? afterDrag(speed, slowing * areaFacing(body, x / speed, y / speed, z / speed)) : 1;
  body.acceleration =
    Math.abs(rise) +
    inverseMass * (Math.abs(load[0]) + Math.abs(load[2])) +
    Math.abs(currentX) +
    Math.abs(currentY) +
    Math.abs(currentZ);
  motion[at] = currentX + kept * x;
  motion[at + 1] = currentY + kept * y;
  motion[at + 2] = currentZ + kept * z;

  body.addTurning(seconds * torqueX, seconds * load[4], seconds * torqueZ, motion, at + 3);
  const rim =
    shape.reach *
    Math.sqrt(motion[at + 3] * motion[at + 3] + motion[at + 4] * motion[at + 4] + motion[at + 5] * motion[at + 5]);
  // A round body only rubs against the fluid as it turns, where corners stir it.
  const spinKept =
    calming *
    afterDrag(rim, slowing * (0.25 * shape.roundArea + 0.5 * (shape.areas[0] + shape.areas[1] + shape.areas[2])));
  motion[at + 3] *= spinKept;
  motion[at + 4] *= spinKept;
  motion[at + 5] *= spinKept;
}
