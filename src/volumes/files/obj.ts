// Wavefront OBJ. Colours come from vertices that have them; a material library is another file, and is not read.
import earcut from 'earcut';
import { add, cross, perAxis, subtract, type Vec3 } from '../../math/vector.js';
import { describe } from '../../validation/parse.js';
import { NO_COLOUR, packColour, refuseModel, TriangleList, type TriangleModel } from './model.js';
import { forEachLine, readNumber } from './text.js';

/** Cuts a polygon, concave or not, into triangles that keep its winding. Gives places in `face`. */
function triangulate(positions: readonly number[], face: readonly number[]): number[] {
  if (face.length === 3) return [0, 1, 2];
  const points = face.map((vertex) => perAxis((axis) => positions[3 * vertex + axis] - positions[3 * face[0] + axis]));
  const normal = points.reduce<Vec3>((sum, point, n) => add(sum, cross(points.at(n - 1)!, point)), [0, 0, 0]);
  const up = normal.findIndex((part) => normal.every((other) => Math.abs(other) <= Math.abs(part)));
  const cut = earcut(points.flatMap((point) => [point[(up + 1) % 3], point[(up + 2) % 3]]));
  if (cut.length === 0) return cut;
  const [a, b, c] = cut.map((place) => points[place]);
  return cross(subtract(b, a), subtract(c, a))[up] * normal[up] < 0 ? cut.reverse() : cut;
}

export function readObj(name: string, text: string): TriangleModel {
  const positions: number[] = [];
  const colours: number[][] = [];
  const faces: { vertices: number[]; line: number }[] = [];
  let brightest = 0;

  function readVertex(words: string[], line: number): void {
    for (let n = 1; n <= 3; n++) positions.push(readNumber(name, line, words[n]));
    if (words.length < 7) return;
    const colour = words.slice(4, 7).map((word) => readNumber(name, line, word));
    colours[positions.length / 3 - 1] = colour;
    brightest = Math.max(brightest, ...colour);
  }

  function readCorner(word: string, line: number): number {
    const number = Number(word.includes('/') ? word.slice(0, word.indexOf('/')) : word);
    if (!Number.isInteger(number))
      refuseModel(name, `line ${line} has ${describe(word)} where a vertex's number belongs`);
    return number < 0 ? positions.length / 3 + number : number - 1;
  }

  forEachLine(text, (words, line) => {
    const kind = words[0].toLowerCase();
    if (kind === 'v') readVertex(words, line);
    if (kind === 'f') faces.push({ vertices: words.slice(1).map((word) => readCorner(word, line)), line });
  });

  // Scanners write channels up to 255.
  const white = brightest > 2 ? 255 : 1;
  const colourOf = (corners: number[]) =>
    corners.every((vertex) => colours[vertex])
      ? packColour(perAxis((part) => corners.reduce((sum, vertex) => sum + colours[vertex][part], 0) / 3 / white))
      : NO_COLOUR;
  const [triangles, count] = [new TriangleList(name), positions.length / 3];
  for (const { vertices, line } of faces) {
    if (vertices.length < 3) refuseModel(name, `the face on line ${line} has fewer than 3 vertices`);
    if (vertices.some((vertex) => vertex < 0 || vertex >= count)) {
      refuseModel(name, `the face on line ${line} uses a vertex that the file lacks; they count from 1 to ${count}`);
    }
    const cut = triangulate(positions, vertices);
    for (let at = 0; at < cut.length; at += 3) {
      const corners = perAxis((n) => vertices[cut[at + n]]);
      triangles.add(positions, ...corners, colourOf(corners));
    }
  }
  return triangles.finish();
}
