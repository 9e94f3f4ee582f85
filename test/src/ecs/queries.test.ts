import * as bitecs from 'bitecs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  attach,
  defineComponent,
  despawn,
  detach,
  entityOf,
  has,
  query,
  spawn,
  stableId,
  store,
} from '../../../src/ecs/index.js';
import { restore } from '../../../src/ecs/restore.js';
import { capture, hashWorld } from '../../../src/ecs/snapshot.js';
import { createWorld, runFramePhase, runTick } from '../../../src/ecs/world.js';

const kinds = [true, true, false, false].map((saved, n) =>
  defineComponent({ name: `c${n}`, saved, fields: { x: 'f64' } }),
);
const [A, B] = kinds;
const schedule = { first: [], update: [], last: [], input: [], view: [], draw: [] };
const create = (...systems) => createWorld({ schedule, plugins: [{ name: 'test', components: kinds, systems }] });
const all = (world, ...components) =>
  query(
    world,
    components.map((each) => store(world, each)),
  );

const anyKind = fc.constantFrom(...kinds);
const anyKinds = fc.shuffledSubarray(kinds, { minLength: 1 });
const onEntity = (act) =>
  fc.tuple(fc.nat(), anyKind).map(([n, kind]) => (world) => {
    const entities = bitecs.getAllEntities(world);
    if (entities.length > 0) act(world, entities[n % entities.length], kind);
  });

const checkQuery = (components) => (world) => {
  const found = all(world, ...components);
  const expected = bitecs
    .getAllEntities(world)
    .filter((entity) => components.every((each) => has(world, entity, each)));
  expect(found.toSorted()).toEqual(expected.toSorted());
  const ids = found.map((entity) => stableId(world, entity));
  expect(ids).toEqual(ids.toSorted((a, b) => a - b));
  found.reverse().push(-1);
};

const anyStep = fc.oneof(
  { weight: 2, arbitrary: anyKinds.map((components) => (world) => spawn(world, ...components)) },
  { weight: 3, arbitrary: anyKinds.map(checkQuery) },
  onEntity(attach),
  onEntity(detach),
  onEntity(despawn),
  onEntity((world, entity, kind) => bitecs.addComponent(world, entity, store(world, kind))),
  onEntity((world, entity, kind) => bitecs.removeComponent(world, entity, store(world, kind))),
  onEntity((world, entity) => bitecs.removeEntity(world, entity)),
);
const anyHistory = fc.array(anyStep, { maxLength: 120, size: 'max' });

test('a query gives what a search of every entity does, oldest first, whatever was done to earlier results', () => {
  const holds = (steps) => {
    const world = create();
    for (const step of steps) step(world);
  };
  fc.assert(fc.property(anyHistory, holds), { seed: 1, numRuns: 300 });
});

test('a stable id lasts exactly as long as its entity, with or without components, and across a load', () => {
  const holds = (steps) => {
    const [world, loaded] = [create(), create()];
    for (const step of steps) step(world);
    const state = capture(world, 'save');
    const living = bitecs.getAllEntities(world).map((entity) => stableId(world, entity));
    expect([...state.ids]).toEqual(living.filter(Boolean).sort((a, b) => a - b));
    restore(loaded, state);
    expect(hashWorld(loaded)).toBe(hashWorld(world));
    for (const each of [world, loaded]) {
      for (const id of state.ids) despawn(each, entityOf(each, id));
      expect(capture(each, 'save').ids).toHaveLength(0);
    }
  };
  fc.assert(fc.property(anyHistory, holds), { seed: 2, numRuns: 100 });
});

test("long results are each caller's own, tick after tick", () => {
  const expected = [];
  const held = [];
  const run = (world) => {
    const [outer, inner] = [all(world, A), all(world, A)];
    inner.length = 0;
    despawn(world, expected[7]);
    const added = spawn(world, A);
    expect(outer.join()).toBe(expected.join());
    expected.splice(7, 1);
    expected.push(added);
    held.push(outer.fill(held.length));
  };
  const world = create({ name: 'one', run }, { name: 'two', run });
  for (let n = 0; n < 17_000; n++) expected.push(spawn(world, A));
  for (let tick = 0; tick < 3; tick++) {
    runTick(world);
    expect(held.splice(0).map(([first]) => first)).toEqual([0, 1]);
  }
});

test('a long result that a system keeps stays as it was', () => {
  const kept = [];
  const world = create({ name: 'keep', run: (world) => despawn(world, kept[kept.push(all(world, A)) - 1][0]) });
  for (let n = 0; n < 17_000; n++) spawn(world, A);
  for (let tick = 0; tick < 3; tick++) runTick(world);
  expect(kept.map(({ length }) => length)).toEqual([17_000, 16_999, 16_998]);
});

test("bitecs's operators work as terms", () => {
  const world = create();
  const [first, , third] = [spawn(world, A), spawn(world, A, B), spawn(world, A)];
  expect(query(world, [store(world, A), bitecs.Not(store(world, B))])).toEqual([first, third]);
});

test('a despawn that a frame is refused leaves the entity whole', () => {
  const world = create({ name: 'cull', phase: 'view', run: () => despawn(world, entity) });
  const entity = spawn(world, kinds[2], A);
  expect(() => runFramePhase(world, 'view')).toThrow('saved entities change only in the tick');
  expect(all(world, kinds[2], A)).toEqual([entity]);
});

test.each([3, 1000])('the hash of %i entities tells any two numbers apart, but not two NaNs', (count) => {
  const world = create();
  const last = Array.from({ length: count }, () => spawn(world, A)).at(-1);
  const hashWith = (value) => {
    store(world, A).x[last] = value;
    return hashWorld(world);
  };
  const [otherNaN] = new Float64Array(Uint32Array.of(1, 0xfff80000).buffer);
  expect(hashWith(otherNaN)).toBe(hashWith(NaN));
  expect(new Set([0, 1, 1 + Number.EPSILON, Infinity, NaN].map(hashWith)).size).toBe(5);
});
