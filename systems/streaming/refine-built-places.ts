// Keeps thin things that were built in sight. Edited cubes in view are surveyed in rounds, off this thread, and the
// octree is divided further where a coarse level would lose them.
import { Streaming } from '../../components/streaming.js';
import { Ground } from '../../components/terrain.js';
import { Workers } from '../../components/workers.js';
import { defineResource, resource, type World } from '../../src/ecs/index.js';
import { isAlike, type View } from '../../src/streaming/layout.js';
import { CHOICE_SPACING, chooseRefined, listSites, mayMatter } from '../../src/streaming/refine.js';
import { Sites, type Site } from '../../src/streaming/sites.js';
import { SurveyCube, surveyGrid } from '../../src/streaming/survey.js';
import { gridBox } from '../../src/terrain/grid.js';
import type { Samples } from '../../src/terrain/sampling.js';
import { sampleInSlabs } from '../../src/terrain/slab-sampling.js';
import { Meshing } from './meshing/builds.js';

/** In a long round, frames choose again after this many surveys. `meshes()` waits for them all. */
const SURVEYS_PER_CHOICE = 128;

interface Outlook {
  /** The view as it was when it last moved far enough to matter. */
  readonly view: View;
  /** The sites that it needs surveyed. Undefined before they are first listed. */
  listed?: Site[];
  /** One that may matter to it has been edited since. */
  isEdited?: boolean;
  refined?: string[];
}

export const Surveying = defineResource({
  name: 'surveying',
  saved: false,
  create: () => ({
    sites: new Sites(),
    outlooks: [] as Outlook[],
    /** The rest of the round, most urgent last. */
    waiting: [] as Site[],
    inFlight: new Set<Site>(),
    /** A function terrain's samples for a site, which this thread makes in steps. */
    sampling: undefined as { site: Site; steps: Iterator<void, Samples> } | undefined,
    /** Surveys that have come since the last choice began. */
    arrived: 0,
    /** The rest of `revise`, if a deadline has interrupted it. */
    revision: undefined as Iterator<void> | undefined,
  }),
});

/** The same array if no view has come, gone or moved far. */
function currentOutlooks(world: World): Outlook[] {
  const { outlooks } = resource(world, Surveying);
  const { views } = resource(world, Streaming).layout;
  const current = views.map((view) => outlooks.find((old) => isAlike(old.view, view, CHOICE_SPACING)) ?? { view });
  const isSame = current.length === outlooks.length && current.every((outlook, n) => outlook === outlooks[n]);
  return isSame ? outlooks : current;
}

function* followLog(world: World): Generator<void, void> {
  const { sites, outlooks } = resource(world, Surveying);
  const { log } = resource(world, Ground);
  while (!sites.isCurrent(log)) {
    sites.readOn(log, (site) => {
      for (const outlook of outlooks) outlook.isEdited ||= mayMatter(site, outlook.view);
    });
    if (!sites.isCurrent(log)) yield;
  }
}

function* startRound(world: World): Generator<void, void> {
  const surveying = resource(world, Surveying);
  const { sites, outlooks } = surveying;
  for (const outlook of outlooks) {
    if (outlook.listed && !outlook.isEdited) continue;
    outlook.listed = yield* listSites(sites, outlook.view);
    outlook.isEdited = false;
    outlook.refined = undefined;
  }
  const stale = outlooks.flatMap(({ listed }) => listed!.filter(({ isStale }) => isStale));
  surveying.waiting = [...new Set(stale)].reverse();
}

function* choose(world: World): Generator<void, void> {
  const surveying = resource(world, Surveying);
  const streaming = resource(world, Streaming);
  const { sites, outlooks, arrived } = surveying;
  surveying.arrived = 0;
  const refined = new Set<string>();
  for (const outlook of outlooks) {
    if (!outlook.refined || arrived > 0) outlook.refined = yield* chooseRefined(sites, outlook.listed!, outlook.view);
    for (const key of outlook.refined) refined.add(key);
  }
  if (refined.size === streaming.refined.size && [...refined].every((key) => streaming.refined.has(key))) return;
  streaming.refined = refined;
  resource(world, Meshing).isPlanOld = true;
}

