import type { Boundary } from './body.js';
import { byPlace, type Layer } from './column.js';
import { heapHeight, heapRank, type Contacts, type PlaceKind } from './contacts.js';

export interface Place {
  readonly boundary: Boundary;
  readonly layer: Layer;
  /** As in the heap. */
  readonly height: number;
  readonly rank: number;
  /** The first of the layer's contacts that is on the boundary. It orders a layer's places on several. */
  readonly contact: number;
}

const compare = (a: Place, b: Place): number =>
  a.height - b.height || a.rank - b.rank || byPlace(a.layer, b.layer) || a.contact - b.contact;

/** Takes the places of one kind from some boundaries, best first. The order depends on the columns alone. */
export class PlacePicker {
  /** They are out of their heaps until `putBack`. */
  private readonly taken: Place[] = [];
  private readonly heads: (Place | undefined)[];
  /** The next one. */
  best: Place | undefined;

  constructor(
    private readonly contacts: Contacts,
    boundaries: readonly Boundary[],
    private readonly kind: PlaceKind,
  ) {
    this.heads = boundaries.map((boundary) => this.takeFrom(boundary, undefined));
    this.chooseBest();
  }

  private chooseBest(): void {
    this.best = undefined;
    for (const head of this.heads) if (head && (!this.best || compare(head, this.best) < 0)) this.best = head;
  }

  /** An entry that is too hopeful goes back at its true height. One that is not hopeful enough is a repeat. */
  private takeFrom(boundary: Boundary, last: Place | undefined): Place | undefined {
    const { contacts, kind } = this;
    const heap = boundary[kind];
    while (heap.layers.length > 0) {
      const { height, rank } = heap;
      const layer = heap.layers[0];
      heap.pop();
      if (layer.body !== boundary.owner || layer === last?.layer) continue;
      const [trueHeight, trueRank] = [heapHeight(contacts.read(layer), boundary, kind), heapRank(layer)];
      if (trueHeight === height && trueRank === rank) {
        let contact = 0;
        while (!contacts.isOn(contacts.list[contact], boundary)) contact++;
        const place = { boundary, layer, height, rank, contact };
        this.taken.push(place);
        return place;
      }
      if (trueHeight > height || (trueHeight === height && trueRank > rank)) heap.push(trueHeight, trueRank, layer);
    }
    return undefined;
  }

  take(): Place {
    const place = this.best!;
    this.heads[this.heads.indexOf(place)] = this.takeFrom(place.boundary, place);
    this.chooseBest();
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
      if (!isRelisted(layer)) boundary[this.kind].push(height, rank, layer);
  }
}
