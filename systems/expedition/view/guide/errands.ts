// What to say of each goal, and where the marker goes for it.
import {
  has,
  liquidAt,
  materialAt,
  positionOf,
  raycast,
  stableId,
  store,
  vec,
  type ReadonlyVec3,
  type World,
} from '../../../public.js';
import { Outpost } from '../../base/components.js';
import { MOON_POOL_DOOR } from '../../base/outposts.js';
import { UPGRADES } from '../../base/upgrades.js';
import { hasFound, Kit } from '../../components.js';
import { ECHO, Seal } from '../../finds/components.js';
import { trovesLeft, type FindState } from '../../finds/finds.js';
import { FINDS, LAST_FIND } from '../../finds/plans.js';
import { isTrove, TROVES } from '../../finds/trove-plans.js';
import type { Goal } from '../../goals.js';
import type { Ore } from '../../mining/components.js';
import { SEAMS } from '../../mining/survey.js';
import { above, isInSight, nearest } from '../../places.js';
import { capitalised, describeBearing, describeLoad, metres, nameOfOutpost, tonnes, WHERE } from '../wording.js';
import { say, type Advice, type Phrases, type Prompt, type Target } from './advice.js';

/** Metres within which the guide says how to free a find, and the marker gives its range without a ping. */
export const NEAR = 36;

interface Scene {
  readonly world: World;
  readonly player: number;
  readonly position: ReadonlyVec3;
  readonly phrases: Phrases;
}

type GoalOf<Kind> = Extract<Goal, { kind: Kind }>;

const bearingTo = ({ position }: Scene, place: ReadonlyVec3) => describeBearing(vec.subtract(place, position));

export const targetOf = (world: World, { entity, position, echo, range }: FindState): Target => ({
  position,
  follows: stableId(world, entity),
  isFaint: echo !== ECHO.located && range >= NEAR,
});

export function headingFor({ name }: FindState): string {
  if (isTrove(name)) return `Trove: ${describeLoad(TROVES[name].pays)}`;
  return name === 'relic' ? 'Contract: a lost relic' : `Next find: ${FINDS[name].zone.toLowerCase()}`;
}

function find(scene: Scene, { find }: GoalOf<'find'>): Advice {
  const bearing = bearingTo(scene, find.position);
  const isUnsealed = (find.kind === 'crust' || find.kind === 'ice') && !has(scene.world, find.entity, Seal);
  const prompt =
    find.echo === ECHO.located
      ? say`The find is ${isUnsealed ? 'free' : WHERE[find.kind].toLowerCase()}, ${bearing}.`
      : say`A faint echo ${bearing}. Get closer. ${scene.phrases.ping} again.`;
  return { heading: headingFor(find), prompt, target: targetOf(scene.world, find) };
}

const needFor = ({ upgrade, ore, tonnes: short }: GoalOf<'mine' | 'prospect' | 'trove'>) =>
  short > 0
    ? `${UPGRADES[upgrade].title}: ${tonnes(Math.ceil(short))} of ${ore} to go`
    : `Enough for the ${UPGRADES[upgrade].title.toLowerCase()}. More ${ore} will be wanted`;

/** Metres within which a straight way to a maze's entrance, from inside the same wall, could run into its crust. */
const BESIDE_MAZE = 90;

function wayToTrove({ world, position: here }: Scene, { find, position }: GoalOf<'trove'>): Target {
  if (position === find.position) return { ...targetOf(world, find), label: 'Trove' };
  const isInWall = here[2] < position[2] - IN_THE_WAY && !isInSight(world, here, position);
  return find.kind === 'maze' && isInWall && vec.distance(here, position) < BESIDE_MAZE
    ? { position: [here[0], here[1], position[2]], label: 'Open water' }
    : { position, label: 'Trove' };
}

function trove(scene: Scene, goal: GoalOf<'trove'>): Advice {
  const { find, position } = goal;
  const where = find.echo === ECHO.located ? `is ${WHERE[find.kind].toLowerCase()},` : 'echoes';
  const prompt = say`A trove of ${describeLoad(FINDS[find.name].pays!)} ${where} ${bearingTo(scene, position)}. Free it, or mine any vein instead.`;
  return {
    heading: needFor(goal),
    prompt,
    target: wayToTrove(scene, goal),
  };
}

