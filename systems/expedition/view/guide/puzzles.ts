// What to say of a find that is near. Each puzzle has hints in order: what is in the way, a way through, then other ways.
import {
  densityAt,
  oceanPlaces,
  positionOf,
  store,
  vec,
  velocityOf,
  type ReadonlyVec3,
  type World,
} from '../../../public.js';
import { equipmentOf, UPGRADES } from '../../base/upgrades.js';
import { levelHeading } from '../../chance.js';
import { Creature } from '../../creatures/components.js';
import { Den, eelsWayTo } from '../../creatures/eel.js';
import { CHAMBER_RADIUS, LavaChamber, Seal } from '../../finds/components.js';
import { obstacleTo, wreckHolding, type FindState } from '../../finds/finds.js';
import { isTowing } from '../../gear/tow-line.js';
import { above, isInSight, nearest, type Sighting } from '../../places.js';
import { say, type Phrases, type Prompt, type Target } from './advice.js';

export interface Hint {
  readonly prompt: Prompt;
  /** Where to work, if that is not at the find. */
  readonly target?: Target;
}

export interface Puzzle {
  /** It changes with what is in the way, and the hints then begin again. */
  readonly stage: string;
  readonly hints: readonly Hint[];
  /** It takes gear that has not been built. */
  readonly isPremature?: boolean;
}

interface Scene {
  readonly world: World;
  readonly player: number;
  readonly find: FindState;
  readonly phrases: Phrases;
}

const hint = (prompt: Prompt, label?: string, position?: ReadonlyVec3): Hint => ({
  prompt,
  target: position && { position, label },
});

const plain = (stage: string, prompt: Prompt): Puzzle => ({ stage, hints: [{ prompt }] });

/** How to use some gear, or else where to get it. */
function using({ world, phrases }: Scene, gear: 'air' | 'line' | 'pump' | 'charges'): Prompt {
  if (equipmentOf(world)[gear] > 0) return phrases.use(gear);
  return say`the workshop can build the ${UPGRADES[gear].title.toLowerCase()}`;
}

/** Metres from a geode: how far out its stalk stands, where that is best cut, and how high the boulder hangs. */
const STALK = { out: 12, cut: 10, boulder: 16, probes: 48 };

function stalkBy(world: World, geode: ReadonlyVec3): ReadonlyVec3 | undefined {
  if (densityAt(world, ...above(geode, STALK.boulder)) < 0) return undefined;
  const hits = Array.from({ length: STALK.probes }, (_, n) =>
    vec.along(above(geode, STALK.cut), levelHeading((2 * Math.PI * n) / STALK.probes), STALK.out),
  ).filter((point) => densityAt(world, ...point) >= 0);
  return hits.length > 0
    ? vec.scale(
        hits.reduce((sum, point) => vec.add(sum, point)),
        1 / hits.length,
      )
    : undefined;
}

