import { apply } from '../expression.js';
import { chooseLattice, describeNoise, fractalFields, ridgedFields, type NoiseSettings } from '../noise-settings.js';
import { COSTS, defineFieldNode, type Field, type NodeContext } from './define-node.js';

function compile(settings: NoiseSettings, { stream }: NodeContext): Field {
  const noise = describeNoise(settings, stream(settings.salt));
  const cost = noise.flat ? settings.octaves * COSTS.flat : noise.steps.reduce((sum, step) => sum + 1 / step, 0);
  return { value: apply('noise', [], noise), cost };
}

/** Octaves of simplex noise, from -amplitude to amplitude for the first. */
export const fractal = defineFieldNode({
  name: 'fractal',
  parameters: () => fractalFields,
  resolve: chooseLattice,
  compile,
});

/** Octaves folded into sharp crests, from 0 up. Each is scaled by `feedback` times the one before, up to 1. */
export const ridged = defineFieldNode({
  name: 'ridged',
  parameters: () => ridgedFields,
  resolve: chooseLattice,
  compile,
});
