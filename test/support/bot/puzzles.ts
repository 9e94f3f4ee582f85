// How the bot frees each kind of find. It goes by what a player at the place would see, and what the guide would say.
import { Creature, Den, equipmentOf, findsLeft, Kit, obstacleTo, playerOf, store, trovesLeft, vec } from 'hadal';
import { above, beside } from './pilot.js';

export const kitOf = ({ sim: { world } }, part) => store(world, Kit)[part][playerOf(world)];
export const stateOf = ({ sim }, { name }) =>
  [...findsLeft(sim.world), ...trovesLeft(sim.world)].find((each) => each.name === name);

export function obstacleOf(pilot, find) {
  const now = stateOf(pilot, find);
  return now && obstacleTo(pilot.sim.world, now, playerOf(pilot.sim.world));
}

export const isPast = (pilot, find, obstacle) => () => obstacleOf(pilot, find) !== obstacle;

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

export function* letAirOut(pilot, find, obstacle = 'air', seconds = 20) {
  const roof = find.landmarks.work ?? above(find.position, 5);
  yield* pilot.go(beside(above(roof, 10), 12, pilot.position), 4);
  yield* pilot.go(above(roof, 10));
  yield* pilot.go(above(roof, -4), 3);
  yield* pilot.until(isPast(pilot, find, obstacle), seconds);
}

export function* cutStalk(pilot, find) {
  const { work: stalk } = find.landmarks;
  const outside = beside(stalk, -10, find.position);
  yield* pilot.go(beside(above(find.position, 6), 20, vec.add(pilot.position, vec.subtract(outside, stalk))), 4);
  yield* pilot.go(outside);
  yield* pilot.face(stalk);
  yield* pilot.bore(stalk, 1.5, 5);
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

/** Pings from a place until the guide warns of a charge. */
export function* provokeLeviathan(pilot, lure) {
  const { mood } = store(pilot.sim.world, Creature);
  const isCharging = () => pilot.near(Creature, 200).some(({ entity }) => mood[entity] === 'hunting');
  yield* pilot.until(() => !isCharging(), 16);
  yield* pilot.until(
    () => pilot.rangeTo(lure) < 3,
    10,
    () => pilot.steer(lure),
  );
  return yield* pilot.until(isCharging, 26, () => (pilot.ping(2), pilot.hold()));
}

/** Pings from beside the crust, and gets out of the way. */
export function* baitLeviathan(pilot, find) {
  const [x, y] = find.position;
  yield* pilot.go([x, y, -530], 12);
  if (!(yield* provokeLeviathan(pilot, beside(find.position, 9, pilot.position)))) return false;
  return yield* pilot.until(isPast(pilot, find, 'crust'), 12, () => pilot.steer([x, y + 25, -530]));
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

export function* fillJar(pilot, find) {
  const side = beside(find.position, 19, pilot.position);
  if (pilot.position[1] > find.position[1] - 8)
    for (const height of [Math.min(14, pilot.position[1] - find.position[1]), -14])
      yield* pilot.go(above(side, height), 3);
  yield* pilot.go(above(find.position, -14));
  if (kitOf(pilot, 'air') > 0 && pilot.sees(above(find.position, 8))) {
    // Its roof is holed, so the bubbles themselves must do.
    yield* pilot.go(above(find.position, -9), 1);
    yield* pilot.face(find.position);
    yield* blow(pilot, isPast(pilot, find, 'sea'), 7, () => pilot.aimAt(find.position));
    return yield* drillTo(pilot, find);
  }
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
  yield* pilot.go(beside(den.position, -11, chamber), 1.5);
  if (!pilot.sees(chamber)) return;
  if (!(yield* pilot.until(() => pilot.near(Creature, 4, chamber).length > 0, 30))) return;
  yield* pilot.face(chamber);
  yield* pilot.wait(0.5, { deposit: true });
}

/** From the nearest lower ground, which for the lake is the trench, up to the underside of the brine. */
export function* drain(pilot, find) {
  const [x, y, z] = find.position;
  const mouth = find.landmarks.course ? [x, y - 16, z - 72] : beside(above(find.position, -3), 14, pilot.position);
  yield* pilot.go([mouth[0], y + 22, mouth[2]], 6);
  yield* pilot.go(mouth, 4);
  yield* pilot.bore([x, y - 4.5, z], 2.5, 60);
  yield* pilot.go([x, y + 14, z], 4);
  yield* pilot.until(isPast(pilot, find, 'brine'), 120);
}

export function* tapLava(pilot, find) {
  const { work: tap, approach } = find.landmarks;
  const over = above(find.position, 38);
  yield* pilot.go([pilot.position[0], over[1], pilot.position[2]], 5);
  yield* pilot.go(over, 5);
  yield* pilot.go(above(approach, -2.5), 1.5);
  yield* pilot.face(tap);
  yield* pilot.until(
    () => pilot.rangeTo(tap) < 2.5,
    12,
    () => pilot.hold({ ...pilot.aimAt(tap), throttle: 0.3, drill: true }),
  );
  yield* pilot.wait(2, { throttle: -1, lift: 0.3 });
  return yield* pilot.until(isPast(pilot, find, 'fire ice'), 90);
}

/** Into the nearest wall or floor. */
function wayIntoRock(pilot) {
  const ways = [0, 1, -1].map((z) => (z ? [0, 0, z] : [0, -1, 0]));
  const [{ hit, way }] = ways
    .map((way) => ({ way, hit: pilot.sim.raycast(pilot.position, way, equipmentOf(pilot.sim.world).sonar) }))
    .filter(({ hit }) => hit)
    // A floor is less likely than a wall to have open water behind it.
    .sort((a, b) => a.hit.distance + 25 * a.way[1] - b.hit.distance - 25 * b.way[1]);
  const inside = vec.along(hit.point, way, 20);
  return [inside, way[1] ? vec.add(inside, [16, 0, 0]) : inside];
}

/** Drills into rock and up, and fills the hollow with air. */
export function* digOutpost(pilot, [inside, foot] = wayIntoRock(pilot)) {
  for (const point of [inside, foot, above(foot, 9)]) yield* pilot.go(point, 1.5);
  // It has broken out into open water, and keeps its air for another try.
  if (pilot.sees(above(pilot.position, 7))) return;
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