/** Metres from a lode at which it is time to drill. */
const AT_LODE = 16;

const RUNS: Record<Ore, string> = {
  copper: 'It winds',
  iron: 'Iron breaks at faults',
  gold: 'Gold plunges and climbs',
  crystal: 'Crystal coils',
  cobalt: 'Cobalt zigzags',
};

function mine(scene: Scene, goal: GoalOf<'mine'>): Advice {
  const [{ lode, ore }, { drill, ping }] = [goal, scene.phrases];
  const prompt =
    lode.range > AT_LODE
      ? say`Follow the marker to a vein of ${ore}, ${bearingTo(scene, lode.position)}.`
      : lode.course.length === 0
        ? say`The vein runs on into the rock. ${ping}, and the marker will trace it.`
        : lode.isThrown
          ? say`A fault has thrown the vein aside. Cut across to the marker.`
          : lode.isOpened
            ? say`Follow the vein. ${RUNS[ore]}, so keep the white ring on the marker.`
            : say`${drill} to drill into the ${ore} at the marker.`;
  return { heading: needFor(goal), prompt, target: { position: lode.position, label: capitalised(ore) } };
}

function prospect(scene: Scene, goal: GoalOf<'prospect'>): Advice {
  const [{ ore, position }, { from, to }] = [goal, SEAMS[goal.ore]];
  const isThere = vec.distance(position, scene.position) < NEAR;
  return {
    heading: needFor(goal),
    prompt: say`${capitalised(ore)} lies ${String(from)} to ${metres(to)} down. ${scene.phrases.ping} for veins ${isThere ? 'as you roam from here' : 'on your way to the marker'}.`,
    target: isThere ? undefined : { position, isFaint: true, label: `${capitalised(ore)} grounds` },
  };
}

/** Metres: from the moon pool's dock down to the middle of its tunnel, and the radius of its hall. */
const POOL = { tunnel: 5, hall: 11 };

/** A straight way into the moon pool would go through its roof, so from outside this is its door. */
function wayInto({ world, position }: Scene, dock: ReadonlyVec3): Target {
  const [{ entity }] = nearest(world, Outpost, dock);
  if (!store(world, Outpost).isMoonPool[entity]) return { position: dock, label: 'Outpost' };
  const inside = above(dock, -POOL.tunnel);
  const isIn =
    vec.distance(position, dock) < POOL.hall ||
    vec.distance(position, MOON_POOL_DOOR) < POOL.tunnel ||
    isInSight(world, position, inside);
  return { position: isIn ? inside : MOON_POOL_DOOR, label: 'Moon pool' };
}

/** Metres within which rock stands between a pilot and the way home. */
const IN_THE_WAY = 12;

function dock(scene: Scene, { position, reason }: GoalOf<'dock'>): Advice {
  if (store(scene.world, Kit).dockedAt[scene.player])
    return { heading: 'Docked', prompt: say`Recharging. Lie here a moment.` };
  const target = wayInto(scene, position);
  const home = `the ${target.label!.toLowerCase()}`;
  const isAtDoor = target.position === MOON_POOL_DOOR && vec.distance(position, scene.position) < 1.5 * NEAR;
  const isWalledIn = raycast(scene.world, scene.position, vec.subtract(target.position, scene.position), IN_THE_WAY);
  const door = isAtDoor ? ' Its tunnel opens to the north.' : isWalledIn ? ' You can drill straight there.' : '';
  const [heading, words] = {
    battery: ['Battery low', `The battery is down to its gold mark. Head for ${home} now.`],
    full: ['Hold full', `Take your ore to ${home}.`],
    build: ['Ready to build', `You have enough ore. Bring it to ${home}.`],
    air: ['Air tank empty', `Refill it at ${home}.`],
    charges: ['No charges left', `Fetch more from ${home}.`],
  }[reason];
  return { heading, prompt: [words + door], target, warning: reason === 'battery' ? 'caution' : undefined };
}

function build({ phrases }: Scene, { upgrade }: GoalOf<'build'>): Advice {
  const { title } = UPGRADES[upgrade];
  return {
    heading: 'Ready to build',
    prompt: say`${phrases.workshop} to build the ${title.toLowerCase()}.`,
    offer: 'workshop',
  };
}

