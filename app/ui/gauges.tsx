import { readingsOf, type Readings } from '../../systems/render/show-display.js';
import { usePolled } from '../../systems/ui/frames.js';
import { definePanel, useGame } from '../../systems/ui/game.js';

const COMPASS = ['N', 'NE', 'E', 'SE', 'S', 'SW', 'W', 'NW'];

function describe({ depth, speed, heading }: Readings): [label: string, value: string, unit: string][] {
  const [label, metres] = [depth < 0 ? 'Height' : 'Depth', Math.abs(depth)];
  const degrees = String(Math.round(heading) % 360).padStart(3, '0');
  return [
    metres < 10_000 ? [label, metres.toFixed(0), 'm'] : [label, (metres / 1000).toFixed(0), 'km'],
    ['Speed', speed.toFixed(1), 'm/s'],
    ['Heading', `${degrees}°`, COMPASS[Math.round(heading / 45) % COMPASS.length]],
  ];
}

function Gauges() {
  const { world } = useGame();
  return usePolled(() => describe(readingsOf(world))).map(([label, value, unit]) => (
    <div class="hadal-gauge">
      <span class="hadal-label">{label}</span>
      <span class="hadal-value">{value}</span>
      <span class="hadal-unit">{unit}</span>
    </div>
  ));
}

/** Depth, speed and heading. */
export const gaugesPanel = definePanel({ name: 'gauges', class: 'hadal-gauges', View: Gauges });
