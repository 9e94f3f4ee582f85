// A recipe's nodes and fields in a designer's words.
import type { JSONPath } from 'jsonc-parser';

const KINDS = new Map(
  Object.entries({
    plane: ['Plane', 'Rock under a level or tilted plane.'],
    sphere: ['Sphere', 'A ball of rock.'],
    box: ['Box', 'A block of rock.'],
    terrace: ['Terraces', 'Added to a slope, it cuts the slope into shelves.'],
    hardFloor: ['Hard floor', 'Added to a terrain, it fills all below a height.'],
    fractal: ['Noise', 'Rolling bumps, with finer layers on top.'],
    ridged: ['Ridges', 'Noise folded into sharp crests.'],
    sum: ['Sum', 'Adds its inputs, as noise to a plane.'],
    product: ['Product', 'Multiplies its inputs.'],
    union: ['Union', 'Rock wherever any input has rock.'],
    intersection: ['Intersection', 'Rock only where every input has rock.'],
    subtraction: ['Subtraction', 'Carves one shape out of another.'],
    tubes: ['Tubes', 'Rock where its inputs cross zero: a sheet for one, tubes for two.'],
    blend: ['Blend', 'Passes from one terrain to another as its guide goes from start to end.'],
    ruins: ['Ruins', 'Stands a maze on the ground under each site.'],
    heightfield: ['Height field', 'Ground from a terrain description, as hadal build takes it.'],
    heightmap: [
      'Heightmap',
      'Ground through a grid of levels, from 0 at the low end of its range to 65535 at the high.',
    ],
    crust: ['Crust', 'A layer under the surface, as it was before any edit.'],
    level: ['Level ground', 'Where the surface faces up and is not steep. Intersect it with a crust.'],
    strata: ['Strata', 'Level beds, one above another.'],
    pool: ['Pool', 'Fills the hollow under each site, or for a light liquid the dome above.'],
    vent: ['Vent', 'Pours at each site until it is spent.'],
  }),
);

/** By field, or by `kind.field`: a label, and a unit. */
const FIELDS = new Map(
  Object.entries({
    density: ['Rock'],
    slope: ['Density a metre'],
    seaLevel: ['Sea level', 'm'],
    spawn: ['Spawn', 'm'],
    thickness: ['Thickness', 'm'],
    'strata.period': ['Bed spacing', 'm'],
    'strata.warp': ['Raised by'],
    'level.angle': ['Steepest slope', 'degrees'],
    features: ['Pools and vents'],
    height: ['Height', 'm'],
    'terrace.height': ['Shelf spacing', 'm'],
    normal: ['Facing'],
    center: ['Centre', 'm'],
    radius: ['Radius', 'm'],
    size: ['Size', 'm'],
    amplitude: ['Bump height', 'm'],
    octaves: ['Layers of detail'],
    lacunarity: ['Each layer finer by', '×'],
    gain: ['Roughness'],
    feedback: ['Detail on crests'],
    stretch: ['Stretch', '×'],
    flat: ['Same at every height'],
    salt: ['Variation'],
    smooth: ['Rounding', 'm'],
    of: ['Input'],
    'subtraction.from': ['Keep'],
    remove: ['Carve out'],
    by: ['Guide'],
    start: ['Blend starts at'],
    end: ['Blend ends at'],
    on: ['Ground'],
    at: ['Site', 'm'],
    spacing: ['Site spacing', 'm'],
    heights: ['Scattered height', 'm'],
    rooms: ['Rooms across'],
    tileSize: ['Tile size', 'm'],
    wallHeight: ['Wall height', 'm'],
    volume: ['Volume', 'm³'],
    fish: ['Fish', '×'],
    depths: ['Depth band'],
    below: ['Begins below', 'm'],
    over: ['Fades in over', 'm'],
    visibility: ['Visibility', 'm'],
    daylightHeight: ['Full daylight above', 'm'],
    daylightDepth: ['Daylight fades over', 'm'],
    caustics: ['Rippling light'],
    haze: ['Clearness', 'm'],
    rockPeriod: ['Rock colours repeat every', 'm'],
    headlightAngle: ['Headlight angle', 'degrees'],
    x_border: ['Width'],
    y_border: ['Length'],
  }),
);

function spaced(name: string): string {
  const words = name.replace(/_|(?=[A-Z])/g, ' ').toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export const kindName = (kind: string): string => KINDS.get(kind)?.[0] ?? spaced(kind);
export const kindHint = (kind: string | undefined): string | undefined => KINDS.get(kind!)?.[1];

export function fieldWords(kind: string | undefined, field: string): { label: string; unit?: string } {
  const [label, unit] = FIELDS.get(`${kind}.${field}`) ?? FIELDS.get(field) ?? [spaced(field)];
  return { label, unit };
}

/** A place in a list: an axis of a point, an end of a range, or else a count from 1. */
export function itemWords(index: number, tupleLength: number | undefined): string {
  if (tupleLength === 3) return [' x', ' y (up)', ' z'][index];
  return tupleLength === 2 ? [', from', ', to'][index] : ` ${index + 1}`;
}

export function reading(field: JSONPath[number], value: number, unit?: string): string {
  if (field === 'frequency' && value > 0) return `${value} (${Number((1 / value).toPrecision(2))} m)`;
  return unit ? `${value} ${unit}` : String(value);
}

/** What tells a node from its siblings. `valueOf` gives a field's value as written. */
export function summary(kind: string | undefined, valueOf: (field: string) => unknown): string {
  const metres = (field: string, words: string, measure = (value: number) => value) => {
    const value = valueOf(field);
    return typeof value === 'number' ? words.replace('#', `${Number(measure(value).toPrecision(4))} m`) : [];
  };
  const substance = valueOf('liquid') ?? valueOf('material');
  return [
    typeof substance === 'string' ? `of ${substance}` : [],
    metres('thickness', '# thick'),
    metres('amplitude', '# tall'),
    metres('frequency', '# wide', (frequency) => Number((1 / frequency).toPrecision(2))),
    metres('radius', 'radius #'),
    metres('height', kind === 'terrace' ? 'every #' : 'at #'),
    metres('below', 'below #'),
  ]
    .flat()
    .join(', ');
}
