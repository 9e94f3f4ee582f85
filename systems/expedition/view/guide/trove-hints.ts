// What to say of a trove that is near.
import {
  bodiesWithin,
  has,
  liquidAt,
  massOf,
  positionOf,
  raycast,
  RockPiece,
  stableId,
  store,
  vec,
  velocityOf,
  type ReadonlyVec3,
  type Vec3,
  type World,
} from '../../../public.js';
import { Outpost } from '../../base/components.js';
import { levelHeading } from '../../chance.js';
import { Kit } from '../../components.js';
import { Creature, type SpeciesName } from '../../creatures/components.js';
import { Den } from '../../creatures/eel.js';
import { creaturesNear } from '../../creatures/swim.js';
import { Find, type Landmarks } from '../../finds/components.js';
import { openMouths } from '../../finds/seals.js';
import { coveredSpots, KEY_REACH, loadOn, PAN, roofOver, WINCH_REACH } from '../../finds/troves.js';
import { isTowing } from '../../gear/tow-line.js';
import { above, isInSight, nearest, type Sighting } from '../../places.js';
import { metres, tonnes } from '../wording.js';
import { control, say, type Target } from './advice.js';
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

const byCharge = (scene: Scene, what: string) =>
  hint(say`A charge would ${what}, and spoil half of the ore: ${using(scene, 'charges')}.`);

/** Metres: how far under the surface a leg is best cut, and how far out one is looked for. */
const LEGS = { depth: 4, reach: 16, probes: 48 };

export function sky(scene: Scene): Puzzle {
  const [x, , z] = scene.find.position;
  const legs = Array.from({ length: LEGS.probes }, (_, n) => levelHeading((2 * Math.PI * n) / LEGS.probes)).flatMap(
    (way) => raycast(scene.world, [x, -LEGS.depth, z], way, LEGS.reach) ?? [],
  );
  const leg = nearestOf(
    scene,
    legs.map(({ point, normal }) => vec.along(point, normal, -1)),
  );
  const hints = [
    hint(say`These legs carry an arch, high out of the sea, and the chest sits on top. It would have to come down.`),
    hint(say`Drill through both legs, just under the surface, and the arch will fall.`, 'Leg', leg),
    hint(say`Or surface under it, hook it and drag it off: ${using(scene, 'line')}.`),
  ];
  return { stage: 'sky', hints };
}

/** Metres from a mouth within which the depositor reaches it, and over it from where that sees in. */
const DEPOSITING = { reach: 13, height: 6 };

export function blowhole(scene: Scene): Puzzle {
  const open = openMouths(scene.world, scene.find.landmarks);
  const mouth = nearestOf(scene, open);
  if (!mouth) return plain('building', say`Every chimney is stopped, and the pressure is building. Stand clear!`);
  const [here, left] = [positionOf(scene.world, scene.player), `${open.length} to go`];
  const plug =
    rangeTo(scene, mouth) < DEPOSITING.reach && isInSight(scene.world, here, mouth)
      ? hint(say`Put the white ring on the chimney’s mouth, and ${scene.phrases.deposit}: ${left}.`, 'Chimney', mouth)
      : hint(
          say`Stop up the chimneys with rock. Get over the one at the marker, so that you can see in: ${left}.`,
          'Chimney',
          above(mouth, DEPOSITING.height),
        );
  const hints = [
    hint(say`Pink crust caps a blowhole. The steam would burst it, if it had not those chimneys to leave by.`),
    plug,
    byCharge(scene, 'shatter the crust'),
  ];
  return open.length < scene.find.landmarks.mouths!.length
    ? { stage: 'stopping', hints: hints.slice(1, 2) }
    : { stage: 'blowhole', hints };
}

export function shade(scene: Scene): Puzzle {
  const { world, find } = scene;
  const { entrance, approach: middle, spots } = find.landmarks as Required<Landmarks>;
  const shaded = coveredSpots(world, find);
  const lens = nearestOf(scene, shaded);
  const roof = lens && roofOver(world, lens);
  const shaft = hint(
    say`Drill a shaft straight over each lens, out to open water: ${String(shaded.length)} to go. Hold ${control('Drill')} with ${control('Rise')} or ${control('Sink')}.`,
    'Shaft',
    roof && above(roof, 2),
  );
  if (shaded.length < spots.length) return { stage: 'lighting', hints: [shaft] };
  const hints = [
    hint(
      say`The chest is in a room under the hill. It opens when daylight falls on every lens in the floor.`,
      'Room',
      leadIn(scene, middle, entrance),
    ),
    shaft,
    hint(say`Or found an outpost within ${metres(WINCH_REACH)} of the chest: its lamps will pass for daylight.`),
  ];
  return { stage: 'shade', hints };
}

