import { TICKS_PER_SECOND } from '../../src/ecs/index.js';
import { rewindDepth } from '../../systems/edits/commands.js';
import type { Notices } from '../../systems/ui/notices.js';
import type { Host } from './heightmap-world.js';
import { causeOf, kindOfFile, readWorldFile } from './world-files.js';
import type { Worlds } from './worlds.js';

/** A map goes into the world that is open once the saves are in, and a recording leaves that world. */
const ORDER = ['save', 'heightmap', 'map', 'model', 'recording'] as const;
const NO_SECOND = {
  map: 'it would stand where the first map does. Move on, then import it again',
  model: 'the Stamp tool holds one model at a time. Place the first, then import this one again',
  recording: 'only one recording can be watched at a time',
};

/** For how much play a building can be said to be ahead. A pause does not count: the player may be in another window. */
const MAP_NEWS_TICKS = 15 * TICKS_PER_SECOND;
const NEWS_SECONDS = 10;

const quotedList = (names: string[]): string => new Intl.ListFormat('en-GB').format(names.map((name) => `“${name}”`));

async function buildMap(file: File, worlds: Worlds, notices: Notices): Promise<void> {
  const sim = worlds.played;
  if (!sim) throw new Error('a map can be built only in a world that you are playing');
  const text = await (await import('./place-map.js')).placeMap(sim, file);
  const [until, depth] = [sim.tick + MAP_NEWS_TICKS, rewindDepth(sim.world, 'undo')];
  const holds = () => worlds.played === sim && sim.tick < until && rewindDepth(sim.world, 'undo') === depth;
  notices.show('map', text, { holds });
}

/**
 * Saves and heightmaps become worlds, a tile map is built, a model goes to the Stamp tool, and a recording is watched.
 * It then rejects, naming each file that was not used.
 */
export async function importFiles(files: readonly File[], page: Host): Promise<void> {
  const { worlds, notices } = page;
  const faults: string[] = [];
  const blame =
    ({ name }: File, verb: string) =>
    (error: unknown) =>
      void faults.push(`Could not ${verb} “${name}”: ${causeOf(error).replace(`${name}: `, '')}`);
  const kinds = await Promise.all(files.map((file) => kindOfFile(file).catch(blame(file, 'open'))));
  const added: string[] = [];
  const used = new Set<string>();

  async function take(file: File, kind: (typeof ORDER)[number]): Promise<void> {
    if (kind !== 'save' && kind !== 'heightmap' && used.has(kind)) throw new Error(NO_SECOND[kind]);
    if (kind === 'map') await buildMap(file, worlds, notices);
    else if (kind === 'heightmap') await (await import('./heightmap-world.js')).openHeightmap(file, page);
    else if (kind === 'model') await (await import('./import-model.js')).importModel(worlds.played, file);
    else {
      const { name, bytes } = await readWorldFile(file, kind);
      await (kind === 'save' ? worlds.import(name, bytes) : worlds.watch(name, bytes));
      if (kind === 'save') added.push(name);
    }
    used.add(kind);
  }

  for (const kind of ORDER) {
    for (const file of files.filter((_, n) => kinds[n] === kind)) {
      await take(file, kind).catch(blame(file, kind === 'map' ? 'build' : 'open'));
    }
  }
  if (added.length > 0) {
    notices.show('imported', `Added ${quotedList(added)} to your worlds.`, {
      seconds: NEWS_SECONDS,
      ...worlds.whileOpen(),
    });
  }
  if (faults.length > 0) throw new Error(faults.join('\n'));
}
