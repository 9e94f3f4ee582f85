import { shownPose, type MapSymbol, type MapSymbolSource } from '../../public-view.js';
import { positionOf, query, store, vec, type Component, type World } from '../../public.js';
import { Outpost } from '../base/components.js';
import { Creature, SPECIES } from '../creatures/components.js';
import { Den } from '../creatures/eel.js';
import { ECHO } from '../finds/components.js';
import { prizesLeft } from '../finds/finds.js';
import { isTrove, TROVES } from '../finds/trove-plans.js';
import { cargoOf, weightOf } from '../mining/cargo.js';
import { Crate } from '../mining/components.js';
import { knownLodes } from '../mining/lodes.js';
import { isNoted } from '../notes.js';
import { nearest } from '../places.js';
import { Sight, SIGHTS } from '../sights.js';
import { adviceOf } from './guide/guidance.js';
import { isPlaying, lessonOf } from './playing.js';
import { capitalised, colourOf, metres, nameOfOutpost, SIGHT_KINDS, tonnes, WHERE } from './wording.js';

const COLOURS = {
  goal: '#FFD45A',
  danger: '#FF8A7A',
  home: '#8FF0C4',
  life: '#8FDCFF',
  sight: '#E3C9FF',
  spent: '#8FA3B8',
};
const ICONS = {
  find: 'M12 2l8 10-8 10-8-10z',
  trove: 'M4 19v-8a5 5 0 0 1 5-5h6a5 5 0 0 1 5 5v8zM4 12h16M12 11v4',
  faint: 'M5 6l7 6 7-6M5 12l7 6 7-6',
  outpost: 'M3 20v-7a9 9 0 0 1 18 0v7zM3 14h18',
  lode: 'M6 16l4-7 4 6 4-7',
  crate: 'M6 6h12v12H6zM6 6l12 12',
  wreck: 'M3 13h18l-4 7H7zM12 13V4l5 5',
  vent: 'M7 21l3-9h4l3 9zM12 8q-3-2 0-5',
  ruin: 'M4 5h16M7 5v15M17 5v15',
  den: 'M4 19v-5a8 8 0 0 1 16 0v5M9 15h.1M15 15h.1',
  creature: 'M21 12q-7-8-14 0q7 8 14 0M7 12l-4-4v8z',
};
/** Metres from the submarine at which the maps show a faint echo's direction. */
const FAINT_DISTANCE = 56;
/** Metres within which creatures show. */
const LIFE_REACH = 90;

/** A symbol for each entity with a component, unless `describe` gives none. */
function symbolsOf(
  world: World,
  component: Component,
  describe: (entity: number) => Omit<MapSymbol, 'position'> | undefined,
) {
  return query(world, [store(world, component)]).flatMap((entity): MapSymbol[] => {
    const symbol = describe(entity);
    return symbol ? [{ throughFog: true, ...symbol, position: positionOf(world, entity) }] : [];
  });
}

/** Every find that a ping has fixed, and the direction of the goal if it is only faintly heard. */
function finds(world: World): MapSymbol[] {
  const symbols = prizesLeft(world)
    .filter(({ echo }) => echo === ECHO.located)
    .map(({ name, kind, position, isTooDeep }) => ({
      position,
      colour: isTooDeep ? COLOURS.danger : isTrove(name) ? TROVES[name].colour : COLOURS.goal,
      icon: isTrove(name) ? ICONS.trove : ICONS.find,
      label: isTrove(name) ? 'Trove' : `${WHERE[kind]}, ${metres(-position[1])} down`,
      throughFog: true,
    }));
  const [target, from] = [adviceOf(world)?.target, shownPose(world).position];
  if (!target?.isFaint || vec.distance(target.position, from) < FAINT_DISTANCE) return symbols;
  const [x, , z] = vec.along(from, vec.normalize(vec.subtract(target.position, from)), FAINT_DISTANCE);
  const label = target.label ?? 'Faint echo';
  return [...symbols, { position: [x, from[1], z], colour: COLOURS.goal, icon: ICONS.faint, label, throughFog: true }];
}

const lodes = (world: World): MapSymbol[] =>
  knownLodes(world, shownPose(world).position).map(({ ore, position }) => ({
    ...{ position, colour: colourOf(world, ore), icon: ICONS.lode },
    ...{ label: capitalised(ore), throughFog: true },
  }));

const outposts = (world: World) =>
  symbolsOf(world, Outpost, (entity) => ({
    colour: COLOURS.home,
    icon: ICONS.outpost,
    label: nameOfOutpost(world, entity),
  }));

/** A wreck's crate has no symbol until the wreck has been visited, so that the two do not lie on each other. */
const crates = (world: World) =>
  symbolsOf(world, Crate, (entity) => {
    const isLost = store(world, Crate).isLost[entity] > 0;
    const wreck = nearest(world, Sight, positionOf(world, entity), 8).at(0);
    if (!isLost && wreck && !isNoted(world, store(world, Sight).name[wreck.entity]!)) return undefined;
    const label = `${isLost ? 'Lost cargo' : 'Crate'}, ${tonnes(weightOf(cargoOf(world, entity)))}`;
    return { colour: COLOURS.goal, icon: ICONS.crate, label };
  });

const sights = (world: World) =>
  symbolsOf(world, Sight, (entity) => {
    const { name, isCharted } = store(world, Sight);
    if (!isCharted[entity]) return undefined;
    const [{ kind, title }, isVisited] = [SIGHTS[name[entity]!], isNoted(world, name[entity]!)];
    const colour = isVisited && kind !== 'vent' ? COLOURS.spent : COLOURS.sight;
    return { colour, icon: ICONS[kind], label: isVisited ? title : SIGHT_KINDS[kind].label };
  });

const dens = (world: World) =>
  symbolsOf(world, Den, () => ({ colour: COLOURS.danger, icon: ICONS.den, label: 'Den', throughFog: false }));

function creatures(world: World): MapSymbol[] {
  const { species, mood } = store(world, Creature);
  return nearest(world, Creature, shownPose(world).position, LIFE_REACH).map(({ entity, position }) => ({
    position,
    colour: mood[entity] === 'hunting' ? COLOURS.danger : COLOURS.life,
    icon: ICONS.creature,
    label: isNoted(world, species[entity]!) ? SPECIES[species[entity]!].title : 'Unknown life',
    throughFog: true,
  }));
}

/** The most important last, and so on top. The lessons have only the finds. */
export const expeditionSymbols: MapSymbolSource = (world) => {
  if (!isPlaying(world)) return [];
  const sources = lessonOf(world) ? [finds] : [lodes, sights, dens, crates, creatures, outposts, finds];
  return sources.flatMap((source) => source(world));
};