export function keys(scene: Scene): Puzzle {
  const { world, find } = scene;
  const buried = coveredSpots(world, find);
  const key = nearestOf(scene, buried) ?? find.position;
  const reading = `The nearest is ${metres(rangeTo(scene, key))} off: ${buried.length} to go.`;
  const hints = [
    hint(say`Its keys are buried in this flat, and your compass feels their pull. ${reading}`),
    hint(say`Move about until the range is least, and drill down there. ${reading}`),
    hint(say`Or give up the hunt, and drill to the marker.`, 'Key', key),
  ];
  return { stage: `${buried.length} keys`, hints };
}

export function bones(scene: Scene): Puzzle {
  const { world, find } = scene;
  const [buried, { length }] = [coveredSpots(world, find), find.landmarks.spots!];
  const share = String(Math.round(100 * (1 - buried.length / length)));
  const hints = [
    hint(say`Those jaws will not let go while the chalk lies on the ribs behind them.`),
    hint(
      say`Drill the chalk away from every rib. It does the bone no harm: ${share}% bare.`,
      'Rib',
      nearestOf(scene, buried),
    ),
    byCharge(scene, 'clear a rib or two'),
  ];
  return buried.length < 0.8 * length ? { stage: 'digging', hints: [hints[1]] } : { stage: 'bones', hints };
}

/** Metres from a lock within which a creature is worth fetching. */
const FETCHING = 130;

const creaturesAround = ({ world, find }: Scene, species: SpeciesName): Sighting[] =>
  creaturesNear(world, species, find.position, FETCHING);

const following = (world: World, { entity, position }: Sighting, label: string): Target => ({
  position,
  follows: stableId(world, entity),
  label,
});

export function lock(scene: Scene): Puzzle {
  const { world, player, find } = scene;
  const [{ mood }, rays] = [store(world, Creature), creaturesAround(scene, 'ray')];
  const share = store(world, Find).unlocked[find.entity];
  if (nearest(world, Outpost, find.position, WINCH_REACH).length > 0)
    return plain(
      'powered',
      say`The outpost is powering the lock, which is ${String(Math.round(100 * share))}% charged.`,
    );
  if (rays.some(({ entity, position }) => mood[entity] === 'following' && rangeTo(scene, position) < 30)) {
    const prompt =
      share > 0
        ? say`The lock is ${String(Math.round(100 * share))}% charged. Keep a ray by it, with your lamps.`
        : say`A ray is following your lamps. Lead it to the safe, and keep the drill quiet.`;
    return plain('leading', prompt);
  }
  const lamps = store(world, Kit).isDark[player] ? say` Put your lamps on: ${scene.phrases.use('lamps')}.` : '';
  const hints = [
    hint(say`The safe has an electric lock, and no power. Something that lives here gives off sparks.`),
    {
      prompt: say`A spark ray follows a light. Go and fetch one.${lamps}`,
      target: rays[0] && following(world, rays[0], 'Ray'),
    },
    hint(say`Or found an outpost within ${metres(WINCH_REACH)} of the safe, to power it.`),
  ];
  return { stage: 'lock', hints };
}

/** Metres: within which a pilot is at work on a nautilus, within which lamps drive it, and behind it from where to do so. */
const HERDING = { reach: 34, driving: 22, behind: 9 };
/** The cosine of the angle by which its flight may miss the chest. */
const ON_COURSE = 0.75;

