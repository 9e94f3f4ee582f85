// How the bot frees each kind of trove. A find's landmarks are the places that the guide's marker shows.
import { Body, positionOf, Creature, Den, Outpost, store, vec } from 'hadal';
import { above, beside } from './pilot.js';
import {
  blast,
  digOutpost,
  drillTo,
  isPast,
  kitOf,
  letAirOut,
  obstacleOf,
  provokeLeviathan,
  stateOf,
} from './puzzles.js';

const creatureNear = (pilot, species, of = pilot.position) =>
  pilot.near(Creature, 90, of).find(({ entity }) => store(pilot.sim.world, Creature).species[entity] === species);

/** From under the find, it looks round for whatever breaks the surface, and drills through that. */
export function* fellArch(pilot, find) {
  const isDown = isPast(pilot, find, 'sky');
  const hub = [find.position[0], -4, find.position[2]];
  for (let cuts = 0; cuts < 6 && !isDown(); cuts++) {
    yield* pilot.go(hub, 2.5);
    const [leg] = Array.from({ length: 60 }, (_, n) => [Math.cos(n / 9.5), 0, Math.sin(n / 9.5)])
      .flatMap((way) => pilot.sim.raycast(pilot.position, way, 16) ?? [])
      .sort((a, b) => a.distance - b.distance);
    if (!leg) return yield* blast(pilot, find, 'sky');
    yield* pilot.face(leg.point);
    yield* pilot.bore(beside(leg.point, -7, hub), 1.5, 8);
    yield* pilot.until(isDown, 3);
  }
  yield* pilot.wait(3);
}

export function* plugChimneys(pilot, find) {
  const left = [...find.landmarks.mouths];
  while (left.length > 0) {
    const mouth = left.sort((a, b) => pilot.rangeTo(a) - pilot.rangeTo(b)).shift();
    yield* pilot.go(beside(above(mouth, 7), 7, pilot.position), 2);
    yield* pilot.face(mouth);
    yield* pilot.until(
      () => !pilot.sees(above(mouth, 0.5)),
      1,
      () => pilot.hold({ deposit: true }),
    );
  }
  yield* pilot.until(isPast(pilot, find, 'crust'), 5);
}

/** Up over one lens, and down over the next. */
export function* sinkShafts(pilot, find) {
  const { entrance, approach, spots } = find.landmarks;
  yield* pilot.go(entrance, 3);
  yield* pilot.go(approach, 3);
  for (const lens of spots.filter((spot) => pilot.sim.raycast(above(spot, 1), [0, 1, 0], -spot[1]))) {
    const ends = [above(lens, 3.5), above(lens, 25)].sort((a, b) => pilot.rangeTo(a) - pilot.rangeTo(b));
    yield* pilot.go(ends[0], 1);
    for (const share of [0.25, 0.5, 0.75, 1])
      yield* pilot.bore(vec.along(ends[0], vec.subtract(ends[1], ends[0]), share), 1.5, 5);
  }
  yield* pilot.until(isPast(pilot, find, 'shade'), 1);
}

export function* bareBones(pilot, find) {
  const next = () =>
    find.landmarks.spots
      .filter((spot) => pilot.sim.density(...spot) >= 0)
      .sort((a, b) => pilot.rangeTo(a) - pilot.rangeTo(b))[0];
  yield* pilot.until(isPast(pilot, find, 'bones'), 90, () => pilot.steer(above(next() ?? find.position, 1.5), true));
}

export function* loadPan(pilot, find) {
  const { work: pan } = find.landmarks;
  const loose = () => pilot.near(Body, 18, pan).filter(({ position }) => vec.distance(position, pan) > 3.5);
  for (let trips = 0; trips < 5 && loose().length > 0 && !isPast(pilot, find, 'balance')(); trips++) {
    const { entity, position } = loose().at(-1);
    yield* pilot.go(above(position, 3.5), 1.2);
    pilot.use('line');
    const isIn = () => vec.distance(positionOf(pilot.sim.world, entity), pan) < 2.5;
    yield* pilot.until(isIn, 10, () => pilot.steer(above(pan, 4.5)));
    pilot.use('line');
    yield* pilot.wait(0.5);
  }
}

