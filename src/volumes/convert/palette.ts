import { perAxis } from '../../math/vector.js';
import { NO_COLOUR } from '../files/model.js';

const MAX_COLOURS = 255;

/**
 * A palette of '#RRGGBB' and 'rock', and each colour's index in it. Where there are too many, those that differ only in
 * their low bits are replaced by their mean. Undefined if nothing has a colour.
 */
export function paletteOf(colours: Int32Array): { palette: string[]; indices: Uint8Array } | undefined {
  const distinct = [...new Set(colours)];
  if (distinct.every((colour) => colour === NO_COLOUR)) return undefined;
  for (let droppedBits = 0; ; droppedBits++) {
    const mask = 0x10101 * ((0xff << droppedBits) & 0xff);
    const groups = new Map<number, number[]>();
    for (const colour of distinct) {
      const key = colour === NO_COLOUR ? colour : colour & mask;
      if (groups.has(key)) groups.get(key)!.push(colour);
      else groups.set(key, [colour]);
    }
    if (groups.size > MAX_COLOURS) continue;
    const members = [...groups.values()];
    const indexOf = new Map(members.flatMap((group, index) => group.map((colour) => [colour, index] as const)));
    return {
      palette: members.map(nameOf),
      indices: new Uint8Array(colours.length).map((_, n) => indexOf.get(colours[n])!),
    };
  }
}

function nameOf(group: readonly number[]): string {
  if (group[0] === NO_COLOUR) return 'rock';
  const mean = perAxis(
    (part) => group.reduce((sum, colour) => sum + ((colour >> (16 - 8 * part)) & 0xff), 0) / group.length,
  );
  return `#${mean
    .map((part) => Math.round(part).toString(16).padStart(2, '0'))
    .join('')
    .toUpperCase()}`;
}