/** Metres up to which rock overhead is a roof. */
const ROOF = 9;

function outpostPrompt({ world, player, position, phrases }: Scene): Prompt {
  if (store(world, Kit).surfaced[player] > 0) return say`You have surfaced. Hold still a moment.`;
  const roof = raycast(world, position, [0, 1, 0], ROOF);
  if (!roof) {
    const hasOne = nearest(world, Outpost, position).length > 0;
    const why = hasOne
      ? 'An outpost here would save the long haul home.'
      : 'You need an outpost, to unload and build in.';
    return say`${why} Drill into the rock and then upward, to make a hollow that will hold air.`;
  }
  return liquidAt(world, ...above(roof.point, -1))?.liquid === 'air'
    ? say`The roof holds air. Rise into it, and add more if it is shallow: ${phrases.use('air')}.`
    : say`Drill upward to make a hollow roof, then fill that with air: ${phrases.use('air')}.`;
}

function adviceOn(scene: Scene, goal: Goal): Advice {
  switch (goal.kind) {
    case 'ping':
      return hasFound(scene.world, LAST_FIND)
        ? { heading: 'A new contract', prompt: say`${scene.phrases.ping} for the relic.` }
        : { heading: 'Listen', prompt: say`${scene.phrases.ping} for finds.` };
    case 'find':
      return find(scene, goal);
    case 'trove':
      return trove(scene, goal);
    case 'mine':
      return mine(scene, goal);
    case 'prospect':
      return prospect(scene, goal);
    case 'dock':
      return dock(scene, goal);
    case 'build':
      return build(scene, goal);
    case 'outpost':
      return { heading: 'Make an outpost', prompt: outpostPrompt(scene) };
    case 'recover': {
      const prompt = say`Your cargo lies in a crate ${bearingTo(scene, goal.position)}. Come alongside to take it back.`;
      return { heading: 'Lost cargo', prompt, target: { position: goal.position, label: 'Crate' } };
    }
  }
}

/** Metres that a ferry must save to be worth a word. */
const FERRY_SAVING = 100;

/** From an outpost, the way to anywhere begins with the ferry if that is shorter, or else with the way out. */
function leaving(scene: Scene, advice: Advice, place: ReadonlyVec3): Advice {
  const { world, player, position, phrases } = scene;
  const [[here], [there]] = [position, place].map((point) => nearest(world, Outpost, point));
  if (!here || here.range > POOL.hall) return advice;
  if (store(world, Kit).dockedAt[player] && vec.distance(position, place) - there.range > FERRY_SAVING) {
    const prompt = say`${phrases.workshop}, and take the ferry to ${nameOfOutpost(world, there.entity)}: it is much nearer.`;
    return { ...advice, prompt, offer: 'workshop' };
  }
  const isInPool = store(world, Outpost).isMoonPool[here.entity] && !isInSight(world, position, place);
  return isInPool ? { ...advice, target: { position: MOON_POOL_DOOR, label: 'Way out' } } : advice;
}

/** Metres from the way through a maze within which a pilot who sees some of it is inside. */
const IN_MAZE = 25;

/** No straight way leads out of a maze, so this is the nearest to its door that can be seen of the way through. */
function wayOutOfMaze({ world, player, position }: Scene): Target | undefined {
  const course = trovesLeft(world, player).find(({ kind }) => kind === 'maze')?.landmarks.course ?? [];
  const isNear = (point: ReadonlyVec3) => vec.distance(point, position) < IN_MAZE;
  if (!course.some(isNear) || materialAt(world, ...above(position, -5)) !== 'crust') return undefined;
  const next = course.find((point) => isNear(point) && isInSight(world, position, point));
  return next && { position: next, label: 'Way out' };
}

export function errandFor(world: World, player: number, goal: Goal, phrases: Phrases): Advice {
  const scene = { world, player, phrases, position: positionOf(world, player) };
  const advice = adviceOn(scene, goal);
  const wayOut = goal.kind === 'trove' && goal.find.kind === 'maze' ? undefined : wayOutOfMaze(scene);
  if (wayOut) return { ...advice, target: wayOut };
  return advice.target && goal.kind !== 'dock' ? leaving(scene, advice, advice.target.position) : advice;
}
