import { expect, test } from 'vitest';
import {
  ChooseMode,
  gamePlugins,
  Ping,
  playerOf,
  positionOf,
  query,
  stableId,
  store,
  vec,
} from '../../../../../app/index.js';
import { Kit } from '../../../../../systems/expedition/components.js';
import { Creature } from '../../../../../systems/expedition/creatures/components.js';
import { Wreck } from '../../../../../systems/expedition/finds/components.js';
import { UseGear } from '../../../../../systems/expedition/gear/use-gear.js';
import { Lode } from '../../../../../systems/expedition/mining/components.js';
import { knownLodes } from '../../../../../systems/expedition/mining/lodes.js';
import { Sight } from '../../../../../systems/expedition/sights.js';
import { NAUTILUS } from '../../../../../systems/expedition/view/scene/models/nautilus.js';
import { gameWithoutScreen } from '../../../../support/game-without-screen.js';

function begin() {
  const { sim, stage, mesh } = gameWithoutScreen({
    seed: 11,
    plugins: [...gamePlugins],
    without: ['life', 'streaming'],
  });
  stage.scene.render = () => undefined;
  sim.send(ChooseMode, { mode: 'expedition' });
  sim.step(2);
  const all = (component) => [...query(sim.world, [store(sim.world, component)])];
  const figures = () => stage.scene.meshes.filter((each) => each.metadata?.joints && each.isEnabled());
  function visit(entity) {
    sim.teleport(vec.add(positionOf(sim.world, entity), [0, 9, 0]));
    for (let frame = 0; frame < 3; frame++) sim.frame(1 / 32);
    return figures();
  }
  return { sim, stage, mesh, all, figures, visit };
}

test('each creature and sight is drawn from near by, with numbers that are all finite, and none in Sandbox', () => {
  const { sim, stage, all, figures, visit } = begin();
  const [{ species }, { name }] = [store(sim.world, Creature), store(sim.world, Sight)];
  const expected = [
    ...all(Creature).map((entity) => [entity, species[entity]]),
    ...all(Sight).map((entity) => [entity, { seep: 'vent', smoker: 'vent' }[name[entity]] ?? name[entity]]),
  ];
  expect(new Set(expected.map(([, each]) => each)).size).toBe(10);
  for (const [entity, figure] of expected) expect(visit(entity).map((each) => each.name)).toContain(figure);
  for (const mesh of stage.scene.meshes.filter((each) => each.metadata?.joints)) {
    const arrays = [
      ...mesh.getVerticesDataKinds().map((kind) => mesh.getVerticesData(kind)),
      ...Object.values(mesh.metadata),
    ];
    expect(
      arrays.every((numbers) => numbers.every(Number.isFinite)),
      mesh.name,
    ).toBe(true);
  }
  sim.send(ChooseMode, { mode: 'sandbox' });
  sim.frame(1 / 8);
  expect(figures()).toEqual([]);
  // It is solid.
  expect(visit(all(Wreck)[0]).map((each) => each.name)).toEqual(['wreck', 'wreck glows']);
});

test('a lit submarine shuts the nautilus, and a dark one scans it', () => {
  const { sim, stage, mesh, all, visit } = begin();
  const nautilus = all(Creature).find((each) => store(sim.world, Creature).species[each] === 'nautilus');
  const headSize = () => mesh('nautilus').metadata.joints[12 * NAUTILUS.head];
  const wait = (seconds) => Array.from({ length: 4 * seconds }, () => sim.frame(1 / 4));
  visit(nautilus);
  wait(1);
  expect([headSize() < 0.2, stage.water.lamps[0].intensity, mesh('scan glows').isEnabled()]).toEqual([true, 1, false]);
  sim.send(UseGear, { gear: 'lamps' });
  wait(6);
  store(sim.world, Kit).scanning[playerOf(sim.world)] = stableId(sim.world, nautilus);
  sim.frame(0);
  expect([headSize() > 0.9, stage.water.lamps[0].intensity, mesh('scan glows').isEnabled()]).toEqual([true, 0, true]);
});

test('a lode is traced only where sonar has shown it', () => {
  const { sim, mesh, all, visit } = begin();
  sim.runUntil(() => all(Lode).length > 0);
  visit(all(Lode)[0]);
  expect(mesh('lodes glows')).toBeNull();
  sim.send(Ping, {});
  sim.frame(1 / 4);
  const [trace, shown] = [mesh('lodes glows'), knownLodes(sim.world, [0, 0, 0]).flatMap(({ course }) => course)];
  const corners = trace.getVerticesData('position');
  const drawn = Array.from({ length: corners.length / 3 }, (_, n) =>
    vec.add(corners.slice(3 * n, 3 * n + 3), trace.parent.position.asArray()),
  );
  const gap = (point, others) => Math.min(...others.map((other) => vec.distance(point, other)));
  expect(Math.max(...shown.map((point) => gap(point, drawn)))).toBeLessThan(0.01);
  expect(Math.max(...drawn.map((point) => gap(point, shown)))).toBeLessThan(3.5);
});
