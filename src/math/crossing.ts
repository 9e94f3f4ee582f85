/**
 * How far along an edge, from its solid end to its empty one, the level `iso` lies: from `gap` to 1 - `gap`.
 * An infinite sample is very far from the surface. Where that says nothing (both are, or one is NaN), it is half way.
 */
export function crossingShare(solid: number, empty: number, iso: number, gap: number): number {
  const share = (solid - iso) / (solid - empty);
  if (share > gap) return share < 1 - gap ? share : 1 - gap;
  if (share <= gap) return gap;
  return solid === Infinity && Number.isFinite(empty) ? 1 - gap : 0.5;
}
