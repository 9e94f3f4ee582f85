import { vec, type Vec3, type World } from '../../public.js';
import { levelHeading } from '../chance.js';
import { nearest, seabedAt } from '../places.js';
import { Find } from './components.js';

/** Metres from its middle to the edge of a site, and how many places are tried for one. */
const FOOTPRINT = 8;
const TRIES = 8;
/** Metres that it keeps from a find, whose housing it would stand on. */
const ELBOW_ROOM = 36;

/** The most level of some places on the seabed, for what builds no ground for itself. */
export function levelSite(world: World, anyPlace: () => Vec3): Vec3 {
  const sites = Array.from({ length: TRIES }, () => {
    const at = anyPlace();
    const rim = [0, 1, 2, 3].map((n) => vec.along(at, levelHeading((n * Math.PI) / 2), FOOTPRINT));
    const crowding = nearest(world, Find, at, ELBOW_ROOM).length * ELBOW_ROOM;
    return {
      at,
      roughness: crowding + Math.max(...rim.map(([x, y, z]) => Math.abs(seabedAt(world, x, z, y + 24)[1] - y))),
    };
  });
  return sites.sort((a, b) => a.roughness - b.roughness)[0].at;
}
