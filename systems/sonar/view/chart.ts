// The chart: the sounded seabed as bands of depth, each a material of stacked dual-grid tiles.
import type { Scene } from '@babylonjs/core/scene.js';
import { FOG_CELL } from '../../../src/sonar/fog.js';
import { depthBands } from '../../../src/sonar/slice-fog.js';
import { paintAtlas } from '../../../src/tiles/art.js';
import type { TileImage } from '../../../src/tiles/image.js';
import { createTileLayer, type TileLayer } from '../../render/flat/tile-layer.js';
import { bridgeGaps } from './bridge-gaps.js';
import type { Area } from './survey.js';

export const BAND_METRES = 4;
/** Deepest first. */
export const BAND_COLOURS = [
  ...['#1B2F66', '#1D4482', '#1E5A9A', '#2272AC', '#2B8AB8', '#3BA2BE'],
  ...['#55B8BE', '#78CABA', '#A0D9B6', '#C8E4B6', '#EAE8BC', '#F6DFAE'],
];
/** Bands under the map's height. A ping reaches further down than up. */
const BANDS_BELOW = 8;
/** The colours move this many metres at a time, so that they keep still while the height changes a little. */
const SHIFT_METRES = 3 * BAND_METRES;

/** Gives a function that shows an area's soundings if it is a chart, and else nothing. Its origin is the first cell's middle. */
export function createChart(scene: Scene) {
  let textures: (TileImage | undefined)[] | undefined;
  let shown: { layer: TileLayer; columns: number; rows: number } | undefined;

  return function showChart({ columns, rows, height, isChart }: Area, soundings: Int32Array): void {
    shown?.layer.mesh.setEnabled(isChart);
    if (!isChart) return;
    const lowest = Math.round(height / SHIFT_METRES) * SHIFT_METRES - BANDS_BELOW * BAND_METRES;
    const tiles = depthBands(bridgeGaps(soundings, columns), {
      lowest,
      metres: BAND_METRES,
      count: BAND_COLOURS.length,
    });
    if (shown?.columns === columns && shown.rows === rows) return shown.layer.setAll(tiles);

    textures ??= [undefined, ...BAND_COLOURS.map((fill) => paintAtlas({ fill, grain: 0.04 }))];
    const layer = createTileLayer(scene, {
      width: columns,
      height: rows,
      tiles,
      textures,
      dualGrid: true,
      shadows: true,
    });
    layer.mesh.scaling.setAll(FOG_CELL);
    layer.mesh.position.set(-FOG_CELL / 2, FOG_CELL / 2 - rows * FOG_CELL, 0);
    // Readied before the old one goes, so that their shader is kept and not compiled again.
    layer.mesh.isReady(true);
    shown?.layer.dispose();
    shown = { layer, columns, rows };
  };
}
