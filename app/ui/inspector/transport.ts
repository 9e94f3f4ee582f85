import { Clock } from '../../../components/clock.js';
import { resource, type World } from '../../../src/ecs/index.js';
import { element, setText } from '../../../systems/render/element.js';
import { createButton } from './controls.js';

/** The tick, with pause and single step. A pause made here ends when `signal` aborts. */
export function createTransport(world: World, signal: AbortSignal) {
  const clock = resource(world, Clock);
  const wasPaused = clock.isPaused;
  signal.addEventListener('abort', () => (clock.isPaused &&= wasPaused));

  const tick = element('span', 'inspector-tick');
  const pause = createButton('Pause', () => (clock.isPaused = !clock.isPaused));
  // The next frame runs the tick, so a system that throws stops the game as it always does.
  const step = createButton('Step', () => {
    clock.isPaused = true;
    clock.singleSteps++;
  });

  function update(): void {
    setText(tick, `Tick ${world.tick}`);
    setText(pause, clock.isPaused ? 'Resume' : 'Pause');
  }

  return { nodes: [tick, pause, step], update };
}
