import { checkTriangleCount, NO_COLOUR, refuseModel, TriangleList, type TriangleModel } from './model.js';
import { forEachLine, readNumber } from './text.js';

/** 80 bytes of any text, then the number of triangles. */
const HEADER_BYTES = 84;
/** A normal, three corners and two spare bytes. */
const TRIANGLE_BYTES = 50;

const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const countIn = (bytes: Uint8Array) => viewOf(bytes).getUint32(HEADER_BYTES - 4, true);

/** The length tells, since many binary files begin with "solid" as the text form does. */
export const isBinaryStl = (bytes: Uint8Array): boolean =>
  bytes.length >= HEADER_BYTES && bytes.length === HEADER_BYTES + TRIANGLE_BYTES * countIn(bytes);

export function readBinaryStl(name: string, bytes: Uint8Array): TriangleModel {
  if (bytes.length < HEADER_BYTES) refuseModel(name, 'the file is cut short: it ends inside its header');
  const room = Math.floor((bytes.length - HEADER_BYTES) / TRIANGLE_BYTES);
  // An exporter that streams its triangles may never go back to count them.
  const count = countIn(bytes) || room;
  if (count > room) {
    refuseModel(name, `the file is cut short or is not an STL: it has room for ${room} of its ${count} triangles`);
  }
  checkTriangleCount(name, count);
  const [view, corners] = [viewOf(bytes), new Float64Array(9 * count)];
  for (let triangle = 0; triangle < count; triangle++) {
    const start = HEADER_BYTES + TRIANGLE_BYTES * triangle + 12;
    for (let n = 0; n < 9; n++) corners[9 * triangle + n] = view.getFloat32(start + 4 * n, true);
  }
  return { corners, colours: new Int32Array(count).fill(NO_COLOUR) };
}

export function readTextStl(name: string, text: string): TriangleModel {
  const triangles = new TriangleList(name);
  let facet: number[] = [];
  forEachLine(text, (words, line) => {
    if (/^(end)?solid$/i.test(words[0]) && !words.includes('vertex')) return;
    for (let at = 0; at < words.length; at++) {
      const word = words[at].toLowerCase();
      if (word === 'vertex') for (let axis = 0; axis < 3; axis++) facet.push(readNumber(name, line, words[++at]));
      if (word !== 'endloop') continue;
      if (facet.length < 9) refuseModel(name, `the facet that ends on line ${line} has fewer than 3 vertices`);
      for (let last = 2; 3 * last < facet.length; last++) triangles.add(facet, 0, last - 1, last);
      facet = [];
    }
  });
  if (facet.length > 0) refuseModel(name, 'the file is cut short: it ends inside a facet');
  return triangles.finish();
}
