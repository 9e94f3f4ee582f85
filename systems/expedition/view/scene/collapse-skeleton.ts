import { createFigure, emitParticles, shownSeconds, silt, type Figure } from '../../../public-view.js';
import { defineResource, events, resource, vec, type Vec3, type World } from '../../../public.js';
import { FindTaken } from '../../finds/components.js';
import { skeletonShape, SKELETON_PARTS, BONE_COLOUR } from './models/digs.js';
import { shapeFor } from './actor.js';
import { shards } from './particles.js';

/** Seconds from the start of one part's fall to the next, and that each takes. */
const COLLAPSE = { step: 1.1, fall: 1.2 };
/** Radians by which a part leans toward the skull as it goes. */
const LEAN = 0.9;

interface Remains {
  readonly figure: Figure;
  readonly position: Vec3;
  readonly since: number;
  /** How many parts have begun to fall. */
  fallen: number;
}

const Collapses = defineResource({ name: 'hadal:collapses', saved: false, create: () => new Set<Remains>() });

/** Gives whether any of it is left. */
function showFall(world: World, remains: Remains): boolean {
  const seconds = shownSeconds(world) - remains.since;
  for (const [joint, pivot] of SKELETON_PARTS.entries()) {
    const share = vec.clamp((seconds - joint * COLLAPSE.step) / COLLAPSE.fall, 0, 1) ** 2;
    remains.figure.pose(joint, { roll: LEAN * share, scale: share < 1 ? [1, 1 - share, 1] : 0 });
    if (share === 0 || joint < remains.fallen) continue;
    remains.fallen++;
    const at = vec.add(remains.position, [pivot[0], 4, 0]);
    emitParticles(world, shards, { at, count: 30, scale: 0.7, colour: BONE_COLOUR });
    emitParticles(world, silt, { at, count: 3, scale: 4, colour: BONE_COLOUR });
  }
  return seconds < (SKELETON_PARTS.length - 1) * COLLAPSE.step + COLLAPSE.fall;
}

/** A skeleton is drawn with its find, and so would go with it. This one takes its place, and falls in from skull to tail. */
export function collapseSkeletons(world: World): void {
  const all = resource(world, Collapses);
  for (const { kind, position } of events(world, FindTaken)) {
    if (kind !== 'fossil') continue;
    const figure = createFigure(world, shapeFor(world, skeletonShape));
    figure.node.position.set(...position);
    all.add({ figure, position, since: shownSeconds(world), fallen: 0 });
  }
  for (const remains of all) {
    if (showFall(world, remains)) continue;
    remains.figure.node.dispose();
    all.delete(remains);
  }
}
