import { expect, test } from 'vitest';
import {
  FogOfWar,
  loadSimulation,
  Markers,
  PlaceMarker,
  RemoveMarker,
  RenameMarker,
  replay,
  resource,
} from '../../../app/index.js';
import { openWater, owned, simulate } from '../../support/worlds.js';

const pinged = (sim) => (sim.ping(), sim.step(128), sim);

test('travel reveals what is near, and it is remembered once out of sight', () => {
  const sim = simulate();
  sim.step();
  expect([sim.fogAt(12, 20, 0), sim.fogAt(30, 20, 0)]).toEqual(['visible', 'unexplored']);
  sim.step(640);
  expect(sim.fogAt(12, 20, 0)).toBe('visible');
  sim.control({ throttle: 1 });
  sim.step(640);
  for (let z = 0; z > -130; z -= 2) expect(sim.fogAt(9, 20, z)).not.toBe('unexplored');
  expect([sim.fogAt(12, 20, 0), sim.fogAt(...sim.submarine.position)]).toEqual(['explored', 'visible']);
});

test('a ping in open water leaves no cell within its reach hidden', () => {
  const sim = pinged(simulate({ terrain: openWater, spawn: [-1, 0, 0] }));
  for (let x = -58; x < 60; x += 4) {
    for (let z = -58; z < 60; z += 4) {
      for (let y = -34; y < 14 && Math.hypot(x, z) < 58; y += 4)
        if (sim.fogAt(x, y, z) !== 'visible') expect.fail(`${[x, y, z]}`);
    }
  }
  expect(sim.fogAt(72, 0, 0)).toBe('unexplored');
});

test('nothing is seen behind a wall one sample thick, until it is breached', () => {
  const sim = pinged(simulate({ terrain: (x) => (x === 10 ? 0.1 : -1), spawn: [0, 0, 0] }));
  for (let z = -60; z < 60; z += 4) for (const x of [12, 20, 40]) expect(sim.fogAt(x, 0, z)).toBe('unexplored');
  sim.edit({ tool: 'carve', center: [10, 0, 0], radius: 2 });
  expect([pinged(sim).fogAt(40, 0, 0), sim.fogAt(40, 0, 30)]).toEqual(['visible', 'unexplored']);
});

test('nothing is seen behind a thin wall that lies across the diagonals of cells', () => {
  const sim = pinged(simulate({ terrain: (x, y, z) => (Math.abs(x + y + z - 20.5) < 1 ? 0.1 : -1), spawn: [0, 0, 0] }));
  for (let x = -40; x <= 40; x += 4) {
    for (let y = -20; y <= 12; y += 4) expect(sim.fogAt(x, y, 24 - x - y), `${[x, y]}`).toBe('unexplored');
  }
  expect(sim.fogAt(8, 4, 4)).toBe('visible');
});

test('a ping sounds the seabed', () => {
  const fog = resource(pinged(simulate({ terrain: (x, y) => Math.floor(x / 16) - y })).world, FogOfWar);
  expect([fog.seabed(-3, 2), fog.seabed(5, -4), fog.seabed(40, 0)]).toEqual([-1, 1, undefined]);
});

test('fog, a ping under way and markers are saved and replayed, whatever is being meshed', async () => {
  const [sim, watched] = [0, 48].map((viewDistance) =>
    simulate({ terrain: 'classic', spawn: undefined, viewDistance }),
  );
  await watched.meshes();
  for (const each of [sim, watched]) {
    for (const label of ['<b>wreck</b>', 'cave']) each.send(PlaceMarker, { position: [1, 2, 3], label });
    each.send(RemoveMarker, { id: 2 });
    each.control({ throttle: 1, pitch: -0.3, drill: true });
    each.ping();
    each.step(30);
  }
  const loaded = owned(await loadSimulation(await sim.save()));
  for (const each of [sim, watched, loaded]) each.step(200);
  expect([loaded.hash(), watched.hash()]).toEqual([sim.hash(), sim.hash()]);
  expect([...resource(loaded.world, Markers).byId]).toEqual([[1, { position: [1, 2, 3], label: '<b>wreck</b>' }]]);
  expect((await replay(await sim.recording())).matches).toBe(true);
});

test('a renamed marker keeps its id, its place and its turn, and one that has gone stays gone', async () => {
  const sim = simulate();
  for (const x of [1, 2, 3]) sim.send(PlaceMarker, { position: [x, 0, 0], label: 'old' });
  sim.send(RemoveMarker, { id: 2 });
  for (const id of [1, 2]) sim.send(RenameMarker, { id, label: 'new' });
  sim.step();
  expect([...resource(sim.world, Markers).byId]).toEqual([
    [1, { position: [1, 0, 0], label: 'new' }],
    [3, { position: [3, 0, 0], label: 'old' }],
  ]);
  expect(() => sim.send(RenameMarker, { id: 1, label: 'x'.repeat(81) })).toThrow('at most 80 characters');
  expect((await replay(await sim.recording())).matches).toBe(true);
});

test('markers that wait for the tick count toward the limit', () => {
  const sim = simulate();
  const place = () => sim.send(PlaceMarker, { position: [1, 2, 3] });
  for (let n = 0; n < 1000; n++) place();
  expect(place).toThrow('the number of markers is 1000');
});
