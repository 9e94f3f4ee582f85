import { cos, sin } from '../math/trigonometry.js';
import type { Heightmap, Pair } from './heightmap.js';

/** Of the WGS 84 ellipsoid. */
export const EQUATOR_RADIUS = 6378137;
const ECCENTRICITY_SQUARED = 0.00669437999014;
export const DEGREE = Math.PI / 180;

/** A cell of so many degrees of longitude and of latitude, in metres at that latitude. */
export function cellAtLatitude([east, south]: Pair, latitude: number): Pick<Heightmap, 'cellSize' | 'latitude'> {
  const sine = sin(latitude * DEGREE);
  const squash = 1 - ECCENTRICITY_SQUARED * sine * sine;
  const primeVertical = EQUATOR_RADIUS / Math.sqrt(squash);
  const meridional = (primeVertical * (1 - ECCENTRICITY_SQUARED)) / squash;
  return { cellSize: [east * DEGREE * primeVertical * cos(latitude * DEGREE), south * DEGREE * meridional], latitude };
}
