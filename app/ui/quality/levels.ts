export interface QualityLevel {
  /** Metres, as in `Streaming`. */
  readonly viewDistance: number;
  readonly detailDistance: number;
  /** A canvas with more pixels than this is drawn smaller and stretched. */
  readonly megapixels: number;
  /** Whether changes of detail dissolve, and shafts of light and shadows are drawn. */
  readonly fades: boolean;
}

/** Cheapest first. Steps are small enough that one up from a smooth frame rate is still playable. */
export const LEVELS: readonly QualityLevel[] = [
  { viewDistance: 96, detailDistance: 24, megapixels: 0.12, fades: false },
  { viewDistance: 144, detailDistance: 32, megapixels: 0.25, fades: false },
  { viewDistance: 192, detailDistance: 32, megapixels: 0.5, fades: false },
  { viewDistance: 256, detailDistance: 32, megapixels: 0.9, fades: true },
  { viewDistance: 384, detailDistance: 40, megapixels: 1.4, fades: true },
  { viewDistance: 512, detailDistance: 48, megapixels: 2.1, fades: true },
  { viewDistance: 512, detailDistance: 48, megapixels: 3.7, fades: true },
  { viewDistance: 1024, detailDistance: 64, megapixels: 8.3, fades: true },
];

/** Places in `LEVELS`. */
export const PRESET_LEVELS = { low: 2, medium: 4, high: 6, ultra: 7 } as const;
export const SOFTWARE_LEVEL = 1;

export const QUALITIES = ['auto', 'low', 'medium', 'high', 'ultra'] as const;
/** Sets the view distance and the resolution. `auto` adapts both to the frame rate. */
export type Quality = (typeof QUALITIES)[number];

export const isQuality = (value: unknown): value is Quality => QUALITIES.includes(value as Quality);
