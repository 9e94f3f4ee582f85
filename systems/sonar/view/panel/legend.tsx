import { deviceInUse, type DeviceKind } from '../../../input/devices.js';
import { materialsOf } from '../../../terrain/queries.js';
import { usePolled } from '../../../ui/frames.js';
import { useGame } from '../../../ui/game.js';
import { BAND_COLOURS, BAND_METRES } from '../chart.js';
import { liquidKindsOf, PALETTE } from '../palette.js';
import { pixelsPerMetre } from '../viewport.js';
import type { MapNavigator } from './navigator.js';
import { PIXELS_PER_EM } from './surface.js';

/** The scale bar is the first of these lengths, in metres, that is this many pixels long. */
const SCALE_LENGTHS = [5, 10, 20, 50, 100, 200];
const SCALE_PIXELS = 48;
/** The key names no more materials than this, and no model's colours. */
const MOST_MATERIALS = 8;

export const HINTS: Record<DeviceKind, string> = {
  keyboard: 'Drag or arrows: pan · Wheel or + −: zoom · E Q: depth · Double click or Enter: marker · C: chart',
  gamepad: 'Left stick: pan · Right stick: zoom · D-pad ↑ ↓: depth · A: marker · D-pad ← →: buttons · B: close',
  touch: 'Drag: pan · Pinch: zoom',
};

const Swatch = ({ colour }: { colour: string }) => <span class="hadal-map-swatch" style={{ background: colour }} />;

/** A scale bar, what the colours mean, and how to work the map. */
export function Legend({ map, shownMaterials }: { map: MapNavigator; shownMaterials: () => number[] }) {
  const { world } = useGame();
  const [isChart, scale, device] = usePolled(
    () => [map.view.isChart, pixelsPerMetre(map.viewport), deviceInUse(world)] as const,
  );
  const materials = usePolled(() =>
    shownMaterials()
      .toSorted((a, b) => a - b)
      .slice(0, MOST_MATERIALS),
  );
  const rocks = materials.map((number) => materialsOf(world)[number]).filter(({ name, colour }) => name !== colour);
  const metres = SCALE_LENGTHS.find((each) => each * scale >= SCALE_PIXELS) ?? SCALE_LENGTHS.at(-1)!;
  return (
    <div class="hadal-map-legend">
      <div class="hadal-row">
        <span class="hadal-map-scale" style={{ width: `${(metres * scale) / PIXELS_PER_EM}em` }}>
          {metres} m
        </span>
        {isChart ? (
          <span>
            deep{' '}
            {BAND_COLOURS.map((colour) => (
              <Swatch colour={colour} />
            ))}{' '}
            shallow, {BAND_METRES} m a band
          </span>
        ) : (
          [{ name: 'rock', colour: PALETTE.rock }, ...rocks, ...liquidKindsOf(world)].map(({ name, colour }) => (
            <span>
              <Swatch colour={colour} /> {name}
            </span>
          ))
        )}
      </div>
      <div class="hadal-map-hint" data-device={device}>
        {HINTS[device]}
      </div>
    </div>
  );
}
