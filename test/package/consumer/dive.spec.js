import { createSimulation } from 'hadal';
import * as testing from 'hadal/testing';
import { expect, test } from 'vitest';
import { odometer } from './odometer.js';

test('a plugin runs in a world with workers', async () => {
  const sim = createSimulation({ terrain: 'hills', plugins: [odometer], workers: 1, viewDistance: 48 });
  sim.control({ throttle: 1 });
  sim.step(64);
  expect(sim.stats().metresTravelled).toBeGreaterThan(1);
  expect(await sim.meshes()).not.toHaveLength(0);
  await sim.dispose();
});

test('the testing entry loads', () => expect(Object.keys(testing)).not.toHaveLength(0));
