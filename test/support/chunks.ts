import { expect } from 'vitest';
import { Meshes, resource, Streaming } from '../../app/index.js';
import { overlaps } from '../../src/math/box.js';
import { shownMeshes } from '../../systems/streaming/mesh-chunks.js';
import { vectorAt } from './mesh-checks.js';

export const shownNodes = (sim) => [...resource(sim.world, Streaming).chunks].filter(({ isShown }) => isShown);
export const levelsOf = (meshes) => [...new Set(meshes.map(({ lod }) => lod))].sort();
const onSide = ({ origin, lod }, point) =>
  point.some((part, axis) => part === origin[axis] || part === origin[axis] + (32 << lod));

/**
 * Edges on chunks' borders that no other triangle runs back along, other than at the rim of what is loaded. Only
 * border edges are welded, which keeps a view of half a million triangles quick to check.
 */
export function cracksIn(sim) {
  const balance = new Map();
  for (const mesh of shownMeshes(sim.world)) {
    const places = Array.from({ length: mesh.positions.length / 3 }, (_, vertex) => {
      const point = vectorAt(mesh.positions, vertex).map((part, axis) => part + mesh.origin[axis]);
      return onSide(mesh, point) && point.join();
    });
    for (let n = 0; n < mesh.indices.length; n++) {
      const [from, to] = [places[mesh.indices[n]], places[mesh.indices[n % 3 === 2 ? n - 2 : n + 1]]];
      const key = from && to && (from < to ? `${from} ${to}` : `${to} ${from}`);
      if (key) balance.set(key, (balance.get(key) ?? 0) + (from < to ? 1 : -1));
    }
  }
  const boxes = shownNodes(sim).map(({ box }) => box);
  const isLoaded = (point) => boxes.some((box) => overlaps(box, { min: point, max: point }));
  const isInterior = (key) => {
    const [from, to] = key.split(' ').map((place) => place.split(',').map(Number));
    return [0, 1, 2, 3, 4, 5, 6, 7].every((corner) =>
      isLoaded(from.map((part, axis) => (part + to[axis]) / 2 + ((corner >> axis) & 1 ? 1e-4 : -1e-4))),
    );
  };
  return [...balance].filter(([key, count]) => count !== 0 && isInterior(key)).map(([key]) => key);
}

export function expectSoundLayout(sim) {
  const nodes = shownNodes(sim);
  const inside = ({ min, max }) => ({ min: min.map((part) => part + 1), max: max.map((part) => part - 1) });
  for (const [n, node] of nodes.entries()) {
    for (let m = 0; m < n; m++) {
      if (!overlaps(node.box, nodes[m].box)) continue;
      if (Math.abs(node.level - nodes[m].level) > 1 || overlaps(inside(node.box), nodes[m].box))
        expect.fail(`${node.key} clashes with ${nodes[m].key}`);
    }
  }
}

/** The handles of the meshes that are concealed, kept up to date. */
export function watchConcealed(sim) {
  const concealed = new Set();
  const nothing = () => {};
  resource(sim.world, Meshes).display = {
    upload: nothing,
    show: nothing,
    release: (handle) => concealed.delete(handle),
    conceal: (handle, is) => concealed[is ? 'add' : 'delete'](handle),
  };
  return concealed;
}
