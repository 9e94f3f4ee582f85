// PNG has no field for a heightmap's scale, so those that Hadal writes carry it as JSON in a text chunk.
import * as z from 'zod/mini';
import { coordinate, positiveUpTo } from '../validation/fields.js';

export const SCALE_KEYWORD = 'hadal:scale';

export const scaleNoteSchema = z.object({
  cellSize: z.tuple([positiveUpTo(1e6), positiveUpTo(1e6)]),
  origin: z.tuple([coordinate, coordinate]),
  /** Metres at black and at white. */
  heightRange: z.tuple([coordinate, coordinate]),
});

export type ScaleNote = z.output<typeof scaleNoteSchema>;
