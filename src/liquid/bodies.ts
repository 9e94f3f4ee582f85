// Keeps the bodies exact as columns change, at a cost in proportion to the change. A lost link is checked at once, by
// searching from both its ends until they meet or one runs out. New links are followed later, and the smaller body joins
// the larger. A body is found whole only when it is woken, and is forgotten once it has long been still.
import { BodyOf, type PlaceKind } from './body.js';
import {
  ABOVE,
  BELOW,
  cellOf,
  EXPOSED,
  RESTACKED,
  SIDES,
  SLOT_SHIFT,
  STALE,
  type Column,
  type Layer,
  type Body,
  type Boundary,
} from './column.js';
import { Contacts, heapHeight, heapRank, isAtRest, openHeight } from './contacts.js';
import type { LiquidGrid } from './grid.js';
import { isAmbient, SKY, UNITS } from './kinds.js';
import { addLinks, findSplits, layersOf } from './links.js';

const PLACE_KINDS: readonly PlaceKind[] = ['givers', 'faces', 'edges'];

/** A heap is rid of its repeats once it is this many times longer than its body. */
const HEAP_SLACK = 1.5;

export class Bodies {
  private readonly live = new Set<Body>();
  private readonly stale: Column[] = [];
  /** For each of those, the lowest and highest height that has changed. */
  private readonly changed: number[] = [];
  /** Layers whose places have yet to go into the heaps. */
  private readonly unlisted: Layer[] = [];
  /** Those that have changed body, so that heavier liquids beside them have a new boundary too. */
  private readonly moved: Layer[] = [];
  private readonly contacts: Contacts;

  constructor(private readonly grid: LiquidGrid) {
    this.contacts = new Contacts(grid);
  }

  /** Notes a change between two heights. `flags` may hold RESTACKED and EXPOSED. */
  markStale(column: Column, flags: number, bottom: number, top: number): void {
    const { changed } = this;
    if (!(column.flags & STALE)) {
      column.flags |= STALE | ((this.stale.push(column) - 1) << SLOT_SHIFT);
      changed.push(bottom, top);
    }
    column.flags |= flags;
    const at = 2 * (column.flags >>> SLOT_SHIFT);
    if (bottom < changed[at]) changed[at] = bottom;
    if (top > changed[at + 1]) changed[at + 1] = top;
  }

  private isVent({ fluid, facing }: Layer): boolean {
    return facing === SKY && fluid === this.grid.air;
  }

  private setBody(layer: Layer, body: Body | undefined): void {
    const old = layer.body;
    if (old?.isLive) {
      old.vents -= Number(this.isVent(layer));
      if (--old.size === 0) this.end(old);
    }
    layer.body = body;
    layer.facing = undefined;
    if (body) body.size++;
  }

  private end(body: Body): void {
    body.die();
    this.live.delete(body);
  }

  private newBody({ fluid }: Layer): Body {
    const body = new BodyOf<Layer>(fluid, this.grid.step);
    this.live.add(body);
    return body;
  }

  private moveAll(layers: readonly Layer[], body: Body): void {
    for (const layer of layers) {
      this.setBody(layer, body);
      this.moved.push(layer);
    }
  }

  /** Takes a layer out of its body, before it is removed. `leavesNoSplit` spares the search for one. */
  detach(layer: Layer, leavesNoSplit = false): void {
    const { body } = layer;
    this.markStale(layer.column, RESTACKED | EXPOSED, layer.bottom, layer.top);
    this.setBody(layer, undefined);
    if (body?.isLive && !leavesNoSplit)
      this.checkSplit(addLinks(this.grid, layer, []).filter((other) => other.body === body));
  }

  shrink(layer: Layer, bottom: number, top: number): void {
    const { column, body } = layer;
    column.flags |= EXPOSED;
    let lost: Layer[] | undefined;
    for (let side = 0; body?.isLive && side < SIDES; side++) {
      for (
        let other = this.grid.neighbour(column, side).layerFrom(layer.bottom);
        other && other.bottom < layer.top;
        other = other.above
      )
        if (other.body === body && (other.top <= bottom || other.bottom >= top)) (lost ??= [layer]).push(other);
    }
    layer.bottom = bottom;
    layer.top = top;
    if (lost) this.checkSplit(lost);
  }

