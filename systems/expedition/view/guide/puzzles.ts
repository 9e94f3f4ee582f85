// What to say of a find that is near.
import { densityAt, oceanPlaces, positionOf, store, vec, type ReadonlyVec3, type World } from '../../../public.js';
import { equipmentOf } from '../../base/upgrades.js';
import { Creature } from '../../creatures/components.js';
import { Den, eelsWayTo } from '../../creatures/eel.js';
import { Seal, Wreck } from '../../finds/components.js';
import { isBoulderFalling, obstacleTo, wreckHolding, type FindState } from '../../finds/finds.js';
import { isBuoyant } from '../../finds/wrecks.js';
import { isTowing } from '../../gear/tow-line.js';
import { above, isInSight, nearest, type Sighting } from '../../places.js';
import { say, type Phrases } from './advice.js';
import {
  blockagesOn,
  hint,
  leadIn,
  nearestOf,
  plain,
  rangeTo,
  using,
  type Hint,
  type Puzzle,
  type Scene,
} from './hints.js';
import {
  keys,
  balance,
  blowhole,
  bones,
  shade,
  chute,
  dark,
  eel,
  flood,
  leviathan,
  lock,
  maze,
  molten,
  sky,
  weight,
  well,
} from './trove-hints.js';

function crust(scene: Scene): Puzzle {
  const { world, find } = scene;
  if (find.kind === 'blowhole') return blowhole(scene);
  if (find.kind === 'chute') return chute(scene);
  const charge = say`A charge shatters crust: ${using(scene, 'charges')}.`;
  if (find.name === 'keel') {
    const hints = [
      hint(
        say`Pink crust seals the find, and no drill will cut it. It would take a blast, or a blow from something huge.`,
      ),
      hint(charge),
      hint(say`Or let the leviathan do it: ping with the crust close behind you, and get out of its way.`),
    ];
    return { stage: 'crust in the trench', hints };
  }
  const { work: stalk, load: boulder } = find.landmarks;
  if (isBoulderFalling(world, find)) return plain('falling', say`Down it comes. Stand clear!`);
  if (!boulder || densityAt(world, ...boulder) < 0) {
    const hints = [
      hint(say`Pink crust seals the find, and only a heavy blow will break it.`),
      hint(charge),
      hint(say`Or undo your digging until the boulder is back, and cut its stalk again.`),
    ];
    return { stage: 'crust with no boulder', hints };
  }
  const hints = [
    hint(say`Pink crust seals the find, and no drill will cut it. A heavy blow would: look at what hangs over it.`),
    hint(say`Drill through the stalk at the marker, and the boulder will fall on the crust.`, 'Stalk', stalk),
    hint(say`There is another way. ${charge}`),
  ];
  return { stage: 'crust', hints };
}

function wreck(scene: Scene): Puzzle {
  const { world, player, find } = scene;
  const hull = wreckHolding(world, find.entity)!;
  if (isBuoyant(world, hull)) {
    const hints = [
      hint(say`The wreck is rising. Go up with it: its hatch opens near the surface.`),
      hint(say`Go up with the wreck. If rock holds it down, drill that away.`),
    ];
    return { stage: 'rising', hints };
  }
  if (isTowing(world, player))
    return plain('towing', say`Point the nose up and pull. The hatch opens near the surface.`);
  if (store(world, Wreck).air[hull] > 0)
    return plain('filling', say`The wreck has caught some air, and needs more. From close by, ${using(scene, 'air')}.`);
  const { air, line } = equipmentOf(world);
  const ways = [
    hint(say`Release air into the wreck from close by, until it floats: ${using(scene, 'air')}.`),
    hint(say`A line can tow the wreck up to the surface: ${using(scene, 'line')}.`),
  ];
  if (air === 0 && line > 0) ways.reverse();
  return {
    stage: 'wreck',
    hints: [
      hint(say`The find is in a wreck, and the weight of the sea holds its hatch shut. It has to come up.`),
      ...ways,
    ],
    isPremature: air === 0 && line === 0,
  };
}

/** Metres out from a jar's find and down from it, of a place that is clear of its rim. */
const RIM = { out: 19, down: 14 };

