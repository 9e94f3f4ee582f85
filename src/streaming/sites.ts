// The 32 m cubes that edits have touched, each with its latest survey. It follows the edit log.
import { editBounds } from '../edits/edit.js';
import type { EditLog } from '../edits/log.js';
import { forEachCell, grow, overlaps, sidesOf, type Box } from '../math/box.js';
import { perAxis, type ReadonlyVec3 } from '../math/vector.js';
import { CHUNK_CELLS, chunkBox } from '../terrain/grid.js';
import { nodeKey } from './octree.js';
import { SURVEY_MARGIN, type Survey } from './survey.js';

export interface Site {
  /** Counted in cubes from the world's origin. */
  readonly at: ReadonlyVec3;
  readonly box: Box;
  /** That of the node above it, whose distance decides whether it has full detail. */
  readonly parentBox: Box;
  /** The most that its edits can cover, in square metres, going by their bounds. */
  area: number;
  survey: Survey | undefined;
  /** It has changed since its last survey began. */
  isStale: boolean;
}

function siteAt(at: ReadonlyVec3): Site {
  const parent = perAxis((axis) => at[axis] >> 1);
  return { at, box: chunkBox(at, 0), parentBox: chunkBox(parent, 1), area: 0, survey: undefined, isStale: true };
}

/** Edits that one call of `readOn` takes. */
const EDITS_PER_STEP = 128;

export class Sites {
  readonly byKey = new Map<string, Site>();
  private readonly read = { edits: 0, rewinds: 0 };

  isCurrent(log: EditLog): boolean {
    return this.read.edits + this.read.rewinds === log.revision;
  }

  /** Reads a little more of the log, and reports the sites that it changes. */
  readOn(log: EditLog, onChange: (site: Site) => void): void {
    const { read, byKey } = this;
    const change = (site: Site): void => {
      site.isStale = true;
      onChange(site);
    };
    if (read.rewinds < log.position.rewinds) {
      for (const site of byKey.values())
        if (!site.isStale && log.hasRewound(grow(site.box, SURVEY_MARGIN), read)) change(site);
      read.rewinds = log.position.rewinds;
    }
    for (const end = Math.min(log.length, read.edits + EDITS_PER_STEP); read.edits < end; read.edits++) {
      const bounds = editBounds(log.edit(read.edits));
      const [x, y, z] = sidesOf(bounds);
      forEachCell(grow(bounds, SURVEY_MARGIN), CHUNK_CELLS, (...at) => {
        const key = nodeKey(0, ...at);
        const site = byKey.get(key) ?? siteAt(at);
        if (overlaps(bounds, site.box))
          site.area = Math.min(CHUNK_CELLS * CHUNK_CELLS, site.area + Math.max(x * y, y * z, z * x));
        byKey.set(key, site);
        change(site);
      });
    }
  }
}
