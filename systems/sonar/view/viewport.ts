import { FOG_BITS, FOG_CELL } from '../../../src/sonar/fog.js';
import type { Area } from './survey.js';

/** What a map looks at. North, which is -z, is up. */
export interface Viewpoint {
  /** The middle of the picture, and the height of the slice. */
  x: number;
  y: number;
  z: number;
  /** Metres along the longer side. */
  span: number;
  isChart: boolean;
}

/** A viewpoint in a box of CSS pixels. */
export interface Viewport extends Readonly<Viewpoint> {
  readonly width: number;
  readonly height: number;
}

/** Samples of rock along the longer side, at most. */
const MAX_SAMPLES = 320;
/** Cells beyond the box on each side, for it to scroll into while the next survey is made. */
const MARGIN = 3;

export const pixelsPerMetre = ({ width, height, span }: Viewport): number => Math.max(width, height) / span;

export function toPixels(viewport: Viewport, x: number, z: number): [number, number] {
  const scale = pixelsPerMetre(viewport);
  return [viewport.width / 2 + (x - viewport.x) * scale, viewport.height / 2 + (z - viewport.z) * scale];
}

export function toMetres(viewport: Viewport, left: number, top: number): [x: number, z: number] {
  const scale = pixelsPerMetre(viewport);
  return [viewport.x + (left - viewport.width / 2) / scale, viewport.z + (top - viewport.height / 2) / scale];
}

export function areaOf(viewport: Viewport): Area {
  const { width, height, span, isChart } = viewport;
  const [left, top] = toMetres(viewport, 0, 0);
  const cellsIn = (pixels: number) => Math.ceil(pixels / pixelsPerMetre(viewport) / FOG_CELL) + 2 * MARGIN;
  const stride = [1, 2].find((each) => span <= each * MAX_SAMPLES) ?? FOG_CELL;
  return {
    x: (Math.floor(left) >> FOG_BITS) - MARGIN,
    z: (Math.floor(top) >> FOG_BITS) - MARGIN,
    columns: cellsIn(width),
    rows: cellsIn(height),
    // Rounded down, so that it stays in the same layer of fog.
    height: Math.round(viewport.y) & -stride,
    stride,
    isChart,
  };
}

/** Whether a picture of `area` still fills a viewport, at the right scale and in the right style. */
export function covers(area: Area, viewport: Viewport): boolean {
  const { x, z, columns, rows, isChart } = areaOf(viewport);
  const isNear = Math.max(Math.abs(x - area.x), Math.abs(z - area.z)) < MARGIN;
  return isNear && columns === area.columns && rows === area.rows && isChart === area.isChart;
}
