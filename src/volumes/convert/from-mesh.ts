import { boundsOf } from '../../math/box.js';
import { add, perAxis, scale as times, subtract, type ReadonlyVec3 } from '../../math/vector.js';
import { refuseModel, type TriangleModel } from '../files/model.js';
import { transformPoints, Z_UP_TO_Y_UP } from '../files/transform.js';
import { DISTANCE_BAND, stepsOf, type Volume } from '../volume.js';
import { fits, LEAST_CELLS, REFINED_SAMPLES, scaleFor, type Sizing } from './fit.js';
import { findInside, sheetsEnclose, traceLines, type Inside } from './inside.js';
import { findNearest, signDistances, type Nearest } from './nearest.js';
import { paletteOf } from './palette.js';
import { findShells, SHEET, type ShellMesh } from './shells.js';
import { normalOf } from './triangle.js';

const NO_INSIDE = 'it has no inside: it is an open surface, such as a sheet or a bowl. Close it or give it a thickness';
/** Cells across a model's mean thickness, below which its grid is made finer. */
const LEAST_CELLS_THICK = 4;
/** Faces of cells that the triangles may cover between them. */
const MAX_AREA = 4_000_000;
/** Cells. Discs this wide, one at each crossing of the grid's lines, cover a surface. */
const DISC_RADIUS = 0.75;
/** Cells from the surface within which buried faces are looked past. Deeper, the distance matters to no surface. */
const DISC_REACH = 3;

/** The middle of the model lies on a sample, and the spacing is a power of two, so that samples can meet the world's. */
function gridFor(extent: ReadonlyVec3, thickness: number) {
  const sizeAt = (spacing: number) =>
    perAxis((axis) => 2 * (Math.ceil(extent[axis] / spacing / 2 - 1e-6) + DISTANCE_BAND) + 1);
  const wanted = Math.min(Math.max(...extent) / LEAST_CELLS, thickness / LEAST_CELLS_THICK);
  let spacing = fits(sizeAt(1)) ? 1 : 2;
  while (spacing > wanted && fits(sizeAt(spacing / 2), REFINED_SAMPLES)) spacing /= 2;
  return { spacing, size: sizeAt(spacing) };
}

function withoutSheets({ corners, colours, shellOf, shells }: ShellMesh): ShellMesh {
  const isKept = (triangle: number) => shellOf[triangle] !== SHEET;
  return {
    corners: corners.filter((_, at) => isKept(Math.floor(at / 9))),
    colours: colours.filter((_, triangle) => isKept(triangle)),
    shellOf: shellOf.filter((_, triangle) => isKept(triangle)),
    shells,
  };
}

function areaOf(corners: Float32Array): number {
  const normal = new Float64Array(3);
  let area = 0;
  for (let at = 0; at < corners.length; at += 9) {
    normalOf(corners, at, normal);
    area += Math.sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]) / 2;
  }
  return area;
}

/**
 * Inside the solid the nearest face may be a buried one, which would leave a groove where it meets the surface. So the
 * distance there is at least that to the exposed surface, taken as a disc at each place where a line crosses it.
 */
