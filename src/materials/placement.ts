// Where a recipe places its materials. Nothing of this is stored: it is worked out for the points that are asked about,
// which for a chunk are its vertices. So rock that nobody looks at costs nothing.
import type { Box } from '../math/box.js';
import { ARITHMETIC } from '../terrain/evaluate/arithmetic.js';
import { link } from '../terrain/evaluate/link.js';
import { Pass } from '../terrain/evaluate/pass.js';
import type { Node, Patch } from '../terrain/evaluate/patch.js';
import { specialise } from '../terrain/evaluate/specialise.js';
import type { Expression, OperationParameters } from '../terrain/expression.js';
import { withTerrainKernels } from '../terrain/sampling.js';
import { DEPTH, UPWARD } from './nodes.js';
import { forEachCorner, LABEL_MASK, type SampleReader } from './stored.js';

/** Numbers for each point: x, y and z, then the two axes that nodes.ts adds. */
export const AXES = 5;

/** One entry of a recipe's `materials`. */
export interface Layer {
  readonly material: number;
  readonly where: Expression;
}

/** Points evaluated together. Few enough lie close, so that bounds rule out most layers. */
export const BATCH_POINTS = 4096;
/** Only a value's sign matters, so noise may stop as soon as that is known. */
const SIGN_WINDOW = 1e-9;

function readsSurface(expression: Expression, seen = new Set<Expression>()): boolean {
  if (typeof expression === 'number' || seen.has(expression)) return false;
  seen.add(expression);
  return expression === DEPTH || expression === UPWARD || expression.inputs.some((input) => readsSurface(input, seen));
}

/** The parts of a node that must each be 0 or more for it to be. */
function conditionsOf(node: Node): Node[] {
  if (node.operation !== ARITHMETIC.extreme) return [node];
  const { sign, smooth } = node.parameters as OperationParameters['extreme'];
  return sign < 0 && smooth === 0 ? node.inputs.flatMap(conditionsOf) : [node];
}

/** A plane rules out most layers for whole batches, so it is tried first. The rest stay cheapest first. */
const rankOf = ({ operation }: Node): number => Number(operation !== ARITHMETIC.plane);

/** Those of the conditions that bounds do not decide in a box. Undefined if one fails throughout it. */
function undecidedIn(box: Box, conditions: readonly Node[]): Patch[] | undefined {
  const undecided = [];
  for (const condition of conditions) {
    const patch = specialise(condition, box);
    if (patch.max < 0) return undefined;
    if (!(patch.min >= 0)) undecided.push(patch);
  }
  return undecided;
}

/** The upward part of the rock's normal, from the slopes of its density. */
export const upwardOf = (slopeX: number, slopeY: number, slopeZ: number): number =>
  -slopeY / (Math.sqrt(slopeX * slopeX + slopeY * slopeY + slopeZ * slopeZ) || 1);

/** Writes the last two axes of the point at `at`. `natural` reads unedited samples, from one beyond the point's cell. */
export function measureSurface(points: Float64Array, at: number, natural: SampleReader, stepsPerMetre: number): void {
  let [depth, slopeX, slopeY, slopeZ] = [0, 0, 0, 0];
  forEachCorner(points[at], points[at + 1], points[at + 2], (x, y, z, weight) => {
    const sample = natural(x, y, z);
    depth += weight * sample;
    // Samples at the clamp have no slope.
    if (Math.abs(sample) >= 32767) return;
    slopeX += weight * (natural(x + 1, y, z) - natural(x - 1, y, z));
    slopeY += weight * (natural(x, y + 1, z) - natural(x, y - 1, z));
    slopeZ += weight * (natural(x, y, z + 1) - natural(x, y, z - 1));
  });
  points[at + 3] = depth / stepsPerMetre;
  points[at + 4] = upwardOf(slopeX, slopeY, slopeZ);
}

export class Placement {
  /** Whether any layer needs a point's last two axes. */
  readonly readsSurface: boolean;
  /** By layer, counting from 1. Each is linked at first use. */
  private readonly linked: { root: Node; conditions: Node[] }[] = [];
  private readonly materialOfLayer: Uint16Array;

  constructor(readonly layers: readonly Layer[]) {
    this.readsSurface = layers.some(({ where }) => readsSurface(where));
    this.materialOfLayer = Uint16Array.of(0, ...layers.map(({ material }) => material));
  }

  private nodesOf(layer: number) {
    if (this.linked[layer]) return this.linked[layer];
    const root = link(this.layers[layer - 1].where, false);
    return (this.linked[layer] = { root, conditions: conditionsOf(root).sort((a, b) => rankOf(a) - rankOf(b)) });
  }

  private evaluate<Result>(points: Float64Array, work: (pass: Pass, box: Box) => Result): Result {
    return withTerrainKernels((heap) => {
      const pass = new Pass(heap, points.length / AXES, undefined);
      return work(pass, pass.place(points, AXES));
    });
  }

  /** From the last layer back. A condition is evaluated only at the points that have no layer yet and have met the others. */
  private markLayers(pass: Pass, box: Box): Uint16Array {
    const { heap, kernels, count } = pass;
    const { to, high } = pass.window(SIGN_WINDOW);
    const [marks, unmarked, selected, out] = [pass.take(), pass.take(), pass.take(), pass.take()];
    heap.bytes.fill(0, marks, marks + to / 4);
    kernels.fill(unmarked, 0, to, -SIGN_WINDOW);
    for (let layer = this.layers.length; layer > 0; layer--) {
      const undecided = undecidedIn(box, this.nodesOf(layer).conditions);
      let low = unmarked;
      const holdsSomewhere = undecided?.every((patch) => {
        const isAny = kernels.selectPositive(selected, to, low, pass.evaluate(patch, { from: 0, to, low, high }, out));
        low = selected;
        return isAny;
      });
      if (holdsSomewhere) kernels.markSelected(marks, unmarked, to, low, layer);
    }
    return heap.view(Uint16Array, marks, count);
  }

  /** For each point, the last layer that holds there, counting from 1; or 0. */
  layersAt(points: Float64Array): Uint16Array {
    const found = new Uint16Array(points.length / AXES);
    for (let first = 0; first < found.length && this.layers.length > 0; first += BATCH_POINTS) {
      const batch = points.subarray(AXES * first, AXES * (first + BATCH_POINTS));
      this.evaluate(batch, (pass, box) => found.set(this.markLayers(pass, box), first));
    }
    return found;
  }

  /** The exact values of one layer, counting from 1. */
  valuesAt(layer: number, points: Float64Array): Float64Array {
    return this.evaluate(points, (pass, box) => pass.valuesOf(specialise(this.nodesOf(layer).root, box)));
  }

  /** Each point's material, given its layer and what edits have stored there. */
  materialsOf(layers: Uint16Array, stored: Uint16Array | undefined): Uint16Array {
    const ofLayer = this.materialOfLayer;
    const materials = new Uint16Array(layers.length);
    for (let n = 0; n < layers.length; n++) {
      const label = stored ? stored[n] & LABEL_MASK : 0;
      materials[n] = label ? label - 1 : ofLayer[layers[n]];
    }
    return materials;
  }
}
