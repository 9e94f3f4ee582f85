import type { Tool as BrushName } from '../../../src/edits/edit.js';
import type { MaterialName } from '../../../src/materials/material.js';
import { defaultSoftness, type EditRequest } from '../../../src/edits/request.js';
import type { Leg } from './trace-sweep.js';

/** A brush as the toolbar has it set. */
export interface Brush {
  tool: BrushName;
  shape: NonNullable<EditRequest['shape']>;
  radius: number;
  strength: number;
  softness: number;
  material: MaterialName;
}

/** What the edit command assumes of a field that is left out. */
export const defaultBrush = (tool: BrushName): Omit<Brush, 'radius'> => ({
  tool,
  shape: 'sphere',
  strength: 1,
  softness: defaultSoftness(tool),
  material: tool === 'paint' ? 'sand' : 'rock',
});

/** The shortest request for one leg of a stroke, since every command is recorded. */
export function requestFor(brush: Brush, { from, to }: Leg): EditRequest {
  const { tool, shape, radius, strength, softness, material } = brush;
  const usual = defaultBrush(tool);
  return {
    tool,
    center: from ?? to,
    radius,
    ...(from && { to }),
    ...(shape !== usual.shape && { shape }),
    // Without an axis, a swept capsule would lie along the sweep, unlike its preview.
    ...(shape === 'capsule' && from && { axis: [0, 2 * radius, 0] }),
    ...(strength !== usual.strength && { strength }),
    ...(softness !== usual.softness && { softness }),
    ...(material !== usual.material && { material }),
  };
}
