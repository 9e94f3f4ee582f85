// What a puzzle's advice is made of. Its hints come in order: what is in the way, a way through, then other ways.
import { distanceToRock, positionOf, vec, type ReadonlyVec3, type World } from '../../../public.js';
import { equipmentOf, UPGRADES } from '../../base/upgrades.js';
import type { FindState } from '../../finds/finds.js';
import { say, type Phrases, type Prompt, type Target } from './advice.js';

export interface Hint {
  readonly prompt: Prompt;
  /** Where to work, if that is not at the find. */
  readonly target?: Target;
}

export interface Puzzle {
  /** It changes with what is in the way, and each stage keeps its own place in its hints. */
  readonly stage: string;
  readonly hints: readonly Hint[];
  /** It takes gear that has not been built. */
  readonly isPremature?: boolean;
}

export interface Scene {
  readonly world: World;
  readonly player: number;
  readonly find: FindState;
  readonly phrases: Phrases;
}

export const hint = (prompt: Prompt, label?: string, position?: ReadonlyVec3): Hint => ({
  prompt,
  target: position && { position, label },
});

/** A stage with one thing to say. */
export const plain = (stage: string, ...only: Parameters<typeof hint>): Puzzle => ({ stage, hints: [hint(...only)] });

/** How to use some gear, or else where to get it. */
export function using({ world, phrases }: Scene, gear: 'air' | 'line' | 'pump' | 'charges'): Prompt {
  if (equipmentOf(world)[gear] > 0) return phrases.use(gear);
  return say`the workshop can build the ${UPGRADES[gear].title.toLowerCase()}`;
}

export const rangeTo = ({ world, player }: Scene, point: ReadonlyVec3): number =>
  vec.distance(positionOf(world, player), point);

export const nearestOf = (scene: Scene, points: readonly ReadonlyVec3[]): ReadonlyVec3 | undefined =>
  points.toSorted((a, b) => rangeTo(scene, a) - rangeTo(scene, b)).at(0);

/** Metres between the points of a course that are tried. */
const STEP = 3;

/** The points of a course, in order, that have less than so many metres of room. */
export function blockagesOn(world: World, course: readonly ReadonlyVec3[], room: number): ReadonlyVec3[] {
  return course
    .slice(1)
    .flatMap((to, n) => {
      const [from, steps] = [course[n], Math.ceil(vec.distance(course[n], to) / STEP)];
      return Array.from({ length: steps }, (_, step) => vec.along(from, vec.subtract(to, from), (step + 1) / steps));
    })
    .filter((point) => distanceToRock(world, ...point, 2 * room) < room);
}

/** Metres by which a way through the approach may be longer than the way in, for a pilot who is lined up. */
const LINED_UP = 4;

/** The place to work, for a pilot who is on the line to it from its approach; or else that approach. */
export function leadIn(scene: Scene, work: ReadonlyVec3, approach: ReadonlyVec3): ReadonlyVec3 {
  return rangeTo(scene, work) + rangeTo(scene, approach) < vec.distance(work, approach) + LINED_UP ? work : approach;
}