  /** These layers of one body were connected a moment ago. Any part that no longer is gets a body of its own. */
  private checkSplit(seeds: readonly Layer[]): void {
    if (seeds.length > 1) findSplits(this.grid, seeds, (part) => this.moveAll(part, this.newBody(part[0])));
  }

  /** Puts a layer at rest into one body with all that it is linked to. */
  private join(first: Layer): void {
    const [pending, links] = [[first], [] as Layer[]];
    for (let layer = pending.pop(); layer; layer = pending.pop()) {
      links.length = 0;
      addLinks(this.grid, layer, links);
      if (!layer.body?.isLive) {
        this.setBody(layer, links.find(({ body }) => body?.isLive)?.body ?? this.newBody(layer));
        // A stale column is listed anyway, and so is all that touches it.
        if (layer.column.flags & STALE) this.markStale(layer.column, RESTACKED, layer.bottom, layer.top);
        else this.moved.push(layer);
      }
      for (const other of links) {
        const body = layer.body!;
        if (other.body === body) continue;
        if (other.body?.isLive) {
          const [smaller, larger] = other.body.size < body.size ? [other, body] : [layer, other.body];
          this.moveAll(layersOf(this.grid, smaller), larger);
        } else if (isAtRest(this.grid, other)) {
          this.moveAll([other], body);
          pending.push(other);
        }
      }
    }
  }

  /** Undefined for a layer that is not at rest. Call `refresh` before, and again before reading its boundaries. */
  bodyOf(layer: Layer): Body | undefined {
    if (!layer.body?.isLive && isAtRest(this.grid, layer)) this.join(layer);
    return layer.body?.isLive ? layer.body : undefined;
  }

  private isRockBetween(column: Column, bottom: number, top: number): boolean {
    for (let cell = cellOf(bottom); cell * UNITS < top; cell++) if (!this.grid.isRock(column, cell)) return false;
    return true;
  }

  /** Whether a side of a heavy layer meets only rock, and a layer of its body that lies open as it does. */
  private isPlainSide({ column, body, facing, bottom, top }: Layer, side: number): boolean {
    const beside = this.grid.neighbour(column, side);
    const other = beside.lowest;
    if (!other) return this.isRockBetween(beside, bottom, top);
    if (other.above || other.body !== body || other.facing !== facing) return false;
    // Within a metre over it there is no room for both a roof and a gap above that.
    const isLinked = other.top > bottom && other.bottom < top && top - other.top <= UNITS;
    return isLinked && (other.bottom <= bottom || this.isRockBetween(beside, bottom, other.bottom));
  }

  /** Nearly every change only moves an open face amid others. That links nothing, and offers no neighbour a new place. */
  private refreshIfPlain({ lowest: layer, flags }: Column): boolean {
    if (flags & RESTACKED || !layer?.facing || layer.above) return false;
    const boundary = layer.body!.boundaries.get(layer.facing);
    if (!(boundary && boundary.way > 0) || this.grid.fluidBeyond(layer, ABOVE) !== layer.facing) return false;
    if (this.changed[2 * (flags >>> SLOT_SHIFT)] < layer.bottom || layer.fluid.floats) return false;
    for (let side = 0; side < SIDES; side++) if (!this.isPlainSide(layer, side)) return false;
    const rank = heapRank(layer);
    this.push(boundary, 'givers', openHeight(layer, boundary, 'givers'), rank, layer);
    this.push(boundary, 'faces', openHeight(layer, boundary, 'faces'), rank, layer);
    return true;
  }

