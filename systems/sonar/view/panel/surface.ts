import { Sonar } from '../../../../components/sonar.js';
import { query, store, type World } from '../../../../src/ecs/index.js';
import { middleOfCell } from '../../../../src/sonar/slice-fog.js';
import type { MapSymbol, MapSymbolSource } from '../../../input/view-plugin.js';
import { element } from '../../../render/element.js';
import type { Painter } from '../painter.js';
import { PALETTE } from '../palette.js';
import { shownPing } from '../pings.js';
import { createSurveyor, type Area, type Survey } from '../survey.js';
import { arrowsOf, drawArrow, drawPing, drawSymbol, gatherSymbols } from '../symbols.js';
import { areaOf, covers, pixelsPerMetre, toPixels, type Viewpoint, type Viewport } from '../viewport.js';

/** What the minimap and the full map share. */
export interface MapContext {
  readonly world: World;
  readonly sources: readonly MapSymbolSource[];
  readonly painter: () => Painter;
}

/** Seconds between looks for a change in the terrain, the fog or the symbols. */
const SURVEY_PERIOD = 0.25;
/** Seconds between redrawings of the minimap, in which it slides by under a pixel. */
const MINIMAP_PERIOD = 1 / 32;
/** Milliseconds a frame for slicing on this thread. */
const BUDGET = 0.5;

/**
 * A canvas that shows a map. The terrain is painted to a picture only when a survey finds a change; in between, the
 * picture is slid under the symbols, and a frame in which nothing moved draws nothing.
 */
export function createSurface({ world, sources, painter }: MapContext, { isDetailed }: { isDetailed: boolean }) {
  const canvas = element('canvas', 'map-canvas');
  const pen = canvas.getContext('2d', { alpha: false })!;
  const picture = document.createElement('canvas').getContext('2d', { alpha: false })!;
  const surveyor = createSurveyor(world);
  const size = { width: 0, height: 0 };
  let unpainted: Survey | undefined;
  let painted: Area | undefined;
  let symbols: MapSymbol[] = [];
  let untilSurvey = 0;
  let untilRedraw = 0;
  /** Summaries of what is on the canvas, for telling whether it has changed. */
  const drawn = { symbols: '', frame: '' };

  new ResizeObserver(([{ contentRect }]) => {
    size.width = contentRect.width;
    size.height = contentRect.height;
  }).observe(canvas);

  const needsSurvey = (viewport: Viewport) => !painted || !covers(painted, viewport);

  function keepPictureFresh(viewport: Viewport, ratio: number): void {
    untilSurvey -= world.frame.seconds;
    // Someone who is panning or zooming should not wait.
    if (untilSurvey <= 0 || (isDetailed && needsSurvey(viewport))) {
      untilSurvey = SURVEY_PERIOD;
      surveyor.begin(areaOf(viewport));
      symbols = gatherSymbols(world, sources, viewport);
      const summary = JSON.stringify(symbols);
      if (summary !== drawn.symbols) Object.assign(drawn, { symbols: summary, frame: '' });
    }
    unpainted = surveyor.advance(performance.now() + BUDGET) ?? unpainted;
    if (!unpainted || !painter().paint(unpainted, picture, pixelsPerMetre(viewport) * ratio)) return;
    [painted, unpainted, drawn.frame] = [unpainted.area, undefined, ''];
  }

  function drawPicture(viewport: Viewport): void {
    pen.fillStyle = PALETTE.fog;
    pen.fillRect(0, 0, size.width, size.height);
    if (!painted) return;
    const { x, z, columns, rows } = painted;
    const [left, top] = toPixels(viewport, middleOfCell(x), middleOfCell(z));
    const [right, bottom] = toPixels(viewport, middleOfCell(x + columns - 1), middleOfCell(z + rows - 1));
    pen.drawImage(picture.canvas, left, top, right - left, bottom - top);
  }

  function show(viewpoint: Viewpoint): void {
    if (size.width === 0 || size.height === 0) return;
    const viewport = { ...viewpoint, ...size };
    const ratio = Math.min(devicePixelRatio, 2);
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

    const [width, height] = [Math.floor(size.width * ratio), Math.floor(size.height * ratio)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.setTransform(ratio, 0, 0, ratio, 0, 0);
    drawPicture(viewport);
    for (const ping of pings) drawPing(pen, viewport, ping);
    for (const symbol of symbols) drawSymbol(pen, viewport, symbol, isDetailed);
    for (const arrow of arrows) drawArrow(pen, viewport, arrow);
  }

  return { canvas, size, show };
}
