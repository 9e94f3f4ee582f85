// Where a recipe places its materials. Nothing of this is stored: it is worked out for the points that are asked about,
// which for a chunk are its vertices. So rock that nobody looks at costs nothing.
import type { Box } from '../math/box.js';
import { link } from '../terrain/evaluate/link.js';
import { Pass } from '../terrain/evaluate/pass.js';
import type { Node } from '../terrain/evaluate/patch.js';
import { specialise } from '../terrain/evaluate/specialise.js';
import type { Expression } from '../terrain/expression.js';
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
const BATCH_POINTS = 4096;
/** Only a value's sign matters, so noise may stop as soon as that is known. */
const SIGN_WINDOW = 1e-9;

function readsSurface(expression: Expression, seen = new Set<Expression>()): boolean {
  if (typeof expression === 'number' || seen.has(expression)) return false;
  seen.add(expression);
  return expression === DEPTH || expression === UPWARD || expression.inputs.some((input) => readsSurface(input, seen));
}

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
  points[at + 4] = -slopeY / (Math.sqrt(slopeX * slopeX + slopeY * slopeY + slopeZ * slopeZ) || 1);
}

export class Placement {
  /** Whether any layer needs a point's last two axes. */
  readonly readsSurface: boolean;
  private readonly roots: Node[] = [];

  constructor(readonly layers: readonly Layer[]) {
    this.readsSurface = layers.some(({ where }) => readsSurface(where));
  }

  private evaluate(points: Float64Array, work: (pass: Pass, box: Box, rootOf: (layer: number) => Node) => void): void {
    withTerrainKernels((heap) => {
      const pass = new Pass(heap, points.length / AXES, undefined);
      work(pass, pass.place(points, AXES), (layer) => (this.roots[layer] ??= link(this.layers[layer].where, false)));
    });
  }

  /** For each point, the last layer that holds there, counting from 1; or 0. */
  layersAt(points: Float64Array): Uint16Array {
    const found = new Uint16Array(points.length / AXES);
    for (let first = 0; first < found.length && this.layers.length > 0; first += BATCH_POINTS) {
      this.evaluate(points.subarray(AXES * first, AXES * (first + BATCH_POINTS)), (pass, box, rootOf) => {
        const [{ count }, out] = [pass, pass.take()];
        for (let layer = 0; layer < this.layers.length; layer++) {
          const patch = specialise(rootOf(layer), box);
          if (patch.max < 0) continue;
          if (patch.min >= 0) found.fill(layer + 1, first, first + count);
          else {
            const values = pass.spread(pass.evaluate(patch, pass.window(SIGN_WINDOW), out), out) >> 3;
            const { doubles } = pass.heap;
            for (let n = 0; n < count; n++) if (doubles[values + n] >= 0) found[first + n] = layer + 1;
          }
        }
      });
    }
    return found;
  }

  /** The exact values of one layer, counting from 1. */
  valuesAt(layer: number, points: Float64Array): Float64Array {
    let values!: Float64Array;
    this.evaluate(points, (pass, box, rootOf) => (values = pass.valuesOf(specialise(rootOf(layer - 1), box))));
    return values;
  }

  /** Each point's material, given its layer and what edits have stored there. */
  materialsOf(layers: Uint16Array, stored: Uint16Array | undefined): Uint16Array {
    const ofLayer = [0, ...this.layers.map(({ material }) => material)];
    const materials = new Uint16Array(layers.length);
    for (let n = 0; n < layers.length; n++) {
      const label = stored ? stored[n] & LABEL_MASK : 0;
      materials[n] = label ? label - 1 : ofLayer[layers[n]];
    }
    return materials;
  }
}
