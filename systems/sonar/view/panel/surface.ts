import { useLayoutEffect, useRef } from 'preact/hooks';
import { Sonar } from '../../../../components/sonar.js';
import { defineResource, query, resource, store, type World } from '../../../../src/ecs/index.js';
import { middleOfCell } from '../../../../src/sonar/slice-fog.js';
import { Views } from '../../../input/gather-views.js';
import type { MapSymbol } from '../../../input/view-plugin.js';
import { createPainter } from '../painter.js';
import { PALETTE } from '../palette.js';
import { shownPing } from '../pings.js';
import { createSurveyor, type Area, type Survey } from '../survey.js';
import { arrowsOf, drawArrow, drawPing, drawSymbol, gatherSymbols } from '../symbols.js';
import { areaOf, covers, pixelsPerMetre, toPixels, type Viewpoint, type Viewport } from '../viewport.js';

/** The minimap and the full map share one. */
const MapPainter = defineResource({ name: 'mapPainter', saved: false, create: createPainter });

/** A map's pixels grow with the interface's text, and so do its symbols. */
export const PIXELS_PER_EM = 13;

/** Seconds between looks for a change in the terrain, the fog or the symbols. */
const SURVEY_PERIOD = 0.25;
/** Seconds between redrawings of the minimap, in which it slides by under a pixel. */
const MINIMAP_PERIOD = 1 / 32;
/** Milliseconds a frame for slicing on this thread. */
const BUDGET = 0.5;

/**
 * Shows a map on a canvas. The terrain is painted to a picture only when a survey finds a change; in between, the
 * picture is slid under the symbols, and a frame in which nothing moved draws nothing.
 */
export function createSurface(world: World, { isDetailed }: { isDetailed: boolean }) {
  /** `zoom` is the CSS pixels in one of the map's. */
  let screen: { pen: CanvasRenderingContext2D; zoom: number } | undefined;
  const picture = document.createElement('canvas').getContext('2d', { alpha: false })!;
  const surveyor = createSurveyor(world);
  const size = { width: 0, height: 0 };
  let unpainted: Survey | undefined;
  let painted: Area | undefined;
  let materials: number[] = [];
  let symbols: MapSymbol[] = [];
  // The minimap waits a period, so that its shaders do not hold up the game's first picture.
  let untilSurvey = isDetailed ? 0 : SURVEY_PERIOD;
  let untilRedraw = 0;
  /** Summaries of what is on the canvas, for telling whether it has changed. */
  const drawn = { symbols: '', frame: '' };

  /** Gives a function that lets go of the canvas. */
  function attach(canvas: HTMLCanvasElement): () => void {
    const pen = canvas.getContext('2d', { alpha: false })!;
    const observer = new ResizeObserver(([{ contentRect }]) => {
      const zoom = parseFloat(getComputedStyle(canvas).fontSize) / PIXELS_PER_EM || 1;
      Object.assign(size, { width: contentRect.width / zoom, height: contentRect.height / zoom });
      screen = { pen, zoom };
      drawn.frame = '';
    });
    observer.observe(canvas);
    return () => ((screen = undefined), observer.disconnect());
  }

  const needsSurvey = (viewport: Viewport) => !painted || !covers(painted, viewport);

  function keepPictureFresh(viewport: Viewport, ratio: number): void {
    untilSurvey -= world.frame.seconds;
    // Someone who is panning or zooming should not wait.
    if (untilSurvey <= 0 || (isDetailed && needsSurvey(viewport))) {
      untilSurvey = SURVEY_PERIOD;
      surveyor.begin(areaOf(viewport));
      symbols = gatherSymbols(world, resource(world, Views).mapSymbols, viewport);
      const summary = JSON.stringify(symbols);
      if (summary !== drawn.symbols) Object.assign(drawn, { symbols: summary, frame: '' });
    }
    unpainted = surveyor.advance(performance.now() + BUDGET) ?? unpainted;
    if (!unpainted || !resource(world, MapPainter).paint(unpainted, picture, pixelsPerMetre(viewport) * ratio)) return;
    materials = [...new Set(unpainted.slices.flatMap((slice) => slice.materials.map(({ material }) => material)))];
    [painted, unpainted, drawn.frame] = [unpainted.area, undefined, ''];
  }

  function drawPicture(pen: CanvasRenderingContext2D, viewport: Viewport): void {
    pen.fillStyle = PALETTE.fog;
    pen.fillRect(0, 0, size.width, size.height);
    if (!painted) return;
    const { x, z, columns, rows } = painted;
    const [left, top] = toPixels(viewport, middleOfCell(x), middleOfCell(z));
    const [right, bottom] = toPixels(viewport, middleOfCell(x + columns - 1), middleOfCell(z + rows - 1));
    pen.drawImage(picture.canvas, left, top, right - left, bottom - top);
  }

  function show(viewpoint: Viewpoint): void {
    if (!screen || size.width === 0 || size.height === 0) return;
    const { pen, zoom } = screen;
    const { canvas } = pen;
    const viewport = { ...viewpoint, ...size };
    const ratio = zoom * Math.min(devicePixelRatio, 2);
    keepPictureFresh(viewport, ratio);
    untilRedraw -= world.frame.seconds;
    if (untilRedraw > 0 && drawn.frame !== '') return;
    untilRedraw = isDetailed ? 0 : MINIMAP_PERIOD;

    const arrows = arrowsOf(world);
    const pings = query(world, [store(world, Sonar)]).flatMap((entity) => shownPing(world, entity) ?? []);
    const moving = [viewport.x, viewport.z, ...pings.map(({ radius }) => radius)];
    for (const { position, yaw } of arrows) moving.push(position[0], position[2], yaw * 10);
    const frame = [...moving.map((value) => Math.round(value * 20)), viewport.span, size.width, size.height].join();
    if (frame === drawn.frame) return;
    drawn.frame = frame;

    const [width, height] = [Math.round(size.width * ratio), Math.round(size.height * ratio)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.setTransform(ratio, 0, 0, ratio, 0, 0);
    drawPicture(pen, viewport);
    for (const ping of pings) drawPing(pen, viewport, ping);
    for (const symbol of symbols) drawSymbol(pen, viewport, symbol, isDetailed);
    for (const arrow of arrows) drawArrow(pen, viewport, arrow, isDetailed);
  }

  return { size, attach, show, shownMaterials: () => materials };
}

/** A ref for the canvas that `surface` draws on. */
export function useCanvas(surface: ReturnType<typeof createSurface>) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => surface.attach(canvas.current!), [surface]);
  return canvas;
}
