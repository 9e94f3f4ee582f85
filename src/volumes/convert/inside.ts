// Finds the samples inside a mesh, by following every line of the grid through it along all three axes.
import { perAxis, type ReadonlyVec3 } from '../../math/vector.js';
import { countOf, stepsOf } from '../volume.js';
import { SHEET, type Shell, type ShellMesh } from './shells.js';
import { forEachLineNear } from './triangle.js';

/**
 * Cells. Lines run this far beside the samples, so that none meets an edge or a vertex exactly; or among sheets, so that
 * a crack along the model's plane of symmetry does not take in a whole layer of them.
 */
const [ASIDE, ASIDE_OF_CRACKS] = [2.9173031e-5, 4.3173031e-2];
/** Cells. Faces closer than this along a line are in one place. */
const TOUCHING = 1e-3;
/** Sheets together enclose something if no more than this share of the lines through them fails to come out. */
const MOST_LEAKS = 0.25;

/** A sample's votes have a bit for each axis that finds it inside, and above those one for each that cannot tell. */
const ABSTAINS = 8;
const VERDICTS = new Uint8Array(64).map((_, votes) => {
  const lead = (axis: number) => (votes & (1 << axis) ? 1 : votes & (ABSTAINS << axis) ? 0 : -1);
  return Number(lead(0) + lead(1) + lead(2) > 0);
});

interface Crossing {
  /** Cells along the line. */
  readonly depth: number;
  readonly triangle: number;
  /** 1 going into a shell, and -1 coming out. */
  readonly way: number;
}

/** A line of samples that meets the mesh, with its crossings in order. */
interface Line {
  readonly axis: number;
  readonly u: number;
  readonly v: number;
  readonly crossings: Crossing[];
}

export interface Inside {
  readonly isInside: Uint8Array;
  /** Whether some of the mesh's surface lies within the solid, as where shells overlap. */
  readonly hasBuriedFaces: boolean;
  /** Where lines pass between the solid and open space: x, y, z and the triangle. */
  readonly exposed: number[];
}

export function traceLines(corners: Float32Array, size: ReadonlyVec3, hasSheets: boolean): Line[] {
  const aside = hasSheets ? ASIDE_OF_CRACKS : ASIDE;
  const lines: Line[] = [];
  for (let axis = 0; axis < 3; axis++) {
    const [uAxis, vAxis] = [(axis + 1) % 3, (axis + 2) % 3];
    const lineAt = new Int32Array(size[uAxis] * size[vAxis]).fill(-1);
    let at = 0;
    const cross = (u: number, v: number) => {
      const x = u + 0.6180339 * aside,
        y = v + aside;
      const ax = corners[at + uAxis] - x,
        bx = corners[at + 3 + uAxis] - x,
        cx = corners[at + 6 + uAxis] - x;
      const ay = corners[at + vAxis] - y,
        by = corners[at + 3 + vAxis] - y,
        cy = corners[at + 6 + vAxis] - y;
      // Two triangles get exactly opposite weights from the edge that they share, so a line passes through just one.
      const a = bx * cy - by * cx,
        b = cx * ay - cy * ax,
        c = ax * by - ay * bx;
      if (!(a > 0 && b > 0 && c > 0) && !(a < 0 && b < 0 && c < 0)) return;
      const depth = (a * corners[at + axis] + b * corners[at + 3 + axis] + c * corners[at + 6 + axis]) / (a + b + c);
      const place = u + v * size[uAxis];
      if (lineAt[place] < 0) lineAt[place] = lines.push({ axis, u, v, crossings: [] }) - 1;
      lines[lineAt[place]].crossings.push({ depth, triangle: at / 9, way: a > 0 ? -1 : 1 });
    };
    for (; at < corners.length; at += 9) forEachLineNear(corners, at, axis, size, 2 * aside, cross);
  }
  for (const { crossings } of lines) crossings.sort((a, b) => a.depth - b.depth);
  return lines;
}

/** A sheet's crossings, counting once a face that is there twice, as in a two-sided mesh. */
const sheetCrossings = ({ crossings }: Line, shellOf: Int32Array): Crossing[] =>
  crossings
    .filter(({ triangle }) => shellOf[triangle] === SHEET)
    .filter(({ depth }, n, all) => n === 0 || depth - all[n - 1].depth > TOUCHING);

