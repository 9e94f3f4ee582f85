import { addBoxContacts } from './box-contacts.js';
import type { ContactList } from './contact-list.js';
import type { Rigid } from './rigid.js';

const [offset, normal] = [new Float64Array(3), new Float64Array(3)];

/** One body's probes against the other's surface. `way` is 1 if the prober is the first of the pair, and else -1. */
function probe(prober: Rigid, other: Rigid, way: number, margin: number, list: ContactList): void {
  const { probes, radius } = prober.shape;
  const reach = other.shape.reach + radius + margin;
  for (let at = 0; at < probes.length; at += 3) {
    prober.turnOut(probes[at], probes[at + 1], probes[at + 2], offset);
    const x = prober.x + offset[0];
    const y = prober.y + offset[1];
    const z = prober.z + offset[2];
    if (Math.abs(x - other.x) > reach || Math.abs(y - other.y) > reach || Math.abs(z - other.z) > reach) continue;
    const gap = other.distanceTo(x, y, z, normal) - radius;
    if (gap < margin)
      list.add(
        x - radius * normal[0],
        y - radius * normal[1],
        z - radius * normal[2],
        way * normal[0],
        way * normal[1],
        way * normal[2],
        gap,
      );
  }
}

/** A round body's few probes stand for all of it, against a surface that is true at any distance. */
const isExact = (prober: Rigid, other: Rigid): boolean => prober.shape.radius > 0 && other.shape.kind !== 'rock';

/** Adds the contacts of two bodies that are within `margin` metres. Their normals point toward `a`. */
export function addPairContacts(a: Rigid, b: Rigid, margin: number, list: ContactList): void {
  const reach = a.shape.reach + b.shape.reach + margin;
  if ((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z) >= reach * reach) return;
  const first = list.count;
  if (a.shape.kind === 'box' && b.shape.kind === 'box') addBoxContacts(a, b, margin, list);
  else {
    const onlyA = isExact(a, b) && b.shape.kind !== 'sphere';
    const onlyB = !onlyA && isExact(b, a);
    if (!onlyB) probe(a, b, 1, margin, list);
    if (!onlyA) probe(b, a, -1, margin, list);
  }
  list.thinOut(first);
}
