// What touches a layer, and the places that this offers the levelling. Heights are signed, as body.ts says.
import { scrambleCell } from '../math/random.js';
import type { PlaceKind } from './body.js';
import { ABOVE, BELOW, blankRun, SIDES, type Layer, type Run, type Boundary } from './column.js';
import type { LiquidGrid } from './grid.js';
import { ROCK, SEA, SKY } from './kinds.js';

/** Whether a layer has nothing lighter under it and nothing heavier on it. */
export function isAtRest(grid: LiquidGrid, layer: Layer): boolean {
  const { fluid } = layer;
  const below = grid.fluidBeyond(layer, BELOW);
  // What would join the sea lies against it any way up, until the levelling has it join or be fed.
  const isInSea = fluid.kind!.joins === 'sea' && layer.bottom < grid.waterline;
  if (below.density < fluid.density && !(isInSea && below === SEA)) return false;
  const above = grid.fluidBeyond(layer, ABOVE);
  // Air lies open to the sky in a dry place, but a bubble that comes up through the sea goes on.
  if (fluid === grid.air && above === SKY) return layer.top === grid.waterline && !(layer.drift > 0 && below === SEA);
  // Air that is not in the sea holds it up, until the levelling finds that it is trapped and lets it go.
  if (fluid === grid.air && above === SEA) return below !== SEA;
  return !(above.density > fluid.density) || (isInSea && above === SEA);
}

export interface Contact extends Run {
  /** One of the four, ABOVE or BELOW. */
  side: number;
  /** The layer of the same liquid that lies right under it, or right over it, and touches the layer's side too. */
  isOnOwnKind: boolean;
  isUnderOwnKind: boolean;
}

const blankContact = (): Contact => ({ ...blankRun(), side: 0, isOnOwnKind: false, isUnderOwnKind: false });

/** The stretches of other fluids that touch a layer. Reading the next layer's overwrites them. */
export class Contacts {
  readonly list: Contact[] = [blankContact()];
  count = 0;
  private layer!: Layer;

  constructor(private readonly grid: LiquidGrid) {}

  private keep(side: number, isOnOwnKind: boolean): boolean {
    const contact = this.list[this.count];
    if (contact.fluid === ROCK || contact.fluid === this.layer.fluid) return false;
    contact.side = side;
    contact.isOnOwnKind = isOnOwnKind;
    contact.isUnderOwnKind = false;
    if (++this.count === this.list.length) this.list.push(blankContact());
    return true;
  }

  read(layer: Layer): this {
    const { grid, list } = this;
    const { column, fluid, bottom, top } = (this.layer = layer);
    this.count = 0;
    grid.readRun(column, top, top + 1, list[0]);
    this.keep(ABOVE, false);
    grid.readRun(column, bottom - 1, bottom, list[this.count]);
    this.keep(BELOW, false);
    for (let side = 0; side < SIDES; side++) {
      const beside = grid.neighbour(column, side);
      let isAfterOwnKind = false;
      let isAfterContact = false;
      for (let at = bottom; at < top;) {
        const run = grid.readRun(beside, at, top, list[this.count]);
        const isOwnKind = run.fluid === fluid;
        at = run.top;
        if (isOwnKind && isAfterContact) list[this.count - 1].isUnderOwnKind = true;
        isAfterContact = this.keep(side, isAfterOwnKind);
        isAfterOwnKind = isOwnKind;
      }
    }
    return this;
  }

  isOn({ layer, fluid }: Contact, { other, medium }: Boundary): boolean {
    return other ? layer?.body === other : fluid === medium;
  }

  /** The height of the layer's free face, if the boundary runs along it; else NaN. */
  faceHeight(boundary: Boundary): number {
    const { way } = boundary;
    for (let n = 0; n < this.count && this.list[n].side >= SIDES; n++) {
      if (this.list[n].side === (way > 0 ? ABOVE : BELOW) && this.isOn(this.list[n], boundary))
        return way > 0 ? this.layer.top : -this.layer.bottom;
    }
    return NaN;
  }

  /** The highest point of the layer that is on the boundary; NaN if none is. */
  highest(boundary: Boundary): number {
    let highest = -Infinity;
    for (let n = 0; n < this.count; n++) {
      const contact = this.list[n];
      if (!this.isOn(contact, boundary)) continue;
      const { bottom, top } = contact.side >= SIDES ? this.endOf(contact) : contact;
      highest = Math.max(highest, boundary.way > 0 ? top : -bottom);
    }
    return highest === -Infinity ? NaN : highest;
  }

  private endOf({ side }: Contact): Pick<Run, 'bottom' | 'top'> {
    const height = side === ABOVE ? this.layer.top : this.layer.bottom;
    return { bottom: height, top: height };
  }

  /** Where a spill through a contact would begin. NaN unless the contact is new ground, and the layer deeper than its film there. */
  spillHeight(contact: Contact, boundary: Boundary): number {
    const { way } = boundary;
    const isNewGround = contact.side < SIDES && !(way > 0 ? contact.isOnOwnKind : contact.isUnderOwnKind);
    const start = way > 0 ? contact.bottom : -contact.top;
    const depth = (way > 0 ? this.layer.top : -this.layer.bottom) - start;
    return isNewGround && depth > this.layer.fluid.film && this.isOn(contact, boundary) ? start : NaN;
  }

  /** The lowest place to which the layer could spill; NaN if there is none. */
  lowestSpill(boundary: Boundary): number {
    let lowest = NaN;
    for (let n = 0; n < this.count; n++) {
      const height = this.spillHeight(this.list[n], boundary);
      if (!(height >= lowest) && !Number.isNaN(height)) lowest = height;
    }
    return lowest;
  }
}

/** Where a layer, whose contacts have been read, belongs in one of a boundary's heaps. NaN if it does not. */
export function heapHeight(contacts: Contacts, boundary: Boundary, kind: PlaceKind): number {
  if (kind === 'edges') return contacts.lowestSpill(boundary);
  const face = contacts.faceHeight(boundary);
  if (kind === 'faces') return face;
  // Giving anywhere but at its face lets the other liquid onto new ground, for which that needs a film too.
  return Number.isNaN(face) ? boundary.medium.film - contacts.highest(boundary) : -face;
}

/** The same, without its contacts, for a layer whose free face lies on the boundary. */
export const openHeight = ({ bottom, top }: Layer, { way }: Boundary, kind: 'givers' | 'faces'): number =>
  (kind === 'faces' ? way : -way) * (way > 0 ? top : bottom);

/**
 * Of places at one height, the one that has waited longest comes first, so that none is favoured. Then squares of 8 by 8
 * columns draw lots: taking neighbours together keeps a large flood within the processor's cache.
 */
export const heapRank = ({ column: { x, z }, turn }: Layer): number =>
  turn * 0x400000 + ((scrambleCell(x >> 3, turn, z >> 3) >>> 10) ^ ((x & 7) + 8 * (z & 7)));
