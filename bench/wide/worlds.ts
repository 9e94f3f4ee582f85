import { createSimulation, type Simulation } from 'hadal';

export const SEED = 90210;
/** Metres: near the edge of the world. */
export const FAR = 9_000_000;

export const radiusOf = (volume: number) => Math.cbrt((3 * volume) / (4 * Math.PI));

export function stepped(sim: Simulation, ticks = 1): Simulation {
  sim.step(ticks);
  return sim;
}

export function scarred(edits: number): Simulation {
  const sim = createSimulation({ seed: SEED, terrain: 'hills', spawn: [0, 80, 0] });
  for (let n = 0; n < edits; n++) {
    sim.edit({ tool: n % 3 ? 'carve' : 'fill', center: [(n * 37) % 701, (n % 23) - 11, (n * 11) % 503], radius: 3 });
    if (n % 64 === 0) sim.step();
  }
  return stepped(sim);
}

export function settled(sim: Simulation): Simulation {
  sim.step(8);
  while (sim.stats().awakeCells > 0) sim.step(32);
  return sim;
}
