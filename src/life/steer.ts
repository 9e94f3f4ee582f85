// Boids: sets each fish's acceleration from its neighbours, its shoal, the rock ahead and a threat. Nothing moves here,
// so the order of the fish does not matter. Steering forces are summed as vectors, 1 being a normal strength.
import { scramble } from '../math/random.js';
import { cos, sin } from '../math/trigonometry.js';
import { add, type ReadonlyVec3, type Vec3 } from '../math/vector.js';
import { ACCELERATION, countOf, FISH_STRIDE, isWayClear, VELOCITY, type Habitat, type Shoal } from './shoal.js';
import { SpatialHash } from './spatial-hash.js';
import type { Species } from './species.js';

export interface Threat {
  readonly position: ReadonlyVec3;
  /** Metres within which fish flee. */
  readonly radius: number;
}

const SEPARATION = 2.4;
const ALIGNMENT = 0.9;
/** Cohesion for each `sight` of distance from the shoal's centroid. */
const COHESION = 0.22;
const MAX_COHESION = 1.4;
const WANDER = 0.5;
const FLEE = 9;
const AVOIDANCE = 3;
/** The fraction of the gap to the desired velocity that is closed in a second: normally, and the extra when fleeing. */
const AGILITY = 2;
const FRIGHTENED_AGILITY = 5;
/** A fish looks this many metres ahead, and as far again as it swims in this many seconds. */
const LOOK_METRES = 1;
const LOOK_SECONDS = 0.4;

// The compiler builds a module's own constants into its code, but looks imported ones up on every use.
const stride = FISH_STRIDE;
const velocity = VELOCITY;
const acceleration = ACCELERATION;

const neighbours = new SpatialHash();
const steering = new Float64Array(3);

/** Adds a direction of any length to the steering, with the given strength. */
function addSteering(x: number, y: number, z: number, strength: number): void {
  const scale = strength / (Math.sqrt(x * x + y * y + z * z) + 1e-6);
  steering[0] += x * scale;
  steering[1] += y * scale;
  steering[2] += z * scale;
}

function centroidOf(shoal: Shoal): Vec3 {
  const { fish } = shoal;
  let [x, y, z] = [0, 0, 0];
  for (let at = 0; at < fish.length; at += stride) {
    x += fish[at];
    y += fish[at + 1];
    z += fish[at + 2];
  }
  const count = countOf(shoal);
  return [x / count, y / count, z / count];
}

/** The vector to a target that circles the home. It moves a little faster than the fish, so they never arrive. */
function courseOf({ quirk }: Shoal, { range, cruise }: Species, centroid: ReadonlyVec3, seconds: number): Vec3 {
  const angle = (quirk % 1000) + ((quirk & 8 ? 1.1 : -1.1) * seconds * cruise) / range;
  const rise = 0.15 * range * sin(0.7 * angle);
  return [range * cos(angle) - centroid[0], rise - centroid[1], range * sin(angle) - centroid[2]];
}

function separateAndAlign(fish: Float32Array, at: number, sight: number): void {
  const count = neighbours.findNear(fish[at], fish[at + 1], fish[at + 2]);
  let flowX = 0;
  let flowY = 0;
  let flowZ = 0;
  for (let n = 0; n < count; n++) {
    const other = neighbours.found[n];
    flowX += fish[other + velocity];
    flowY += fish[other + velocity + 1];
    flowZ += fish[other + velocity + 2];
    const x = fish[at] - fish[other];
    const y = fish[at + 1] - fish[other + 1];
    const z = fish[at + 2] - fish[other + 2];
    const push = SEPARATION * (1 / (Math.sqrt(x * x + y * y + z * z) + 1e-6) - 1 / sight);
    steering[0] += x * push;
    steering[1] += y * push;
    steering[2] += z * push;
  }
  addSteering(flowX, flowY, flowZ, ALIGNMENT);
}

