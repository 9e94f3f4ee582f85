// What a GeoTIFF's keys, and GDAL's own tag, say of its scale.
import type { GeoTIFFImage } from 'geotiff';
import { atan2 } from '../../math/trigonometry.js';
import { cellAtLatitude, DEGREE, EQUATOR_RADIUS } from '../degrees.js';
import type { Heightmap, Pair } from '../heightmap.js';

interface GeoKeys {
  GTModelTypeGeoKey?: number;
  GTCitationGeoKey?: string;
  ProjectedCSTypeGeoKey?: number;
  ProjLinearUnitsGeoKey?: number;
  ProjLinearUnitSizeGeoKey?: number;
  VerticalUnitsGeoKey?: number;
}

const GEOGRAPHIC_MODEL = 2;
const WEB_MERCATOR = 3857;

/** EPSG's code, the names that files use, and metres. */
const UNITS: [number, RegExp, number][] = [
  [9003, /ftUS|us.?survey.?f|us.?f(oo)?t|foot.us/i, 1200 / 3937],
  [9002, /\b(ft|foot|feet)\b/i, 0.3048],
  [9014, /fathom/i, 1.8288],
  [9036, /^(km|kilomet)/i, 1000],
  [1033, /^(cm|centimet)/i, 0.01],
  [1025, /^(mm|millimet)/i, 0.001],
  [9001, /^(m|met(re|er)s?)$/i, 1],
];

const unitOf = (code: number | undefined, name = ''): number | undefined =>
  (UNITS.find(([known]) => known === code) ?? UNITS.find(([, pattern]) => pattern.test(name)))?.[2];

interface Placement {
  /** In the file's coordinates. Each is below 0 if the points run from the east, or from the south. */
  readonly steps: Pair;
  /** The latitude or northing of the middle. */
  readonly middle: number;
}

/** A turned grid keeps its own axes. */
export function placementOf(image: GeoTIFFImage): Placement | undefined {
  const tags = image.fileDirectory;
  const [halfWidth, halfHeight] = [image.getWidth() / 2, image.getHeight() / 2];
  const [scale, matrix] = [tags.getValue('ModelPixelScale'), tags.getValue('ModelTransformation')];
  if (scale) {
    const [, row, , , north] = tags.getValue('ModelTiepoint') ?? [0, 0, 0, 0, 0];
    return { steps: [scale[0], scale[1]], middle: north - (halfHeight - row) * scale[1] };
  }
  if (!matrix) return undefined;
  const [xByColumn, xByRow, , , yByColumn, yByRow, , north] = matrix;
  const length = (x: number, y: number) => Math.sqrt(x * x + y * y);
  const isTurned = xByRow !== 0 || yByColumn !== 0;
  const handedness = Math.sign(xByRow * yByColumn - xByColumn * yByRow);
  return {
    steps: isTurned ? [length(xByColumn, yByColumn), handedness * length(xByRow, yByRow)] : [xByColumn, -yByRow],
    middle: north + halfWidth * yByColumn + halfHeight * yByRow,
  };
}

/** Web Mercator's metres are true only at the equator. */
function mercatorCell([across, down]: Pair, northing: number): Partial<Heightmap> {
  const angle = northing / EQUATOR_RADIUS;
  // The series for sinh, since Math.sinh differs between engines.
  let series = 1;
  for (let n = 30; n > 0; n -= 2) series = 1 + (series * angle * angle) / (n * (n + 1));
  const slope = angle * series;
  const degrees = 1 / (EQUATOR_RADIUS * DEGREE);
  return cellAtLatitude([across * degrees, (down * degrees) / Math.sqrt(1 + slope * slope)], atan2(slope, 1) / DEGREE);
}

/** Heights with no unit of their own are in that of the map's coordinates, or in metres beside degrees. */
export async function scaleOf(image: GeoTIFFImage, placement: Placement | undefined): Promise<Partial<Heightmap>> {
  const keys: GeoKeys = image.getGeoKeys() ?? {};
  const band = ((await image.getGDALMetadata(0)) ?? {}) as Record<string, string | undefined>;
  // Version 1.1 leaves units to EPSG's tables. The names of its systems say those that are not metres.
  const [planName, heightName] = keys.GTCitationGeoKey?.split(' + ') ?? [];
  const planUnit = keys.ProjLinearUnitSizeGeoKey ?? unitOf(keys.ProjLinearUnitsGeoKey, planName) ?? 1;
  const heightUnit = unitOf(keys.VerticalUnitsGeoKey, band.UNITTYPE ?? heightName) ?? (heightName ? 1 : planUnit);
  const upward = /\bdepth\b/i.test(heightName ?? '') ? -heightUnit : heightUnit;
  const [heightScale, heightOffset] = [upward * Number(band.SCALE ?? 1), upward * Number(band.OFFSET ?? 0) + 0];
  const vertical = heightScale === 1 && heightOffset === 0 ? {} : { heightScale, heightOffset };
  if (!placement) return vertical;

  const cell: Pair = [Math.abs(placement.steps[0]), Math.abs(placement.steps[1])];
  if (keys.GTModelTypeGeoKey === GEOGRAPHIC_MODEL) return { ...vertical, ...cellAtLatitude(cell, placement.middle) };
  if (keys.ProjectedCSTypeGeoKey === WEB_MERCATOR) return { ...vertical, ...mercatorCell(cell, placement.middle) };
  return { ...vertical, cellSize: [cell[0] * planUnit, cell[1] * planUnit] };
}
