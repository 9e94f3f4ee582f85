// A body is a connected mass of one liquid at rest. Falling and rising liquid belongs to none, so a waterfall carries no
// pressure. Bodies are derived from the columns and never saved: bodies.ts keeps them exact as the columns change.
import type { Fluid } from './kinds.js';
import { LayerHeap, type Member } from './layer-heap.js';

export type PlaceKind = 'givers' | 'faces' | 'edges';

/**
 * Where a body meets another, or the sea or sky. Of two liquids the heavier owns it. Heights here are signed: the true ones
 * if the owner is the heavier, and their negatives if not, so that it always runs from high places to low ones.
 *
 * Each heap holds the owner's layers at a height no worse than their true one, which `PlacePicker` looks up.
 */
export class BoundaryOf<Layer extends Member> {
  /** Layers that could give up liquid, at minus the height from which they would. */
  readonly givers = new LayerHeap<Layer>();
  /** Layers whose free face could advance. */
  readonly faces = new LayerHeap<Layer>();
  /** Layers that are deep enough to spill sideways, at the lowest place that they could spill to. */
  readonly edges = new LayerHeap<Layer>();
  /** 1 if the owner is the heavier, else -1. */
  readonly way: number;

  constructor(
    readonly owner: BodyOf<Layer>,
    readonly other: BodyOf<Layer> | undefined,
    /** What is on the other side. */
    readonly medium: Fluid,
  ) {
    this.way = owner.fluid.density > medium.density ? 1 : -1;
  }

  heap(kind: PlaceKind): LayerHeap<Layer> {
    return kind === 'givers' ? this.givers : kind === 'faces' ? this.faces : this.edges;
  }
}

export class BodyOf<Layer extends Member> {
  /** False once it has been merged into another, emptied or forgotten. Its layers then count as having no body. */
  isLive = true;
  /** Layers. */
  size = 0;
  /** Layers of air that meet the sky. With any, the body is at the sky's pressure, and grows and shrinks freely. */
  vents = 0;
  /** Those that it owns, by the other body, or by SEA or SKY. */
  readonly boundaries = new Map<BodyOf<Layer> | Fluid, BoundaryOf<Layer>>();
  /** The bodies that own one with it. */
  readonly partners = new Set<BodyOf<Layer>>();
  isDriven = false;
  /** The last search that visited it. */
  stamp = 0;

  constructor(
    readonly fluid: Fluid,
    /** The last step in which it was awake. */
    public activeAt: number,
  ) {}

  boundaryWith(other: BodyOf<Layer> | undefined, medium: Fluid): BoundaryOf<Layer> {
    const known = this.boundaries.get(other ?? medium);
    if (known) return known;
    const boundary = new BoundaryOf(this, other, medium);
    this.boundaries.set(other ?? medium, boundary);
    other?.partners.add(this);
    return boundary;
  }

  die(): void {
    this.isLive = false;
    for (const partner of this.partners) partner.boundaries.delete(this);
    for (const { other } of this.boundaries.values()) other?.partners.delete(this);
    this.boundaries.clear();
    this.partners.clear();
  }
}
