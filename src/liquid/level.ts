// The horizontal half of a step. Every awake body is planned on the columns as they stand, and then the moves are made. So
// no result depends on how the bodies were found, or on whether they were known before.
import { scrambleCell } from '../math/random.js';
import { byPlace } from './by-place.js';
import {
  blankRun,
  metresOf,
  SIDE_X,
  SIDE_Z,
  SIDES,
  STALE,
  type Column,
  type Layer,
  type Body,
  type Boundary,
} from './column.js';
import { Contacts } from './contacts.js';
import { letGo } from './fall.js';
import type { LiquidField } from './field.js';
import { isFrozen, noteWaiting } from './freezing.js';
import { SEA, SKY, type Fluid } from './kinds.js';
import { layersOf } from './links.js';
import { hasContact, PlacePicker } from './place-picker.js';
import { CALM, isLevel, Plan, type Move } from './plan.js';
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

/** The bodies in and beside the awake columns, and the heavier ones that those lie on, however indirectly. */
function awakeBodies(field: LiquidField): Body[] {
  const { bodies, awake } = field;
  bodies.refresh();
  const [found, stamp] = [[] as Body[], field.newStamps()];
  function add(body: Body | undefined, isDriven: boolean): void {
    if (!body) return;
    if (body.stamp !== stamp) {
      found.push(body);
      body.stamp = stamp;
      body.activeAt = field.step;
      body.isDriven = false;
    }
    body.isDriven ||= isDriven;
  }
  for (const column of awake) {
    for (let side = -1; side < SIDES; side++) {
      const { lowest } = side < 0 ? column : field.neighbour(column, side);
      for (let layer = lowest; layer; layer = layer.above) add(bodies.bodyOf(layer), column.isDriven);
    }
  }
  bodies.refresh();
  function addPartners({ partners, isDriven }: Body): void {
    for (const partner of partners) {
      if (partner.stamp === stamp && (partner.isDriven || !isDriven)) continue;
      add(partner, isDriven);
      addPartners(partner);
    }
  }
  for (const body of [...found]) addPartners(body);
  return found;
}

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

const probe = blankRun();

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

  private planBody(body: Body, seepage: Seepage | undefined): void {
    const { field, contacts, tasks } = this;
    const { fluid, isDriven } = body;
    const all = [...body.boundaries.values()];
    const sea = body.boundaries.get(SEA);
    const open = all.filter((boundary) => boundary.way > 0 && isOpenAir(boundary));
    for (const boundary of all) if (boundary !== sea && !open.includes(boundary)) this.addPlan([boundary]);

    const meetsSea = sea && (body.vents > 0 || fluid.kind!.joins === 'sea');
    const openings = meetsSea ? openingsOf(field, contacts, sea) : [];
    if (openings.length === 0) {
      // The sea and the open air are one surface to a liquid that is heavier than both.
      const isDraining = this.addPlan(sea && sea.way > 0 ? [...open, sea] : open);
      if (sea && sea.way < 0) this.addPlan([sea]);
      // A lake that is tapped from a dry place runs into it first, and the sea follows.
      if (seepage && !isDraining) this.addSeepage(body, seepage);
    } else if (body.vents > 0) {
      if (this.isFed(openings, body))
        tasks.push({ layer: openings[0].layer, isDriven, run: () => floodAir(field, openings, isDriven) });
    } else if (
      fluid === field.water &&
      hasContact(
        contacts,
        open.filter(({ other }) => other),
      )
    ) {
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

  private holds(column: Column, bottom: number, amount: number, fluid: Fluid): boolean {
    const run = this.field.readRun(column, bottom, bottom + amount, probe);
    return run.fluid === fluid && run.top === bottom + amount;
  }

  /** An earlier move may have taken its liquid or its room, and then it is dropped. */
  private makeMove({ giver, from, taker, column, to, amount, side }: Move, isDriven: boolean): boolean {
    const { field } = this;
    const { owner, medium } = taker.boundary;
    if (!this.holds(column, to, amount, medium)) return false;
    if (giver && !this.holds(giver.layer.column, from, amount, owner.fluid)) return false;
    const isSwap = medium.kind !== undefined && giver?.boundary.medium === medium;
    if (medium.kind && !isSwap) field.tallies[medium.index].escaped += amount;
    if (!giver) field.tallies[owner.fluid.index].added += amount;
    else if (isSwap) field.replace(giver.layer.column, from, from + amount, medium, isDriven);
    else field.create(giver.layer.column, from, from + amount, giver.boundary.medium, isDriven);
    const layer = field.replace(column, to, to + amount, owner.fluid, isDriven)!;
    if (side === SIDES) return true;
    // A front that waits a little, by lot, grows round. One that does not would follow the grid, as a diamond.
    layer.turn = field.step + 1 + ((scrambleCell(column.x, field.step, column.z) >>> 0) % 3);
    field.willChange(taker.layer.column);
    taker.layer.turn = field.step;
    return true;
  }

  private carryOut({ moves, waitingEdge, boundaries: [{ way }] }: Plan, isDriven: boolean): void {
    const { currents } = this.field;
    // The heavier fluid is what carries things, so a light liquid's flow counts backward.
    const drift = { x: 0, z: 0, units: 0, at: [0, 0, 0] };
    for (const move of moves) {
      if (!this.makeMove(move, isDriven)) continue;
      const { giver, column, to, amount, side } = move;
      if (side < SIDES)
        currents.add(column.x, metresOf(to), column.z, way * amount * SIDE_X[side], 0, way * amount * SIDE_Z[side]);
      else if (giver) {
        const from = giver.layer.column;
        const share =
          (way * amount) /
          (Math.sqrt((column.x - from.x) * (column.x - from.x) + (column.z - from.z) * (column.z - from.z)) || 1);
        drift.x += share * (column.x - from.x);
        drift.z += share * (column.z - from.z);
        drift.units += amount;
        drift.at[0] += (amount * (column.x + from.x)) / 2;
        drift.at[1] += amount * metresOf(to);
        drift.at[2] += (amount * (column.z + from.z)) / 2;
      }
    }
    const [x, y, z] = drift.at.map((sum) => sum / drift.units);
    if (drift.units > 0) currents.add(x, y, z, drift.x, 0, drift.z);
    if (waitingEdge) this.field.wake(waitingEdge.layer.column, isDriven);
  }

  run(): void {
    const { field, plans, tasks } = this;
    const bodies = awakeBodies(field);
    const seepages = bodies.map((body) => seepageThrough(field, this.contacts, body));
    bodies.forEach((body, n) => this.planBody(body, seepages[n]));
    for (const layer of trappedUnderSea(field))
      tasks.push({ layer, isDriven: layer.column.isDriven, run: () => letGo(field, layer) });
    this.smooth();
    for (const { plan, isDriven } of plans) {
      const first = plan.moves.at(0)?.taker ?? plan.waitingEdge;
      if (first)
        tasks.push({ layer: first.layer, contact: first.contact, isDriven, run: () => this.carryOut(plan, isDriven) });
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