function lookPastBuriedFaces(
  corners: Float32Array,
  size: ReadonlyVec3,
  { isInside, exposed }: Inside,
  { squared }: Nearest,
): void {
  const [toDiscs, normal, steps] = [
    new Float32Array(squared.length).fill(DISC_REACH * DISC_REACH),
    new Float64Array(3),
    stepsOf(size),
  ];
  for (let at = 0; at < exposed.length; at += 4) {
    const centreX = exposed[at],
      centreY = exposed[at + 1],
      centreZ = exposed[at + 2];
    normalOf(corners, 9 * exposed[at + 3], normal);
    const perNormal = 1 / (normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
    for (let z = Math.floor(centreZ - DISC_REACH) + 1; z < centreZ + DISC_REACH; z++) {
      for (let y = Math.floor(centreY - DISC_REACH) + 1; y < centreY + DISC_REACH; y++) {
        for (let x = Math.floor(centreX - DISC_REACH) + 1; x < centreX + DISC_REACH; x++) {
          const sample = x + y * steps[1] + z * steps[2];
          if (!isInside[sample]) continue;
          const dx = x - centreX,
            dy = y - centreY,
            dz = z - centreZ;
          const rise = dx * normal[0] + dy * normal[1] + dz * normal[2];
          const height = rise * rise * perNormal;
          const beyond = Math.max(Math.sqrt(Math.max(dx * dx + dy * dy + dz * dz - height, 0)) - DISC_RADIUS, 0);
          toDiscs[sample] = Math.min(toDiscs[sample], height + beyond * beyond);
        }
      }
    }
  }
  for (let sample = 0; sample < squared.length; sample++) {
    if (!isInside[sample]) continue;
    const isDeep = toDiscs[sample] === DISC_REACH * DISC_REACH;
    squared[sample] = isDeep ? DISTANCE_BAND * DISTANCE_BAND : Math.max(squared[sample], toDiscs[sample]);
  }
}

/** Near the surface, that of the nearest triangle. Deeper, that of the sample before. */
function materialsOf(colours: Int32Array, { triangles }: Nearest): Pick<Volume, 'palette' | 'materials'> {
  const { palette, indices } = paletteOf(colours) ?? {};
  if (!palette || !indices) return {};
  if (palette.length === 1) return { palette };
  const materials = new Uint8Array(triangles.length);
  for (let sample = 1; sample < materials.length; sample++) {
    materials[sample] = triangles[sample] < 0 ? materials[sample - 1] : indices[triangles[sample]];
  }
  return { palette, materials };
}

function volumeFromShells(name: string, mesh: ShellMesh, sizing: Sizing): Volume {
  if (mesh.colours.length === 0) refuseModel(name, NO_INSIDE);
  const { min, max } = boundsOf(mesh.corners);
  const hasSheets = mesh.shellOf.includes(SHEET);
  // Whether sheets count is settled on a grid of its own, since the model's size depends on it.
  if (hasSheets) {
    const cells = (2 * LEAST_CELLS) / Math.max(...subtract(max, min));
    const trial = Float32Array.from(mesh.corners, (value, at) => (value - min[at % 3]) * cells + 0.37);
    if (areaOf(trial) > MAX_AREA) refuseModel(name, 'its faces lie over one another too many times to find an inside');
    const lines = traceLines(
      trial,
      perAxis(() => 2 * LEAST_CELLS + 2),
      true,
    );
    if (!sheetsEnclose(lines, mesh.shellOf)) return volumeFromShells(name, withoutSheets(mesh), sizing);
  }

  const scale = scaleFor(name, subtract(max, min), sizing);
  const extent = times(subtract(max, min), scale);
  const total = (part: 'volume' | 'area') => mesh.shells.reduce((sum, shell) => sum + shell[part], 0);
  const { spacing, size } = gridFor(extent, hasSheets ? Infinity : (2 * scale * total('volume')) / total('area'));
  const low = perAxis((axis) => ((size[axis] - 1) * spacing - extent[axis]) / 2);
  const corners = new Float32Array(mesh.corners.length);
  for (let at = 0; at < corners.length; at++)
    corners[at] = ((mesh.corners[at] - min[at % 3]) * scale + low[at % 3]) / spacing;
  if (areaOf(corners) > MAX_AREA) refuseModel(name, 'it has too much surface at this size; use a smaller scale');

  const inside = findInside(traceLines(corners, size, hasSheets), size, mesh);
  if (!inside.isInside.includes(1)) {
    refuseModel(
      name,
      hasSheets ? NO_INSIDE : `it is too thin to have an inside: no part is ${spacing} m thick at this size`,
    );
  }
  const nearest = findNearest(corners, size);
  if (inside.hasBuriedFaces) lookPastBuriedFaces(corners, size, inside, nearest);
  const distances = signDistances(nearest.squared, inside.isInside, spacing);
  return {
    size,
    spacing,
    bounds: { min: low, max: add(low, extent) },
    distances,
    ...materialsOf(mesh.colours, nearest),
  };
}

export function volumeFromMesh(
  name: string,
  { corners, colours }: TriangleModel,
  options: Sizing & { up?: 'y' | 'z' },
): Volume {
  if (colours.length === 0) refuseModel(name, 'it has no triangles, and so no inside');
  if (!corners.every(Number.isFinite)) refuseModel(name, 'the file is damaged: a vertex is not a finite number');
  const upright = options.up === 'z' ? transformPoints(Z_UP_TO_Y_UP, corners) : corners;
  return volumeFromShells(name, findShells({ corners: upright, colours }), options);
}
