// What to say of a find that is near. Each puzzle has hints in order: what is in the way, a way through, then other ways.
import {
  densityAt,
  oceanPlaces,
  positionOf,
  raycast,
  store,
  vec,
  velocityOf,
  type ReadonlyVec3,
  type World,
} from '../../../public.js';
import { equipmentOf, UPGRADES } from '../../base/upgrades.js';
import { levelHeading } from '../../chance.js';
import { Creature } from '../../creatures/components.js';
import { Den } from '../../creatures/eel.js';
import { LavaChamber, Seal } from '../../finds/components.js';
import { obstacleTo, wreckHolding, type FindState } from '../../finds/finds.js';
import { isTowing } from '../../gear/tow-line.js';
import { above, isInSight, nearest } from '../../places.js';
import { control, say, type Phrases, type Prompt, type Target } from './advice.js';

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
const STALK = { out: 12, cut: 8, boulder: 16, probes: 48 };

function stalkBy(world: World, geode: ReadonlyVec3): ReadonlyVec3 | undefined {
  if (densityAt(world, ...above(geode, STALK.boulder)) < 0) return undefined;
  return Array.from({ length: STALK.probes }, (_, n) =>
    vec.along(above(geode, STALK.cut), levelHeading((2 * Math.PI * n) / STALK.probes), STALK.out),
  ).find((point) => densityAt(world, ...point) >= 0);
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
      hint(say`If the boulder missed, undo with ${control('Undo')} until it is back, and cut its stalk again.`),
      hint(charge),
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
    hint(say`If the air leaks out of a hole, patch that with rock: ${scene.phrases.deposit}.`),
  ];
  return { stage: 'mute', hints, isPremature: equipmentOf(scene.world).air === 0 };
}

/** Metres: how near a den must be to matter, and how far outside its mouth a wall still shuts it. */
const DEN = { reach: 70, wall: 4 };

function guarded(scene: Scene): Puzzle {
  const { world, find, phrases } = scene;
  const den = nearest(world, Den, find.position, DEN.reach).at(0);
  if (!den) return plain('flint', say`The find is in flint, which is slow to drill. Keep at it.`);
  const chamber = store(world, Den).chamber[den.entity]!;
  const outside = vec.along(den.position, vec.normalize(vec.subtract(den.position, chamber)), DEN.wall);
  if (nearest(world, Creature, chamber, DEN.wall).length > 0 && !isInSight(world, chamber, outside))
    return plain('walled', say`The eel is walled up. Drill through the flint in peace.`);
  const hints = [
    hint(say`The find is in flint, which is slow and loud to drill. Something in these caves hunts by ear.`),
    hint(say`While the eel is in its den, face the mouth and wall it up: ${phrases.deposit}.`, 'Den', den.position),
    hint(say`Or drill in short bursts, and back away each time the eel comes.`),
    hint(say`Or lure the eel far off with a charge: ${using(scene, 'charges')}.`),
  ];
  return { stage: 'guarded', hints };
}

/** Metres: how far under the find a drain should begin and end, and how far off its line a pilot is still in it. */
const DRAIN = { start: 7, end: 3, width: 8 };

/** The trench wall, and then, for a pilot who is between that and the lake, the lake's floor. */
function drainOf({ world, player, find }: Scene): [label: string, position: ReadonlyVec3] {
  const [x, y] = find.position;
  const wall = raycast(world, [x + DRAIN.width, y - DRAIN.start, oceanPlaces.trenchMouth[2]], [0, 0, 1])?.point;
  const here = positionOf(world, player);
  const isOnItsWay = wall && here[1] < y && here[2] > wall[2] - DRAIN.width;
  return !wall || isOnItsWay
    ? ['Lake floor', above(find.position, -DRAIN.end)]
    : ['Trench wall', [x, y - DRAIN.start, wall[2]]];
}

function brine(scene: Scene): Puzzle {
  const { find } = scene;
  const hints = [
    hint(say`The find lies under brine, which is heavier than the sea. It would run out through any hole below it.`),
    find.name === 'pearl'
      ? hint(
          say`Tunnel from the trench wall to the lake’s lowest point, and the brine will pour out.`,
          ...drainOf(scene),
        )
      : hint(
          say`Drill through the bowl, lower than the find, and let the brine drain.`,
          'Bowl',
          above(find.position, -DRAIN.end),
        ),
    hint(say`Or put the nose in the brine and pump it away: ${using(scene, 'pump')}.`),
  ];
  return { stage: 'brine', hints };
}

/** Metres: from fire ice to its chimney at most, and from a chamber to where the chimney is best tapped. */
const CHIMNEY = { reach: 40, wall: 4 };

function fireIce(scene: Scene): Puzzle {
  const { world, find } = scene;
  const chamber = nearest(world, LavaChamber, find.position, CHIMNEY.reach).at(0)?.position;
  const [x, , z] = vec.subtract(find.position, chamber ?? find.position);
  const tap = chamber && vec.along(chamber, vec.normalize([x, 0, z]), CHIMNEY.wall);
  const charges = say`Four charges will break it too: ${using(scene, 'charges')}.`;
  if (store(world, Seal).damage[find.entity] > 0)
    return plain('giving way', say`The ice is giving way. More lava or more charges will finish it.`);
  const hints = [
    hint(say`Fire ice seals the find, and no drill will cut it. It would melt, and that chimney is full of lava.`),
    hint(
      say`Drill into the chimney at the marker, on the ice’s side. Back off as soon as the lava shows.`,
      'Lava',
      tap,
    ),
    hint(charges),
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
  const prompt = say`It rings! Come up into the jar from below, since a hole would let the air out.`;
  return { stage: 'ringing', hints: [hint(prompt, 'Jar', above(scene.find.position, -JAR_MOUTH))] };
}

const PUZZLES: Partial<Record<string, (scene: Scene) => Puzzle>> = {
  ...{ crust, wreck, brine, rock, sea: mute, air: trappedAir, 'fire ice': fireIce },
  lava: () => plain('lava', say`Lava covers the find. Wait for that to set, then drill.`),
};

/** By what is around the find now, which the player may have changed. */
export function puzzleOf(world: World, player: number, find: FindState, phrases: Phrases): Puzzle {
  const obstacle = obstacleTo(world, find, player);
  if (!obstacle) return plain('free', say`The find is free. Come alongside to take it.`);
  const puzzle = PUZZLES[obstacle]?.({ world, player, find, phrases });
  return puzzle ?? plain(obstacle, say`The find lies in ${obstacle}. Let that out.`);
}
