import { useRef } from 'preact/hooks';
import { resource } from '../../src/ecs/index.js';
import { touchCode } from '../../systems/input/bindings.js';
import { Devices, type Sticks } from '../../systems/input/devices.js';
import { withoutDeadZone } from '../../systems/input/gamepad.js';
import { Views } from '../../systems/input/gather-views.js';
import { TOUCH_STICKS } from '../../systems/input/key-names.js';
import { TOOL_KEYS_LABEL } from '../../systems/input/toolbox.js';
import { useGame } from '../../systems/ui/game.js';
import { useFinger, type Touch } from './finger.js';
import { PANELS_LABEL } from './panel-focus.js';

function Stick({ side }: { side: keyof Sticks }) {
  const devices = resource(useGame().world, Devices);
  const knob = useRef<HTMLSpanElement>(null);
  function move({ clientX, clientY, currentTarget }: Touch): void {
    const { left, top, width } = currentTarget.getBoundingClientRect();
    // Hard over a little inside the rim, where the thumb still covers the knob.
    const reach = width * 0.36;
    const [x, y] = [clientX - left - width / 2, clientY - top - width / 2];
    const shown = Math.min(1, reach / Math.hypot(x, y));
    knob.current!.style.translate = `${x * shown}px ${y * shown}px`;
    devices.touchSticks[side] = withoutDeadZone(x / reach, -y / reach);
  }
  const handlers = useFinger(move, () => {
    knob.current?.style.removeProperty('translate');
    delete devices.touchSticks[side];
  });
  return (
    <div class="hadal-stick" data-side={side} role="img" aria-label={`${TOUCH_STICKS[side]} stick`} {...handlers}>
      <span class="hadal-knob" ref={knob}>
        {TOUCH_STICKS[side]}
      </span>
    </div>
  );
}

function HeldButton({ caption, code }: { caption: string; code: string }) {
  const { held, presses } = resource(useGame().world, Devices);
  const handlers = useFinger(
    ({ type }) => type === 'pointerdown' && (held.add(code), presses.push(code)),
    () => held.delete(code),
  );
  return (
    // A screen reader or a keyboard clicks with no pointer.
    <button
      type="button"
      class="hadal-button hadal-touch-button"
      {...handlers}
      onClick={({ detail }) => detail === 0 && presses.push(code)}
    >
      {caption}
    </button>
  );
}

/** Two sticks and the bindings' buttons. Every other key, a plugin's included, is in a list. */
export function TouchControls() {
  const { world } = useGame();
  const bindings = resource(world, Views).keys.map((binding, place) => ({ ...binding, code: touchCode(place) }));
  const others = bindings.filter(
    ({ touch, press, label }) => press && !touch && ![TOOL_KEYS_LABEL, PANELS_LABEL].includes(label),
  );
  function choose({ currentTarget: list }: { currentTarget: HTMLSelectElement }): void {
    const code = list.value;
    list.value = '';
    // First, because a change of focus drops the presses that are waiting.
    list.closest<HTMLElement>('.hadal-game')!.focus({ preventScroll: true });
    resource(world, Devices).presses.push(code);
  }
  return (
    <div class="hadal-touch" role="group" aria-label="Touch controls">
      <Stick side="move" />
      <div class="hadal-touch-buttons">
        {bindings.map(({ touch, code }) => touch && <HeldButton caption={touch} code={code} />)}
        <select class="hadal-button hadal-touch-button" aria-label="More actions" onChange={choose}>
          <option value="">More</option>
          {others.map(({ name, label, code }) => (
            <option value={code}>{name ?? label}</option>
          ))}
        </select>
      </div>
      <Stick side="look" />
    </div>
  );
}