function herdingHint(scene: Scene, shell: Sighting): Hint {
  const { world, player, find, phrases } = scene;
  const [away, lamps] = [vec.normalize(vec.subtract(shell.position, find.position)), phrases.use('lamps')];
  const isDark = store(world, Kit).isDark[player];
  const behind = above(vec.along(shell.position, away, HERDING.behind), 1);
  const toPilot = vec.subtract(positionOf(world, player), shell.position);
  if (vec.length(toPilot) > HERDING.driving || vec.dot(vec.normalize(toPilot), away) < ON_COURSE) {
    const prompt = isDark
      ? say`Go round behind the nautilus in the dark, to drive it to the chest.`
      : say`The chest needs this nautilus, which flees from light. Put your lamps out (${lamps}), and go round behind it.`;
    return hint(prompt, 'Behind it', behind);
  }
  const prompt = isDark
    ? say`Now put your lamps on (${lamps}), and it will flee toward the chest.`
    : say`Follow it with your lamps on, and drive it to the chest.`;
  return { prompt, target: following(world, shell, 'Nautilus') };
}

export function dark(scene: Scene): Puzzle {
  const { world, player, find, phrases } = scene;
  // A wild one may be nearer than the glade's own, and have rock in its way.
  const isOfUse = ({ entity, range }: Sighting) =>
    range < KEY_REACH || vec.distance(store(world, Creature).home[entity]!, find.landmarks.approach!) < KEY_REACH;
  const shell = creaturesAround(scene, 'nautilus').find(isOfUse);
  if (shell && shell.range < KEY_REACH) {
    const share = String(Math.round(100 * store(world, Find).unlocked[find.entity]));
    const prompt = store(world, Kit).isDark[player]
      ? say`Wait in the dark while it glows. The eye is ${share}% open.`
      : say`It is near enough. Put your lamps out (${phrases.use('lamps')}), so that it opens and glows.`;
    return { stage: 'glowing', hints: [{ prompt, target: following(world, shell, 'Nautilus') }] };
  }
  const hints = [
    hint(say`The lock has an eye, and your lamps do not please it. It wants the glow of a lantern nautilus.`),
    ...(shell ? [herdingHint(scene, shell)] : []),
    hint(say`An outpost within ${metres(WINCH_REACH)} of the chest would light it too.`),
  ];
  const isHerding =
    shell && rangeTo(scene, shell.position) < (find.range > HERDING.reach ? HERDING.reach : HERDING.driving);
  return isHerding ? { stage: 'herding', hints: [hints[1]] } : { stage: 'dark', hints };
}

export function maze(scene: Scene): Puzzle {
  const { world, player, find } = scene;
  const { entrance, course } = find.landmarks as Required<Landmarks>;
  const here = positionOf(world, player);
  const next = course.findLast((point) => isInSight(world, here, point));
  const door = rangeTo(scene, course[0]) < rangeTo(scene, course[1]) ? leadIn(scene, course[1], entrance) : undefined;
  const hints = [
    hint(
      say`The chest is in a maze of crust, which no drill will cut. The map keeps what your sonar has seen.`,
      'Door',
      door,
    ),
    hint(say`Keep to the wall on your left, and you must come to it in the end.`, 'Door', door),
    hint(say`Or follow the mason’s marks, which the marker shows.`, 'Mark', next ?? nearestOf(scene, course)),
    byCharge(scene, 'blast through a wall'),
  ];
  return { stage: 'maze', hints };
}

export function weight(scene: Scene): Puzzle {
  const { world, player, find } = scene;
  const [outpost] = nearest(world, Outpost, find.position);
  if (isTowing(world, player)) {
    const prompt = say`Tow it to within ${metres(WINCH_REACH)} of an outpost, through rock if need be. Or dig a new one near by.`;
    return plain('towing', prompt, 'Outpost', outpost?.position);
  }
  const hints = [
    hint(say`The anchor is solid iron, and fits no hold. An outpost’s winch could take it.`),
    hint(say`Come alongside and hook it, to tow it to an outpost: ${using(scene, 'line')}.`),
    hint(say`Or bring the outpost to it: dig a hollow under the anchor, and fill that with air.`),
  ];
  return { stage: 'weight', hints };
}

/** Metres: of room that the ball needs, and from the head of the chute at which it has set off. Slower than `stuck`, in metres a second, it has stopped. */
const BALL = { room: 2.2, underWay: 4, stuck: 0.3 };

/** Metres from a geode's middle: within which a drill catches on its crust, and up to a place that is clear of it. */
const GEODE = { catches: 9, over: 10.5 };

