import { Clock } from '../components/clock.js';
import { deliverFrameEvents } from '../src/ecs/events.js';
import { resource, TICKS_PER_SECOND, type World } from '../src/ecs/index.js';
import { runFramePhase } from '../src/ecs/world.js';

/** After a long stall the game slows down rather than spend ever longer catching up. */
const MAX_TICKS_PER_FRAME = 16;

function takeDueTicks(world: World, seconds: number): number {
  const clock = resource(world, Clock);
  const due = clock.ticksDue + (clock.isPaused ? clock.singleSteps : seconds * TICKS_PER_SECOND);
  clock.singleSteps = 0;
  clock.ticksDue = due % 1;
  // A paused picture shows the latest tick itself, to agree with what queries say.
  world.frame.alpha = clock.isPaused ? 1 : clock.ticksDue;
  return Math.min(Math.floor(due), MAX_TICKS_PER_FRAME);
}

/** One frame, `seconds` of real time after the last. `step` runs the ticks that have come due. */
export function runFrame(world: World, seconds: number, step: (ticks: number) => void): void {
  world.frame.startedAt = performance.now();
  world.frame.seconds = seconds;
  world.frame.elapsed += seconds;
  runFramePhase(world, 'input');
  const { follow } = resource(world, Clock);
  if (follow) follow();
  else step(takeDueTicks(world, seconds));
  deliverFrameEvents(world);
  runFramePhase(world, 'view');
  runFramePhase(world, 'draw');
}
