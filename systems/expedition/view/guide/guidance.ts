// Chooses the one thing that the guide says now, and remembers how long it has been saying it.
import {
  Controls,
  defineResource,
  playerOf,
  positionOf,
  resource,
  stableId,
  store,
  TICKS_PER_SECOND,
  vec,
  type World,
} from '../../../public.js';
import { Kit } from '../../components.js';
import { ECHO } from '../../finds/components.js';
import { findsLeft, nextFind, prizesLeft, wayTo, type FindState } from '../../finds/finds.js';
import { nextGoal, type Goal } from '../../goals.js';
import { lessonsIn } from '../../teach-controls.js';
import { isPlaying, lessonOf } from '../playing.js';
import { phrasesFor, withKeys, type Advice, type Phrases } from './advice.js';
import { creatureNear, lodeNear, sightNear, type Encounter } from './encounters.js';
import { errandFor, headingFor, NEAR, targetOf } from './errands.js';
import type { Hint, Puzzle } from './hints.js';
import { lessonPrompt } from './lessons.js';
import { puzzleOf } from './puzzles.js';
import { stallOf, warningFor } from './warnings.js';

interface GuideState {
  advice?: Advice;
  /** The frame's `elapsed` when that was worked out. */
  advisedAt: number;
  /** The puzzle at hand: its find's stable id, its stage, the hint on show and the tick at which that came. */
  puzzle?: { find: number; stage: string; hint: number; since: number };
  /** The hint that each stage of each find had got to, for a pilot who comes back to it. */
  reached: Map<string, number>;
  /** The tick at which each encounter was first spoken of. */
  mentions: Map<string, number>;
}

const Guidance = defineResource({
  name: 'hadal:guidance',
  saved: false,
  create: (): GuideState => ({ advisedAt: -Infinity, reached: new Map(), mentions: new Map() }),
});

/** Seconds without progress before the next hint: after what is in the way, after the first way through, and after others. */
const PATIENCE = [20, 50, 15];
/** Seconds for which an encounter is spoken of, and after which it may be again. */
const MENTION = { lasts: 14, returns: 120 };
/** Metres within which a find that is not the goal takes over. */
const DETOUR = 24;
/** Metres from the goal's find within which its puzzle stays at hand: once begun, and once a hint may lead away. */
const REACH = { begun: 55, atWork: 130 };
const LEADING_AWAY = ['draining', 'leading', 'herding', 'leviathan', 'eel', 'maze', 'digging'];
/** Seconds for which advice is kept. */
const PERIOD = 0.25;

const secondsSince = (world: World, tick: number) => (world.tick - tick) / TICKS_PER_SECOND;

function findAtHand(world: World, player: number, goal: Goal | undefined): FindState | undefined {
  const own = goal && 'find' in goal ? goal.find : undefined;
  const { puzzle } = resource(world, Guidance);
  const isBegun = own && puzzle?.find === stableId(world, own.entity);
  const reach = !isBegun ? NEAR : puzzle.hint > 0 || LEADING_AWAY.includes(puzzle.stage) ? REACH.atWork : REACH.begun;
  const atHand =
    own && Math.min(own.range, vec.distance(wayTo(own), positionOf(world, player))) < reach ? own : undefined;
  // A trove can wait for work that is under way.
  const isBusy =
    atHand || (goal?.kind === 'mine' && goal.lode.range < NEAR) || goal?.kind === 'dock' || lessonOf(world);
  const other = (isBusy ? findsLeft : prizesLeft)(world, player).find(
    ({ range, echo, isTooDeep }) => range < Math.min(DETOUR, own?.range ?? DETOUR) && echo !== ECHO.none && !isTooDeep,
  );
  return other ?? atHand;
}

/** Driving counts if the hint has a marker of its own. */
function isWorking(world: World, player: number, { target }: Hint): boolean {
  const [{ drill, deposit, throttle }, { blowing, pumping }] = [store(world, Controls), store(world, Kit)];
  const efforts = [drill, deposit, blowing, pumping, ...(target ? [throttle] : [])];
  return !stallOf(world, player) && efforts.some((field) => field[player] > 0);
}

/** The place of the hint to show. After the last it goes round again, without the first. */
function hintDue(world: World, player: number, find: number, { stage, hints }: Puzzle): number {
  const state = resource(world, Guidance);
  const key = `${find} ${stage}`;
  if (state.puzzle?.find !== find || state.puzzle.stage !== stage)
    state.puzzle = { find, stage, hint: state.reached.get(key) ?? 0, since: world.tick };
  const { puzzle } = state;
  const count = hints.length;
  // A stage may have fewer hints than it had.
  puzzle.hint = Math.min(puzzle.hint, count - 1);
  // The marker must not leave a pilot who is doing as it says.
  if (puzzle.hint > 0 && puzzle.since > -Infinity && isWorking(world, player, hints[puzzle.hint]))
    puzzle.since = world.tick;
  if (count > 1 && secondsSince(world, puzzle.since) >= PATIENCE[Math.min(puzzle.hint, 2)])
    Object.assign(puzzle, { hint: (puzzle.hint % (count - 1)) + 1, since: world.tick });
  state.reached.set(key, puzzle.hint);
  return puzzle.hint;
}