/** A straight way to the chute may cross the crust, and a drill stalls on that. */
function wideningHint(scene: Scene, narrows: ReadonlyVec3 | undefined): Hint {
  const [here, { position: geode }] = [positionOf(scene.world, scene.player), scene.find];
  const way = vec.normalize(vec.subtract(narrows ?? here, here));
  const ahead = vec.dot(vec.subtract(geode, here), way);
  const isBetween = narrows && ahead > 0 && ahead < rangeTo(scene, narrows);
  return isBetween && vec.distance(vec.along(here, way, ahead), geode) < GEODE.catches
    ? hint(say`The chute opens above the crust. Go up over that, to the marker.`, 'Way over', above(geode, GEODE.over))
    : hint(
        say`${scene.phrases.drill} to widen the chute, all the way up to the ball. The marker leads.`,
        'Chute',
        narrows,
      );
}

export function chute(scene: Scene): Puzzle {
  const { world, find } = scene;
  const course = find.landmarks.course!;
  // The first is often no further off than the hull.
  const narrows = blockagesOn(world, course, BALL.room).slice(0, 2).at(-1);
  const ball = bodiesWithin(world, course[1], 30).find((body) => !has(world, body, RockPiece));
  const charge = byCharge(scene, 'shatter the crust');
  if (ball !== undefined && (!narrows || vec.distance(positionOf(world, ball), course[2]) > BALL.underWay)) {
    if (vec.length(velocityOf(world, ball)) > BALL.stuck)
      return plain(
        'rolling',
        say`The ball is rolling. Let it by, and follow it down.`,
        'Ball',
        positionOf(world, ball),
      );
    const prompt = say`The ball has stuck. Drill away the rock under it, on the side toward the cask.`;
    const under = above(
      vec.along(
        positionOf(world, ball),
        vec.normalize(vec.subtract(find.position, positionOf(world, ball))),
        BALL.room,
      ),
      -1,
    );
    return { stage: 'stuck', hints: [hint(prompt, 'Rock', under), charge] };
  }
  const hints = [
    hint(say`Pink crust seals the cask. A great ball waits to crush it, at the head of a chute that is too narrow.`),
    wideningHint(scene, narrows),
    charge,
  ];
  return { stage: 'chute', hints };
}

/** Metres from the pan within which its weights are looked for, and over it from where one is lowered in. */
const WEIGHING = { reach: 30, height: 6 };

export function balance(scene: Scene): Puzzle {
  const { world, player, find } = scene;
  const { work: pan, load: stalactite } = find.landmarks as Required<Landmarks>;
  const [inPan, tally] = [
    bodiesWithin(world, pan, PAN.reach),
    `${tonnes(loadOn(world, pan) / 1000)} of ${tonnes(PAN.load / 1000)}`,
  ];
  if (isTowing(world, player)) {
    const prompt = say`Hang the weight in the pan, and let go: ${using(scene, 'line')}. It holds ${tally}.`;
    return plain('weighing', prompt, 'Pan', above(pan, WEIGHING.height));
  }
  const loose = bodiesWithin(world, pan, WEIGHING.reach).filter(
    (body) => !inPan.includes(body) && massOf(world, body) < PAN.load,
  );
  const hints = [
    hint(say`The chest opens when the pan in the floor is loaded. It holds ${tally}.`),
    hint(
      say`Hook a weight from close by, to tow it to the pan: ${using(scene, 'line')}.`,
      'Weight',
      nearestOf(
        scene,
        loose.map((body) => above(positionOf(world, body), 3)),
      ),
    ),
    hint(say`Or drill through the stalactite that hangs over the pan.`, 'Stalactite', stalactite),
  ];
  return { stage: 'balance', hints };
}

export function eel(scene: Scene): Puzzle {
  const den = nearest(scene.world, Den, scene.find.position).at(0)?.position;
  const send = den ? 'See that the den is open. Then send' : 'Send';
  const hints = [
    hint(say`The eel lies coiled on its hoard. It leaves that for a noise, if it can get out.`, 'Den', den),
    hint(say`${send} a charge far down the gallery: ${using(scene, 'charges')}.`, 'Den', den),
    hint(say`Or drill somewhere else until it comes, slip past it, and wall it out.`, 'Den', den),
  ];
  return { stage: 'eel', hints };
}

