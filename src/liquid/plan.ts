// Plans one step's moves for one body: from its highest places to its lowest. Each move lowers the potential energy, so
// everything comes to rest. Moves are made in parcels, so that their number follows the volume that flows and not the
// body's area. That leaves ripples, which are smoothed at a limited rate, and mostly once nothing else moves.
import { scrambleCell } from '../math/random.js';
import { blankRun, SIDES, unboxed, type Column, type Layer, type Boundary } from './column.js';
import type { Contacts } from './contacts.js';
import type { LiquidGrid } from './grid.js';
import { DROP_GAP, UNITS, type Fluid } from './kinds.js';
import { leastHeight, PlacePicker, type Place } from './place-picker.js';

/** Units by which a giver may be drawn below the rest of the surface. */
const RIPPLE = 32;
/** A surface that is level to within less than this many units is at rest. */
export const CALM = 2;
/** A difference in level of this many units is evened out at once. */
const STEEP = 96;
/** A body makes this many such moves a step, and one more for so many of its layers: about 3,000 m³ a second, or more. */
const MOST_STEEP = { moves: 768, layersPerMove: 256 };
/** Moves in one step. */
const LARGE_FLOOD = 64;

/** `amount` units of the body's liquid leave one place and enter another. Heights are true ones. */
export interface Move {
  /** Undefined where the sea gives it. */
  readonly giver: Place | undefined;
  readonly from: number;
  readonly taker: Place;
  readonly column: Column;
  readonly to: number;
  readonly amount: number;
  /** The side over which it spills, or SIDES if it joins a face. */
  readonly side: number;
}

const probe = blankRun();

/** A bound on how far the highest giver stands over the lowest face. */
const mostRoughness = (boundaries: readonly Boundary[]): number =>
  -leastHeight(boundaries, 'givers') - leastHeight(boundaries, 'faces');

/** Whether a plan is sure to be empty. Most bodies along a stream are, and this costs far less than making one. */
export const isLevel = (boundaries: readonly Boundary[]): boolean =>
  mostRoughness(boundaries) < CALM &&
  -leastHeight(boundaries, 'givers') <= leastHeight(boundaries, 'edges') + boundaries[0].owner.fluid.film + 1;

export class Plan {
  readonly moves: Move[] = [];
  /** An edge that has yet to have its turn. Its column must stay awake. */
  waitingEdge: Place | undefined;
  private readonly fluid: Fluid;
  private readonly way: number;
  private readonly givers: PlacePicker;
  private readonly faces: PlacePicker;
  private readonly edges: PlacePicker;
  private readonly stamp: number;
  /** The giver in use, its height as it will be, and how much more it will give. */
  private giver: Place | undefined;
  private level = -Infinity;
  private spare = 0;

  /**
   * The boundaries have one owner and one way. `slug` is the units that go over a brink at a time, or 0 for ordinary
   * drops. `inflow` is the units that the sea gives in this step.
   */
  constructor(
    private readonly grid: LiquidGrid,
    private readonly contacts: Contacts,
    readonly boundaries: readonly Boundary[],
    private readonly slug: number,
    private inflow = 0,
  ) {
    this.fluid = boundaries[0].owner.fluid;
    this.way = boundaries[0].way;
    this.givers = new PlacePicker(contacts, boundaries, 'givers');
    this.faces = new PlacePicker(contacts, boundaries, 'faces');
    this.edges = new PlacePicker(contacts, boundaries, 'edges');
    this.stamp = grid.newStamps();
  }

  /** The height of the next giver. */
  private get highest(): number {
    return -(this.givers.best?.height ?? Infinity);
  }

  /** How far the highest giver stands over the lowest face, of those that are still unused. */
  private get roughness(): number {
    return this.highest - (this.faces.best?.height ?? Infinity);
  }

  get isRough(): boolean {
    return mostRoughness(this.boundaries) >= CALM && this.roughness >= CALM;
  }

