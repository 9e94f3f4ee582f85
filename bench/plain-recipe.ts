import { compileTerrain, type TerrainInput } from 'hadal/kernels';
import { createNoise2D, createNoise3D } from 'simplex-noise';

type Density = (x: number, y: number, z: number) => number;
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- a resolved recipe's node, of any kind
type Node = any;

const smoothMax = (a: number, b: number, smooth: number) =>
  Math.max(a, b) + (smooth ? Math.max(0, smooth - Math.abs(a - b)) ** 2 / (4 * smooth) : 0);
const share = (value: number) => Math.min(1, Math.max(0, value));

function plainNoise({ type, flat, frequency, amplitude, octaves, lacunarity, gain, stretch, feedback }: Node): Density {
  const [overGround, overSpace] = [createNoise2D(), createNoise3D()];
  const [sx, sy, sz] = stretch;
  return (x, y, z) => {
    let total = 0;
    for (
      let octave = 0, f = frequency, size = amplitude, weight = 1;
      octave < octaves;
      octave++, f *= lacunarity, size *= gain
    ) {
      let value = flat ? overGround((x * f) / sx, (z * f) / sz) : overSpace((x * f) / sx, (y * f) / sy, (z * f) / sz);
      if (type === 'ridged') weight = Math.min(1, feedback * (value = weight * (1 - Math.abs(value)) ** 2));
      total += size * value;
    }
    return total;
  };
}

function plain(node: Node): Density {
  if (typeof node === 'number') return () => node;
  const fold = (join: (a: number, b: number) => number, nodes: Node[] = node.of): Density =>
    nodes.map(plain).reduce((a, b) => (x, y, z) => join(a(x, y, z), b(x, y, z)));
  const [cx, cy, cz] = node.center ?? node.normal ?? [];
  const normalLength = Math.hypot(cx, cy, cz);
  switch (node.type) {
    case 'plane':
      return (x, y, z) => node.height - (x * cx + y * cy + z * cz) / normalLength;
    case 'sphere':
      return (x, y, z) => node.radius - Math.sqrt((x - cx) ** 2 + (y - cy) ** 2 + (z - cz) ** 2);
    case 'box': {
      const [hx, hy, hz] = node.size.map((side: number) => side / 2);
      return (x, y, z) => Math.min(hx - Math.abs(x - cx), hy - Math.abs(y - cy), hz - Math.abs(z - cz));
    }
    case 'terrace':
      return (_x, y) => node.strength * (y % node.height);
    case 'hardFloor':
      return (_x, y) => node.strength * share((node.height - y) / 2);
    case 'sum':
      return fold((a, b) => a + b);
    case 'product':
      return fold((a, b) => a * b);
    case 'union':
      return fold((a, b) => smoothMax(a, b, node.smooth));
    case 'intersection':
      return fold((a, b) => -smoothMax(-a, -b, node.smooth));
    case 'subtraction':
      return fold((a, b) => -smoothMax(-a, b, node.smooth), [node.from, node.remove]);
    case 'tubes': {
      const [radius, offset] = [plain(node.radius), fold((a, b) => Math.sqrt(a * a + b * b))];
      return (x, y, z) => radius(x, y, z) - Math.abs(offset(x, y, z));
    }
    case 'blend': {
      const [by, from, to] = [node.by, node.from, node.to].map(plain);
      return (x, y, z) => {
        const t = share((by(x, y, z) - node.start) / (node.end - node.start));
        const mix = t * t * (3 - 2 * t);
        return (mix < 1 ? (1 - mix) * from(x, y, z) : 0) + (mix > 0 ? mix * to(x, y, z) : 0);
      };
    }
    // The baseline is spared the buildings.
    case 'ruins':
      return plain(node.on);
    case 'fractal':
    case 'ridged':
      return plainNoise(node);
    default:
      throw new Error(`the baseline has no node "${node.type}"`);
  }
}

/** A terrain of the same recipe with simplex-noise at every sample. Its noise has other seeds: it is for timing. */
export const plainRecipe = (terrain: TerrainInput): Density => plain(compileTerrain(terrain).recipe.density);
