// How the bot frees each kind of find. It goes by what a player at the place would see, and what the guide would say.
import { Creature, Den, findsLeft, Kit, LavaChamber, obstacleTo, playerOf, store, vec } from 'hadal';
import { above } from './pilot.js';

const kitOf = ({ sim: { world } }, part) => store(world, Kit)[part][playerOf(world)];
const stateOf = ({ sim }, { name }) => findsLeft(sim.world).find((each) => each.name === name);

function obstacleOf(pilot, find) {
  const now = stateOf(pilot, find);
  return now && obstacleTo(pilot.sim.world, now, playerOf(pilot.sim.world));
}

const isPast = (pilot, find, obstacle) => () => obstacleOf(pilot, find) !== obstacle;

/** So many metres from a place, level with it, on the side of another. */
function beside(place, metres, side) {
  const [x, , z] = vec.subtract(side, place);
  return vec.along(place, vec.normalize([x, 0, z + 1e-3]), metres);
}

const blow = (pilot, isDone, seconds, controls = () => ({})) =>
  pilot.until(
    () => isDone() || kitOf(pilot, 'air') === 0,
    seconds,
    () => (pilot.use('air'), pilot.hold(controls())),
  );

export function* drillTo(pilot, find) {
  yield* pilot.go(find.position, 3, () => !stateOf(pilot, find));
  yield* pilot.until(() => !stateOf(pilot, find), 1);
}

function* letAirOut(pilot, find) {
  yield* pilot.go(beside(above(find.position, 15), 12, pilot.position), 4);
  yield* pilot.go(above(find.position, 15));
  yield* pilot.go(above(find.position, 1), 3);
  yield* pilot.until(isPast(pilot, find, 'air'), 20);
}

export function* cutStalk(pilot, find) {
  const around = Array.from({ length: 125 }, (_, n) => [Math.cos(n / 20), 0, Math.sin(n / 20)]);
  const chalk = around
    .map((way) => vec.along(above(find.position, 6), way, 12))
    .filter((point) => pilot.sim.materialAt(...point) === 'chalk');
  if (chalk.length === 0) return false;
  const stalk = vec.scale(chalk.reduce(vec.add), 1 / chalk.length);
  const outside = beside(stalk, -10, find.position);
  yield* pilot.go(beside(above(find.position, 6), 20, vec.add(pilot.position, vec.subtract(outside, stalk))), 4);
  yield* pilot.go(outside);
  yield* pilot.face(stalk);
  yield* pilot.until(
    () => pilot.rangeTo(stalk) < 1.5,
    5,
    () => pilot.steer(stalk, true),
  );
  yield* pilot.wait(1, { throttle: -1 });
  return yield* pilot.until(isPast(pilot, find, 'crust'), 8);
}

export function* blast(pilot, find, obstacle) {
  yield* pilot.go(find.position, 20);
  yield* pilot.go(find.position, 10, () =>
    pilot.sees(vec.along(find.position, vec.normalize(vec.subtract(pilot.position, find.position)), 7)),
  );
  while (kitOf(pilot, 'charges') > 0 && obstacleOf(pilot, find) === obstacle) {
    yield* pilot.face(find.position);
    pilot.use('charges');
    yield* pilot.wait(3.5);
  }
}

/** Pings from beside the crust, and gets out of the way. */
export function* baitLeviathan(pilot, find) {
  const { world } = pilot.sim;
  const [x, y] = find.position;
  const isCharging = () =>
    pilot.near(Creature, 200).some(({ entity }) => store(world, Creature).mood[entity] === 'hunting');
  yield* pilot.go([x, y, -530], 12);
  yield* pilot.until(() => !isCharging(), 16);
  const lure = beside(find.position, 9, pilot.position);
  yield* pilot.until(
    () => pilot.rangeTo(lure) < 3,
    10,
    () => pilot.steer(lure),
  );
  if (!(yield* pilot.until(isCharging, 26, () => (pilot.ping(2), pilot.hold())))) return false;
  return yield* pilot.until(isPast(pilot, find, 'crust'), 12, () => pilot.steer([x, y + 25, -530]));
}

function* breakCrust(pilot, find) {
  if (yield* find.name === 'keel' ? baitLeviathan(pilot, find) : cutStalk(pilot, find)) return yield* pilot.wait(3);
  yield* blast(pilot, find, 'crust');
}

export function* floatWreck(pilot, find) {
  const place = () => stateOf(pilot, find).position;
  yield* pilot.go(above(place(), 12), 8);
  yield* pilot.go(beside(above(place(), 1), 8, pilot.position), 2);
  yield* pilot.face(place());
  yield* pilot.until(
    () => pilot.rangeTo(place()) < 9,
    3,
    () => pilot.hold({ ...pilot.aimAt(place()), throttle: 0.3 }),
  );
  yield* blow(pilot, () => place()[1] > find.position[1] + 3, 8);
  if (!(yield* pilot.until(() => place()[1] > find.position[1] + 1, 5))) return;
  yield* pilot.until(isPast(pilot, find, 'wreck'), 60, () => pilot.steer(beside(place(), 12, pilot.position)));
}

