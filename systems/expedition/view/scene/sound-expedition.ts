import { isLocalPlayer, loopSound, playSound, playSoundAt, type Sound } from '../../../public-view.js';
import {
  defineResource,
  events,
  findPlayer,
  positionOf,
  resource,
  seedOf,
  store,
  TICKS_PER_SECOND,
  zoneAt,
  type World,
  type Zone,
} from '../../../public.js';
import { Docked, OutpostFounded, UpgradeBuilt } from '../../base/components.js';
import { equipmentOf } from '../../base/upgrades.js';
import { Blasted, HullFailed, hullStateOf, HullStruck, isExpedition, Kit, Noted } from '../../components.js';
import { FindFreed, FindLocated, FindTaken } from '../../finds/components.js';
import { CRUMB, roomIn, weightOf } from '../../mining/cargo.js';
import { LodeFound, OreTaken } from '../../mining/components.js';
import { AMBIENCE } from './sounds/ambience.js';
import { EFFECTS, GEAR_LOOPS, oreChink } from './sounds/effects.js';

/** Seconds in which one ambience gives way to the next. */
const CROSS_FADE = 1.5;

const Hearing = defineResource({
  name: 'hadal:hearing',
  saved: false,
  create: () => ({
    zone: undefined as Zone | undefined,
    /** Ticks, by what was done then. */ last: new Map<string, number>(),
  }),
});

/** True at most once in so many seconds. */
function isDue(world: World, what: string, seconds: number): boolean {
  const { last } = resource(world, Hearing);
  if (Math.abs(world.tick - (last.get(what) ?? Infinity)) < seconds * TICKS_PER_SECOND) return false;
  last.set(what, world.tick);
  return true;
}

function soundLoops(world: World, player: number | undefined): void {
  const [hearing, kit] = [resource(world, Hearing), store(world, Kit)];
  if (player !== undefined && isDue(world, 'zone', 0.5))
    hearing.zone = zoneAt(seedOf(world), positionOf(world, player));
  const place = player === undefined ? undefined : kit.dockedAt[player] ? 'outpost' : hearing.zone;
  for (const [name, sound] of Object.entries(AMBIENCE)) loopSound(world, sound, Number(name === place), CROSS_FADE);
  for (const work of ['blowing', 'pumping', 'scanning'] as const) {
    const isWorking = player !== undefined && kit[work][player] > 0 && (work !== 'blowing' || kit.air[player] > 0);
    loopSound(world, GEAR_LOOPS[work], Number(isWorking));
  }
}

function soundEvents(world: World, player: number): void {
  const isOwn = ({ entity }: { entity: number }) => isLocalPlayer(world, entity);
  const play = (isHeard: boolean, sound: Sound) => isHeard && playSound(world, sound);
  play(events(world, FindLocated).some(isOwn), EFFECTS.located);
  play(events(world, LodeFound).some(isOwn), EFFECTS.lode);
  play(events(world, HullFailed).some(isOwn), EFFECTS.failed);
  play(events(world, Docked).some(isOwn), EFFECTS.docked);
  play(events(world, Noted).length > 0, EFFECTS.noted);
  play(events(world, UpgradeBuilt).length > 0, EFFECTS.built);
  for (const { isLast } of events(world, FindTaken)) playSound(world, isLast ? EFFECTS.ending : EFFECTS.taken);
  play(events(world, OutpostFounded).length > 0, EFFECTS.founded);
  for (const { position } of events(world, HullStruck)) playSoundAt(world, EFFECTS.struck, position);
  for (const { position } of events(world, Blasted)) playSoundAt(world, EFFECTS.blast, position, 300);
  for (const { kind, position } of events(world, FindFreed))
    playSoundAt(
      world,
      kind === 'crust' ? EFFECTS.shatter : kind === 'ice' ? EFFECTS.melt : EFFECTS.hatch,
      position,
      200,
    );
  for (const { load, spilt, isCrate } of events(world, OreTaken).filter(isOwn)) {
    if (isCrate) playSound(world, EFFECTS.crate);
    else if (spilt > CRUMB) play(isDue(world, 'spilt', 0.6), EFFECTS.spilt);
    else if (weightOf(load) > 0 && isDue(world, 'ore', 0.12))
      playSound(world, oreChink(1 - roomIn(world, player) / equipmentOf(world).hold));
  }
}

/** The hull's alarm quickens as it strains. The battery's begins when it is time to turn for home. */
function soundAlarms(world: World, player: number): void {
  const { cause, strain } = hullStateOf(world, player);
  if (cause && isDue(world, 'strain', 1 - 0.75 * strain)) playSound(world, EFFECTS.alarm);
  const { battery, isLow, dockedAt } = store(world, Kit);
  if (isLow[player] && !dockedAt[player] && isDue(world, 'battery', battery[player] < 0.08 ? 3 : 15))
    playSound(world, EFFECTS.lowBattery);
}

export function soundExpedition(world: World): void {
  const player = isExpedition(world) ? findPlayer(world) : undefined;
  soundLoops(world, player);
  if (player === undefined) return;
  soundEvents(world, player);
  soundAlarms(world, player);
}
