import * as z from 'zod/mini';
import type { Material } from '../materials/material.js';
import { NaturalGrid } from '../materials/natural-grid.js';
import { BATCH_POINTS } from '../materials/placement.js';
import { borderDistance, LABEL_MASK } from '../materials/stored.js';
import { grow, type Box } from '../math/box.js';
import { perAxis, subtract } from '../math/vector.js';
import type { Terrain } from '../terrain/compile.js';
import { gridWithin, sampleCount, splitIntoGrids, type Grid } from '../terrain/grid.js';
import { OPEN } from '../terrain/sampling.js';
import { position } from '../validation/fields.js';
import { BORDER_STEPS, FAR_FROM_BORDER, MAX_STAMP_SIDE, type Volume } from '../volumes/volume.js';
import type { GroundMaterials } from './ground-materials.js';

export const regionSchema = z.strictObject({ min: position, max: position }).check(
  z.refine(({ min, max }) => subtract(max, min).every((side) => side > 0 && side <= MAX_STAMP_SIDE), {
    path: ['max'],
    error: `above min along each axis, by at most ${MAX_STAMP_SIDE} m`,
  }),
);

/** Samples beyond a copy's bounds, which a stamp's faces and seams read. */
const MARGIN = 2;
/** A border is placed on its edge to 1 / 2^this. */
const BISECTIONS = 4;
const FAR = FAR_FROM_BORDER * BORDER_STEPS;

/** Where the recipe's material changes along each edge of a batch, from 0 to 1. An edge is its lower sample times 3, plus its axis. */
function bisectEdges(natural: NaturalGrid, edges: readonly number[]): Float64Array {
  const crossings = new Float64Array(edges.length).fill(0.5);
  for (let step = 1 / 4; step > 1 / 4 / (1 << BISECTIONS); step /= 2) {
    for (let n = 0; n < edges.length; n++) {
      const [axis, along] = [edges[n] % 3, crossings[n]];
      natural.moveTo((edges[n] / 3) | 0);
      natural.place(n, axis === 0 ? along : 0, axis === 1 ? along : 0, axis === 2 ? along : 0);
    }
    const found = natural.evaluate(edges.length);
    for (let n = 0; n < edges.length; n++)
      crossings[n] += found[n] === natural.materials[(edges[n] / 3) | 0] ? step : -step;
  }
  return crossings;
}

/** For each sample: the number of its material, and how far along one of its edges another begins. */
function resolveMaterials(terrain: Terrain, { voxels, readAround }: ReturnType<GroundMaterials['read']>) {
  const { grid, materials: stored } = voxels;
  const count = sampleCount(grid);
  const natural = terrain.placement.layers.length > 0 ? new NaturalGrid(terrain, grid, readAround) : undefined;
  natural?.findAt(new Int32Array(count).map((_, at) => at));
  const numbers = natural?.materials.slice() ?? new Uint16Array(count);
  stored?.forEach((value, at) => value & LABEL_MASK && (numbers[at] = (value & LABEL_MASK) - 1));

  const borders = new Uint8Array(count).fill(FAR);
  function markBorder(from: number, to: number, crossing: number): void {
    borders[from] = Math.min(borders[from], crossing * BORDER_STEPS);
    borders[to] = Math.min(borders[to], (1 - crossing) * BORDER_STEPS);
  }
  const steps = [1, grid.size[0] | 0, (grid.size[0] * grid.size[1]) | 0];
  const naturalEdges: number[] = [];
  for (const [axis, step] of steps.entries()) {
    const span = (step * grid.size[axis]) | 0;
    for (let first = 0; first < count; first += span) {
      for (let at = first; at < first + span - step; at++) {
        if (numbers[at] === numbers[at + step]) continue;
        if (!stored || !((stored[at] | stored[at + step]) & LABEL_MASK)) naturalEdges.push(3 * at + axis);
        else {
          const near = borderDistance(stored[at]);
          markBorder(at, at + step, near / (near + borderDistance(stored[at + step])));
        }
      }
    }
  }
  for (let first = 0; natural && first < naturalEdges.length; first += BATCH_POINTS) {
    const edges = naturalEdges.slice(first, first + BATCH_POINTS);
    bisectEdges(natural, edges).forEach((crossing, n) => {
      const at = (edges[n] / 3) | 0;
      markBorder(at, at + steps[edges[n] % 3], crossing);
    });
  }
  return { numbers, borders };
}

/** The samples that copying a box reads. */
const gridOfCopy = ({ min, max }: Box): Grid =>
  gridWithin(
    grow({ min: perAxis((axis) => Math.floor(min[axis])), max: perAxis((axis) => Math.ceil(max[axis])) }, MARGIN),
  );

/** The rock in a box as it is now, with its materials by name. */
export function copyRegion(source: GroundMaterials, table: readonly Material[], box: Box): Volume {
  const { terrain } = source.ground;
  const whole = gridOfCopy(box);
  const { origin, size } = whole;
  const distances = new Float32Array(sampleCount(whole));
  const materials = new Uint16Array(distances.length);
  const borders = new Uint8Array(distances.length).fill(FAR);
  const palette: string[] = [];
  /** By material's number: its place in the palette. */
  const places = new Int16Array(table.length).fill(-1);

  for (const grid of splitIntoGrids({ min: origin, max: perAxis((axis) => origin[axis] + size[axis] - 1) })) {
    const read = source.read(grid);
    const { samples } = read.voxels;
    const isOpen = typeof samples === 'number' && samples < 0;
    const resolved = isOpen ? undefined : resolveMaterials(terrain, read);
    const [left, bottom, back] = subtract(grid.origin, origin);
    for (let z = 0, from = 0; z < grid.size[2]; z++) {
      for (let y = 0; y < grid.size[1]; y++) {
        const row = (left + size[0] * (bottom + y + size[1] * (back + z))) | 0;
        for (let to = row; to < row + grid.size[0]; to++, from++) {
          const sample = typeof samples === 'number' ? samples : samples[from];
          distances[to] = -sample / terrain.stepsPerMetre;
          if (!resolved || sample === OPEN) continue;
          const number = resolved.numbers[from];
          if (places[number] < 0) places[number] = palette.push(table[number].name) - 1;
          materials[to] = places[number];
          borders[to] = Math.min(borders[to], resolved.borders[from]);
        }
      }
    }
  }
  const bounds = { min: subtract(box.min, origin), max: subtract(box.max, origin) };
  const frame = { size, spacing: 1, bounds, distances };
  if (palette.length > 1) return { ...frame, palette, materials, borders };
  return { ...frame, palette: [palette[0] ?? table[0].name] };
}
