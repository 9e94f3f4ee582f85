import { commandNamed, enqueue, senderSchema } from '../../src/ecs/commands.js';
import { registryOf } from '../../src/ecs/registry.js';
import { Playback } from '../../src/replay/playback.js';
import { checkLength, type Recording } from '../../src/replay/recorder.js';
import { readTape, type TimedCommand } from '../../src/replay/tape.js';
import { InputError, parse } from '../../src/validation/parse.js';
import { replayOptionsSchema, type LoadOptions, type ReplayOptions } from '../options.js';
import type { Simulation } from '../simulation.js';
import { openSave, type OpenedSave } from './load.js';
import { RULES_VERSION } from './migrations.js';
import { reading, readRecording, type FileBytes } from './read-file.js';

const pluginsText = (names: readonly string[]): string => `plugin ${names.map((name) => `"${name}"`).join(' or ')}`;

/** Refuses, before any tick, a command that this world could not apply. */
function checkCommands({ sim: { world }, missingPlugins }: OpenedSave, commands: Iterable<TimedCommand>): void {
  const missing = [...missingPlugins.keys()];
  for (const [, { name, input, sender }] of commands) {
    if (missing.length > 0 && !registryOf(world).commands.has(name)) {
      // A recording of format 1 does not say whose each command is.
      const owner = missing.find((plugin) => missingPlugins.get(plugin)!.commands.includes(name));
      throw new InputError(
        `its command "${name}" needs the ${pluginsText(owner ? [owner] : missing)}, which is missing`,
      );
    }
    parse(name, commandNamed(world, name).schema, input);
    if (sender !== undefined) parse(name, senderSchema, { sender });
  }
}

interface OpenedRecording {
  /** At the recording's start. */
  readonly sim: Simulation;
  readonly recording: Recording;
  readonly commands: Iterable<TimedCommand, undefined>;
  readonly hasOtherRules: boolean;
  readonly missingPlugins: string[];
}

function openRecording(file: FileBytes, options: LoadOptions): OpenedRecording {
  const recording = readRecording(file);
  const startTick = recording.start.state.tick;
  reading('recording', () => checkLength(recording, startTick));
  const opened = openSave('recording', recording.start, options);
  const { sim, updateCommand, hasUpgrades, missingPlugins } = opened;
  function* commands(): Generator<TimedCommand, undefined> {
    for (const [tick, sent] of readTape(recording.commands, startTick)) yield [tick, updateCommand(sent)];
  }
  try {
    reading('recording', () => checkCommands(opened, commands()));
  } catch (error) {
    void sim.dispose();
    throw error;
  }
  const hasOtherRules = hasUpgrades || recording.rules !== RULES_VERSION;
  return { sim, recording, commands: commands(), hasOtherRules, missingPlugins: [...missingPlugins.keys()] };
}

function startPlayback({ sim: { world }, recording, commands, hasOtherRules }: OpenedRecording): Playback {
  return (registryOf(world).timeline = new Playback(world, recording, commands[Symbol.iterator](), hasOtherRules));
}

/** A recording that is open, to step through or watch. */
export interface Replay {
  /** At the start of the recording. Its ticks take the recorded commands and no others, and stop at the end. */
  readonly sim: Simulation;
  /** Brought up to date by each tick. */
  readonly playback: Pick<Playback, 'startTick' | 'endTick' | 'isFinished' | 'divergedAt' | 'rulesChanged'>;
}

/** Opens a recording to step through or watch. */
export function openReplay(file: FileBytes, options: LoadOptions = {}): Replay {
  const opened = openRecording(file, options);
  return { sim: opened.sim, playback: startPlayback(opened) };
}

/** The verdict on a recording. It holds a hash for each second, so a divergence is found to within a second. */
export interface ReplayResult {
  /** Whether every recorded hash came out again. */
  readonly matches: boolean;
  /** Ticks run: all of them, or as far as the divergence. */
  readonly ticks: number;
  /** After the last tick run. */
  readonly hash: string;
  /** The tick of the first checkpoint that differed. There is one each second, and one at the end. */
  readonly divergedAt: number | undefined;
  /** In place of a divergence, if another version of Hadal's rules or of a plugin made the recording. */
  readonly rulesChanged?: true;
  /** Unless it matches: the plugins that it was recorded with and `options` lacks, which are a likely cause. */
  readonly missingPlugins?: string[];
}

/** Runs a recording, and says whether it comes out as it did. */
export async function replay(file: FileBytes, given: ReplayOptions = {}): Promise<ReplayResult> {
  parse('options', replayOptionsSchema, given);
  const { onProgress, ...options } = given;
  const opened = openRecording(file, options);
  const { sim, missingPlugins } = opened;
  try {
    const playback = startPlayback(opened);
    const { startTick, endTick } = playback;
    while (!playback.isFinished && playback.divergedAt === undefined) {
      sim.step();
      onProgress?.(sim.tick - startTick, endTick - startTick);
    }
    const { divergedAt, rulesChanged } = playback;
    const matches = divergedAt === undefined && !rulesChanged;
    const result = { matches, ticks: sim.tick - startTick, hash: sim.hash(), divergedAt };
    return matches ? result : { ...result, missingPlugins, ...(rulesChanged && { rulesChanged }) };
  } finally {
    await sim.dispose();
  }
}

/** Records a recording afresh: the same start and commands, with the hashes that today's rules give. */
export async function updateRecording(file: FileBytes, given: ReplayOptions = {}): Promise<Uint8Array> {
  parse('options', replayOptionsSchema, given);
  const { onProgress, ...options } = given;
  const { sim, recording, commands, missingPlugins } = openRecording(file, options);
  const startTick = sim.tick;
  function runTo(tick: number): void {
    while (sim.tick < Math.min(tick, recording.endTick)) {
      sim.step();
      onProgress?.(sim.tick - startTick, recording.endTick - startTick);
    }
  }
  try {
    if (missingPlugins.length > 0) {
      throw new InputError(`recording: it cannot be updated without the ${pluginsText(missingPlugins.slice(0, 1))}`);
    }
    for (const [tick, sent] of commands) {
      runTo(tick);
      enqueue(sim.world, sent);
    }
    runTo(recording.endTick);
    return await sim.recording();
  } finally {
    await sim.dispose();
  }
}
