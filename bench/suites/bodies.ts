import RAPIER from '@dimforge/rapier3d-deterministic-compat';
import { createSimulation, spawnBody, type BodyRequest } from 'hadal';
import { compileTerrain, meshRegion } from 'hadal/kernels';
import { quaternionOf } from '../../dist/src/math/quaternion.js';
import { seededRandom } from '../../dist/src/math/random.js';
import { freshSeeds, median, report, rounded, time } from '../harness.js';

await RAPIER.init();

/** Metres from the middle that Rapier's ground reaches. */
const REACH = 64;
const TICKS = 256;
const dryLand = { seaLevel: -1000, without: ['submarine', 'sonar'] };

/** Boxes and balls over the ground, 2 m apart, in a square of 20 and three layers. */
function scatter(groundAt: (x: number, z: number) => number, seed: number): BodyRequest[] {
  const random = seededRandom(seed, 'bodies');
  return Array.from({ length: 1000 }, (_, n) => {
    const [x, z] = [2 * (n % 20) - 20 + 0.2 * random(), 2 * (Math.floor(n / 20) % 20) - 20 + 0.2 * random()];
    const common = {
      at: [x, groundAt(x, z) + 3 + 2.5 * Math.floor(n / 400), z],
      rotation: [6 * random(), 6 * random(), 0],
      bounce: 0.2,
    } as const;
    return random() < 0.5 ? { shape: 'box', size: [1, 1, 1], ...common } : { shape: 'sphere', radius: 0.5, ...common };
  });
}

function rapierScene(seed: number, bodies: readonly BodyRequest[]) {
  const world = new RAPIER.World({ x: 0, y: -9.8, z: 0 });
  world.timestep = 1 / 64;
  for (const { origin, positions, indices } of meshRegion(compileTerrain('hills', seed), {
    min: [-REACH, -64, -REACH],
    max: [REACH, 64, REACH],
  }))
    world.createCollider(
      RAPIER.ColliderDesc.trimesh(positions, Uint32Array.from(indices))
        .setTranslation(...origin)
        .setFriction(0.6),
    );
  for (const { shape, at, rotation } of bodies) {
    const [x, y, z, w] = quaternionOf(rotation!);
    const body = world.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic()
        .setTranslation(...at)
        .setRotation({ x, y, z, w }),
    );
    const collider = shape === 'box' ? RAPIER.ColliderDesc.cuboid(0.5, 0.5, 0.5) : RAPIER.ColliderDesc.ball(0.5);
    world.createCollider(collider.setFriction(0.6).setRestitution(0.2).setDensity(2000), body);
  }
  return world;
}

/** They take turns, a tick each, through the first four seconds. */
async function tumble(seed: number) {
  const sim = createSimulation({ terrain: 'hills', seed, ...dryLand });
  const bodies = scatter((x, z) => sim.raycast([x, 100, z], [0, -1, 0])!.point[1], seed);
  for (const body of bodies) spawnBody(sim.world, body);
  const rival = rapierScene(seed, bodies);
  const totals = { hadal: 0, rapier: 0, awake: 0 };
  for (let tick = 0; tick < TICKS; tick++) {
    totals.hadal += await time(() => sim.step());
    totals.rapier += await time(() => rival.step());
    totals.awake += sim.stats().awakeBodies;
  }
  rival.free();
  return totals;
}

const seeds = freshSeeds();
await tumble(seeds[0]);
for (const seed of seeds) {
  const { hadal, rapier, awake } = await tumble(seed);
  const detail = `${rounded(hadal / TICKS)} ms a tick against ${rounded(rapier / TICKS)}; ${Math.round(awake / TICKS)} awake`;
  report({
    name: `1,000 tumbling bodies against Rapier, seed ${seed}`,
    value: rapier / hadal,
    unit: 'x',
    atLeast: 3,
    detail,
  });
}

const [full, empty] = [0, 1].map(() =>
  createSimulation({ terrain: { density: { type: 'plane' } }, spawn: [0, 20, 0] }),
);
for (let n = 0; n < 10_000; n++)
  spawnBody(full.world, { shape: 'box', size: [1, 1, 1], at: [2 * (n % 100), 0.51, 2 * Math.floor(n / 100)] });
full.runUntil(() => full.stats().awakeBodies === 0);
const extra = [];
for (let round = 0; round < 5; round++)
  extra.push(((await time(() => full.step(640))) - (await time(() => empty.step(640)))) / 640);
report({ name: '10,000 sleeping bodies, with their hashing', value: median(extra), unit: 'ms', atMost: 0.1 });
