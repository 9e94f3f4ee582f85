import { createSimulation, resource, Streaming, type Simulation } from 'hadal';
import { freshSeeds, median, percentile, race, report, rounded, time } from '../harness.js';
import { plainClassic, sampleChunk } from '../plain-classic.js';
import { plainRecipe } from '../plain-recipe.js';
import { createThreePeer } from '../three-peer.js';

const VIEW = 512;
/** Times the baseline. Version 0.1.0 filled `ocean` at 150, and this is 2.5 times that. */
const TARGETS = { classic: 45, ocean: 375 };
const seeds = freshSeeds();
const peer = createThreePeer(35);
const nextFrame = (sim: Simulation) =>
  new Promise((resolve) => setTimeout(resolve, 1000 / 60)).then(() => time(() => sim.frame(1 / 60)));

/** The baseline gets only the three 32 m layers that hold the seabed. Hadal also meshes the caves below them. */
async function baselineMilliseconds(terrain: 'classic' | 'ocean', seed: number): Promise<number> {
  const density = terrain === 'classic' ? plainClassic(seed) : plainRecipe(terrain);
  const layers = terrain === 'classic' ? [-32, 0, 32] : [-96, -64, -32];
  const times = [];
  for (let column = 0; column < 5; column++) {
    times.push(
      await time(() =>
        layers.forEach((y) => (sampleChunk(density, [96 * column - 200, y, 160], 35, peer.field), peer.mesh())),
      ),
    );
  }
  return (median(times) * Math.PI * VIEW * VIEW) / 32 / 32;
}

/** Fills each viewer's view and then moves it 20 m. They stand 400 km apart, so that they share nothing. */
async function serveViewers(count: number): Promise<void> {
  const sim = createSimulation({ terrain: 'classic', seed: 1, spawn: [0, 56, 0] });
  const viewers = Array.from({ length: count }, (_, n) =>
    sim.addViewer({ position: [n * 409_600, 56, 0], viewDistance: 256 }),
  );
  for (let z = 0; z <= 20; z += 5) {
    for (const viewer of viewers) viewer.position = [viewer.position[0], 56, z];
    await sim.meshes();
  }
  await sim.dispose();
}

const { one, sixteen } = await race({ one: () => serveViewers(1), sixteen: () => serveViewers(16) }, { rounds: 3 });
report({
  name: '16 viewers far apart, against one',
  value: sixteen / one,
  unit: 'x',
  atMost: 20,
  detail: `${rounded(sixteen / 1000)} s against ${rounded(one / 1000)}`,
});

for (const terrain of ['classic', 'ocean'] as const) {
  await createSimulation({ terrain, seed: 9, viewDistance: 128 }).meshes();
  for (const seed of seeds) {
    const sim = createSimulation({ terrain, seed, viewDistance: VIEW });
    const ours = await time(() => sim.meshes());
    const plain = await baselineMilliseconds(terrain, seed);
    const name = `${terrain}, seed ${seed}`;
    const detail = `${rounded(ours / 1000)} s against ${rounded(plain / 1000)}`;
    report({
      name: `${name}: 512 m against the baseline`,
      value: plain / ours,
      unit: 'x',
      atLeast: TARGETS[terrain],
      detail,
    });
    const { triangles, drawCalls, bytes } = sim.stats();
    report({ name: '  triangles', value: triangles / 1e6, unit: 'million', atMost: 1.5 });
    report({ name: '  meshes, before any culling', value: drawCalls, unit: '', atMost: 400 });
    report({ name: '  samples and meshes', value: bytes / 1e6, unit: 'MB', atMost: 200 });
    if (seed !== seeds[0]) continue;
    for (const viewDistance of [1024, 2048]) {
      const before = sim.stats().triangles;
      resource(sim.world, Streaming).viewDistance = viewDistance;
      await sim.meshes();
      report({
        name: `  doubling to ${viewDistance} m adds`,
        value: (sim.stats().triangles - before) / 1e6,
        unit: 'million',
      });
    }
  }

  const sim = createSimulation({ terrain, seed: 3, viewDistance: VIEW, workers: 2 });
  const hasGaps = () => resource(sim.world, Streaming).swaps.some(({ outgoing }) => outgoing.length === 0);
  const firstPicture = async () => {
    do await nextFrame(sim);
    while (hasGaps());
  };
  const cold = await time(firstPicture);
  await sim.meshes();
  sim.teleport([20_000, 56, 0]);
  sim.step();
  const detail = `${rounded(cold / 1000)} s with the workers still to start`;
  report({
    name: `${terrain}: first picture all round`,
    value: (await time(firstPicture)) / 1000,
    unit: 's',
    atMost: 0.5,
    detail,
  });

  await sim.meshes();
  sim.control({ throttle: 1 });
  const backlog = [];
  for (let frame = 0; frame < 1200; frame++) {
    await nextFrame(sim);
    backlog.push(sim.stats().pendingChunks);
  }
  const caughtUp = (100 * backlog.filter((chunks) => chunks === 0).length) / backlog.length;
  report({
    name: `${terrain}: frames caught up at full speed`,
    value: caughtUp,
    unit: '%',
    atLeast: 50,
    detail: `worst backlog ${percentile(backlog, 1)} chunks`,
  });
  await sim.dispose();
}
