// Draws the square kernels' results on a 2D canvas whose units are cells, with y up.
import type { FlatMesh, GridSize } from '../../../kernels.js';

/** Cells of empty space round the grid, so that its outer samples can be seen and painted. */
export const MARGIN = 1;

/** Clears the canvas and fits a grid of `cells` to it. */
export function startDrawing(
  canvas: HTMLCanvasElement,
  [columns, rows]: GridSize,
  pixelsPerCell: number,
  margin = MARGIN,
) {
  canvas.width = (columns + 2 * margin) * pixelsPerCell;
  canvas.height = (rows + 2 * margin) * pixelsPerCell;
  const pen = canvas.getContext('2d')!;
  pen.setTransform(pixelsPerCell, 0, 0, -pixelsPerCell, margin * pixelsPerCell, (rows + margin) * pixelsPerCell);
  pen.lineJoin = 'round';
  return pen;
}

/** Closed polygons, each as x, y pairs. */
export function pathOf(polygons: readonly ArrayLike<number>[]): Path2D {
  const path = new Path2D();
  for (const polygon of polygons) {
    path.moveTo(polygon[0], polygon[1]);
    for (let at = 2; at < polygon.length; at += 2) path.lineTo(polygon[at], polygon[at + 1]);
    path.closePath();
  }
  return path;
}

export const trianglesOf = ({ positions, indices }: FlatMesh): number[][] =>
  Array.from({ length: indices.length / 3 }, (_, n) =>
    [...indices.subarray(3 * n, 3 * n + 3)].flatMap((vertex) => [positions[2 * vertex], positions[2 * vertex + 1]]),
  );

export function fill(pen: CanvasRenderingContext2D, path: Path2D, fillStyle: string): void {
  Object.assign(pen, { fillStyle }).fill(path);
}

export function stroke(pen: CanvasRenderingContext2D, path: Path2D, strokeStyle: string, lineWidth: number): void {
  Object.assign(pen, { strokeStyle, lineWidth }).stroke(path);
}

/** A light dot on each solid sample, and a dim one on each of the others. */
export function drawSamples(
  pen: CanvasRenderingContext2D,
  values: ArrayLike<number>,
  width: number,
  radius: number,
): void {
  for (let n = 0; n < values.length; n++) {
    pen.fillStyle = values[n] >= 0 ? '#EAF8FF' : '#35608C';
    pen.beginPath();
    pen.arc(n % width, Math.floor(n / width), radius, 0, 2 * Math.PI);
    pen.fill();
  }
}
