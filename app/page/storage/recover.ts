import { openWorld } from '../../game/open-world.js';
import type { LoadOptions } from '../../options.js';
import { loadSimulation } from '../../saves/load.js';
import type { Simulation } from '../../simulation.js';
import { readJournal, replayJournal, type JournalEntry } from './journal.js';
import { hasReached, type Write } from './revision.js';
import type { WorldStore } from './store.js';

/** Gives the plugins that a save needs. */
type OptionsFor = (save: Uint8Array) => Promise<LoadOptions>;
type Opener = (save: Uint8Array) => Promise<Simulation>;

/** A journal that cannot be replayed. The save before it stays. */
export interface Loss {
  name: string;
  error: unknown;
}

/** The save with the journal played on top. Undefined if it does not load, which opening it will explain. */
async function replayOn(save: Uint8Array, entries: JournalEntry[], open: Opener): Promise<Uint8Array | undefined> {
  const sim = await open(save).catch(() => undefined);
  if (!sim) return undefined;
  try {
    replayJournal(sim, entries);
    return sim.saveNow();
  } finally {
    await sim.dispose();
  }
}

async function recoverOne(store: WorldStore, journal: Write, optionsFor: OptionsFor): Promise<Loss | undefined> {
  const stored = await store.readFirst([journal.copyId, journal.id]);
  const forget = () => void store.journals.forgetUpTo(journal.revision);
  if (!stored || hasReached(stored.entry.revision, journal.revision)) return forget();

  const { name, revision } = stored.entry;
  const isOwnSave = revision.writer === journal.revision.writer;
  // Another writer's save is opened as the game opened it, with the controls let go.
  const open: Opener = async (save) => {
    const options = await optionsFor(save);
    return isOwnSave ? loadSimulation(save, options) : (await openWorld({ ...options, save })).sim;
  };
  let bytes: Uint8Array | undefined;
  try {
    const entries = readJournal(journal.bytes, isOwnSave ? revision.sequence : 0);
    if (entries.length === 0) return forget();
    bytes = await replayOn(stored.bytes, entries, open);
  } catch (error) {
    forget();
    return { name, error };
  }
  if (bytes) await store.write({ ...journal, bytes });
  return undefined;
}

/** Brings the stored worlds up to date with what closed tabs left: whole saves first, then journals. */
export async function recover(store: WorldStore, optionsFor: OptionsFor): Promise<Loss[]> {
  await store.settle();
  const losses: Loss[] = [];
  for (const journal of store.journals.all()) {
    const loss = await recoverOne(store, journal, optionsFor);
    if (loss) losses.push(loss);
  }
  return losses;
}
