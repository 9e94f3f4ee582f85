export const PALETTE = {
  fog: '#08182C',
  /** Laid over what was seen before. */
  veil: '#12294D',
  water: '#14568F',
  /** Water over seabed that lies within so many metres below the slice. */
  shallows: [
    { within: 22, colour: '#1B70A6' },
    { within: 9, colour: '#2A8FBD' },
  ],
  rockFace: '#FAD795',
  rock: '#C9884E',
  ping: '#8CF5E4',
  submarine: '#FFBE1A',
  marker: '#FF8FA3',
  text: '#EAF8FF',
} as const;
