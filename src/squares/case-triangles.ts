/** The filled triangles and the outlines of the 16 cases, derived by walking round the square. */

/** A square's outline, counter-clockwise from the bottom left: corner n is point 2n, and the next point is on an edge. */
export const OUTLINE_POINTS: readonly (readonly [number, number])[] = [
  [0, 0],
  [0.5, 0],
  [1, 0],
  [1, 0.5],
  [1, 1],
  [0.5, 1],
  [0, 1],
  [0, 0.5],
];

/** Each run of solid corners, with the edge points at its ends, is a convex polygon. So diagonal corners stay apart. */
function solidPolygons(mask: number): number[][] {
  const isSolid = (corner: number) => ((mask >> (corner % 4)) & 1) === 1;
  const emptyCorners = [0, 1, 2, 3].filter((corner) => !isSolid(corner));
  if (emptyCorners.length === 0) return [[0, 2, 4, 6]];
  return emptyCorners.flatMap((before) => {
    const run: number[] = [];
    for (let corner = before + 1; isSolid(corner); corner++) run.push(2 * (corner % 4));
    return run.length > 0 ? [[2 * before + 1, ...run, run.at(-1)! + 1]] : [];
  });
}

const fan = ([hub, ...rim]: number[]): number[] => rim.slice(1).flatMap((point, n) => [hub, rim[n], point]);

/** For each `cornerMask`, three of `OUTLINE_POINTS` a triangle, counter-clockwise. */
export const SQUARE_TRIANGLES: readonly (readonly number[])[] = Array.from({ length: 16 }, (_, mask) =>
  solidPolygons(mask).flatMap(fan),
);

/** For each `cornerMask`, the outline's steps from edge to edge, with solid on the left. Edge n follows corner n. */
export const SQUARE_SEGMENTS: readonly (readonly (readonly [from: number, to: number])[])[] = Array.from(
  { length: 16 },
  (_, mask) =>
    solidPolygons(mask)
      .filter(([first]) => first % 2 === 1)
      .map((polygon) => [polygon.at(-1)! >> 1, polygon[0] >> 1] as const),
);