/** It has only the guide's range to the nearest key, in whole metres. Three of those fix a place. */
export function* huntKeys(pilot, find) {
  const buried = () => find.landmarks.spots.filter((spot) => pilot.sim.density(...spot) >= 0);
  const reading = () => Math.round(Math.min(...buried().map(pilot.rangeTo)));
  const height = find.position[1] + 2;
  for (let digs = 0; digs < 8 && buried().length > 0; digs++) {
    const [x, , z] = pilot.position;
    const fixes = [];
    for (const [east, south] of [
      [0, 0],
      [6, 0],
      [0, 6],
    ]) {
      yield* pilot.go([x + east, height, z + south], 1.2);
      fixes.push({ at: pilot.position, range: reading() });
    }
    // The difference of two spheres is a plane.
    const [first, ...rest] = fixes;
    const [[a, b, e], [c, d, f]] = rest.map(({ at, range }) => {
      const [east, , south] = vec.subtract(at, first.at);
      return [east, south, (first.range ** 2 - range ** 2 + east ** 2 + south ** 2) / 2];
    });
    const offset = vec.scale([e * d - b * f, 0, a * f - e * c], 1 / (a * d - b * c));
    const [place, before] = [
      vec.along(first.at, vec.normalize(offset), Math.min(first.range, vec.length(offset))),
      buried().length,
    ];
    yield* pilot.go(place, 1.5);
    if (reading() > 14) continue;
    yield* pilot.until(
      () => buried().length < before,
      4,
      () => pilot.steer(above(place, -11), true),
    );
  }
  yield* pilot.until(isPast(pilot, find, 'keys'), 1);
}

/** It keeps the drill quiet, and goes no faster than the ray follows. */
export function* leadRay(pilot, find) {
  const rangeToRay = () => pilot.rangeTo(creatureNear(pilot, 'ray')?.position ?? find.landmarks.approach);
  yield* pilot.cruise(find.landmarks.approach, 6, () => rangeToRay() < 14);
  const isOpen = yield* pilot.until(isPast(pilot, find, 'lock'), 40, () => {
    const place = above(find.position, vec.clamp(pilot.rangeTo(find.position) / 2, 5, 16));
    pilot.isTravelling = pilot.rangeTo(place) > 20;
    if (rangeToRay() > 30) pilot.hold();
    else pilot.steer(place);
  });
  pilot.isTravelling = false;
  if (!isOpen) yield* digOutpostUnder(pilot, find);
}

export function* digOutpostUnder(pilot, { position }) {
  yield* pilot.go(vec.add(position, [-10, 3, 0]), 3);
  yield* digOutpost(pilot, [vec.add(position, [-10, -22, 0]), above(position, -22)]);
  yield* pilot.wait(7);
}

/** It gets behind the nautilus in the dark, and flashes its lamps. */
export function* herdNautilus(pilot, find) {
  const light = (isLit) => Boolean(kitOf(pilot, 'isDark')) === isLit && pilot.use('lamps');
  light(false);
  yield* pilot.go(above(find.landmarks.approach, 6), 10);
  const { entity } = creatureNear(pilot, 'nautilus', find.landmarks.approach) ?? find;
  const isOpen = yield* pilot.until(isPast(pilot, find, 'dark'), 70, () => {
    const shell = positionOf(pilot.sim.world, entity);
    const [behind, isThere] = [beside(shell, -8, find.position), vec.distance(shell, find.position) < 11];
    light(!isThere && pilot.rangeTo(behind) < 3);
    if (isThere) pilot.hold();
    else pilot.glide(behind);
  });
  light(true);
  if (!isOpen) yield* digOutpostUnder(pilot, find);
}

/** It looks down each corridor as it comes to it, and keeps to the wall on its left. */
export function* threadMaze(pilot, find) {
  const CELL = 11;
  let [here, way] = [find.landmarks.course[0], [0, 0, -1]];
  const isOver = () => !stateOf(pilot, find);
  const glide = (to) =>
    pilot.until(
      () => pilot.rangeTo(to) < 2 || isOver(),
      8,
      () => pilot.glide(to),
    );
  yield* pilot.go(find.landmarks.entrance, 8);
  yield* pilot.go(vec.add(here, [0, 0, 6]), 3);
  for (let moves = 0; moves < 60 && !isOver(); moves++) {
    here = vec.along(here, way, CELL);
    if (!(yield* glide(here))) return;
    const [x, , z] = way;
    way =
      [[z, 0, -x], way, [-z, 0, x], [-x, 0, -z]].find((each) => pilot.sees(vec.along(here, each, 0.7 * CELL))) ?? way;
  }
}

