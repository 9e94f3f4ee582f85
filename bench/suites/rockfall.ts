import { createSimulation, edit, rockfall, TICKS_PER_SECOND, type Plugin, type Simulation } from 'hadal';
import { cpuMilliseconds, median, report, rounded } from '../harness.js';

/** Drills down and onward for 20 seconds, turning so that the tunnel meets itself. */
async function drill(terrain: 'ocean' | 'classic' | 'hills', plugins: Plugin[]) {
  const sim = createSimulation({ seed: 7, terrain, plugins });
  sim.control({ throttle: 1, pitch: -1, drill: true });
  sim.step(TICKS_PER_SECOND / 2);
  sim.control({ throttle: 1, pitch: 0, yaw: 0.3, drill: true });
  const cpu = cpuMilliseconds(() => sim.step(20 * TICKS_PER_SECOND));
  const bites = sim.stats().edits;
  await sim.dispose();
  return { cpu, bites };
}

for (const terrain of ['ocean', 'classic', 'hills'] as const) {
  const added: number[] = [];
  let detail = '';
  for (let round = 0; round < 9; round++) {
    const [plain, checked] = [await drill(terrain, []), await drill(terrain, [rockfall])];
    if (round >= 2) added.push((checked.cpu - plain.cpu) / plain.bites);
    detail = `${plain.bites} bites, of ${rounded(plain.cpu / plain.bites)} ms with their ticks`;
  }
  report({ name: `rockfall adds to a bite, ${terrain}`, value: median(added), unit: 'ms', atMost: 0.5, detail });
}

/** The dearest ticks of a fall: the one in which a block breaks off, and the one in which it settles. */
function fell(sim: Simulation, side: number): number[] {
  const [top, turned] = [30 + side, [0.5, 0, 0] as const];
  edit(sim.world, { tool: 'fill', center: [0, top, 0], to: [0, top + 60, 0], radius: 2 });
  const size = [0.7 * side, side / 2, 0.7 * side] as const;
  edit(sim.world, { tool: 'fill', shape: 'box', center: [0, top, 0], size, rotation: turned, material: 'chalk' });
  sim.edit({ tool: 'carve', center: [0, top + side / 4 + 4, 0], radius: 4 });
  const breaking = cpuMilliseconds(() => sim.step());
  let settling = 0;
  while (sim.stats().bodies > 0) settling = cpuMilliseconds(() => sim.step());
  return [breaking, settling];
}

for (const side of [10, 32]) {
  const runs: number[][] = [];
  for (let seed = 0; seed < 5; seed++) {
    const sim = createSimulation({ seed, terrain: 'hills', plugins: [rockfall], spawn: [100, 60, 0] });
    runs.push(fell(sim, side));
    await sim.dispose();
  }
  for (const [n, moment] of ['breaks off', 'settles'].entries())
    report({ name: `tick in which a ${side} m block ${moment}`, value: median(runs.map((run) => run[n])), unit: 'ms' });
}
