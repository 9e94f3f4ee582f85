import { despawn, spawnSubmarine, stableId } from 'hadal';
import { expect, test, vi } from 'vitest';
import { Collided, Pinged, emit, playerOf, resource } from '../../../../app/index.js';
import { Speaker } from '../../../../systems/audio/speaker.js';
import { gameWithoutScreen, openWater } from '../../../support/game-without-screen.js';

test('every submarine has a model while it lasts, and the four nearest have lamps', () => {
  const { sim, stage } = gameWithoutScreen(openWater);
  const setLit = vi.spyOn(stage.water, 'setLitVehicles');
  const others = [50, 10, 40, 20, 30].map((x) => spawnSubmarine(sim.world, { at: [x, 0, 0] }));
  const hulls = () => stage.scene.meshes.filter(({ name }) => name === 'submarine').map(({ position }) => position.x);
  sim.frame(0);
  expect(hulls()).toEqual([0, 50, 10, 40, 20, 30]);
  expect(setLit.mock.lastCall![0].map(({ position }) => position[0])).toEqual([0, 10, 20, 30]);

  const [meshes, materials] = [stage.scene.meshes.length, stage.scene.materials.length];
  despawn(sim.world, others[1]);
  sim.frame(0);
  expect(hulls().sort()).toEqual([0, 20, 30, 40, 50]);
  spawnSubmarine(sim.world, { at: [10, 0, 0] });
  sim.frame(0);
  expect([stage.scene.meshes.length, stage.scene.materials.length]).toEqual([meshes, materials]);
});

test("only the local player's pings and bumps are heard", () => {
  const { sim } = gameWithoutScreen(openWater);
  const soundscape = { context: { state: 'running' }, follow: vi.fn(), ping: vi.fn(), bump: vi.fn() };
  resource(sim.world, Speaker).soundscape = soundscape;
  function heardFrom(submarine) {
    const entity = stableId(sim.world, submarine);
    emit(sim.world, Pinged, { entity, origin: [0, 0, 0], range: 64 });
    emit(sim.world, Collided, { entity, point: [0, 0, 0], normal: [0, 1, 0], speed: 5 });
    sim.frame(0);
    return [soundscape.ping.mock.calls.length, soundscape.bump.mock.calls.length];
  }
  expect(heardFrom(spawnSubmarine(sim.world, { at: [20, 0, 0] }))).toEqual([0, 0]);
  expect(heardFrom(playerOf(sim.world))).toEqual([1, 1]);
});