function* fillJar(pilot, find) {
  const side = beside(find.position, 19, pilot.position);
  if (pilot.position[1] > find.position[1] - 8) for (const down of [0, -14]) yield* pilot.go(above(side, down), 3);
  yield* pilot.go(above(find.position, -14));
  yield* pilot.until(
    () => pilot.rangeTo(find.position) < 6,
    3,
    () => pilot.hold({ lift: 0.5 }),
  );
  yield* blow(pilot, isPast(pilot, find, 'sea'), 7, () => ({ pitch: 1 }));
  yield* pilot.until(
    () => !stateOf(pilot, find),
    6,
    () => pilot.hold({ lift: 0.5 }),
  );
  yield* pilot.wait(2, { lift: 0.3 });
}

export function* wallUpEel(pilot, find) {
  const { world } = pilot.sim;
  const [den] = pilot.near(Den, 90, find.position);
  if (!den) return;
  const chamber = store(world, Den).chamber[den.entity];
  if (pilot.sim.raycast(chamber, vec.subtract(den.position, chamber), 16)) return;
  yield* pilot.go(beside(den.position, -11, chamber), 1.5);
  if (!(yield* pilot.until(() => pilot.near(Creature, 4, chamber).length > 0, 30))) return;
  yield* pilot.face(chamber);
  yield* pilot.wait(0.5, { deposit: true });
}

/** From the nearest lower ground, which for the lake is the trench, up to the underside of the brine. */
function* drain(pilot, find) {
  const [x, y, z] = find.position;
  const mouth = find.name === 'pearl' ? [x, y - 16, z - 72] : beside(above(find.position, -3), 14, pilot.position);
  yield* pilot.go([mouth[0], y + 22, mouth[2]], 6);
  yield* pilot.go(mouth, 4);
  yield* pilot.go([x, y - 4.5, z], 2.5);
  yield* pilot.go([x, y + 14, z], 4);
  yield* pilot.until(isPast(pilot, find, 'brine'), 120);
}

export function* tapLava(pilot, find) {
  const [{ position: chamber }] = pilot.near(LavaChamber, 50, find.position);
  const tap = above(chamber, -2);
  const over = above(find.position, 38);
  yield* pilot.go([pilot.position[0], over[1], pilot.position[2]], 5);
  yield* pilot.go(over, 5);
  yield* pilot.go(beside(above(tap, -2), 21, find.position), 1.5);
  yield* pilot.face(tap);
  yield* pilot.until(
    () => pilot.rangeTo(tap) < 7.5,
    12,
    () => pilot.hold({ ...pilot.aimAt(tap), throttle: 0.3, drill: true }),
  );
  yield* pilot.wait(2, { throttle: -1, lift: 0.3 });
  return yield* pilot.until(isPast(pilot, find, 'fire ice'), 90);
}

function* meltIce(pilot, find) {
  if (!(yield* tapLava(pilot, find))) yield* blast(pilot, find, 'fire ice');
  yield* pilot.wait(4);
}

const SOLUTIONS = {
  air: letAirOut,
  crust: breakCrust,
  wreck: floatWreck,
  sea: fillJar,
  brine: drain,
  'fire ice': meltIce,
  lava: (pilot) => pilot.wait(3),
};

export function* free(pilot, find) {
  if (find.kind === 'guarded') yield* wallUpEel(pilot, find);
  yield* (SOLUTIONS[obstacleOf(pilot, find)] ?? drillTo)(pilot, find);
}

/** Drills into the nearest wall and up, and fills the hollow with air. */
export function* digOutpost(pilot) {
  const ways = [0, 1, -1].map((z) => (z ? [0, 0, z] : [0, -1, 0]));
  const [{ hit, way }] = ways
    .map((way) => ({ way, hit: pilot.sim.raycast(pilot.position, way, 200) }))
    .filter(({ hit }) => hit)
    .sort((a, b) => a.hit.distance - b.hit.distance);
  const inside = vec.along(hit.point, way, 20);
  const foot = way[1] ? vec.add(inside, [16, 0, 0]) : inside;
  for (const point of [inside, foot, above(foot, 9)]) yield* pilot.go(point, 1.5);
  yield* pilot.wait(1, { lift: -0.5 });
  yield* blow(
    pilot,
    () => false,
    3.5,
    () => ({ pitch: 1 }),
  );
  yield* pilot.until(
    () => kitOf(pilot, 'dockedAt') > 0,
    8,
    () => pilot.hold({ lift: 0.4 }),
  );
}
