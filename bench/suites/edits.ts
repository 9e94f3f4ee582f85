import { createSimulation, loadSimulation, type Simulation } from 'hadal';
import { seededRandom } from '../../dist/src/math/random.js';
import { freshSeeds, median, percentile, race, report, rounded, time } from '../harness.js';

const random = seededRandom(1, 'bench');
const within = (reach: number) => (2 * random() - 1) * reach;
const options = { seed: 1, terrain: 'classic', spawn: [0, 60, 0] } as const;

{
  const seeds = freshSeeds();
  const runs = [];
  for (const seed of seeds) {
    const sim = createSimulation({ ...options, seed, viewDistance: 96, workers: 2 });
    await sim.meshes();
    const times = [];
    for (let n = 0; n < 230; n++) {
      const center = sim.raycast([within(40), 60, within(40)], [0, -1, 0])?.point;
      if (center)
        times.push(await time(() => (sim.edit({ tool: 'carve', center, radius: 5 }), sim.step(), sim.meshes())));
    }
    runs.push(times.slice(30));
    await sim.dispose();
  }
  for (const [name, share, atMost] of [
    ['radius-5 edit, command to meshes, median', 0.5, 4],
    ['  95th percentile', 0.95, 8],
  ] as const) {
    const figures = runs.map((times) => percentile(times, share));
    const detail = seeds.map((seed, n) => `seed ${seed}: ${rounded(figures[n])}`).join(', ');
    report({ name, value: Math.max(...figures), unit: 'ms', atMost, detail });
  }
}

for (const [layout, reach] of [
  ['spread out', 3000],
  ['in one cave', 14],
] as const) {
  const editNear = (sim: Simulation, spread: number) =>
    sim.edit({
      tool: random() < 0.6 ? 'carve' : 'fill',
      center: [within(spread), 20 + within(14), within(spread)],
      radius: 2 + 2 * random(),
    });
  const worldWith = async (edits: number) => {
    const sim = createSimulation({ ...options, viewDistance: 48, workers: 1 });
    for (let n = 1; n <= edits; n++) {
      editNear(sim, reach);
      if (n % 100 === 0) sim.step();
    }
    sim.teleport([0, 42, 0]);
    sim.step();
    await sim.meshes();
    return sim;
  };
  const [small, large] = [await worldWith(100), await worldWith(100_000)];
  const further = (sim: Simulation) => () => (
    editNear(sim, 14),
    sim.step(),
    sim.density(within(14), 20, within(14)),
    sim.meshes()
  );
  const { few, many } = await race({ few: further(small), many: further(large) }, { calls: 10, warmUpMs: 2000 });
  const detail = `${rounded(many)} ms against ${rounded(few)}, meshes included`;
  report({ name: `edit and tick, 100,000 ${layout} over 100`, value: many / few, unit: 'x', atMost: 2, detail });

  const blocking = [];
  let bytes!: Promise<Uint8Array>;
  for (let n = 0; n < 7; n++) {
    blocking.push(await time(() => void (bytes = large.save())));
    await bytes;
  }
  report({ name: '  save, time on the calling thread', value: median(blocking), unit: 'ms', atMost: 4 });
  report({ name: '  save, size', value: (await bytes).length / 1e6, unit: 'MB', atMost: 2 });
  report({
    name: '  load and first tick',
    value: await time(async () => (await loadSimulation(await bytes)).step()),
    unit: 'ms',
    atMost: 1000,
  });
  await Promise.all([small.dispose(), large.dispose()]);
}

{
  const sim = createSimulation({ ...options, spawn: [0, 160, 0] });
  const smooth = () => time(() => (sim.edit({ tool: 'smooth', center: [0, 0, 0], radius: 64 }), sim.step()));
  const [first, , third] = [await smooth(), await smooth(), await smooth()];
  const detail = `the first, ${rounded(first)}`;
  report({ name: 'third smooth of radius 64 in one place', value: third, unit: 'ms', atMost: 1000, detail });
  await sim.dispose();
}

// Smoothing one spot soon leaves nothing to change. A wandering brush keeps storing changes.
for (const [layout, wander] of [
  ['one spot', 0],
  ['a 6 m patch', 3],
] as const) {
  const sim = createSimulation(options);
  const [x, y, z] = sim.raycast([0, 60, 0], [0, -1, 0])!.point;
  const smooth = (each: Simulation) => {
    each.edit({ tool: 'smooth', center: [x + within(wander), y + within(wander), z + within(wander)], radius: 12 });
    each.step();
  };
  sim.teleport([x, y + 8, z]);
  for (let n = 0; n < 600; n++) smooth(sim);
  const bytes = await sim.save();
  let loaded!: Simulation;
  const load = await time(async () => (loaded = await loadSimulation(bytes)));
  report({ name: `load after 600 smooths of radius 12, ${layout}`, value: load, unit: 'ms', atMost: 100 });
  report({ name: '  first tick', value: await time(() => loaded.step()), unit: 'ms', atMost: 100 });
  report({ name: '  next smooth', value: await time(() => smooth(loaded)), unit: 'ms', atMost: 100 });
  await Promise.all([sim.dispose(), loaded.dispose()]);
}

{
  // A restless player: the mouse moves on half of all ticks, and a brush is held a fifth of the time.
  const sim = createSimulation({ seed: 1, terrain: 'hills' });
  const stick = { yaw: 0, pitch: 0 };
  const nudge = (value: number) => Math.max(-1, Math.min(1, Math.round((0.9 * value + within(0.12)) * 32) / 32));
  for (let tick = 0; tick < 3600 * 64; tick++) {
    if (tick % 192 === 0) sim.control({ throttle: random() < 0.7 ? 1 : 0, drill: random() < 0.1 });
    if (random() < 0.5) sim.control(Object.assign(stick, { yaw: nudge(stick.yaw), pitch: nudge(stick.pitch) }));
    if (tick % 1280 < 256 && tick % 5 === 0) {
      const [x, y, z] = sim.submarine.position.map((part) => Math.round(8 * (part + within(6))) / 8);
      sim.edit({ tool: 'carve', center: [x, y, z], radius: 3, continues: tick % 1280 > 0 });
    }
    sim.step();
  }
  report({ name: "an hour's recording", value: (await sim.recording()).length / 1e6, unit: 'MB', atMost: 1 });
}
