import { Liquids } from '../../../components/liquid.js';
import { isDeclared, resource, type World } from '../../../src/ecs/index.js';

export const PALETTE = {
  fog: '#08182C',
  /** Laid over what was seen before. */
  veil: '#12294D',
  water: '#14568F',
  /** Water over seabed that lies within so many metres below the slice. */
  shallows: [
    { within: 22, colour: '#1B70A6' },
    { within: 9, colour: '#2A8FBD' },
  ],
  rockFace: '#FAD795',
  rock: '#C9884E',
  ping: '#8CF5E4',
  submarine: '#FFBE1A',
  marker: '#FF8FA3',
  text: '#EAF8FF',
} as const;

/** The kinds of liquid that a map may show, in the order of their ids. */
export const liquidKindsOf = (world: World) =>
  isDeclared(world, Liquids) ? resource(world, Liquids).fluids.map(({ kind }) => kind!) : [];
