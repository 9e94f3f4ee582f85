// Run-length coding of 32-bit words. A run is a count of words, those words, and a count of further words that each
// equal the word two before, so that it finds repeats among 64-bit numbers too.
import { InputError } from '../validation/parse.js';

/** A shorter repeat would not pay for the two counts of the next run. */
const SHORTEST_REPEAT = 4;

export function encodeRuns(words: Int32Array): Int32Array {
  const { length } = words;
  const runs = new Int32Array(length + 2);
  let [filled, start] = [0, 0];
  const addRun = (repeatStart: number, end: number) => {
    runs[filled++] = repeatStart - start;
    runs.set(words.subarray(start, repeatStart), filled);
    filled += repeatStart - start;
    runs[filled++] = end - repeatStart;
    start = end;
  };
  for (let at = 2; at < length; at++) {
    const repeatStart = at;
    while (at < length && words[at] === words[at - 2]) at++;
    if (at - repeatStart >= SHORTEST_REPEAT) addRun(repeatStart, at);
  }
  if (start < length) addRun(length, length);
  return runs.subarray(0, filled);
}

/** Fills `words` from the start of `runs`, and gives the rest of `runs`. */
export function decodeRuns(runs: Int32Array, words: Int32Array): Int32Array {
  let at = 0;
  for (let filled = 0; filled < words.length;) {
    const count = runs[at++];
    const end = filled + count + runs[at + count];
    if (!(count >= 0 && filled + count <= end && end <= words.length)) throw new InputError('a long array is damaged');
    words.set(runs.subarray(at, at + count), filled);
    for (filled += count; filled < end; filled++) words[filled] = words[filled - 2];
    at += count + 1;
  }
  return runs.subarray(at);
}