/** A move starts a new round at once. Edits wait for the round to end, so that steady digging cannot starve it. */
function* revise(world: World): Generator<void, void> {
  const surveying = resource(world, Surveying);
  const outlooks = currentOutlooks(world);
  const hasMoved = outlooks !== surveying.outlooks;
  surveying.outlooks = outlooks;
  yield* followLog(world);
  const isRoundOver = surveying.waiting.length === 0 && surveying.inFlight.size === 0;
  if (hasMoved || (isRoundOver && outlooks.some(({ isEdited }) => isEdited))) yield* startRound(world);
  const enough = isRoundOver ? 1 : resource(world, Streaming).coarseFirst ? SURVEYS_PER_CHOICE : Infinity;
  if (hasMoved || surveying.arrived >= enough) yield* choose(world);
}

/** Undefined if the deadline comes first. */
function sampleHere(world: World, site: Site, deadline: number): Samples | undefined {
  const surveying = resource(world, Surveying);
  const { sampling } = surveying;
  const { sampler } = resource(world, Ground).terrain;
  const steps = sampling?.site === site ? sampling.steps : sampleInSlabs(sampler, surveyGrid(site.at));
  // If the function throws, the next attempt starts afresh.
  surveying.sampling = undefined;
  while (performance.now() < deadline) {
    const step = steps.next();
    if (step.done) return step.value;
  }
  surveying.sampling = { site, steps };
  return undefined;
}

/** Surveys take up to half of the workers' capacity again, so that chunks never wait long behind them. */
function sendSurveys(world: World, deadline: number): void {
  const surveying = resource(world, Surveying);
  const meshing = resource(world, Meshing);
  const workers = resource(world, Workers);
  const { terrain, log } = resource(world, Ground);
  const { waiting, inFlight } = surveying;
  while (waiting.length > 0 && inFlight.size < workers.capacity / 2) {
    if (workers.blocks && performance.now() >= deadline) return;
    const site = waiting.at(-1)!;
    const natural = terrain.isPortable ? undefined : sampleHere(world, site, deadline);
    if (inFlight.has(site) || (!terrain.isPortable && natural === undefined)) return;
    waiting.pop();
    site.isStale = false;
    inFlight.add(site);
    const grid = surveyGrid(site.at);
    void workers
      .run(SurveyCube, { grid, edits: log.pack(log.touching(gridBox(grid)), gridBox(grid)), natural })
      .then(
        (survey) => {
          site.survey = survey;
          surveying.arrived++;
        },
        (error: Error) => {
          meshing.failure = error;
          site.isStale = true;
          surveying.waiting.push(site);
        },
      )
      .then(() => {
        inFlight.delete(site);
        if (!meshing.isDisposed && !meshing.failure) sendSurveys(world, 0);
        for (const listener of meshing.listeners.splice(0)) listener();
      });
  }
}

/** 0 once `Streaming.refined` is final. */
export function countPendingSurveys(world: World): number {
  const { log } = resource(world, Ground);
  if (log.length === 0) return 0;
  const { sites, outlooks, waiting, inFlight, arrived, revision } = resource(world, Surveying);
  const isEdited = outlooks.some((outlook) => outlook.isEdited) || (outlooks.length > 0 && !sites.isCurrent(log));
  const isChoiceOld = revision !== undefined || arrived > 0 || isEdited || currentOutlooks(world) !== outlooks;
  return waiting.length + inFlight.size + Number(isChoiceOld);
}

/** `findDeadline` is called only if there is work. */
export function refineBuiltPlaces(world: World, findDeadline: () => number): void {
  if (countPendingSurveys(world) === 0) return;
  const surveying = resource(world, Surveying);
  const deadline = findDeadline();
  const steps = (surveying.revision ??= revise(world));
  while (surveying.revision && performance.now() < deadline) if (steps.next().done) surveying.revision = undefined;
  sendSurveys(world, deadline);
}
