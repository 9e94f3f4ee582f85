import { expect, test } from 'vitest';
import {
  controlsToward,
  despawn,
  Expedition,
  findsLeft,
  headingOf,
  playerOf,
  resource,
  store,
  vec,
} from '../../../../app/index.js';
import { UPGRADE_NAMES } from '../../../../systems/expedition/base/upgrades.js';
import { Kit } from '../../../../systems/expedition/components.js';
import { ECHO, Find } from '../../../../systems/expedition/finds/components.js';
import { UseGear } from '../../../../systems/expedition/gear/use-gear.js';
import { adviceNow, askForHint } from '../../../../systems/expedition/view/guide/guidance.js';
import { expeditionWith, wordsOf } from './support.js';

/** With all built and every earlier find taken, in open water 25 m from a find. */
function arriveAt(name) {
  const { sim } = expeditionWith(UPGRADE_NAMES);
  const finds = findsLeft(sim.world);
  const find = finds.find((each) => each.name === name);
  for (const earlier of finds.slice(0, finds.indexOf(find))) {
    despawn(sim.world, earlier.entity);
    resource(sim.world, Expedition).logbook.push({ name: earlier.name, tick: 0, depth: 0 });
  }
  const ways = [
    [0, 1, 1],
    [0, 1, -1],
    [1, 0.3, 0],
    [-1, 0.3, 0],
    [1, -0.5, 0],
    [-1, -0.5, 0],
    [0, 1, 0],
  ];
  const places = ways.map((way) => vec.along(find.position, vec.normalize(way), 25));
  sim.teleport(places.find((place) => sim.materialAt(...place) === undefined));
  store(sim.world, Kit).air[playerOf(sim.world)] = 260;
  store(sim.world, Kit).charges[playerOf(sim.world)] = 4;
  store(sim.world, Find).echo[find.entity] = ECHO.located;
  sim.step(1);
  return sim;
}

/** Metres from the marker at which the pilot stops to use each key that the guide may name. */
const WORK = { 3: { gear: 'air', reach: 7 }, 6: { gear: 'charges', reach: 11 }, F: { reach: 13 } };

/** Heads for the marker, drilling if rock is in the way, and there uses what the guide names. */
function obey(sim) {
  const { world, submarine } = sim;
  const [{ target, warning, heading }, words] = [adviceNow(world), wordsOf(world)];
  const offset = vec.subtract(target.position, submarine.position);
  const range = vec.length(offset);
  const work = WORK[/\[(\w)\]/.exec(words)?.[1]];
  const isAtWork = range < work?.reach;
  const isBacking = warning === 'danger';
  sim.control({
    ...controlsToward(world, target.position),
    drill: !isAtWork && sim.raycast(submarine.position, offset, range + 3) !== undefined && target.label !== 'Den',
    deposit: isAtWork && !work.gear && vec.dot(headingOf(world), offset) > 0.99 * range,
    ...(isAtWork && { throttle: 0 }),
    ...(heading?.includes('stalled') && { lift: 1, throttle: 0.2 }),
    ...(isBacking && { throttle: -1, lift: 0.5, drill: false }),
  });
  if (isAtWork && work.gear) sim.send(UseGear, { gear: work.gear });
}

test.each([
  ['float', 'trapped air'],
  ['chisel', 'Pink crust'],
  ['collar', 'in a wreck'],
  ['chime', 'mute under water'],
  ['chart', 'in flint'],
  ['pearl', 'under brine'],
  ['keel', 'Pink crust'],
  ['answer', 'Fire ice'],
])('a pilot who goes to the marker and does as the hint says takes the %s', (name, obstacle) => {
  const sim = arriveAt(name);
  const { world } = sim;
  expect(wordsOf(world)).toContain(obstacle);
  while (findsLeft(world).some((find) => find.name === name) && sim.tick < 64 * 120) {
    if (wordsOf(world).includes(obstacle)) askForHint(world);
    obey(sim);
    sim.step(16);
  }
  expect(findsLeft(world).map((find) => find.name)).not.toContain(name);
});

test('a hint comes unasked after 20 s, stays while the pilot works, and then gives way to the other solution', () => {
  const sim = arriveAt('chisel');
  const after = (seconds) => (sim.step(64 * seconds), wordsOf(sim.world));
  expect([after(0), after(19)]).toEqual(Array(2).fill(expect.stringContaining('Pink crust')));
  expect(after(2)).toContain('stalk');
  expect(sim.materialAt(...adviceNow(sim.world).target.position)).toBe('chalk');
  sim.control({ drill: true });
  expect(after(51)).toContain('stalk');
  sim.control({ drill: false });
  expect(after(51)).toContain('A charge shatters crust: press [6]');
});
