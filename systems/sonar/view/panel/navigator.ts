import { clamp, type ReadonlyVec3, type Vec3 } from '../../../../src/math/vector.js';
import { toMetres, type Viewpoint, type Viewport } from '../viewport.js';

export const ZOOM_STEP = 1.4;
/** Metres. */
export const DEPTH_STEP = 2;
/** Metres along the longer side. */
const [MIN_SPAN, FIRST_SPAN, MAX_SPAN] = [48, 280, 1024];

/** In the viewport's pixels. */
export type Point = readonly [left: number, top: number];

const middleOf = (points: readonly Point[]): Point => [
  points.reduce((sum, [left]) => sum + left, 0) / points.length,
  points.reduce((sum, [, top]) => sum + top, 0) / points.length,
];

function spreadOf(points: readonly Point[]): number {
  const [x, y] = middleOf(points);
  return points.reduce((sum, [left, top]) => sum + Math.hypot(left - x, top - y), 0);
}

/** What the full map looks at. It follows the submarine until it is moved. */
export class MapNavigator {
  readonly view: Viewpoint = { x: 0, y: 0, z: 0, span: FIRST_SPAN, isChart: false };
  isFollowing = true;

  constructor(private readonly size: Pick<Viewport, 'width' | 'height'>) {}

  get viewport(): Viewport {
    return { ...this.view, ...this.size };
  }

  get middle(): Vec3 {
    return [this.view.x, this.view.y, this.view.z];
  }

  /** The place on the slice that is drawn at a point. */
  placeAt(point: Point): Vec3 {
    const [x, z] = toMetres(this.viewport, ...point);
    return [x, this.view.y, z];
  }

  goTo([x, y, z]: ReadonlyVec3): void {
    this.isFollowing = false;
    Object.assign(this.view, { x, y, z });
  }

  /** In shares of the span. */
  pan(right: number, up: number): void {
    const { x, y, z, span } = this.view;
    this.goTo([x + right * span, y, z - up * span]);
  }

  rise(metres: number): void {
    this.goTo([this.view.x, this.view.y + metres, this.view.z]);
  }

  /** Multiplies the span. */
  zoom(factor: number): void {
    this.view.span = clamp(this.view.span * factor, MIN_SPAN, MAX_SPAN);
  }

  switchView(): void {
    this.view.isChart = !this.view.isChart;
  }

  /** Zooms, and brings the ground that was at `from` to `to`. */
  carry(from: Point, to: Point, factor: number): void {
    const [x, y, z] = this.placeAt(from);
    this.zoom(factor);
    const [nowX, , nowZ] = this.placeAt(to);
    this.goTo([this.view.x + x - nowX, y, this.view.z + z - nowZ]);
  }

  /** Keeps the ground under fingers that have moved: one pans, and more also zoom. */
  drag(from: readonly Point[], to: readonly Point[]): void {
    const [before, after] = [spreadOf(from), spreadOf(to)];
    this.carry(middleOf(from), middleOf(to), before && after ? before / after : 1);
  }
}
