import { clamp } from '../../../../src/math/vector.js';
import { createCubeFrame } from '../../shapes.js';
import { flatCamera, type View } from '../../viewport.js';
import type { Point } from './drawing.js';
import { showFlatLayer } from './flat-layer.js';
import { framing, paint, shownMap, work } from './state.js';
import { paintByPointer } from './strokes.js';

const MARGIN = 1.06;
const LEAST_TILES_ACROSS = 4;
const WHEEL_ZOOM = 1.25;
const KEY_MOVES: Partial<Record<string, Point>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export const mostZoom = (): number =>
  Math.max(1, Math.max(shownMap.value.width, shownMap.value.height) / LEAST_TILES_ACROSS);

/** Zooms, and moves by `shift` tiles, as far as the map allows. */
export function reframe(wanted: number, shift: Point = [0, 0]): void {
  const { width, height } = shownMap.value;
  const { centre } = framing.value;
  const zoom = clamp(wanted, 1, mostZoom());
  const keepInMap = (share: number) => clamp(share, 0.5 / zoom, 1 - 0.5 / zoom);
  framing.value = { zoom, centre: [keepInMap(centre[0] + shift[0] / width), keepInMap(centre[1] + shift[1] / height)] };
}

/** The arrow keys move a cursor, Space paints under it, and Delete erases. */
function paintByKeys({ canvas, scene, redraw }: View): void {
  const cursor = Object.assign(createCubeFrame(scene, 1, '#FFFFFF'), { isVisible: false, renderingGroupId: 1 });
  let cell: Point = [0, 0];
  Object.assign(canvas, { role: 'application', tabIndex: 0 });
  canvas.onkeydown = (event) => {
    const move = KEY_MOVES[event.key];
    const isErasing = event.key === 'Delete' || event.key === 'Backspace';
    if ((!move && !isErasing && event.key !== ' ') || event.altKey || event.metaKey) return;
    event.preventDefault();
    const { width, height } = shownMap.value;
    cell = [clamp(cell[0] + (move?.[0] ?? 0), 0, width - 1), clamp(cell[1] + (move?.[1] ?? 0), 0, height - 1)];
    const { zoom, centre } = framing.value;
    reframe(zoom, [cell[0] + 0.5 - centre[0] * width, cell[1] + 0.5 - centre[1] * height]);
    cursor.position.set(cell[0], height - 1 - cell[1], 0);
    cursor.isVisible = true;
    if (move) return;
    paint(cell, cell, isErasing);
    work.endGesture();
  };
  canvas.onblur = () => ((cursor.isVisible = false), redraw());
}

/** The map from above. A drag that does not paint moves it, and the wheel zooms toward the pointer. */
export function setUpFlatView(view: View): () => void {
  const { canvas, scene, watch } = view;
  const camera = flatCamera(scene);

  /** The point of the map under a point of the canvas. */
  function mapPoint(x: number, y: number, zoom = framing.value.zoom): Point {
    const { width, height } = shownMap.value;
    const { centre } = framing.value;
    const { clientWidth, clientHeight } = canvas;
    const scale = (MARGIN * Math.max(width / clientWidth, height / clientHeight)) / zoom;
    return [centre[0] * width + (x - clientWidth / 2) * scale, centre[1] * height + (y - clientHeight / 2) * scale];
  }
  const between = (from: Point, to: Point): Point => [to[0] - from[0], to[1] - from[1]];

  watch(() => framing.value);
  scene.onBeforeRenderObservable.add(() => {
    const [[left, top], [right, bottom]] = [mapPoint(0, 0), mapPoint(canvas.clientWidth, canvas.clientHeight)];
    const { height } = shownMap.value;
    Object.assign(camera, { orthoLeft: left, orthoRight: right, orthoTop: height - top, orthoBottom: height - bottom });
  });

  canvas.onwheel = (event) => {
    event.preventDefault();
    const { offsetX, offsetY, deltaY } = event;
    const zoom = clamp(framing.value.zoom * WHEEL_ZOOM ** -Math.sign(deltaY), 1, mostZoom());
    reframe(zoom, between(mapPoint(offsetX, offsetY, zoom), mapPoint(offsetX, offsetY)));
  };

  const pointAt = ({ offsetX, offsetY }: PointerEvent) => mapPoint(offsetX, offsetY);
  const isPainting = paintByPointer(canvas, { pointAt });
  let held: Point | undefined;
  canvas.onpointerdown = (event) => {
    if (isPainting() || !event.isPrimary) return;
    held = pointAt(event);
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) =>
    held && event.isPrimary && reframe(framing.value.zoom, between(pointAt(event), held));
  canvas.onlostpointercapture = () => (held = undefined);
  paintByKeys(view);
  return showFlatLayer(view);
}
