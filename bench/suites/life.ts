import { AddShoal, createSimulation, gamePlugins, TICKS_PER_SECOND, type Simulation } from '../../app/index.js';
import { controlsToward, presets, vec } from '../../app/index.js';
import { BUILT_IN_SPECIES } from '../../src/life/species.js';
import { oceanPlaces } from '../../src/terrain/ocean-zones.js';
import { cpuMilliseconds, race, report, rounded, time } from '../harness.js';

/** Shoals of `size` over the reef, 2,000 fish in all. The whole tick is timed, the submarine's share too. */
async function timeShoals(size: number): Promise<void> {
  const sim = createSimulation({ seed: 7, terrain: { ...presets.ocean, life: { fish: 0 } }, plugins: gamePlugins });
  for (let n = 0; !(sim.stats().fish >= 2000); n++) {
    const at = [12 * (n % 5) - 24, -22, 12 * Math.floor(n / 5) - 30] as const;
    sim.send(AddShoal, { at, species: BUILT_IN_SPECIES[n % 4].name, count: size });
    sim.step();
  }
  sim.step(5 * TICKS_PER_SECOND);
  // Eight ticks hold one turn of steering for every shoal.
  const { ticks } = await race({ ticks: () => sim.step(8) }, { rounds: 60 });
  const cpu = cpuMilliseconds(() => sim.step(1024));
  const detail = `${sim.stats().fish} fish; ${rounded(cpu / 1024)} ms by CPU time`;
  report({ name: `tick with 2,000 fish in shoals of ${size}`, value: ticks / 8, unit: 'ms', atMost: 1, detail });
  await sim.dispose();
}

/** Follows the way down, so that the fish keep meeting rock that has not been sampled. */
function descend(sim: Simulation, seconds: number): void {
  const waypoints = [...oceanPlaces.wayDown];
  for (let tick = 0; tick < seconds * TICKS_PER_SECOND; tick += 8) {
    if (vec.distance(sim.submarine.position, waypoints[0]) < 6) waypoints.shift();
    sim.control(controlsToward(sim.world, waypoints[0]));
    sim.step(8);
  }
}

await timeShoals(100);
await timeShoals(500);

const SECONDS = 40;
for (const plugins of [[], gamePlugins]) {
  const sim = createSimulation({ seed: 7, plugins });
  sim.step(4 * TICKS_PER_SECOND);
  const { hash } = await race({ hash: () => sim.hash() });
  const { fish = 0 } = sim.stats();
  let cpu = 0;
  const value = (1000 * SECONDS) / (await time(() => (cpu = cpuMilliseconds(() => descend(sim, SECONDS)))));
  const detail = `${SECONDS} s under way; ${rounded((1000 * SECONDS) / cpu)} times by CPU time`;
  if (plugins.length === 0) report({ name: 'ocean alone, against real time', value, unit: 'times', detail });
  else {
    report({ name: 'ocean with gamePlugins, against real time', value, unit: 'times', atLeast: 10, detail });
    report({ name: 'hash on the reef', value: hash, unit: 'ms', atMost: 2, detail: `${fish} fish` });
  }
  await sim.dispose();
}
