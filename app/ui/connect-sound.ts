import { Clock } from '../../components/clock.js';
import { resource, type World } from '../../src/ecs/index.js';
import { Speaker } from '../../systems/audio/speaker.js';
import { Devices } from '../../systems/input/devices.js';
import { preferencesOf } from '../../systems/input/preferences.js';

/**
 * Starts the sound at the player's first gesture in `root`. Call what it returns each frame, and when the frames stop:
 * it suspends the audio context while there is nothing to hear.
 */
export function connectSound(world: World, root: HTMLElement, signal: AbortSignal) {
  let context: AudioContext | undefined;
  let isWanted = false;

  function startAudio(): void {
    // Escape and the modifiers do not count as gestures, and a context made without one logs a warning.
    if (!isWanted || !globalThis.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
    if (context) return void (context.state === 'running' || context.resume());
    const made = (context = new AudioContext());
    import('../../systems/audio/soundscape.js')
      .then(({ createSoundscape }) => signal.aborted || (resource(world, Speaker).soundscape = createSoundscape(made)))
      // The game goes on in silence.
      .catch(reportError);
  }

  for (const type of ['keydown', 'pointerup']) root.addEventListener(type, startAudio, { signal, capture: true });
  signal.addEventListener('abort', () => void context?.close());

  return (isRunning: boolean): void => {
    if (signal.aborted) return;
    const wasWanted = isWanted;
    isWanted = isRunning && !resource(world, Clock).isPaused && !preferencesOf(world).muted;
    if (isWanted !== wasWanted) void (isWanted ? context?.resume() : context?.suspend());
    // A gamepad sends no events.
    if (!context && resource(world, Devices).latest === 'gamepad') startAudio();
  };
}
