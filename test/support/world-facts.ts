import type { Simulation } from '../../app/index.js';

/** What a player could see of a world, as plain data. It uses nothing from outside itself, so that a page can run it. */
export function factsOf(sim: Simulation, [x, y, z]: readonly number[] = sim.submarine.position) {
  const { edits, bodies } = sim.stats();
  const points = Array.from(
    { length: 216 },
    (_, n) => [x + 6 * (n % 6) - 15, y + 6 * (Math.floor(n / 6) % 6) - 24, z + 6 * Math.floor(n / 36) - 20] as const,
  );
  return {
    tick: sim.tick,
    edits,
    bodies,
    brine: sim.ledger('brine'),
    places: sim.players.map((id) => sim.player(id).submarine.position),
    strokes: sim.players.map((id) => [sim.player(id).undoDepth, sim.player(id).redoDepth]),
    rock: points.map((at) => `${sim.density(...at)} ${sim.materialAt(...at) ?? ''}`),
  };
}
