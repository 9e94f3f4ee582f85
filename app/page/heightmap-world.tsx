// A dropped heightmap becomes a world at once. Its scale can then be set, which makes another.
import { useState } from 'preact/hooks';
import { readHeightmap } from '../../src/heightmaps/files/read-heightmap.js';
import { checkHeightmapBytes, type Heightmap } from '../../src/heightmaps/heightmap.js';
import { planWorld, type HeightmapOptions } from '../../src/heightmaps/terrain.js';
import type { Relief } from '../../src/heightmaps/to-metres.js';
import { InputError } from '../../src/validation/parse.js';
import { Form, SubmitButton, TextField } from '../../systems/ui/controls.js';
import type { Layer, LayerStack } from '../../systems/ui/layers.js';
import type { Notices } from '../../systems/ui/notices.js';
import { tidyName } from './files.js';
import { stemOf } from './world-files.js';
import type { Worlds } from './worlds.js';

/** What of the page it needs. */
export interface Host {
  readonly worlds: Worlds;
  readonly notices: Notices;
  readonly layers: LayerStack;
  runAndClose(action: () => Promise<unknown>): Promise<void>;
}

const LABELS = {
  east: 'Cell, east–west',
  south: 'Cell, north–south',
  low: 'At its least value',
  high: 'At its greatest',
  seaLevel: 'Sea level',
};
type Field = keyof typeof LABELS;
const FIELDS = Object.keys(LABELS) as Field[];

const rounded = (metres: number): string => String(Number(metres.toPrecision(6)));
const spoken = (metres: number): string =>
  metres.toLocaleString('en-GB', { maximumFractionDigits: Math.abs(metres) < 10 ? 1 : 0 });

/** The heights of an image's darkest and lightest points are what the form shows, so they are what its range sets. */
const asSurvey = ({ width, height, heights, origin }: Heightmap): Heightmap => ({ width, height, heights, origin });

function describe(
  { width, height, cellSize, range, filled, assumed }: Relief,
  map: Heightmap,
  seaLevel: number,
): string {
  const extent = `${spoken(cellSize[0] * (width - 1))} by ${spoken(cellSize[1] * (height - 1))} m`;
  const sentences = [
    `is a new world: ${extent}, with ground from ${spoken(range[0])} to ${spoken(range[1])} m and the sea at ${spoken(seaLevel)} m.`,
    assumed.length > 0 && 'Its scale is a guess.',
    filled > 0 && 'Its gaps are filled in.',
    width < map.width && `It is thinned to ${width} x ${height} points.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

function metresFrom(field: Field, typed: string): number {
  const metres = typed.trim() === '' ? NaN : Number(typed.replace(',', '.').replace('−', '-'));
  const isCell = field === 'east' || field === 'south';
  if (Number.isFinite(metres) && (metres > 0 || !isCell)) return metres;
  throw new InputError(`“${LABELS[field]}” should be a number of metres${isCell ? ' above 0' : ''}, such as 12.5.`);
}

function createScaleLayer(page: Host, name: string, map: Heightmap, shown: Record<Field, string>): Layer {
  function View() {
    const [typed, setTyped] = useState(shown);
    const remake = () => {
      const [east, south, low, high, seaLevel] = FIELDS.map((field) => metresFrom(field, typed[field]));
      return enter(page, name, asSurvey(map), { cellSize: [east, south], heightRange: [low, high], seaLevel });
    };
    return (
      <div class="hadal-menu">
        <p class="hadal-detail">
          All in metres. If the file holds depths, make both of its heights negative. The world that is open is kept.
        </p>
        <Form class="hadal-new-world" onSubmit={() => page.runAndClose(remake)}>
          {FIELDS.map((field) => (
            <TextField
              label={LABELS[field]}
              isFirst={field === FIELDS[0]}
              value={typed[field]}
              onChange={(text) => setTyped({ ...typed, [field]: text })}
            />
          ))}
          <SubmitButton>Create</SubmitButton>
        </Form>
      </div>
    );
  }
  return { name: 'Scale of the heightmap', look: 'dialog', View };
}

async function enter(page: Host, name: string, map: Heightmap, options: HeightmapOptions): Promise<void> {
  const { recipe, relief } = planWorld(name, map, options);
  await page.worlds.import(tidyName(stemOf(name)), { terrain: recipe });
  const thinning = map.width === relief.width ? 1 : Math.round(map.width / relief.width);
  const [east, south] = relief.cellSize.map((metres) => rounded(metres / thinning));
  const [low, high] = (relief.isInverted ? relief.range.toReversed() : relief.range).map(rounded);
  const layer = createScaleLayer(page, name, map, { east, south, low, high, seaLevel: rounded(recipe.seaLevel) });
  page.notices.show('heightmap', `“${name}” ${describe(relief, map, recipe.seaLevel)}`, {
    offer: { label: 'Set its scale…', act: () => page.layers.open(layer) },
    ...page.worlds.whileOpen(),
  });
}

export async function openHeightmap(file: File, page: Host): Promise<void> {
  checkHeightmapBytes(file.name, file.size);
  await enter(page, file.name, await readHeightmap(await file.arrayBuffer(), file.name), {});
}
