import type { Block } from '../edits/block.js';
import { AXES, measureSurface } from '../materials/placement.js';
import type { SampleReader } from '../materials/stored.js';
import type { Terrain } from '../terrain/compile.js';
import type { Grid } from '../terrain/grid.js';

/** The unedited samples of a slice and one further each way, by their place in the slice. */
function readAround({ origin, size, stride }: Grid, terrain: Terrain): SampleReader {
  const [left, bottom, back] = origin.map((part) => part - stride);
  const width = size[0] + 2;
  const samples = terrain.sampler.sampleGrid({ origin: [left, bottom, back], size: [width, 3, size[2] + 2], stride });
  return typeof samples === 'number' ? () => samples : (x, y, z) => samples[x + 1 + width * (y + 1 + 3 * (z + 1))];
}

/**
 * For each material of a slice but plain rock, a field that is zero or more within it. It is the rock's own field
 * wherever it meets open space, so that the two outlines are one there.
 */
export function sliceMaterials(
  { grid, materials: stored }: Block,
  rock: Int16Array,
  terrain: Terrain,
): Map<number, Int16Array> {
  const { placement, stepsPerMetre } = terrain;
  const fields = new Map<number, Int16Array>();
  if (!stored && placement.layers.length === 0) return fields;
  const solid: number[] = [];
  for (let at = 0; at < rock.length; at++) if (rock[at] >= 0) solid.push(at);
  if (solid.length === 0) return fields;

  const { origin, size, stride } = grid;
  const natural = placement.readsSurface && readAround(grid, terrain);
  const points = new Float64Array(AXES * solid.length);
  solid.forEach((at, n) => {
    const column = (points[AXES * n] = at % size[0]);
    const row = (points[AXES * n + 2] = Math.floor(at / size[0]));
    if (natural) measureSurface(points, AXES * n, natural, stepsPerMetre);
    points[AXES * n] = origin[0] + column * stride;
    points[AXES * n + 1] = origin[1];
    points[AXES * n + 2] = origin[2] + row * stride;
  });
  const materials = placement.materialsOf(
    placement.layersAt(points),
    stored && Uint16Array.from(solid, (at) => stored[at]),
  );
  materials.forEach((material, n) => {
    if (material === 0) return;
    if (!fields.has(material))
      fields.set(
        material,
        rock.map((sample) => (sample < 0 ? sample : ~sample)),
      );
    fields.get(material)![solid[n]] = rock[solid[n]];
  });
  return fields;
}
