import { clamp } from '../../../../src/math/vector.js';
import { createTileLayer, type TileLayer } from '../../../../systems/render/flat/tile-layer.js';
import { createViewport, flatCamera } from '../../viewport.js';
import type { Drawing } from './drawing.js';
import { BRUSHES, type Palette } from './palette.js';

export interface Look {
  view: 'plain' | 'dual-grid' | 'layered' | '3D';
  shadows: boolean;
  brush: number;
  flips: number;
}

/** A view follows changes from elsewhere when `refresh` is called. */
export interface View {
  refresh(): void;
  dispose(): void;
}

type Point = readonly [x: number, y: number];

const MARGIN = 1.06;
const LEAST_TILES_ACROSS = 4;

/** The map from above. Dragging paints, the right button erases, and the wheel zooms toward the pointer. */
export function createFlatView(stage: HTMLElement, drawing: Drawing, palette: Palette, look: Look): View {
  const { canvas, scene, redraw, dispose } = createViewport(stage, 'The tile map. Drag to paint.');
  const camera = flatCamera(scene);

  let layer: TileLayer | undefined;
  let slotOf = (tile: number) => tile;
  let zoom = 1;
  /** As a share of the map's size, from its top-left. */
  let centre: Point = [0.5, 0.5];

  /** The point of the map, in tiles from its top-left, under a point of the canvas. */
  function mapPoint(x: number, y: number): Point {
    const { width, height } = drawing.map;
    const { clientWidth, clientHeight } = canvas;
    const scale = (MARGIN * Math.max(width / clientWidth, height / clientHeight)) / zoom;
    return [centre[0] * width + (x - clientWidth / 2) * scale, centre[1] * height + (y - clientHeight / 2) * scale];
  }

  scene.onBeforeRenderObservable.add(() => {
    const [[left, top], [right, bottom]] = [mapPoint(0, 0), mapPoint(canvas.clientWidth, canvas.clientHeight)];
    const { height } = drawing.map;
    Object.assign(camera, { orthoLeft: left, orthoRight: right, orthoTop: height - top, orthoBottom: height - bottom });
  });

  canvas.onwheel = (event) => {
    event.preventDefault();
    const { width, height } = drawing.map;
    const before = mapPoint(event.offsetX, event.offsetY);
    zoom = clamp(zoom * (event.deltaY < 0 ? 1.25 : 0.8), 1, Math.max(1, Math.max(width, height) / LEAST_TILES_ACROSS));
    const after = mapPoint(event.offsetX, event.offsetY);
    const keepInMap = (share: number) => clamp(share, 0.5 / zoom, 1 - 0.5 / zoom);
    centre = [
      keepInMap(centre[0] + (before[0] - after[0]) / width),
      keepInMap(centre[1] + (before[1] - after[1]) / height),
    ];
    redraw();
  };

  let last: Point | undefined;
  function paintTo({ offsetX, offsetY, buttons }: PointerEvent): void {
    const to = mapPoint(offsetX, offsetY);
    const from = last ?? to;
    const [tile, flips] = buttons & 2 ? [0, 0] : [look.brush, look.flips];
    // A quick drag skips cells between events.
    const steps = Math.ceil(2 * Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]))) || 1;
    for (let step = 1; step <= steps; step++) {
      const [x, y] = [0, 1].map((axis) => Math.floor(from[axis] + ((to[axis] - from[axis]) * step) / steps));
      if (drawing.paint(x, y, tile, flips)) layer?.set(x, y, slotOf(tile), flips);
    }
    last = to;
    redraw();
  }
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    paintTo(event);
  };
  canvas.onpointermove = (event) => last && paintTo(event);
  canvas.onlostpointercapture = () => {
    last = undefined;
    drawing.endStroke();
  };
  canvas.oncontextmenu = (event) => event.preventDefault();

  function refresh(): void {
    const { width, height } = drawing.map;
    const { tiles, flips } = drawing.layer;
    const dualGrid = look.view !== 'plain';
    // Numbered afresh in the same order, so that a map with a tile 90,000 needs no more textures than it has kinds.
    const numbers = look.view === 'dual-grid' ? [0, 1] : [...new Set([...BRUSHES, ...new Set(tiles)])];
    const slots = new Map(numbers.sort((a, b) => a - b).map((number, slot) => [number, slot]));
    slotOf = look.view === 'dual-grid' ? (tile) => +(tile > 0) : (tile) => slots.get(tile)!;
    // A lone atlas brings its own background.
    const textures = numbers.map((number) =>
      look.view === 'dual-grid' && number === 0 ? undefined : palette.textureOf(number, dualGrid),
    );
    layer?.dispose();
    layer = undefined;
    redraw();
    layer = createTileLayer(scene, {
      width,
      height,
      tiles: tiles.map(slotOf),
      flips,
      textures,
      dualGrid,
      shadows: look.shadows,
    });
  }
  return { refresh, dispose };
}
