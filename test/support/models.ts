// Models with known shapes, and writers of the files that hold them.
import { marchingCubes } from '../../app/kernels.js';

/** Triangles are three points each, wound outward. */
export function box(min, max) {
  const corner = (bits) => [0, 1, 2].map((axis) => (bits & (1 << axis) ? max : min)[axis]);
  const faces = [
    [0, 4, 6, 2],
    [1, 3, 7, 5],
    [0, 1, 5, 4],
    [2, 6, 7, 3],
    [0, 2, 3, 1],
    [4, 5, 7, 6],
  ];
  return faces.flatMap(([a, b, c, d]) => [[a, b, c].map(corner), [a, c, d].map(corner)]);
}

/** It has `2 * steps * steps` triangles, listed from the top down. */
export function sphere(radius, steps = 48) {
  const point = (ring, place) => {
    const [down, around] = [(Math.PI * ring) / steps, (2 * Math.PI * place) / steps];
    return [Math.sin(down) * Math.cos(around), Math.cos(down), -Math.sin(down) * Math.sin(around)].map(
      (part) => part * radius,
    );
  };
  return Array.from({ length: steps * steps }, (_, n) => {
    const [i, j] = [Math.floor(n / steps), n % steps];
    return [
      [point(i, j), point(i + 1, j), point(i + 1, j + 1)],
      [point(i, j), point(i + 1, j + 1), point(i, j + 1)],
    ];
  }).flat();
}

export const turnedOver = (triangles) => triangles.map((triangle) => [...triangle].reverse());

export function binaryStl(triangles) {
  const file = Buffer.alloc(84 + 50 * triangles.length);
  file.write('solid, as many binary files begin');
  file.writeUInt32LE(triangles.length, 80);
  triangles.forEach((triangle, n) =>
    triangle.flat().forEach((part, at) => file.writeFloatLE(part, 96 + 50 * n + 4 * at)),
  );
  return file;
}

export const textStl = (triangles) =>
  `solid part\n${triangles
    .map(
      (points) =>
        `facet normal 0 0 0\n outer loop\n${points.map((point) => `  vertex ${point.join(' ')}\n`).join('')} endloop\nendfacet\n`,
    )
    .join('')}endsolid part\n`;

const ints = (...values) => Buffer.from(Int32Array.from(values).buffer);
const dictionary = (entries = {}) =>
  Buffer.concat([
    ints(Object.keys(entries).length),
    ...Object.entries(entries)
      .flat()
      .flatMap((text) => [ints(String(text).length), Buffer.from(String(text))]),
  ]);
const chunk = (kind, ...parts) => Buffer.concat([Buffer.from(kind), ints(Buffer.concat(parts).length, 0), ...parts]);

/** The chunks of a `.vox`. A voxel is x, y, z and a colour's number. */
export const vox = {
  file: (...chunks) =>
    Buffer.concat([
      Buffer.from('VOX '),
      ints(150),
      Buffer.from('MAIN'),
      ints(0, Buffer.concat(chunks).length),
      ...chunks,
    ]),
  model: (size, voxels) =>
    Buffer.concat([chunk('SIZE', ints(...size)), chunk('XYZI', ints(voxels.length), Buffer.from(voxels.flat()))]),
  transform: (id, child, frame = {}, layer = 0, attributes = {}) =>
    chunk('nTRN', ints(id), dictionary(attributes), ints(child, -1, layer, 1), dictionary(frame)),
  group: (id, ...children) => chunk('nGRP', ints(id), dictionary(), ints(children.length, ...children)),
  shape: (id, model) => chunk('nSHP', ints(id), dictionary(), ints(1, model), dictionary()),
  layer: (id, attributes) => chunk('LAYR', ints(id), dictionary(attributes), ints(-1)),
  palette: (...colours) =>
    chunk('RGBA', Buffer.concat([Buffer.from(colours.flatMap((colour) => [...colour, 255]))], 1024)),
};

/** In metres from the middle of its bounds. */
export const surfaceOf = ({ distances, size, spacing, bounds: { min, max } }) =>
  marchingCubes(
    distances.map((metres) => -metres),
    size,
    { spacing, origin: min.map((low, axis) => -(low + max[axis]) / 2) },
  );

export const extentOf = ({ bounds: { min, max } }) => max.map((high, axis) => Number((high - min[axis]).toFixed(4)));

/** The sample nearest to a point that is given from the low corner of the bounds. */
export function sampleAt({ size, spacing, bounds, distances, palette, materials }, point) {
  const [x, y, z] = point.map((part, axis) => Math.round((part + bounds.min[axis]) / spacing));
  const at = x + size[0] * (y + size[1] * z);
  return {
    distance: distances[at],
    material: distances[at] < 0 ? (palette?.[materials?.[at] ?? 0] ?? 'rock') : undefined,
  };
}
