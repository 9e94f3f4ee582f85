import { dualGridTiles } from '../../../../src/tiles/dual-grid.js';
import { readTexture } from '../../../../src/tiles/files/read-texture.js';
import { readTileMap } from '../../../../src/tiles/files/read-tile-map.js';
import { checkFileSize } from '../../../../src/tiles/files/tile-map.js';
import { writeCsv, writeJsonRows } from '../../../../src/tiles/files/write-rows.js';
import { isTiledCsv, planMapOf } from '../../../../src/tiles/floor-plan.js';
import { InputError } from '../../../../src/validation/parse.js';
import { counted } from '../../layout.js';
import { tell } from '../../notices.js';
import { textureOf } from './palette.js';
import { look, replaceMap, work } from './state.js';

/** Each in the order in which they are tried, where a folder holds several. */
export const MAP_ENDINGS = ['.tmx', '.tmj', '.csv', '.tsv', '.json', '.xml', '.txt'];
export const TEXTURE_ENDINGS = ['.png', '.raw'];

async function bytesOf(file: File): Promise<Uint8Array> {
  checkFileSize(file.name, file.size);
  return new Uint8Array(await file.arrayBuffer());
}

/** Like `openTexture`, it gives the words that say what it did. */
async function openMap(file: File): Promise<string> {
  const read = await readTileMap(await bytesOf(file), file.name);
  if (!read.layers[0]?.tiles.length) throw new InputError(`${file.name} has no tile layers. Add one in Tiled.`);
  const map = planMapOf(read);
  replaceMap(map);
  const { name, tiles } = map.layers[map.planLayer];
  const isRenumbered = read.layers[map.planLayer].tiles.some((tile, at) => tile !== tiles[at]);
  return [
    `Opened ${file.name}`,
    isTiledCsv(read) ? " as Tiled's CSV, in which only -1 is floor" : '',
    map.layers.length > 1 ? ` at its layer “${name}”.` : '.',
    isRenumbered ? ' Its tiles are renumbered, so that 0 is floor and 2 a pit.' : '',
  ].join('');
}

async function openTexture(file: File): Promise<string> {
  const { view, brush, magentaKey, rawWidth, rawHeight } = look.value;
  if (view === '3D') throw new InputError('Textures show in the flat views. Choose one, and import it again.');
  const size: [number, number] | undefined = /\.raw$/i.test(file.name) ? [+rawWidth, +rawHeight] : undefined;
  const image = await readTexture(await bytesOf(file), file.name, { size, magentaKey });
  const [kind, tile] = [view === 'plain' ? 'pictures' : 'atlases', view === 'dual-grid' ? 1 : brush] as const;
  // Throws for a wrong shape.
  if (kind === 'atlases') dualGridTiles(image);
  const { textures } = work.value;
  work.set({ textures: { ...textures, [kind]: { ...textures[kind], [tile]: image } } });
  return `${file.name} is now the texture of tile ${tile}.`;
}

/** Opens the first that is a map, or else a texture, and says so of the rest. */
export async function openFiles(files: File[]): Promise<void> {
  const endingIn = (endings: string[]) =>
    endings.flatMap((ending) => files.filter(({ name }) => name.toLowerCase().endsWith(ending)));
  const [maps, textures] = [endingIn(MAP_ENDINGS), endingIn(TEXTURE_ENDINGS)];
  const isTexture = maps.length === 0 && textures.length > 0;
  const faults = [];
  for (const file of isTexture ? textures : maps.length > 0 ? maps : files) {
    try {
      const news = await (isTexture ? openTexture : openMap)(file);
      const others =
        files.length > 1
          ? ` The editor takes one at a time, so ${counted(files.length - 1, 'other file was', 'other files were')} not opened.`
          : '';
      return tell(news + others);
    } catch (fault) {
      faults.push(fault);
    }
  }
  throw faults[0];
}

export const EXPORTS = {
  'Export CSV': () => ({ name: 'map.csv', content: writeCsv(work.value.map) }),
  'Export JSON': () => ({ name: 'map.json', content: writeJsonRows(work.value.map) }),
  async 'Export for Tiled'() {
    const { map, textures } = work.value;
    const { writeTmx } = await import('../../../../src/tiles/files/write-tmx.js');
    return { name: 'map.tmx', content: writeTmx(map, (tile) => textureOf(textures, 'pictures', tile)) };
  },
};