export function askForHint(world: World): void {
  const state = resource(world, Guidance);
  if (state.puzzle) state.puzzle.since = state.advisedAt = -Infinity;
}

function puzzleAdvice(world: World, player: number, find: FindState, phrases: Phrases) {
  const puzzle = puzzleOf(world, player, find, phrases);
  const { stage, hints, isPremature } = puzzle;
  const hint = hints[hintDue(world, player, stableId(world, find.entity), puzzle)];
  const advice: Advice = {
    heading: stallOf(world, player) ?? headingFor(find),
    prompt: hint.prompt,
    target: hint.target ?? targetOf(world, find),
    offer: hints.length > 1 ? 'hint' : undefined,
  };
  return { advice, stage, isPremature };
}

function isWorthAWord(world: World, encounter: Encounter | undefined): encounter is Encounter {
  if (!encounter) return false;
  const { mentions } = resource(world, Guidance);
  if (secondsSince(world, mentions.get(encounter.topic) ?? -Infinity) > MENTION.returns)
    mentions.set(encounter.topic, world.tick);
  return secondsSince(world, mentions.get(encounter.topic)!) < MENTION.lasts;
}

/** Work at hand leaves less room for words on other things. A creature keeps its marker even when it gets none. */
function withEncounter(
  world: World,
  player: number,
  advice: Advice,
  room: 'none' | 'life' | 'any',
  phrases: Phrases,
): Advice {
  const creature = creatureNear(world, player, phrases);
  const others = room === 'any' ? [sightNear(world, player), lodeNear(world, player)] : [];
  const told = room === 'none' ? undefined : [creature, ...others].find((each) => isWorthAWord(world, each));
  return told ? { ...told, target: advice.target } : { ...advice, aside: creature?.aside };
}

function choose(world: World, player: number): Advice | undefined {
  const phrases = phrasesFor(world);
  const lesson = lessonOf(world);
  // One who joins late has no first find to be led to, and may be beside a puzzle that another is at.
  if (lesson && !lessonsIn(world).includes('approach'))
    return { prompt: lessonPrompt(world, lesson, undefined, phrases) };
  const heard = lesson && nextFind(world, player);
  const goal: Goal | undefined = heard
    ? { kind: 'find', position: heard.position, find: heard }
    : nextGoal(world, player);
  const errand = goal && errandFor(world, player, goal, phrases);
  const find = findAtHand(world, player, goal);
  const puzzle = find && puzzleAdvice(world, player, find, phrases);
  // A player who wanders off to another find needs its advice, not the lesson's.
  if (lesson && (!puzzle || puzzle.stage === 'rock' || puzzle.stage === 'free'))
    return { prompt: lessonPrompt(world, lesson, heard?.position, phrases), target: heard && targetOf(world, heard) };
  if (errand?.warning || errand?.offer || (goal?.kind === 'dock' && ['air', 'charges'].includes(goal.reason)))
    return errand;
  const isAtLode = goal?.kind === 'mine' && goal.lode.range < NEAR;
  const advice =
    puzzle?.isPremature && errand ? { ...puzzle.advice, target: errand.target } : (puzzle?.advice ?? errand);
  const isBusy = isAtLode || goal?.kind === 'outpost' || goal?.kind === 'dock';
  return advice && withEncounter(world, player, advice, puzzle ? 'none' : isBusy ? 'life' : 'any', phrases);
}

/** What the guide would say now, with the player's keys. Undefined outside an Expedition. */
export function adviceNow(world: World): Advice | undefined {
  if (!isPlaying(world)) return undefined;
  const player = playerOf(world);
  const [usual, warning] = [choose(world, player), warningFor(world, player)];
  const advice = warning ? { ...warning, target: usual?.target } : usual;
  return advice && { ...advice, prompt: withKeys(world, advice.prompt) };
}

/** The same, worked out a few times a second, and in a still. */
export function adviceOf(world: World): Advice | undefined {
  const [state, { elapsed, seconds }] = [resource(world, Guidance), world.frame];
  if (seconds === 0 || elapsed - state.advisedAt >= PERIOD)
    [state.advice, state.advisedAt] = [adviceNow(world), elapsed];
  return state.advice;
}
