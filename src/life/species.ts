export interface Species {
  /** Metres under the surface, or under y = 0 in a world without one, between which it lives wild. */
  readonly depths: readonly [number, number];
  /** Metres over the seabed at which a wild shoal settles. Without it, the species keeps to open water. */
  readonly hover?: number;
  /** The usual number in a wild shoal. */
  readonly count: number;
  /** Metres a second: normally, and when fleeing. */
  readonly cruise: number;
  readonly dash: number;
  /** Metres within which two fish notice each other. */
  readonly sight: number;
  /** Metres from its home at which a shoal circles. */
  readonly range: number;
}

const table = {
  anthias: { depths: [0, 80], hover: 4, count: 60, cruise: 1.5, dash: 8, sight: 1.3, range: 6 },
  butterflyfish: { depths: [0, 90], hover: 3, count: 16, cruise: 1.2, dash: 7, sight: 1.9, range: 5 },
  tang: { depths: [0, 110], hover: 5, count: 28, cruise: 1.8, dash: 8, sight: 1.9, range: 8 },
  sardine: { depths: [0, 140], count: 110, cruise: 3, dash: 11, sight: 1.3, range: 11 },
  jack: { depths: [45, 150], count: 14, cruise: 2.8, dash: 10, sight: 3.4, range: 13 },
  lanternfish: { depths: [130, Infinity], count: 50, cruise: 1.6, dash: 8, sight: 1.8, range: 8 },
  jellyfish: { depths: [140, Infinity], count: 4, cruise: 0.35, dash: 1.2, sight: 6, range: 5 },
} satisfies Record<string, Species>;

export type SpeciesName = keyof typeof table;
export const SPECIES: Readonly<Record<SpeciesName, Species>> = table;
export const SPECIES_NAMES = Object.keys(table) as SpeciesName[];