  /** Catches up with every change. */
  refresh(): void {
    const { grid, stale, changed, unlisted, moved } = this;
    const others = stale.filter((column) => !this.refreshIfPlain(column));
    for (const column of others) {
      for (let layer = column.lowest; layer; layer = layer.above)
        if (layer.body && !isAtRest(grid, layer)) this.detach(layer);
    }
    for (const column of others) {
      for (let layer = column.lowest; layer; layer = layer.above)
        if (layer.body?.isLive || isAtRest(grid, layer)) this.join(layer);
    }
    const stamp = grid.newStamps();
    const enlist = (layer: Layer) => {
      if (layer.stamp !== stamp && layer.body) unlisted.push(layer);
      layer.stamp = stamp;
    };
    for (const column of others) {
      const at = 2 * (column.flags >>> SLOT_SHIFT);
      for (let layer = column.lowest; layer; layer = layer.above) enlist(layer);
      // A liquid that only gains ground offers its own kind no new place.
      const gainer = column.flags & EXPOSED || column.lowest?.above ? undefined : column.lowest?.fluid;
      for (let side = 0; side < SIDES; side++) {
        for (
          let layer = grid.neighbour(column, side).layerFrom(changed[at] - 1);
          layer && layer.bottom <= changed[at + 1];
          layer = layer.above
        )
          if (layer.fluid !== gainer) enlist(layer);
      }
    }
    for (const column of stale) column.flags &= ((1 << SLOT_SHIFT) - 1) & ~(STALE | RESTACKED | EXPOSED);
    stale.length = changed.length = 0;
    while (moved.length + unlisted.length > 0) {
      const isMoved = moved.length > 0;
      this.list((isMoved ? moved : unlisted).pop()!, isMoved);
    }
  }

  /** Puts a layer's places into the heaps of the boundaries that it is on. */
  private list(layer: Layer, tellsHeavier: boolean): void {
    const { body } = layer;
    if (!body?.isLive) return;
    const { list, count } = this.contacts.read(layer);
    // Finding one of these bodies reads no contacts, and cannot merge two that are known.
    for (let n = 0; n < count; n++) if (list[n].layer) this.bodyOf(list[n].layer!);
    body.vents -= Number(this.isVent(layer));
    layer.facing = undefined;
    for (let n = 0; n < count; n++) {
      const { fluid, layer: other, side } = list[n];
      const isHeavier = fluid.density > layer.fluid.density;
      if (isAmbient(fluid) && side === (isHeavier ? BELOW : ABOVE)) layer.facing ??= fluid;
      if (fluid === SKY && layer.fluid === this.grid.air) layer.facing = SKY;
      else if (other && isHeavier) {
        if (tellsHeavier) this.unlisted.push(other);
      } else if (!other || other.body?.isLive) this.listOn(body.boundaryWith(other?.body, fluid), layer, n);
    }
    body.vents += Number(this.isVent(layer));
  }

  private listOn(boundary: Boundary, layer: Layer, contact: number): void {
    const { contacts } = this;
    for (let earlier = 0; earlier < contact; earlier++) if (contacts.isOn(contacts.list[earlier], boundary)) return;
    const rank = heapRank(layer);
    for (const kind of PLACE_KINDS) {
      const height = heapHeight(contacts, boundary, kind);
      if (Number.isNaN(height)) continue;
      this.push(boundary, kind, height, rank, layer);
    }
  }

  private push(boundary: Boundary, kind: PlaceKind, height: number, rank: number, layer: Layer): void {
    const heap = boundary.heap(kind);
    const { length } = heap.layers;
    if (length > HEAP_SLACK * boundary.owner.size + 16) heap.compact(this.grid.newStamps(length), boundary.owner);
    heap.push(height, rank, layer);
  }

  /** Forgets the bodies that have been still since a step, unless they touch one that has not, however indirectly. */
  forgetIdle(since: number): void {
    this.refresh();
    const kept = new Set([...this.live].filter(({ activeAt }) => activeAt > since));
    for (const body of kept) {
      for (const partner of body.partners) kept.add(partner);
      for (const { other } of body.boundaries.values()) if (other) kept.add(other);
    }
    for (const body of this.live) if (!kept.has(body)) this.end(body);
  }
}
