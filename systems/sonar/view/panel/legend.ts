import type { World } from '../../../../src/ecs/index.js';
import { element, setShown, setText } from '../../../render/element.js';
import { BAND_COLOURS, BAND_METRES } from '../chart.js';
import { liquidKindsOf, PALETTE } from '../palette.js';
import type { Viewpoint } from '../viewport.js';

/** The scale bar is the first of these lengths, in metres, that is this many pixels long. */
const SCALE_LENGTHS = [5, 10, 20, 50, 100, 200];
const SCALE_PIXELS = 48;

function swatch(colour: string): HTMLElement {
  const node = element('span', 'map-swatch');
  node.style.background = colour;
  return node;
}

/** A scale bar, and what the colours mean. */
export function createLegend(world: World) {
  const entries = [{ name: 'rock', colour: PALETTE.rock }, ...liquidKindsOf(world)];
  const slice = element(
    'span',
    '',
    ...entries.map(({ name, colour }) => element('span', 'map-entry', swatch(colour), name)),
  );
  const chart = element('span', 'map-bands', 'deep ', ...BAND_COLOURS.map(swatch), ` shallow, ${BAND_METRES} m a band`);
  const scale = element('span', 'map-scale');

  function show({ isChart }: Viewpoint, pixelsPerMetre: number): void {
    setShown(slice, !isChart);
    setShown(chart, isChart);
    const metres = SCALE_LENGTHS.find((each) => each * pixelsPerMetre >= SCALE_PIXELS) ?? SCALE_LENGTHS.at(-1)!;
    setText(scale, `${metres} m`);
    scale.style.width = `${Math.round(metres * pixelsPerMetre)}px`;
  }

  return { node: element('div', 'map-legend', scale, slice, chart), show };
}
