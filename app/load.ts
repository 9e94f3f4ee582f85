import { playerOf } from '../components/submarine.js';
import { BaseTerrain } from '../components/terrain.js';
import { resource } from '../src/ecs/index.js';
import { registryOf } from '../src/ecs/registry.js';
import { restore } from '../src/ecs/restore.js';
import { Playback } from '../src/replay/playback.js';
import { recordingSchema } from '../src/replay/recorder.js';
import { unpackFile, type FileKind } from '../src/state/file.js';
import { reviveTerrain } from '../src/terrain/identity.js';
import { InputError, messageOf, parse } from '../src/validation/parse.js';
import { addedNodes, assemble } from './assemble.js';
import { corePlugins, Roster } from './core-plugins.js';
import { gamePlugins, withBundled } from './game-plugins.js';
import { loadOptionsSchema, replayOptionsSchema, type LoadOptions, type ReplayOptions } from './options.js';
import { saveSchema } from './save-content.js';
import type { Simulation } from './simulation.js';

type FileBytes = Uint8Array | ArrayBuffer;

/** Whatever goes wrong while reading a file's content is the file's fault. */
function reading<Result>(kind: FileKind, read: () => Result): Result {
  try {
    return read();
  } catch (cause) {
    throw new InputError(`${kind}: ${messageOf(cause)}`, { cause });
  }
}

/** Files whose plugins have been asked for, so that opening one next need not unpack it again. */
const peeked = { save: new WeakMap<FileBytes, unknown>(), recording: new WeakMap<FileBytes, unknown>() };

/** Content is given out only once, since a world takes it for its own. */
function takeContent(kind: FileKind, file: FileBytes): unknown {
  const content = peeked[kind].get(file) ?? unpackFile(kind, file);
  peeked[kind].delete(file);
  return content;
}

function peekAtContent(kind: FileKind, file: FileBytes): unknown {
  const content = takeContent(kind, file);
  peeked[kind].set(file, content);
  return content;
}

function openContent(kind: FileKind, content: unknown, given: LoadOptions): Simulation {
  parse('options', loadOptionsSchema, given);
  const { plugins, state, probes } = parse(kind, saveSchema, content);
  const options = { ...given, plugins: withBundled(given.plugins ?? [], plugins) };
  const terrain = reading(kind, () =>
    reviveTerrain(state.resources.get(BaseTerrain.name), probes, options.terrain, addedNodes(options)),
  );
  return assemble(terrain, options, (world) =>
    reading(kind, () => {
      restore(world, state);
      playerOf(world);
      for (const name of plugins) resource(world, Roster).add(name);
    }),
  );
}

/** Opens a save. Going on from it gives the same hashes as never having stopped. */
export function loadSimulation(file: FileBytes, options: LoadOptions = {}): Promise<Simulation> {
  return new Promise((resolve) => resolve(openContent('save', takeContent('save', file), options)));
}

/** The names of the plugins that a save was made with. */
export const pluginsOfSave = (file: FileBytes): string[] =>
  parse('save', saveSchema, peekAtContent('save', file)).plugins;

export interface Replay {
  /** At the start of the recording. Its ticks take the recorded commands and no others, and stop at the end. */
  readonly sim: Simulation;
  readonly playback: Pick<Playback, 'startTick' | 'endTick' | 'isFinished' | 'divergedAt'>;
}

const asRecording = (content: unknown) => parse('recording', recordingSchema, content);

/** The names of the plugins that a recording was made with. */
export const pluginsOfRecording = (file: FileBytes): string[] =>
  parse('recording', saveSchema, asRecording(peekAtContent('recording', file)).start).plugins;

/** Opens a recording to step through or watch. */
export function openReplay(file: FileBytes, options: LoadOptions = {}): Replay {
  const recording = asRecording(takeContent('recording', file));
  const sim = openContent('recording', recording.start, options);
  const playback = reading('recording', () => new Playback(sim.world, recording));
  registryOf(sim.world).timeline = playback;
  return { sim, playback };
}

export interface ReplayResult {
  readonly matches: boolean;
  /** Ticks run: all of them, or as far as the divergence. */
  readonly ticks: number;
  /** After the last tick run. */
  readonly hash: string;
  /** The tick of the first checkpoint that differed. There is one each second, and one at the end. */
  readonly divergedAt: number | undefined;
  /** If it diverged: the plugins that it was recorded with and `options` lacks, which are the likely cause. */
  readonly missingPlugins?: string[];
}

/** Runs a recording, and says whether it comes out as it did. */
export async function replay(file: FileBytes, given: ReplayOptions = {}): Promise<ReplayResult> {
  parse('options', replayOptionsSchema, given);
  const { onProgress, ...options } = given;
  const { sim, playback } = openReplay(file, options);
  try {
    const { startTick, endTick } = playback;
    while (!playback.isFinished && playback.divergedAt === undefined) {
      sim.step();
      onProgress?.(sim.tick - startTick, endTick - startTick);
    }
    const { divergedAt } = playback;
    const result = { matches: divergedAt === undefined, ticks: sim.tick - startTick, hash: sim.hash(), divergedAt };
    if (result.matches) return result;
    const present = [...corePlugins, ...gamePlugins, ...(options.plugins ?? [])].map(({ name }) => name);
    return { ...result, missingPlugins: [...resource(sim.world, Roster)].filter((name) => !present.includes(name)) };
  } finally {
    await sim.dispose();
  }
}