export function* towAnchor(pilot, find) {
  const isTaken = () => !stateOf(pilot, find);
  if (pilot.near(Outpost, 70, find.position).length === 0) {
    yield* pilot.go(beside(above(find.position, 8), 36, pilot.position), 4);
    yield* digOutpost(pilot);
  }
  const [{ position: outpost }] = pilot.near(Outpost, Infinity, find.position);
  yield* pilot.go(above(find.position, 7), 2.5, isTaken);
  if (isTaken()) return;
  pilot.use('line');
  yield* pilot.wait(2, { lift: 1 });
  yield* pilot.cruise(above(outpost, 14), 4, isTaken);
  yield* pilot.go(outpost, 3, isTaken);
  if (!isTaken()) pilot.use('line');
}

/** From the foot up, and then out of the ball's way. */
export function* widenChute(pilot, find) {
  const [foot, bend, head] = find.landmarks.course;
  yield* pilot.go(above(foot, 2), 2);
  for (const point of [bend, above(head, -1)]) {
    yield* pilot.face(point);
    yield* pilot.bore(point, point === bend ? 1.5 : 3.5, 12);
  }
  yield* pilot.bore(above(head, 5), 2.5, 3);
  yield* pilot.until(isPast(pilot, find, 'crust'), 14);
}

/** A charge opens the den, if that is walled up, and another draws the eel off down the gallery. */
export function* lureEel(pilot, find) {
  const [den] = pilot.near(Den, 30, find.position);
  const front = den ? beside(den.position, -13, find.position) : [-10, -172, find.position[2] - 22];
  yield* pilot.go(front, 2);
  if (den) yield* pilot.face(den.position);
  if (den && !pilot.sees(vec.along(den.position, vec.normalize(vec.subtract(den.position, front)), 6))) {
    pilot.use('charges');
    yield* pilot.wait(0.5);
  }
  yield* pilot.face([-10, -172, -380]);
  pilot.use('charges');
  yield* pilot.until(() => vec.distance(creatureNear(pilot, 'eel').position, find.position) > 36, 14);
  if (den) yield* pilot.go(den.position, 3);
  yield* drillTo(pilot, find);
}

export function* floodForge(pilot, find) {
  yield* letAirOut(pilot, find, 'lava', 35);
}

/** Up from the bowl to the cistern, and then over the flood. */
export function* fillWell(pilot, find) {
  const {
    work: mouth,
    course: [bowl, cistern],
  } = find.landmarks;
  yield* pilot.go(find.landmarks.entrance, 4);
  yield* pilot.go(above(mouth, 5), 1.5);
  yield* pilot.face(cistern);
  yield* pilot.bore(bowl, 2, 4);
  yield* pilot.bore(cistern, 3, 12);
  yield* pilot.go(above(cistern, 14), 3);
  yield* pilot.go(above(mouth, 14), 3);
  if (yield* pilot.until(() => (stateOf(pilot, find)?.position[1] ?? Infinity) > mouth[1], 25)) return;
  // The brine has found some other way down.
  yield* pilot.go(above(mouth, 4), 1.5);
  yield* blast(pilot, find, obstacleOf(pilot, find));
  yield* drillTo(pilot, stateOf(pilot, find) ?? find);
}

export function* pumpVault(pilot, find) {
  const { work: door, entrance, approach: middle } = find.landmarks;
  if (!pilot.sees(find.position)) {
    yield* pilot.go(entrance, 1.5);
    yield* pilot.face(door);
  }
  yield* pilot.go(middle, 1.5);
  // Round the door's rim too, in case the drill has widened it.
  for (const offset of [
    [0, 0, 0],
    [2.5, 0, 0],
    [0, 2.5, 0],
    [-2.5, 0, 0],
    [0, -2.5, 0],
  ]) {
    const point = vec.add(door, offset);
    if (!pilot.sees(point)) continue;
    yield* pilot.face(point);
    yield* pilot.until(
      () => !pilot.sees(point),
      2,
      () => pilot.hold({ deposit: true }),
    );
  }
  yield* pilot.until(
    () => isPast(pilot, find, 'flood')() || kitOf(pilot, 'isLow'),
    25,
    () => (pilot.use('pump'), pilot.hold()),
  );
}

export function* boardLeviathan(pilot, find) {
  const [x, y] = pilot.position;
  const middle = [x, Math.min(y, -430), -530];
  yield* pilot.go(middle, 12);
  const wall = pilot.sim.raycast(pilot.position, [0, 0, 1], 96);
  if (wall && (yield* provokeLeviathan(pilot, vec.add(wall.point, [0, 0, -7]))))
    yield* pilot.until(isPast(pilot, find, 'leviathan'), 12, () => pilot.steer(vec.add(wall.point, [0, 22, -20])));
  yield* pilot.until(
    () => !stateOf(pilot, find) || !isPast(pilot, find, 'leviathan')(),
    10,
    () => pilot.steer(stateOf(pilot, find).position),
  );
}