/** A straight way from above would go through its roof, so that one leads round the side first. */
function wayIntoJar({ world, player, find }: Scene): ReadonlyVec3 | undefined {
  const [here, { approach }] = [positionOf(world, player), find.landmarks];
  const [x, y, z] = vec.subtract(here, find.position);
  if (!approach || y < -0.7 * RIM.down || isInSight(world, here, approach)) return approach;
  const isOverRoof = y > 0 && Math.hypot(x, z) < 0.7 * RIM.out;
  return above(vec.along(find.position, vec.normalize([x, 0, z || 1]), RIM.out), isOverRoof ? y : -RIM.down);
}

/** Metres under a jar's find, and to its side, from which released air rises into it. */
const UNDER_JAR = { down: 13, aside: 3 };

/** It speaks of air only under the jar, since a tank that is emptied on the way means a trip home. */
function fillingHint(scene: Scene): Hint {
  const [x, y, z] = vec.subtract(positionOf(scene.world, scene.player), scene.find.position);
  return y < 0 && -y < UNDER_JAR.down && Math.hypot(x, z) < UNDER_JAR.aside
    ? hint(say`You are under the jar. Fill it with air: ${using(scene, 'air')}.`, 'Jar', scene.find.landmarks.approach)
    : hint(
        say`The jar is open below. Follow the marker down and under it, to fill it with air.`,
        'Way under',
        wayIntoJar(scene),
      );
}

function mute(scene: Scene): Puzzle {
  const hints = [
    hint(say`The find hangs in an upturned jar of flint, and is mute under water. It needs air to ring in.`),
    fillingHint(scene),
    hint(say`If the jar leaks, a few seconds of bubbles on the find itself will do.`),
  ];
  return { stage: 'mute', hints, isPremature: equipmentOf(scene.world).air === 0 };
}

/** Metres: how near a den must be to matter, how far from its chamber an eel is still in it, and how far outside its mouth a wall and a pilot stand. */
const DEN = { reach: 70, chamber: 12, wall: 4, front: 8 };

export function isWalledUp(world: World, den: Sighting): boolean {
  const chamber = store(world, Den).chamber[den.entity]!;
  const outward = vec.normalize(vec.subtract(den.position, chamber));
  const eel = nearest(world, Creature, chamber, DEN.chamber).at(0);
  // The ray spares a search while the mouth is plainly open.
  if (!eel || isInSight(world, chamber, vec.along(den.position, outward, DEN.wall))) return false;
  // Its way is then only as far as the wall.
  const end = eelsWayTo(world, eel.entity, oceanPlaces.caves)?.at(-1) ?? eel.position;
  return vec.distance(end, chamber) < vec.distance(den.position, chamber);
}

/** Rock that is laid from the side leaves a gap, so the marker first leads to the front of the mouth. */
function wallingHint(scene: Scene, den: Sighting): Hint {
  const { world, phrases } = scene;
  const inward = vec.normalize(vec.subtract(store(world, Den).chamber[den.entity]!, den.position));
  const front = vec.along(den.position, inward, -DEN.front);
  if (rangeTo(scene, front) > DEN.front / 2)
    return hint(
      say`An eel cannot dig, so it can be walled up in its den. Go to the marker, in front of that.`,
      'Den',
      front,
    );
  const prompt = say`While the eel is inside, look straight into the mouth and wall it up: ${phrases.deposit}.`;
  return hint(prompt, 'Den', vec.along(den.position, inward, 1));
}

function guarded(scene: Scene): Puzzle {
  const { world, find } = scene;
  const den = nearest(world, Den, find.position, DEN.reach).at(0);
  if (!den) return plain('flint', say`The find is in flint, which is slow to drill. Keep at it.`);
  if (isWalledUp(world, den)) return plain('walled', say`The eel is walled up. Drill through the flint in peace.`);
  const hints = [
    hint(say`The find is in flint, which is slow and loud to drill. Something in these caves hunts by ear.`),
    wallingHint(scene, den),
    hint(say`Or drill in short bursts, and back away each time the eel comes.`),
    hint(say`Or lure the eel far off with a charge: ${using(scene, 'charges')}.`),
  ];
  return { stage: 'guarded', hints };
}

/** Metres: how far under a find its bowl is drilled, and the room that a drain needs. */
const DRAIN = { depth: 3.5, room: 0.1 };

