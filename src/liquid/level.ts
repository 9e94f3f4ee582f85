// The horizontal half of a step. Every awake body is planned on the columns as they stand, and then the moves are made. So
// no result depends on how the bodies were found, or on whether they were known before.
import { scrambleCell } from '../math/random.js';
import { awakeBodies } from './awake-bodies.js';
import { byPlace } from './by-place.js';
import { carryOut } from './carry-out.js';
import { STALE, type Layer, type Body, type Boundary } from './column.js';
import { Contacts } from './contacts.js';
import { letGo } from './fall.js';
import type { LiquidField } from './field.js';
import { isFrozen, noteWaiting } from './freezing.js';
import { SEA, SKY } from './kinds.js';
import { layersOf } from './links.js';
import { hasContact, PlacePicker } from './place-picker.js';
import { CALM, isLevel, Plan } from './plan.js';
import { seep, seepageThrough, type Seepage } from './seepage.js';
import { slugSizes } from './slugs.js';
import {
  floodAir,
  inflowThrough,
  joinSea,
  openingsOf,
  pondBehind,
  trappedUnderSea,
  turnToWater,
  type Opening,
} from './sea.js';

/** Moves a step that smooth ripples: for each body, and shared by size among those in which nothing else moves. */
const SMOOTHING = { each: 8, shared: 512 };
/** Steps between checks that the sea at an opening is still the sea. */
const SEA_CHECK_INTERVAL = 8;

const isOpenAir = ({ medium, other }: Boundary): boolean => medium === SKY || (other !== undefined && other.vents > 0);

/** What a body does in a step, found before any body does anything. */
interface Task {
  /** Some layer that the work begins at. It orders the tasks, and says whether they are within reach. */
  readonly layer: Layer;
  /** Orders the tasks that begin at one layer. */
  readonly contact?: number;
  readonly isDriven: boolean;
  readonly run: () => void;
}

/** How a body lies to the air and the sea. */
interface Exposure {
  /** Its surfaces under air that is open to the sky. */
  readonly open: readonly Boundary[];
  /** Where the sea comes in, or the body could join it. */
  readonly openings: readonly Opening[];
  /** It is water in a dry place, which the sea feeds directly. */
  readonly isFilling: boolean;
  readonly seepage: Seepage | undefined;
}

/** No plan may be holding any places. */
function exposureOf(field: LiquidField, contacts: Contacts, body: Body): Exposure {
  const sea = body.boundaries.get(SEA);
  const open = [...body.boundaries.values()].filter((boundary) => boundary.way > 0 && isOpenAir(boundary));
  const meetsSea = sea && (body.vents > 0 || body.fluid.kind!.joins === 'sea');
  const openings = meetsSea ? openingsOf(field, contacts, sea) : [];
  const isFilling =
    openings.length > 0 &&
    body.fluid === field.water &&
    hasContact(
      contacts,
      open.filter(({ other }) => other),
    );
  return { open, openings, isFilling, seepage: isFilling ? undefined : seepageThrough(field, contacts, body) };
}

class Levelling {
  private readonly contacts: Contacts;
  private readonly plans: { plan: Plan; isDriven: boolean }[] = [];
  private readonly tasks: Task[] = [];
  private readonly slugs: number[];

  constructor(private readonly field: LiquidField) {
    this.contacts = new Contacts(field);
    this.slugs = slugSizes(field);
  }

  /** Gives whether anything is to move, but for ripples. */
  private addPlan(boundaries: readonly Boundary[], inflow = 0): boolean {
    if (boundaries.length === 0 || (inflow === 0 && isLevel(boundaries))) return false;
    const plan = new Plan(this.field, this.contacts, boundaries, this.slugs[boundaries[0].owner.fluid.index], inflow);
    plan.flow();
    this.plans.push({ plan, isDriven: boundaries[0].owner.isDriven });
    return plan.moves.length > 0 || plan.waitingEdge !== undefined;
  }

