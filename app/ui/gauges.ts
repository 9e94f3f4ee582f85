import type { Panel } from '../../systems/input/view-plugin.js';
import { element, setText } from '../../systems/render/element.js';
import type { Readings } from '../../systems/render/show-display.js';

const COMPASS = ['N', 'NE', 'E', 'SE', 'S', 'SW', 'W', 'NW'];

function createGauge() {
  const parts = [element('span', 'label'), element('span', 'value'), element('span', 'unit')];
  return {
    node: element('div', 'gauge', ...parts),
    show: (...texts: [label: string, value: string, unit: string]) =>
      texts.forEach((text, i) => setText(parts[i], text)),
  };
}

function createGauges() {
  const [depthGauge, speedGauge, headingGauge] = [createGauge(), createGauge(), createGauge()];
  return {
    node: element('div', 'gauges', depthGauge.node, speedGauge.node, headingGauge.node),
    show({ depth, speed, heading }: Readings): void {
      const label = depth < 0 ? 'Height' : 'Depth';
      const metres = Math.abs(depth);
      if (metres < 10_000) depthGauge.show(label, metres.toFixed(0), 'm');
      else depthGauge.show(label, (metres / 1000).toFixed(0), 'km');
      speedGauge.show('Speed', speed.toFixed(1), 'm/s');
      const degrees = String(Math.round(heading) % 360).padStart(3, '0');
      headingGauge.show('Heading', `${degrees}°`, COMPASS[Math.round(heading / 45) % COMPASS.length]);
    },
  };
}

/** Depth, speed and heading. */
export const gaugesPanel: Panel = { name: 'gauges', create: createGauges };