function brine(scene: Scene): Puzzle {
  const { world, find } = scene;
  const drain = find.landmarks.course;
  // Either end of a lake's drain will do to begin at.
  const rock = drain ? nearestOf(scene, blockagesOn(world, drain, DRAIN.room)) : above(find.position, -DRAIN.depth);
  if (!rock)
    return plain('draining', say`The brine is pouring into the trench. Go back to the find as the lake falls.`);
  const way = drain
    ? say`Tunnel between the lake’s lowest point and the trench wall, and the brine will pour out. The marker leads.`
    : say`Drill through the bowl, lower than the find, and let the brine drain.`;
  const hints = [
    hint(say`The find lies under brine, which is heavier than the sea. It would run out through any hole below it.`),
    hint(way, 'Drain', rock),
    hint(say`Or put the nose in the brine and pump it away: ${using(scene, 'pump')}.`),
  ];
  return { stage: 'brine', hints };
}

/** Metres over fire ice that are clear of its lava. */
const SAFETY = 26;

function fireIce(scene: Scene): Puzzle {
  const { world, find } = scene;
  const { work: tap, approach } = find.landmarks;
  const [isTapped, safety] = [densityAt(world, ...tap!) < 0, above(find.position, SAFETY)];
  if (store(world, Seal).damage[find.entity] > 0)
    return plain(
      'giving way',
      say`The ice is giving way. More lava will finish it, or more charges: ${using(scene, 'charges')}.`,
      'Safety',
      isTapped ? safety : undefined,
    );
  const charges = hint(say`Four charges will break it too: ${using(scene, 'charges')}.`);
  if (isTapped) {
    const hints = [
      hint(say`The lava is flowing. Back off, and let it run down to the ice!`, 'Safety', safety),
      hint(
        say`Watch from above. If the lava stops short, cut it a channel that slopes down to the ice.`,
        'Safety',
        safety,
      ),
      charges,
    ];
    return { stage: 'tapped', hints };
  }
  // A tunnel from any other side would pour the lava past the ice.
  const hints = [
    hint(say`Fire ice seals the find, and no drill will cut it. It would melt, and that volcano is full of lava.`),
    hint(
      say`Tunnel into the volcano from the ice’s side, to the marker. Back off as soon as the lava shows.`,
      'Lava',
      leadIn(scene, tap!, approach!),
    ),
    charges,
  ];
  return { stage: 'fire ice', hints };
}

const trappedAir = ({ find }: Scene): Puzzle => ({
  stage: 'air',
  hints: [
    hint(say`The find hangs in trapped air, out of your reach. The air would rise, if its roof had a hole.`),
    hint(say`Get above the roof and drill down through it, to let the air out.`, 'Roof', find.landmarks.work),
  ],
});

function rock(scene: Scene): Puzzle {
  const { kind } = scene.find;
  if (kind === 'guarded') return guarded(scene);
  if (kind === 'maze') return maze(scene);
  if (kind !== 'mute') return plain('rock', say`It is behind rock. Drill your way to it.`);
  const prompt = say`It rings! Come up into the jar from below, and take it.`;
  return plain('ringing', prompt, 'Jar', wayIntoJar(scene));
}

const PUZZLES: Partial<Record<string, (scene: Scene) => Puzzle>> = {
  ...{ crust, wreck, brine, rock, sea: mute, 'fire ice': fireIce },
  ...{ sky, keys, balance, shade, bones, lock, dark, weight, eel, flood, leviathan },
  air: (scene) =>
    scene.find.kind === 'ice'
      ? plain('gas', say`The ice has left a cloud of gas. Let that rise away.`)
      : trappedAir(scene),
  lava: (scene) =>
    scene.find.kind === 'molten'
      ? molten(scene)
      : plain('lava', say`Lava covers it. Wait for that to set, then drill.`),
};

/** By what is around the find now, which the player may have changed. */
export function puzzleOf(world: World, player: number, find: FindState, phrases: Phrases): Puzzle {
  const [scene, obstacle] = [{ world, player, find, phrases }, obstacleTo(world, find, player)];
  const down = find.kind === 'well' ? well(scene) : undefined;
  if (down) return down;
  if (!obstacle) return plain('free', say`It is free. Come alongside to take it.`);
  return PUZZLES[obstacle]?.(scene) ?? plain(obstacle, say`It lies in ${obstacle}. Let that out.`);
}
