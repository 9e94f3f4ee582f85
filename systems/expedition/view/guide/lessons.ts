import type { ReadonlyVec3, World } from '../../../public.js';
import type { Lesson } from '../../components.js';
import { control, say, type Phrases, type Prompt } from './advice.js';
import { turnsToward } from './aim.js';

const LESSON_PROMPTS: Record<Lesson, (phrases: Phrases) => Prompt> = {
  ping: ({ ping }) => say`Something is ringing in the deep. ${ping} for it.`,
  lift: () => say`An echo! First, try the boat: hold ${control('Rise', 'Sink')} to rise or sink.`,
  yaw: ({ stick, orMouse }) => say`Use ${stick('Turn left', 'Turn right')} to turn${orMouse}.`,
  pitch: ({ stick }) => say`Use ${stick('Nose up', 'Nose down')} to point the nose up or down.`,
  approach: ({ ahead }) => say`Keep the white ring on the gold marker, and ${ahead} to go to it.`,
  drill: ({ drill }) => say`It is inside the rock. ${drill} to drill to the marker.`,
};

/** Without this, a player who does as the lesson says with the nose down drills under the find and on into the dark. */
function correctionFor(world: World, position: ReadonlyVec3, { stick }: Phrases): Prompt | undefined {
  const { right, up } = turnsToward(world, position);
  const side = right > 0 ? 'right' : 'left';
  if (right) return say`Use ${stick(`Turn ${side}`)} to turn ${side}, toward the gold marker.`;
  const [action, verb] = up > 0 ? ['Nose up', 'raise'] : ['Nose down', 'lower'];
  return up ? say`Use ${stick(action)} to ${verb} the nose toward the gold marker.` : undefined;
}

export function lessonPrompt(world: World, lesson: Lesson, marker: ReadonlyVec3 | undefined, phrases: Phrases): Prompt {
  const isSteering = lesson === 'approach' || lesson === 'drill';
  return (marker && isSteering && correctionFor(world, marker, phrases)) || LESSON_PROMPTS[lesson](phrases);
}