export function molten(scene: Scene): Puzzle {
  const { world, find } = scene;
  if (liquidAt(world, ...above(find.position, 4))?.liquid !== 'air')
    return plain(
      'setting',
      say`The sea is in, and the lava is cooling. Keep off until it has set, then drill.`,
      'Safety',
      above(find.landmarks.work!, 4),
    );
  const hints = [
    hint(say`Under that dome of rock the cask lies in lava. Lava sets in water, but the dome is full of air.`),
    hint(
      say`Drill down through the dome, so that the air goes and the sea comes in.`,
      'Dome',
      leadIn(scene, above(find.landmarks.work!, -3), above(find.landmarks.work!, 9)),
    ),
    byCharge(scene, 'open the dome'),
  ];
  return { stage: 'molten', hints };
}

/** Metres under its mouth, or aside from it, at which a well is no longer in the way, and of room that brine needs. */
const WELL = { reach: 3, channel: 0.5 };

export function well(scene: Scene): Puzzle | undefined {
  const { world, find } = scene;
  const { work: mouth, course } = find.landmarks;
  const [x, y, z] = vec.subtract(find.position, mouth!);
  if (y > -WELL.reach || Math.hypot(x, z) > WELL.reach) return undefined;
  const others = [
    hint(say`Or drill down beside the crust, hook the cask through it, and draw it up: ${using(scene, 'line')}.`),
    byCharge(scene, 'turn the crust to chalk'),
  ];
  const rock = blockagesOn(world, course!, WELL.channel).at(0);
  if (!rock) {
    const prompt = say`The brine is running into the well. The cask will float up on it.`;
    return { stage: 'filling', hints: [hint(prompt, 'Well', above(mouth!, 6)), ...others] };
  }
  const hints = [
    hint(
      say`The cask is down a well of crust, too narrow for you. It would float on brine, and a cistern stands uphill.`,
      'Well',
      above(mouth!, 6),
    ),
    hint(
      say`Tunnel from the well’s bowl up to the cistern, and the brine will run down. The marker leads.`,
      'Channel',
      leadIn(scene, rock, above(mouth!, 5)),
    ),
    ...others,
  ];
  return { stage: 'well', hints };
}

/** Metres from a vault's middle within which a pilot is inside it. */
const INSIDE = 6;
/** Offsets across its door: the middle, and all round the rim. */
const DOORWAY: readonly Vec3[] = [
  [0, 0, 0],
  ...Array.from({ length: 12 }, (_, n): Vec3 => [2 * Math.cos((n * Math.PI) / 6), 2 * Math.sin((n * Math.PI) / 6), 0]),
];

export function flood(scene: Scene): Puzzle {
  const { world, find, phrases } = scene;
  const { work: door, entrance: porch, approach: middle } = find.landmarks as Required<Landmarks>;
  const hood = hint(say`Or build a hood of rock over the locker, and fill that with air: ${using(scene, 'air')}.`);
  if (rangeTo(scene, middle) > INSIDE) {
    const hints = [
      hint(
        say`The locker opens only in the dry, and its room is flooded. It has one narrow door.`,
        'Door',
        leadIn(scene, middle, porch),
      ),
      hint(say`Slip in by the door, without drilling it wider.`, 'Door', leadIn(scene, middle, porch)),
    ];
    return { stage: 'outside', hints };
  }
  const gap = DOORWAY.find((offset) => isInSight(world, vec.add(middle, offset), vec.add(porch, offset)));
  if (gap) {
    const prompt = say`Wall up the door behind you, until no gap is left: ${phrases.deposit}.`;
    return { stage: 'inside', hints: [hint(prompt, 'Gap', vec.add(door, gap)), hood] };
  }
  const hints = [
    hint(say`Now pump the room dry: ${using(scene, 'pump')}.`),
    hint(
      say`If the water does not fall, the sea still has a way in. Lay rock over every gap: ${phrases.deposit}.`,
      'Door',
      door,
    ),
    hood,
  ];
  return { stage: 'walled in', hints };
}

export function leviathan(scene: Scene): Puzzle {
  const hints = [
    hint(say`The float trails from a harpoon in the leviathan’s neck. It would have to be lying still.`),
    hint(say`Ping with the wall close behind you, and dodge. It rams the rock, and lies stunned: then dart in.`),
    hint(say`Or stun it with a charge at its head: ${using(scene, 'charges')}.`),
  ];
  return { stage: 'leviathan', hints };
}