function avoidObstacles(habitat: Habitat, shoal: Shoal, at: number): void {
  const { fish, home } = shoal;
  const vx = fish[at + velocity];
  const vy = fish[at + velocity + 1];
  const vz = fish[at + velocity + 2];
  const reach = LOOK_SECONDS + LOOK_METRES / (Math.sqrt(vx * vx + vy * vy + vz * vz) + 1e-6);
  const x = home[0] + fish[at] + vx * reach;
  const y = home[1] + fish[at + 1] + vy * reach;
  const z = home[2] + fish[at + 2] + vz * reach;
  const { ground } = habitat;
  // There may be sea beyond a thin wall.
  if (y < habitat.ceiling && isWayClear(ground, shoal, at, x, y, z) && !habitat.isDisplaced(x, y, z)) return;
  const here = ground.density(x, y, z);
  addSteering(-vx, -vy, -vz, here < 0 ? AVOIDANCE : 0.3 * AVOIDANCE);
  if (here < 0) return;
  const east = ground.density(x + 0.5, y, z);
  const above = ground.density(x, y + 0.5, z);
  const south = ground.density(x, y, z + 0.5);
  addSteering(here - east, here - above, here - south, AVOIDANCE);
}

/** `seconds` is the world's time. */
export function steerShoal(shoal: Shoal, species: Species, habitat: Habitat, threat: Threat, seconds: number): void {
  const { fish, home, quirk } = shoal;
  const { sight, cruise, dash } = species;
  const centroid = centroidOf(shoal);
  const course = courseOf(shoal, species, centroid, seconds);
  const current = habitat.currentAt(add(home, centroid));
  neighbours.fill(fish, stride, sight);

  for (let at = 0; at < fish.length; at += stride) {
    steering[0] = steering[1] = steering[2] = 0;
    addSteering(course[0], course[1], course[2], 1);
    separateAndAlign(fish, at, sight);

    const inX = centroid[0] - fish[at];
    const inY = centroid[1] - fish[at + 1];
    const inZ = centroid[2] - fish[at + 2];
    const sightsFromCentroid = Math.sqrt(inX * inX + inY * inY + inZ * inZ) / sight;
    addSteering(inX, 1.5 * inY, inZ, Math.min(MAX_COHESION, COHESION * sightsFromCentroid));

    // Each fish picks a new direction to wander in every second.
    const wander = scramble(quirk + at + 7919 * Math.floor(seconds + at / 64));
    addSteering((wander & 255) - 127.5, ((wander >> 8) & 127) - 63.5, ((wander >> 16) & 255) - 127.5, WANDER);

    const awayX = home[0] + fish[at] - threat.position[0];
    const awayY = home[1] + fish[at + 1] - threat.position[1];
    const awayZ = home[2] + fish[at + 2] - threat.position[2];
    const nearness = 1 - Math.sqrt(awayX * awayX + awayY * awayY + awayZ * awayZ) / threat.radius;
    const fright = Math.max(0, Math.min(1, 2.5 * nearness));
    addSteering(awayX, awayY, awayZ, FLEE * fright);

    // Damps climbing and diving, except to avoid an obstacle.
    steering[1] *= 0.5;
    avoidObstacles(habitat, shoal, at);

    const strength =
      Math.sqrt(steering[0] * steering[0] + steering[1] * steering[1] + steering[2] * steering[2]) + 1e-6;
    // Fish whose steering forces agree, such as stragglers, swim faster.
    const speed = cruise * Math.min(1.3, 0.55 + 0.25 * strength) * (1 - fright) + dash * fright;
    const agility = AGILITY + FRIGHTENED_AGILITY * fright;
    for (let axis = 0; axis < 3; axis++) {
      const throughWater = fish[at + velocity + axis] - current[axis];
      fish[at + acceleration + axis] = ((steering[axis] * speed) / strength - throughWater) * agility;
    }
  }
}