/** Whether the sheets fit together into something closed, as the patches of a cracked surface do. */
export function sheetsEnclose(lines: readonly Line[], shellOf: Int32Array): boolean {
  const counts = lines.map((line) => sheetCrossings(line, shellOf).length).filter((count) => count > 0);
  return counts.length > 0 && counts.filter((count) => count % 2 === 1).length <= MOST_LEAKS * counts.length;
}

/** 1 for a shell that adds rock, and -1 for a cavity: one that lies wholly in a solid shell and is not wound like it. */
function weighShells(lines: readonly Line[], shellOf: Int32Array, shells: readonly Shell[]): Int8Array {
  const weights = new Int8Array(shells.length).fill(1);
  if (shells.length === 1 || shells.every(({ facing }) => facing !== 0 && facing === shells[0].facing)) return weights;
  const around: (number[] | undefined)[] = shells.map(() => undefined);
  for (const { crossings } of lines) {
    const entered: number[] = [];
    for (const { triangle } of crossings) {
      const shell = shellOf[triangle];
      if (shell === SHEET) continue;
      around[shell] = (around[shell] ?? entered).filter((other) => other !== shell && entered.includes(other));
      if (entered.includes(shell)) entered.splice(entered.indexOf(shell), 1);
      else entered.push(shell);
    }
  }
  const largestFirst = (a: number, b: number) => shells[b].volume - shells[a].volume;
  for (const shell of [...shells.keys()].sort(largestFirst)) {
    const parent = around[shell]?.sort(largestFirst).at(-1);
    if (parent === undefined) continue;
    weights[shell] = shells[shell].facing * shells[parent].facing > 0 ? weights[parent] : -weights[parent];
  }
  return weights;
}

/** Lines that go in by one crack and out by another can leave a lone sample open in the solid. */
function fillSpecks(isInside: Uint8Array, steps: ReadonlyVec3): void {
  for (let sample = steps[2]; sample < isInside.length - steps[2]; sample++) {
    if (isInside[sample] || !isInside[sample - 1]) continue;
    if (steps.every((step) => isInside[sample - step] && isInside[sample + step])) isInside[sample] = 1;
  }
}

export function findInside(
  lines: readonly Line[],
  size: ReadonlyVec3,
  { shellOf, shells }: Pick<ShellMesh, 'shellOf' | 'shells'>,
): Inside {
  const weights = weighShells(lines, shellOf, shells);
  const [steps, votes, exposed] = [stepsOf(size), new Uint8Array(countOf(size)), [] as number[]];
  let hasBuriedFaces = false;
  const hasSheets = shellOf.includes(SHEET);

  for (const line of lines) {
    const { axis, u, v, crossings } = line;
    const start = u * steps[(axis + 1) % 3] + v * steps[(axis + 2) % 3];
    const sheets = hasSheets ? sheetCrossings(line, shellOf) : [];
    // A line that went through a crack has no say about sheets.
    if (sheets.length % 2 === 1) {
      sheets.length = 0;
      for (let w = 0; w < size[axis]; w++) votes[start + w * steps[axis]] |= ABSTAINS << axis;
    }
    let [winding, sheetsPassed, wasInside] = [0, 0, false];
    for (let n = 0; n < crossings.length; n++) {
      const { depth, triangle, way } = crossings[n];
      if (shellOf[triangle] !== SHEET) winding += way * weights[shellOf[triangle]];
      else if (sheetsPassed < sheets.length && sheets[sheetsPassed] === crossings[n]) sheetsPassed++;
      const end = n + 1 < crossings.length ? crossings[n + 1].depth : depth + 1;
      const isInside = n + 1 < crossings.length && (winding > 0 || sheetsPassed % 2 === 1);
      if (end - depth < TOUCHING) {
        // A sample that lies where two solids touch is inside them.
        if (wasInside && Math.abs(depth - Math.round(depth)) < TOUCHING)
          votes[start + Math.round(depth) * steps[axis]] |= 1 << axis;
        continue;
      }
      for (let w = Math.ceil(depth); isInside && w <= end; w++) votes[start + w * steps[axis]] |= 1 << axis;
      if (isInside === wasInside) hasBuriedFaces ||= isInside;
      else exposed.push(...perAxis((each) => [depth, u, v][(each + 3 - axis) % 3]), triangle);
      wasInside = isInside;
    }
  }
  for (let sample = 0; sample < votes.length; sample++) votes[sample] = VERDICTS[votes[sample]];
  if (hasSheets) fillSpecks(votes, steps);
  return { isInside: votes, hasBuriedFaces, exposed };
}
