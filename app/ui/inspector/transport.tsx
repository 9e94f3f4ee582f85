import { useLayoutEffect } from 'preact/hooks';
import { Clock } from '../../../components/clock.js';
import { isGuestCopy } from '../../../components/player.js';
import { resource } from '../../../src/ecs/index.js';
import { Pause } from '../../../systems/input/pause.js';
import { Button } from '../../../systems/ui/controls.js';
import { useGame } from '../../../systems/ui/game.js';

/** The tick, with pause and single step. A pause made here ends when it goes, and the player's own does not. */
export function Transport({ onChange }: { onChange: () => void }) {
  const { world } = useGame();
  const [clock, pause] = [resource(world, Clock), resource(world, Pause)];
  /** Whether the clock is held for any reason but the player's pause. */
  const isHeld = () => (pause.isOn ? pause.wasClockHeld : clock.isPaused);
  function hold(isOn: boolean): void {
    pause.wasClockHeld = isOn;
    clock.isPaused = isOn || pause.isOn;
  }
  useLayoutEffect(() => {
    const wasHeld = isHeld();
    return () => hold(wasHeld && isHeld());
  }, []);

  function step(): void {
    if (!pause.isOn) hold(true);
    // The next frame runs the tick, so a system that throws stops the game as it always does.
    clock.singleSteps++;
    onChange();
  }
  const tick = <strong class="hadal-grow">Tick {world.tick}</strong>;
  // The host runs the clock.
  if (isGuestCopy(world)) return tick;
  return (
    <>
      {tick}
      <Button onPress={() => (hold(!isHeld()), onChange())}>{isHeld() ? 'Resume' : 'Pause'}</Button>
      <Button onPress={step}>Step</Button>
    </>
  );
}
