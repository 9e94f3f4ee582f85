/** Distances to rock, paths through the caves of `ocean`, and characters. All the rock is cached before it is timed. */
import {
  attach,
  CharacterControls,
  characters,
  createSimulation,
  findPath,
  oceanPlaces,
  spawnCharacter,
  vec,
  type Simulation,
  type Vec3,
} from 'hadal';
import { freshSeeds, median, race, report, time } from '../harness.js';

const RADIUS = 1.5;
const PATHS = 6;
const POINTS = 2000;

const lengthOf = (path: Vec3[]) => path.slice(1).reduce((sum, point, n) => sum + vec.distance(point, path[n]), 0);

/** Spread evenly through the plateau that the caves are in. */
const spread = (n: number): Vec3 => [
  360 * ((n * 0.8192) % 1) - 190,
  -140 - 70 * ((n * 0.671) % 1),
  -265 - 70 * ((n * 0.5497) % 1),
];

/** Places in tunnels, with rock overhead, to which the path from the great cave is 180 to 250 m long. */
async function findGoals(sim: Simulation): Promise<{ goal: Vec3; coldMs: number }[]> {
  const goals = [];
  for (let n = 0; n < 4000 && goals.length < PATHS; n++) {
    const goal = spread(n);
    if (
      vec.distance(goal, oceanPlaces.caves) < 110 ||
      sim.distanceToRock(...goal, 3) < 3 ||
      !sim.raycast(goal, [0, 1, 0], 30)
    )
      continue;
    let path: ReturnType<typeof findPath>;
    const coldMs = await time(() => (path = findPath(sim.world, oceanPlaces.caves, goal, { radius: RADIUS })));
    if (Array.isArray(path) && Math.abs(lengthOf(path) - 215) <= 35) goals.push({ goal, coldMs });
  }
  return goals;
}

const [medians, slowest, cold, distances]: number[][] = [[], [], [], []];
for (const seed of freshSeeds()) {
  const sim = createSimulation({ seed, terrain: 'ocean', spawn: oceanPlaces.caves });
  // The pockets of air fill.
  sim.step(64);
  const goals = await findGoals(sim);
  if (goals.length === 0) throw new Error(`seed ${seed} has no such path`);
  cold.push(goals[0].coldMs);
  const searches = goals.map(
    ({ goal }, n) => [n, () => findPath(sim.world, oceanPlaces.caves, goal, { radius: RADIUS })] as const,
  );
  const times = Object.values(await race(Object.fromEntries(searches), { rounds: 5 }));
  medians.push(median(times));
  slowest.push(Math.max(...times));

  const points = Array.from({ length: POINTS }, (_, n) =>
    vec.along(oceanPlaces.caves, vec.subtract(spread(n), oceanPlaces.caves), 0.4),
  );
  const { all } = await race({ all: () => points.forEach((point) => sim.distanceToRock(...point)) }, { rounds: 5 });
  distances.push((1000 * all) / POINTS);
  sim.dispose();
}

report({ name: 'a 200 m path through caves, worst seed', value: Math.max(...medians), unit: 'ms', atMost: 10 });
report({ name: 'the slowest of all those paths', value: Math.max(...slowest), unit: 'ms' });
report({ name: "a world's first such path, worst seed", value: Math.max(...cold), unit: 'ms' });
report({ name: 'distanceToRock among caves, worst seed', value: Math.max(...distances), unit: 'us' });

const WALKERS = 100;
const land = createSimulation({
  seed: 1,
  terrain: 'hills',
  seaLevel: -10,
  without: ['submarine', 'sonar'],
  plugins: [characters],
});
for (let n = 0; n < WALKERS; n++) {
  const at = vec.add(land.raycast([8 * (n % 10), 100, 0.8 * n], [0, -1, 0])!.point, [0, 1, 0]);
  attach(land.world, spawnCharacter(land.world, { at, yaw: n }), CharacterControls, { forward: 1, yaw: 0.2 });
}
land.step(640);
const { second } = await race({ second: () => land.step(64) }, { rounds: 7 });
report({ name: 'a tick of a character walking on hills', value: (1000 * second) / 64 / WALKERS, unit: 'us' });
