export interface Placed {
  readonly column: { readonly x: number; readonly z: number };
  readonly bottom: number;
}

/** An order of layers that does not depend on how they were found. */
export const byPlace = (a: Placed, b: Placed): number =>
  a.column.x - b.column.x || a.column.z - b.column.z || a.bottom - b.bottom;
