// Two boxes meet along the axis that parts them most: one of their six faces' normals, or across an edge of each.
import { clamp } from '../../math/vector.js';
import type { ContactList } from './contact-list.js';
import type { Rigid } from './rigid.js';

/** Metres by which a later axis must beat an earlier one, so that a stack keeps to the same faces from tick to tick. */
const PREFERENCE = 0.005;

/** The cosine between axis i of the first box and axis j of the second, at 3 i + j. */
const cosines = new Float64Array(9);
/** From the first box's centre to the second's, along the first's axes. */
const apart = new Float64Array(3);
/** A face being clipped: up to eight corners, in the frame of the other box. */
let corners = new Float64Array(24);
let clipped = new Float64Array(24);
const out = new Float64Array(3);
const normal = new Float64Array(3);
const onEdge = new Float64Array(3);

const dot = (a: Float64Array, i: number, b: Float64Array, j: number): number =>
  a[i] * b[j] + a[i + 1] * b[j + 1] + a[i + 2] * b[j + 2];

/** Keeps the part of the polygon where `sign` times its coordinate is at most `limit`. Gives its new number of corners. */
function clip(count: number, axis: number, sign: number, limit: number): number {
  let kept = 0;
  for (let n = 0, last = count - 1; n < count; last = n++) {
    const before = sign * corners[3 * last + axis] - limit;
    const after = sign * corners[3 * n + axis] - limit;
    if (before > 0 !== after > 0) {
      const share = before / (before - after);
      for (let each = 0; each < 3; each++)
        clipped[3 * kept + each] =
          corners[3 * last + each] + share * (corners[3 * n + each] - corners[3 * last + each]);
      kept++;
    }
    if (after > 0) continue;
    for (let each = 0; each < 3; each++) clipped[3 * kept + each] = corners[3 * n + each];
    kept++;
  }
  const spare = corners;
  corners = clipped;
  clipped = spare;
  return kept;
}

/** Clips the facing side of `other` to a face of `owner`. `way` is 1 if the contacts' normals point from owner to other. */
function addFaceContacts(
  owner: Rigid,
  other: Rigid,
  axis: number,
  way: number,
  margin: number,
  list: ContactList,
): void {
  const {
    axes,
    shape: { half },
  } = owner;
  out[0] = other.x - owner.x;
  out[1] = other.y - owner.y;
  out[2] = other.z - owner.z;
  const sign = dot(axes, 3 * axis, out, 0) < 0 ? -1 : 1;
  let facing = 0;
  for (let each = 1; each < 3; each++)
    if (Math.abs(dot(axes, 3 * axis, other.axes, 3 * each)) > Math.abs(dot(axes, 3 * axis, other.axes, 3 * facing)))
      facing = each;
  const depth = (sign * dot(axes, 3 * axis, other.axes, 3 * facing) > 0 ? -1 : 1) * other.shape.half[facing];
  const first = (facing + 1) % 3;
  const second = (facing + 2) % 3;
  for (let each = 0; each < 3; each++) {
    const middle = dot(axes, 3 * each, out, 0) + depth * dot(axes, 3 * each, other.axes, 3 * facing);
    const across = other.shape.half[first] * dot(axes, 3 * each, other.axes, 3 * first);
    const along = other.shape.half[second] * dot(axes, 3 * each, other.axes, 3 * second);
    corners[each] = middle + across + along;
    corners[3 + each] = middle - across + along;
    corners[6 + each] = middle - across - along;
    corners[9 + each] = middle + across - along;
  }
  let count = 4;
  // A hair wider, so that equal boxes in line are not cut by rounding into more corners than they need.
  for (let n = 0; n < 4; n++)
    count = clip(count, (axis + 1 + (n >> 1)) % 3, n & 1 ? -1 : 1, half[(axis + 1 + (n >> 1)) % 3] + PREFERENCE);
  const scale = way * sign;
  for (let at = 0; at < 3 * count; at += 3) {
    const gap = sign * corners[at + axis] - half[axis];
    if (gap >= margin) continue;
    owner.turnOut(corners[at], corners[at + 1], corners[at + 2], out);
    list.add(
      owner.x + out[0],
      owner.y + out[1],
      owner.z + out[2],
      scale * axes[3 * axis],
      scale * axes[3 * axis + 1],
      scale * axes[3 * axis + 2],
      gap,
    );
  }
}

