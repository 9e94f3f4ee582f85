// MagicaVoxel's format: a list of chunks that hold models, a palette, layers, and the nodes of a scene.
import { perAxis, type ReadonlyVec3 } from '../../math/vector.js';
import { decodeText } from '../../validation/decode-text.js';
import { MAX_VOXELS, refuseModel, type VoxelModel } from './model.js';
import { compose, IDENTITY, transformPoints, Z_UP_TO_Y_UP, type Transform } from './transform.js';

const MAX_DEPTH = 256;
const MAX_NODE_VISITS = 1_000_000;

interface Model {
  readonly size: ReadonlyVec3;
  /** x, y, z and a colour's number, from 1. */
  readonly voxels: Uint8Array;
}

interface SceneNode {
  readonly children: readonly number[];
  readonly isHidden: boolean;
  readonly layer?: number;
  readonly transform?: Transform;
  readonly model?: number;
}

/** From colour 1: a cube of six levels less black, then ramps of red, green, blue and grey over the other ten. */
function defaultPalette(): number[] {
  const levels = [0xff, 0xcc, 0x99, 0x66, 0x33, 0];
  const cube = levels.flatMap((red) =>
    levels.flatMap((green) => levels.map((blue) => (red << 16) | (green << 8) | blue)),
  );
  const ramp = [14, 13, 11, 10, 8, 7, 5, 4, 2, 1];
  return [...cube.slice(0, -1), ...[0x110000, 0x1100, 0x11, 0x111111].flatMap((unit) => ramp.map((n) => n * unit))];
}

function createCursor(name: string, bytes: Uint8Array) {
  let at = 0;
  function take(length: number): Uint8Array {
    if (length < 0 || at + length > bytes.length) refuseModel(name, 'the file is cut short or damaged');
    return bytes.subarray(at, (at += length));
  }
  const int = () => take(4).reduceRight((sum, byte) => (sum << 8) | byte, 0);
  const text = (length = int()) => decodeText(take(length));
  function list<Item>(read: () => Item): Item[] {
    const items: Item[] = [];
    for (let left = int(); left > 0; left--) items.push(read());
    return items;
  }
  const dictionary = () => new Map(list(() => [text(), text()] as const));
  return { take, int, text, list, dictionary, isDone: () => at === bytes.length };
}

/** `_r` packs a signed permutation: two bits each for the column used by rows 0 and 1, then a sign bit a row. */
function transformOf(name: string, frame = new Map<string, string>()): Transform {
  const packed = Number(frame.get('_r') ?? 4);
  const [first, second] = [packed & 3, (packed >> 2) & 3];
  const origin = (frame.get('_t') ?? '0 0 0').trim().split(/\s+/).map(Number);
  const isPlace = origin.length === 3 && origin.every((part) => Number.isInteger(part) && Math.abs(part) < 1e6);
  if (first === second || first === 3 || second === 3 || !isPlace)
    refuseModel(name, 'an object in its scene has a damaged position or rotation');
  const columns = [first, second, 3 - first - second];
  const axisOf = (column: number) => perAxis((row) => (columns[row] !== column ? 0 : packed & (16 << row) ? -1 : 1));
  return [axisOf(0), axisOf(1), axisOf(2), perAxis((axis) => origin[axis])];
}

function readChunks(name: string, bytes: Uint8Array) {
  const file = createCursor(name, bytes);
  // The signature, the version and the name of the chunk that holds the rest.
  file.take(12);
  const [ownBytes, childBytes] = [file.int(), file.int()];
  file.take(ownBytes);
  const chunks = createCursor(name, file.take(childBytes));
  const [models, nodes, hiddenLayers] = [[] as Model[], new Map<number, SceneNode>(), new Set<number>()];
  let palette = defaultPalette();
  let size: ReadonlyVec3 = [0, 0, 0];

  while (!chunks.isDone()) {
    const [kind, length] = [chunks.text(4), chunks.int(), chunks.int()];
    const { take, int, list, dictionary } = createCursor(name, chunks.take(length));
    if (kind === 'SIZE') size = perAxis(int);
    if (kind === 'XYZI') models.push({ size, voxels: take(4 * int()) });
    if (kind === 'RGBA') palette = palette.map(() => take(4).reduce((sum, byte) => sum * 256 + byte) >>> 8);
    if (!['nTRN', 'nGRP', 'nSHP', 'LAYR'].includes(kind)) continue;

    const [id, isHidden] = [int(), dictionary().get('_hidden') === '1'];
    if (kind === 'LAYR' && isHidden) hiddenLayers.add(id);
    if (kind === 'nGRP') nodes.set(id, { isHidden, children: list(int) });
    // Further models and transforms of a node are later frames of an animation.
    if (kind === 'nSHP')
      nodes.set(id, { isHidden, children: [], model: list(() => [int(), dictionary()] as const)[0]?.[0] });
    if (kind === 'nTRN') {
      const [child, , layer] = perAxis(int);
      nodes.set(id, { isHidden, children: [child], layer, transform: transformOf(name, list(dictionary)[0]) });
    }
  }
  return { models, nodes, hiddenLayers, palette };
}

export function readVox(name: string, bytes: Uint8Array): VoxelModel {
  const { models, nodes, hiddenLayers, palette } = readChunks(name, bytes);
  const placed: { model: Model; transform: Transform }[] = [];
  let [visits, count] = [0, 0];

  function place(model: Model | undefined, transform: Transform): void {
    if (!model) refuseModel(name, 'it lacks a model that its scene uses');
    count += model.voxels.length / 4;
    if (count > MAX_VOXELS) refuseModel(name, `it has more than ${MAX_VOXELS.toLocaleString('en-GB')} voxels`);
    placed.push({ model, transform });
  }

  function visit(id: number, outer: Transform, depth: number): void {
    const node = nodes.get(id) ?? refuseModel(name, `it lacks node ${id} of its scene`);
    if (depth > MAX_DEPTH || ++visits > MAX_NODE_VISITS)
      refuseModel(name, 'its scene holds itself, or too many objects');
    if (node.isHidden || (node.layer !== undefined && hiddenLayers.has(node.layer))) return;
    const transform = node.transform ? compose(outer, node.transform) : outer;
    if (node.model !== undefined) place(models[node.model], transform);
    for (const child of node.children) visit(child, transform, depth + 1);
  }

  // Without a scene, several models are the frames of an animation.
  if (nodes.size > 0) visit(0, Z_UP_TO_Y_UP, 0);
  else if (models.length > 0) place(models[0], Z_UP_TO_Y_UP);
  if (count === 0) refuseModel(name, 'it has no voxels, or all are hidden');

  const [places, colours] = [new Int32Array(3 * count), new Int32Array(count)];
  let next = 0;
  for (const {
    model: { size, voxels },
    transform,
  } of placed) {
    // A model turns about the corner at half its size, rounded down. Voxels are carried by their middles.
    const centred: Transform = [IDENTITY[0], IDENTITY[1], IDENTITY[2], perAxis((axis) => 0.5 - (size[axis] >> 1))];
    const middles = transformPoints(
      compose(transform, centred),
      voxels.filter((_, at) => at % 4 < 3),
    );
    places.set(middles.map(Math.floor), 3 * next);
    for (let at = 3; at < voxels.length; at += 4) colours[next++] = palette[voxels[at] - 1] ?? 0;
  }
  return { places, colours };
}
