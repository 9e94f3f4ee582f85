/** Rays, and reads of the brick cache that lies under them. All the rock is cached before it is timed. */
import { createSimulation, type Vec3 } from 'hadal';
import { race, report } from '../harness.js';

const RAYS = 10_000;
const READS = 1_000_000;

const sim = createSimulation({ seed: 1, terrain: 'classic' });
const [x, y, z] = sim.raycast([0, 60, 0], [0, -1, 0])!.point;

function cast(from: Vec3, slope: (n: number) => number, reach: number): void {
  for (let n = 0; n < RAYS; n++) sim.raycast(from, [Math.sin(n), slope(n), Math.cos(n)], reach);
}

/** Around each of some places 4,096 m apart in turn. */
function read(places: number): void {
  for (let n = 0; n < READS; n++) sim.density(4096 * (n % places) + ((n * 37) % 61), (n * 11) % 41, (n * 7) % 59);
}

const rays = await race({
  'a ray from 60 m up to the seabed': () => cast([0, 60, 0], (n) => -1 - (n % 7) / 5, 256),
  'a 10 m ray just over the seabed': () => cast([x, y + 1.7, z], (n) => Math.sin(3.3 * n) / 2, 10),
});
for (const [name, ms] of Object.entries(rays)) report({ name, value: (1000 * ms) / RAYS, unit: 'us' });

const { one, sixteen } = await race({ one: () => read(1), sixteen: () => read(16) });
report({ name: 'density, around one place', value: (1e6 * one) / READS, unit: 'ns' });
report({ name: 'density, around 16 places far apart', value: (1e6 * sixteen) / READS, unit: 'ns' });
