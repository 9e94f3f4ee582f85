// Chooses where a view keeps finer chunks than distance alone would give it, so that what was built stays in sight.
// The choice depends only on the view and the surveys. Its generators pause often, to be spread over frames.
import { boxAround, distanceToBox, forEachCell } from '../math/box.js';
import { perAxis } from '../math/vector.js';
import { coarsestLevel, divide, layOutView, type View } from './layout.js';
import { nodeKey } from './octree.js';
import type { Site, Sites } from './sites.js';

/** Metres travelled between choices, so that hovering swaps nothing. */
export const CHOICE_SPACING = 16;
/** A site this many metres inside full detail keeps it until well after the next choice, so it needs no survey yet. */
const SURVEY_LEAD = CHOICE_SPACING;
/** Radians: a pixel of a picture 1,080 high and 60° tall. */
const PIXEL = 0.001;
/** A smaller loss in one site is let go. */
const FEW_PIXELS = 6;
/** For one view. Those that can cover most come first. */
const MAX_SITES = 2048;
/**
 * Each divided node adds seven chunks. A view may add this many for each of its coarse levels. After that, the loss that
 * is let go doubles with every few more, so a field of craters soon stops adding chunks, and a tower in it still shows.
 */
const FREE_NODES_PER_LEVEL = 32;
const NODES_PER_DOUBLING = 16;
/** Built surface is charged too: this many of its vertices count as a node. */
const VERTICES_PER_NODE = 1000;

/** Sites that take only a little arithmetic each. */
const SITES_PER_PAUSE = 256;

/** The pixels that a square metre of a site covers; 0 if it is out of view, or at full detail anyway. */
function scaleOf({ box, parentBox }: Site, view: View): number {
  const gap = distanceToBox(view.position, box);
  if (gap > view.viewDistance + CHOICE_SPACING) return 0;
  if (distanceToBox(view.position, parentBox) <= view.detailDistance - SURVEY_LEAD) return 0;
  const metres = PIXEL * Math.max(gap, view.detailDistance);
  return 1 / (metres * metres);
}

export const mayMatter = (site: Site, view: View): boolean =>
  site.area * scaleOf(site, view) >= FEW_PIXELS && coarsestLevel(view) > 0;

/** The sites that a view needs surveyed, most urgent first. */
export function* listSites(sites: Sites, view: View): Generator<void, Site[]> {
  const found = [];
  let count = 0;
  for (const site of sites.byKey.values()) {
    if (mayMatter(site, view)) found.push({ site, pixels: site.area * scaleOf(site, view) });
    if (++count % SITES_PER_PAUSE === 0) yield;
  }
  return found
    .sort((a, b) => b.pixels - a.pixels)
    .slice(0, MAX_SITES)
    .map(({ site }) => site);
}

/** What one level would lose of one site. */
interface Loss {
  readonly site: Site;
  readonly level: number;
  /** Pixels, marked down if most of the site's surface shows anyway. */
  readonly weight: number;
}

function* listLosses(listed: readonly Site[], view: View): Generator<void, Loss[]> {
  const coarsest = coarsestLevel(view);
  const losses = [];
  for (const [n, site] of listed.entries()) {
    if (n % SITES_PER_PAUSE === 0) yield;
    if (!site.survey) continue;
    const [{ lost, surface }, scale] = [site.survey, scaleOf(site, view)];
    // A wall that would vanish has twice as much surface as it loses; a crater with a thin lip has far more.
    for (let level = coarsest; lost[level] * scale >= FEW_PIXELS; level--)
      losses.push({ site, level, weight: lost[level] * scale * Math.min(1, (2 * lost[level]) / surface) });
  }
  yield;
  return losses.sort((a, b) => b.weight - a.weight);
}

/** A cube next to an exposed one counts too, so that a shaft can be seen into. */
function isInSight(sites: Sites, { at, survey }: Site): boolean {
  let isFound = survey!.isExposed;
  if (isFound) return true;
  forEachCell(boxAround(at, 1), 1, (...near) => {
    isFound ||= sites.byKey.get(nodeKey(0, ...near))?.survey?.isExposed === true;
  });
  return isFound;
}

/** The keys of the nodes to divide, with those that keep touching leaves a level apart. `listed` is from `listSites`. */
export function* chooseRefined(sites: Sites, listed: readonly Site[], view: View): Generator<void, string[]> {
  const losses = yield* listLosses(listed, view);
  if (losses.length === 0) return [];
  yield;
  const divided = new Set(layOutView(view).divided);
  let freeNodes = divided.size + FREE_NODES_PER_LEVEL * coarsestLevel(view);
  // What distance divides is listed too if a loss needs it, since the view may move before the next choice.
  const refined = new Set<string>();
  for (const { site, level, weight } of losses) {
    yield;
    const doublings = Math.floor((divided.size - freeNodes) / NODES_PER_DOUBLING);
    if (doublings > 0 && weight < FEW_PIXELS * (1 << doublings)) break;
    if (!isInSight(sites, site)) continue;
    const at = perAxis((axis) => site.at[axis] >> level);
    for (const nodes of [divided, refined]) divide(nodes, level, at);
    freeNodes -= (site.survey!.surface >> (2 * (level - 1))) / VERTICES_PER_NODE;
  }
  return [...refined];
}
