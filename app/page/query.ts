import type { GameOptions } from '../game/index.js';

/** Reads `?seed=` and `?terrain=`. Whatever is wrong with them is passed on, for the simulation to explain. */
export function optionsFromQuery(search: string): GameOptions {
  const query = new URLSearchParams(search);
  const [seed, terrain] = [query.get('seed'), query.get('terrain')];
  return {
    ...(seed && { seed: /^-?\d+(\.\d+)?$/.test(seed) ? Number(seed) : seed }),
    ...(terrain && { terrain }),
  } as GameOptions;
}