  /** What a giver gives for spills at a time: enough for whole films, and in a large flood for twice as many. */
  private get parcel(): number {
    const thinnest = this.fluid.film + 1;
    const parcel = thinnest < STEEP / 2 ? thinnest * Math.ceil(RIPPLE / thinnest) : RIPPLE;
    return this.moves.length > LARGE_FLOOD ? 2 * parcel : parcel;
  }

  /** Takes the next giver, to be drawn down as far as `floor`. */
  private nextGiver(floor: number): void {
    this.giver = this.givers.take();
    const { layer, boundary } = this.giver;
    this.level = -this.giver.height;
    const thickness = this.pointOf(this.level, boundary, layer) - (this.way > 0 ? layer.bottom : -layer.top);
    this.spare = Math.min(Math.max(UNITS, this.slug), thickness, this.level - floor);
  }

  /** The point of a giver that a level stands for. They differ by the medium's film, except at its face. */
  private pointOf(level: number, boundary: Boundary, layer: Layer): number {
    const face = this.way > 0 ? layer.top : -layer.bottom;
    return -this.giver!.height === face ? level : level + boundary.medium.film;
  }

  /** How much of the medium lies beyond a height, up to `most`: by default, what one step could fill. */
  private roomAt(
    column: Column,
    height: number,
    { medium }: Boundary,
    most = Math.min(this.fluid.flow, medium.flow),
  ): number {
    const { grid, fluid, way } = this;
    const limit = way * (height + most + DROP_GAP);
    const { bottom, top } =
      way > 0 ? grid.readRun(column, height, limit, probe) : grid.readRunDown(column, -height, limit, probe);
    const isUnderDrop = top - bottom < most + DROP_GAP && grid.fluidAt(column, way > 0 ? top : bottom - 1) === fluid;
    return Math.min(most, top - bottom - (isUnderDrop ? DROP_GAP : 0));
  }

  /** How far the medium reaches back from a height, as far as a slug needs. Where it does at all, there is a brink. */
  private depthAt(column: Column, height: number, { medium }: Boundary): number {
    const { grid, way } = this;
    const limit = way * (height - this.slug - DROP_GAP);
    const run = way > 0 ? grid.readRunDown(column, height, limit, probe) : grid.readRun(column, -height, limit, probe);
    return run.fluid === medium ? run.top - run.bottom : 0;
  }

  private addMove(
    giver: Place | undefined,
    taker: Place,
    column: Column,
    height: number,
    amount: number,
    side: number,
  ): void {
    const bottomOf = (low: number) => unboxed(this.way > 0 ? low : -low - amount);
    const from = giver ? bottomOf(this.pointOf(this.level, giver.boundary, giver.layer) - amount) : 0;
    this.moves.push({ giver, from, taker, column, to: bottomOf(height), amount: amount | 0, side });
    if (!giver) return void (this.inflow -= amount);
    this.level -= amount;
    this.spare -= amount;
  }

  /** Fills a range from its start, from as many givers as that takes. None is drawn below a film's depth over the edge. */
  private fill(edge: Place, column: Column, side: number, start: number, wanted: number, isSlug: boolean): void {
    const floor = edge.height + this.fluid.film + 1;
    for (let filled = 0; filled < wanted;) {
      const limit = Math.max(floor, start + filled + 1);
      if (this.spare <= 0 || this.level <= limit) {
        if (this.highest <= limit) return;
        this.nextGiver(isSlug ? floor : this.highest - Math.max(this.parcel, Math.floor(this.roughness / 2)));
        continue;
      }
      const amount = Math.min(wanted - filled, this.spare, this.level - limit);
      this.addMove(this.giver, edge, column, start + filled, amount, side);
      filled += amount;
    }
  }