/** The contact between edge `i` of one box and edge `j` of the other. `out` comes as the way from a's centre to b's. */
function addEdgeContact(a: Rigid, b: Rigid, i: number, j: number, gap: number, list: ContactList): void {
  for (let axis = 0; axis < 3; axis++) {
    const next = (axis + 1) % 3;
    const last = (axis + 2) % 3;
    normal[axis] = a.axes[3 * i + next] * b.axes[3 * j + last] - a.axes[3 * i + last] * b.axes[3 * j + next];
  }
  const scale = (dot(normal, 0, out, 0) > 0 ? -1 : 1) / Math.sqrt(dot(normal, 0, normal, 0));
  for (let axis = 0; axis < 3; axis++) normal[axis] *= scale;
  // `onEdge` goes from a's centre to the middle of its edge, and `out` on from there to the middle of b's.
  onEdge.fill(0);
  for (let each = 0; each < 3; each++) {
    const reachA = each === i ? 0 : Math.sign(dot(a.axes, 3 * each, normal, 0)) * a.shape.half[each];
    const reachB = each === j ? 0 : Math.sign(dot(b.axes, 3 * each, normal, 0)) * b.shape.half[each];
    for (let axis = 0; axis < 3; axis++) {
      onEdge[axis] -= reachA * a.axes[3 * each + axis];
      out[axis] += reachA * a.axes[3 * each + axis] + reachB * b.axes[3 * each + axis];
    }
  }
  const cosine = cosines[3 * i + j];
  const along = clamp(
    (dot(a.axes, 3 * i, out, 0) - cosine * dot(b.axes, 3 * j, out, 0)) / (1 - cosine * cosine),
    -a.shape.half[i],
    a.shape.half[i],
  );
  for (let axis = 0; axis < 3; axis++) onEdge[axis] += along * a.axes[3 * i + axis];
  list.add(a.x + onEdge[0], a.y + onEdge[1], a.z + onEdge[2], normal[0], normal[1], normal[2], gap);
}

export function addBoxContacts(a: Rigid, b: Rigid, margin: number, list: ContactList): void {
  const halfA = a.shape.half;
  const halfB = b.shape.half;
  out[0] = b.x - a.x;
  out[1] = b.y - a.y;
  out[2] = b.z - a.z;
  let widest = -Infinity;
  let best = 0;
  for (let i = 0; i < 3; i++) {
    let gap = Math.abs((apart[i] = dot(a.axes, 3 * i, out, 0))) - halfA[i];
    for (let j = 0; j < 3; j++) gap -= halfB[j] * Math.abs((cosines[3 * i + j] = dot(a.axes, 3 * i, b.axes, 3 * j)));
    if (gap >= margin) return;
    if (gap <= widest) continue;
    widest = gap;
    best = i;
  }
  for (let j = 0; j < 3; j++) {
    let gap = Math.abs(dot(b.axes, 3 * j, out, 0)) - halfB[j];
    for (let i = 0; i < 3; i++) gap -= halfA[i] * Math.abs(cosines[3 * i + j]);
    if (gap >= margin) return;
    if (gap <= widest + PREFERENCE) continue;
    widest = gap;
    best = 3 + j;
  }
  for (let n = 0; n < 9; n++) {
    const sine = Math.sqrt(1 - cosines[n] * cosines[n]);
    if (!(sine > 0.05)) continue;
    const i = (n / 3) | 0;
    const j = n % 3;
    const nextA = (i + 1) % 3;
    const lastA = (i + 2) % 3;
    const nextB = (j + 1) % 3;
    const lastB = (j + 2) % 3;
    const reach =
      halfA[nextA] * Math.abs(cosines[3 * lastA + j]) +
      halfA[lastA] * Math.abs(cosines[3 * nextA + j]) +
      halfB[nextB] * Math.abs(cosines[3 * i + lastB]) +
      halfB[lastB] * Math.abs(cosines[3 * i + nextB]);
    const gap =
      (Math.abs(apart[lastA] * cosines[3 * nextA + j] - apart[nextA] * cosines[3 * lastA + j]) - reach) / sine;
    if (gap >= margin) return;
    if (gap <= widest + 2 * PREFERENCE) continue;
    widest = gap;
    best = 6 + n;
  }
  if (best < 3) addFaceContacts(a, b, best, -1, margin, list);
  else if (best < 6) addFaceContacts(b, a, best - 3, 1, margin, list);
  else addEdgeContact(a, b, ((best - 6) / 3) | 0, (best - 6) % 3, widest, list);
}
