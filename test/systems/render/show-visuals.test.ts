import { attach, despawn, defineComponent, query, spawn, store, Transform } from 'hadal';
import { CreateBox, defineVisual, Vector3, type ViewPlugin } from 'hadal/game';
import { expect, test } from 'vitest';
import { gameWithoutScreen, openWater } from '../../support/game-without-screen.js';

const Crate = defineComponent({ name: 'crate', fields: { x: 'f64', age: 'u32' } });

function gameWithCrates() {
  const log: string[] = [];
  const visual = defineVisual({
    component: Crate,
    create({ scene, paint }) {
      const node = CreateBox('crate', {}, scene);
      node.material = paint('#FF0000');
      log.push('create');
      return { node, update: ({ x, age }) => node.position.set(x, age, 0), dispose: () => log.push('dispose') };
    },
  });
  const crates: ViewPlugin = {
    name: 'crates',
    components: [Crate],
    systems: [
      {
        name: 'slide',
        run(world) {
          const crate = store(world, Crate);
          for (const entity of query(world, [crate])) {
            crate.x[entity]++;
            crate.age[entity]++;
          }
        },
      },
    ],
    view: { visuals: [visual] },
  };
  const { sim, stage } = gameWithoutScreen({ ...openWater, plugins: [crates] });
  return { sim, log, shown: () => stage.scene.meshes.filter(({ name }) => name === 'crate') };
}

test('fractional fields are shown between the last two ticks, however many a frame runs', () => {
  const { sim, shown } = gameWithCrates();
  spawn(sim.world, [Crate, { x: 6e6 }]);
  sim.frame(3.25 / 64);
  expect(shown()[0].position.asArray()).toEqual([6e6 + 2.25, 3, 0]);
});

test('an entity whose number is reused between frames gets a new view, and the old one goes', () => {
  const { sim, log, shown } = gameWithCrates();
  const first = spawn(sim.world, Crate);
  sim.frame(1.5 / 64);
  despawn(sim.world, first);
  expect(spawn(sim.world, [Crate, { x: 50 }])).toBe(first);
  sim.frame(0);
  expect(log).toEqual(['create', 'dispose', 'create']);
  expect(shown().map(({ position }) => position.x)).toEqual([50]);
});

test('a paint is shared, and outlives the entities that wear it', () => {
  const { sim, shown } = gameWithCrates();
  const [first] = [spawn(sim.world, Crate), spawn(sim.world, Crate)];
  sim.frame(0);
  const { material } = shown()[0];
  despawn(sim.world, first);
  sim.frame(0);
  expect(shown()[0].material).toBe(material);
  expect(shown()[0].getScene().materials).toContain(material);
});

test('an entity with a Transform is placed and turned between ticks, the short way round', () => {
  const Buoy = defineComponent({ name: 'buoy', fields: {}, requires: [Transform] });
  const visual = defineVisual({ component: Buoy, create: ({ scene }) => ({ node: CreateBox('buoy', {}, scene) }) });
  const drift = { name: 'drift', run: (world) => attach(world, buoy, Transform, { x: 6e6 + 2, yaw: -0.75 * Math.PI }) };
  const plugin = { name: 'buoys', components: [Buoy], systems: [drift], view: { visuals: [visual] } };
  const { sim, stage } = gameWithoutScreen({ ...openWater, plugins: [plugin] });
  const buoy = spawn(sim.world, Buoy, [Transform, { x: 6e6, y: 3, yaw: 0.75 * Math.PI, pitch: Math.PI / 6 }]);
  sim.frame(1.5 / 64);
  const node = stage.scene.getMeshByName('buoy')!;
  expect(node.position.asArray()).toEqual([6e6 + 1, 3, 0]);
  const nose = node.getDirection(new Vector3(0, 0, -1)).asArray();
  [0, 0.5, Math.sqrt(0.75)].forEach((part, axis) => expect(nose[axis]).toBeCloseTo(part));
});