  private spill(edge: Place, column: Column, side: number): void {
    const { height, boundary } = edge;
    const [thinnest, room] = [this.fluid.film + 1, this.roomAt(column, height, boundary)];
    if (this.inflow > 0 && room > 0 && height < this.grid.waterline)
      return this.addMove(undefined, edge, column, height, Math.min(room, this.inflow), side);
    const depth = this.slug > 0 ? this.depthAt(column, height, boundary) : 0;
    if (depth > 0) {
      // It hangs under the brink, so that it need be no higher than what gives it.
      const hanging = Math.max(0, depth - DROP_GAP);
      const wanted = hanging + this.roomAt(column, height, boundary, this.slug - hanging);
      return this.fill(edge, column, side, height - hanging, wanted, true);
    }
    const head = Math.max(this.highest, this.spare > 0 ? this.level : -Infinity) - height - thinnest;
    this.fill(edge, column, side, height, Math.min(room, head >= STEEP ? UNITS : thinnest), false);
  }

  private canSpillAt(height: number): boolean {
    const floor = height + this.fluid.film + 1;
    return (
      (this.spare > 0 && this.level > floor) ||
      (this.inflow > 0 && height < this.grid.waterline) ||
      (-leastHeight(this.boundaries, 'givers') > floor && this.highest > floor)
    );
  }

  private spillEdges(): void {
    const { edges, contacts, grid } = this;
    while (this.canSpillAt(leastHeight(this.boundaries, 'edges')) && edges.best && this.canSpillAt(edges.best.height)) {
      const edge = edges.take();
      const { layer, boundary } = edge;
      if (layer.turn > grid.step) {
        this.waitingEdge ??= edge;
        continue;
      }
      const { list, count } = contacts.read(layer);
      let sides = 0;
      for (let n = 0; n < count; n++)
        if (contacts.spillHeight(list[n], boundary) === edge.height) sides |= 1 << list[n].side;
      // Of any two sides, each is as likely to come first, so that none is favoured when there is little to spill.
      const lot = scrambleCell(layer.column.x, grid.step, layer.column.z) & (SIDES - 1);
      for (let n = 0; n < SIDES && this.canSpillAt(edge.height); n++) {
        const side = n ^ lot;
        const column = grid.neighbour(layer.column, side);
        if (!(sides & (1 << side)) || column.stamp === this.stamp) continue;
        column.stamp = this.stamp;
        this.spill(edge, column, side);
      }
    }
  }

  private takeInflow(): void {
    const { faces, grid } = this;
    while (this.inflow > 0 && faces.best && faces.best.height < grid.waterline) {
      const face = faces.take();
      const { layer, height, boundary } = face;
      const amount = Math.min(this.inflow, this.roomAt(layer.column, height, boundary), grid.waterline - height);
      if (amount > 0) this.addMove(undefined, face, layer.column, height, amount, SIDES);
    }
  }

  /** Moves half their difference from the highest givers to the lowest faces, while that is `least` or more. */
  even(least: number, mostMoves: number): void {
    const { faces } = this;
    this.spare = 0;
    if (mostRoughness(this.boundaries) < least) return;
    for (let moves = 0; moves < mostMoves && faces.best; moves++) {
      const { height } = faces.best;
      const isSpent = this.spare < Math.min(RIPPLE, this.fluid.flow) || this.level - height < least;
      if (isSpent && this.roughness < least) return;
      const face = faces.take();
      const room = this.roomAt(face.layer.column, height, face.boundary);
      if (room <= 0) continue;
      if (isSpent) this.nextGiver(this.highest - Math.floor((this.highest - height) / 2));
      const amount = Math.min(room, this.spare, Math.floor((this.level - height) / 2));
      if (amount > 0) this.addMove(this.giver, face, face.layer.column, height, amount, SIDES);
    }
  }

  /** All but the smoothing of ripples. */
  flow(): void {
    this.spillEdges();
    this.takeInflow();
    this.even(STEEP, MOST_STEEP.moves + this.boundaries[0].owner.size / MOST_STEEP.layersPerMove);
  }

  putBack(isRelisted: (layer: Layer) => boolean): void {
    for (const picker of [this.givers, this.faces, this.edges]) picker.putBack(isRelisted);
  }
}
