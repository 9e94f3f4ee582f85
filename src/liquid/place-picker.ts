import type { PlaceKind } from './body.js';
import { byPlace } from './by-place.js';
import { unboxed, type Layer, type Boundary } from './column.js';
import { heapHeight, heapRank, openHeight, type Contacts } from './contacts.js';

export interface Place {
  readonly boundary: Boundary;
  readonly layer: Layer;
  /** As in the heap. */
  readonly height: number;
  readonly rank: number;
  /** The first of the layer's contacts that is on the boundary, or -1 for an open face. It orders a layer's places on several. */
  readonly contact: number;
}

const compare = (a: Place, b: Place): number =>
  a.height - b.height || a.rank - b.rank || byPlace(a.layer, b.layer) || a.contact - b.contact;

/** A height that no place of a kind is below. It reads only the tops of the heaps. */
export function leastHeight(boundaries: readonly Boundary[], kind: PlaceKind): number {
  let least = Infinity;
  for (const boundary of boundaries) {
    const heap = boundary.heap(kind);
    if (heap.layers.length > 0 && heap.height < least) least = heap.height;
  }
  return least;
}

/** Takes the places of one kind from some boundaries, best first. The order depends on the columns alone. */
export class PlacePicker {
  /** They are out of their heaps until `putBack`. */
  private readonly taken: Place[] = [];
  private heads: (Place | undefined)[] | undefined = undefined;
  private next: Place | undefined = undefined;
  private isNextKnown = false;

  constructor(
    private readonly contacts: Contacts,
    private readonly boundaries: readonly Boundary[],
    private readonly kind: PlaceKind,
  ) {}

  /** The next one. Finding it reads contacts, so that is left until it is asked for. */
  get best(): Place | undefined {
    if (!this.isNextKnown) this.findNext();
    return this.next;
  }

  private findNext(): void {
    const last = this.next;
    const heads = (this.heads ??= this.boundaries.map((boundary) => this.headOf(boundary, undefined)));
    if (last) heads[heads.indexOf(last)] = this.headOf(last.boundary, last);
    this.next = undefined;
    for (const head of heads) if (head && (!this.next || compare(head, this.next) < 0)) this.next = head;
    this.isNextKnown = true;
  }

  /** Leaves a true entry on top of the heap. One that is too hopeful goes back at its true height; any other is a repeat. */
  private headOf(boundary: Boundary, last: Place | undefined): Place | undefined {
    const { contacts, kind } = this;
    for (const heap = boundary.heap(kind); heap.layers.length > 0;) {
      const { height, rank } = heap;
      const layer = heap.layers[0];
      if (layer.body !== boundary.owner || layer === last?.layer) {
        heap.pop();
        continue;
      }
      // Most layers lie open to the sea or sky, and then their contacts need not be read.
      const isOpen = kind !== 'edges' && layer.facing === boundary.medium;
      const trueHeight = isOpen ? openHeight(layer, boundary, kind) : heapHeight(contacts.read(layer), boundary, kind);
      const trueRank = heapRank(layer);
      if (trueHeight === height && trueRank === rank) {
        let contact = isOpen ? -1 : 0;
        while (!isOpen && !contacts.isOn(contacts.list[contact], boundary)) contact++;
        return { boundary, layer, height: unboxed(height), rank, contact };
      }
      heap.pop();
      if (trueHeight > height || (trueHeight === height && trueRank > rank)) heap.push(trueHeight, trueRank, layer);
    }
    return undefined;
  }

  take(): Place {
    const place = this.best!;
    place.boundary.heap(this.kind).pop();
    this.taken.push(place);
    this.isNextKnown = false;
    return place;
  }

  takeAll(): Place[] {
    const places = [];
    while (this.best) places.push(this.take());
    return places;
  }

  /** Returns the places to their heaps, but for those that `isRelisted` says will be listed afresh. */
  putBack(isRelisted: (layer: Layer) => boolean): void {
    for (const { boundary, layer, height, rank } of this.taken)
      if (!isRelisted(layer)) boundary.heap(this.kind).push(height, rank, layer);
  }
}

/** A boundary stays listed for a while after its last contact has gone. */
export const hasContact = (contacts: Contacts, boundaries: readonly Boundary[]): boolean =>
  new PlacePicker(contacts, boundaries, 'givers').best !== undefined;