function crust(scene: Scene): Puzzle {
  const { world, find } = scene;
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
  const stalk = stalkBy(world, find.position);
  if (!stalk) {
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

/** Metres a second upward at which a wreck is on its way. */
const RISING = 0.3;

function wreck(scene: Scene): Puzzle {
  const { world, player, find } = scene;
  if (velocityOf(world, wreckHolding(world, find.entity))[1] > RISING)
    return plain('rising', say`The wreck is rising. Go up with it: its hatch opens near the surface.`);
  if (isTowing(world, player))
    return plain('towing', say`Point the nose up and pull. The hatch opens near the surface.`);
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

/** Metres under a mute find at which its jar opens. */
const JAR_MOUTH = 9;

function mute(scene: Scene): Puzzle {
  const mouth = above(scene.find.position, -JAR_MOUTH);
  const hints = [
    hint(say`The find hangs in a jar of rock, and is mute under water. It needs air to ring in.`),
    hint(say`Get under the jar, and fill it with air: ${using(scene, 'air')}.`, 'Jar', mouth),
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
function wallingHint({ world, player, phrases }: Scene, den: Sighting): Hint {
  const inward = vec.normalize(vec.subtract(store(world, Den).chamber[den.entity]!, den.position));
  const front = vec.along(den.position, inward, -DEN.front);
  if (vec.distance(positionOf(world, player), front) > DEN.front / 2)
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

/** Metres under a find at which a drain begins, that it falls for each metre, and between the points of its course. */
const DRAIN = { depth: 3.5, fall: 0.17, step: 3 };

/** The nearest rock that is left on a course from the lake's floor down to the trench. Either end will do to begin at. */
function rockInDrain({ world, player, find }: Scene): ReadonlyVec3 | undefined {
  const [start, here] = [above(find.position, -DRAIN.depth), positionOf(world, player)];
  const length = Math.floor((start[2] - oceanPlaces.trenchMouth[2]) / DRAIN.step);
  return Array.from({ length }, (_, n) => vec.along(start, [0, -DRAIN.fall, -1], n * DRAIN.step))
    .filter((point) => densityAt(world, ...point) >= 0)
    .sort((a, b) => vec.distance(a, here) - vec.distance(b, here))
    .at(0);
}

function brine(scene: Scene): Puzzle {
  const { find } = scene;
  const isLake = find.name === 'pearl';
  const rock = isLake ? rockInDrain(scene) : above(find.position, -DRAIN.depth);
  if (!rock)
    return plain('draining', say`The brine is pouring into the trench. Go back to the find as the lake falls.`);
  const way = isLake
    ? say`Tunnel between the lake’s lowest point and the trench wall, and the brine will pour out. The marker leads.`
    : say`Drill through the bowl, lower than the find, and let the brine drain.`;
  const hints = [
    hint(say`The find lies under brine, which is heavier than the sea. It would run out through any hole below it.`),
    hint(way, 'Drain', rock),
    hint(say`Or put the nose in the brine and pump it away: ${using(scene, 'pump')}.`),
  ];
  return { stage: 'brine', hints };
}

/** Metres: from fire ice to its volcano's chamber at most and up to safety, from that chamber's middle to its tap, and on to the open. */
const VOLCANO = { reach: 45, safety: 26, out: CHAMBER_RADIUS + 0.5, down: 1.5, door: 14 };

function fireIce(scene: Scene): Puzzle {
  const { world, find } = scene;
  if (store(world, Seal).damage[find.entity] > 0)
    return plain(
      'giving way',
      say`The ice is giving way. More lava will finish it, or more charges: ${using(scene, 'charges')}.`,
    );
  const chamber = nearest(world, LavaChamber, find.position, VOLCANO.reach).at(0)?.position;
  const [x, , z] = vec.subtract(find.position, chamber ?? find.position);
  const tap = chamber && vec.along(above(chamber, -VOLCANO.down), vec.normalize([x, 0, z]), VOLCANO.out);
  const charges = hint(say`Four charges will break it too: ${using(scene, 'charges')}.`);
  if (tap && densityAt(world, ...tap) < 0) {
    const hints = [
      hint(
        say`The lava is flowing. Back off, and let it run down to the ice!`,
        'Safety',
        above(find.position, VOLCANO.safety),
      ),
      hint(say`If the lava stops short, cut it a channel that slopes down to the ice.`),
      charges,
    ];
    return { stage: 'tapped', hints };
  }
  const door = tap && vec.along(tap, vec.normalize([x, 0, z]), VOLCANO.door);
  const here = positionOf(world, scene.player);
  // A tunnel from any other side would pour the lava past the ice.
  const isLinedUp = tap && vec.distance(here, tap) + vec.distance(here, door!) < VOLCANO.door + 4;
  const hints = [
    hint(say`Fire ice seals the find, and no drill will cut it. It would melt, and that volcano is full of lava.`),
    hint(
      say`Tunnel into the volcano from the ice’s side, to the marker. Back off as soon as the lava shows.`,
      'Lava',
      isLinedUp ? tap : door,
    ),
    charges,
  ];
  return { stage: 'fire ice', hints };
}

/** Metres from a find up to the top of its dome. */
const DOME_TOP = 5;

const trappedAir = ({ find }: Scene): Puzzle => ({
  stage: 'air',
  hints: [
    hint(say`The find hangs in trapped air, out of your reach. The air would rise, if its roof had a hole.`),
    hint(
      say`Get above the roof and drill down through it, to let the air out.`,
      'Roof',
      above(find.position, DOME_TOP),
    ),
  ],
});

function rock(scene: Scene): Puzzle {
  const { kind } = scene.find;
  if (kind === 'guarded') return guarded(scene);
  if (kind !== 'mute') return plain('rock', say`The find is behind rock. Drill your way to it.`);
  const prompt = say`It rings! Come up into the jar from below, and take it.`;
  return { stage: 'ringing', hints: [hint(prompt, 'Jar', above(scene.find.position, -JAR_MOUTH))] };
}

const PUZZLES: Partial<Record<string, (scene: Scene) => Puzzle>> = {
  ...{ crust, wreck, brine, rock, sea: mute, 'fire ice': fireIce },
  air: (scene) =>
    scene.find.kind === 'ice'
      ? plain('gas', say`The ice has left a cloud of gas. Let that rise away.`)
      : trappedAir(scene),
  lava: () => plain('lava', say`Lava covers the find. Wait for that to set, then drill.`),
};

/** By what is around the find now, which the player may have changed. */
export function puzzleOf(world: World, player: number, find: FindState, phrases: Phrases): Puzzle {
  const obstacle = obstacleTo(world, find, player);
  if (!obstacle) return plain('free', say`The find is free. Come alongside to take it.`);
  const puzzle = PUZZLES[obstacle]?.({ world, player, find, phrases });
  return puzzle ?? plain(obstacle, say`The find lies in ${obstacle}. Let that out.`);
}