  /** A body at the sky's pressure is no match for the sea, unless that has been cut off and is only a pond. */
  private isFed(openings: readonly Opening[], { isDriven }: Body): boolean {
    const pond = this.field.step % SEA_CHECK_INTERVAL === 0 && pondBehind(this.field, openings);
    if (pond)
      this.tasks.push({ layer: openings[0].layer, isDriven, run: () => turnToWater(this.field, pond, isDriven) });
    return !pond;
  }

  private addSeepage(body: Body, seepage: Seepage): void {
    const { isDriven } = body;
    if (this.isFed(seepage.openings, body))
      this.tasks.push({ layer: seepage.openings[0].layer, isDriven, run: () => seep(this.field, seepage, isDriven) });
  }

  private planBody(body: Body, { open, openings, isFilling, seepage }: Exposure): void {
    const { field, contacts, tasks } = this;
    const { isDriven } = body;
    const sea = body.boundaries.get(SEA);
    for (const boundary of body.boundaries.values())
      if (boundary !== sea && !open.includes(boundary)) this.addPlan([boundary]);

    if (openings.length === 0) {
      // The sea and the open air are one surface to a liquid that is heavier than both.
      const isDraining = this.addPlan(sea && sea.way > 0 ? [...open, sea] : open);
      if (sea && sea.way < 0) this.addPlan([sea]);
      // A lake that is tapped from a dry place runs into it first, and the sea follows.
      if (seepage && !isDraining) this.addSeepage(body, seepage);
    } else if (body.vents > 0) {
      if (this.isFed(openings, body))
        tasks.push({ layer: openings[0].layer, isDriven, run: () => floodAir(field, openings, isDriven) });
    } else if (isFilling) {
      const level = new PlacePicker(contacts, open, 'faces').best?.height ?? -Infinity;
      const flows = this.isFed(openings, body) ? openings.map((opening) => inflowThrough(field, opening, level)) : [];
      tasks.push({
        layer: openings[0].layer,
        isDriven,
        run: () => flows.forEach((units, n) => field.currents.addInflow(openings[n], units)),
      });
      this.addPlan(
        open,
        flows.reduce((sum, units) => sum + units, 0),
      );
    } else if (seepage) {
      this.addPlan(open);
      this.addSeepage(body, seepage);
    } else {
      const layers = layersOf(field, openings[0].layer).sort(byPlace);
      tasks.push({ layer: layers[0], isDriven, run: () => joinSea(field, layers, isDriven) });
    }
  }

  private smooth(): void {
    const rough = this.plans.map(({ plan }) => plan).filter(({ isRough }) => isRough);
    const sizes = rough.map(({ moves, boundaries }) => (moves.length === 0 ? boundaries[0].owner.size : 0));
    const total = sizes.reduce((sum, size) => sum + size, 1);
    rough.forEach((plan, n) => plan.even(CALM, SMOOTHING.each + Math.floor((SMOOTHING.shared * sizes[n]) / total)));
  }

  run(): void {
    const { field, plans, tasks } = this;
    const bodies = awakeBodies(field);
    const exposures = bodies.map((body) => exposureOf(field, this.contacts, body));
    bodies.forEach((body, n) => this.planBody(body, exposures[n]));
    for (const layer of trappedUnderSea(field))
      tasks.push({ layer, isDriven: layer.column.isDriven, run: () => letGo(field, layer) });
    this.smooth();
    for (const { plan, isDriven } of plans) {
      const first = plan.moves.at(0)?.taker ?? plan.waitingEdge;
      if (first)
        tasks.push({
          layer: first.layer,
          contact: first.contact,
          isDriven,
          run: () => carryOut(field, plan, isDriven),
        });
    }
    const lotOf = ({ column }: Layer) => scrambleCell(column.x, field.step, column.z);
    tasks.sort(
      (a, b) => lotOf(a.layer) - lotOf(b.layer) || byPlace(a.layer, b.layer) || (a.contact ?? -2) - (b.contact ?? -2),
    );
    for (const { layer, isDriven, run } of tasks) {
      if (isDriven || !isFrozen(field, layer.column, layer.bottom)) run();
      else noteWaiting(field, layer.column);
    }
    for (const { plan } of plans) plan.putBack(({ column }) => (column.flags & STALE) !== 0);
  }
}

export const level = (field: LiquidField): void => new Levelling(field).run();
