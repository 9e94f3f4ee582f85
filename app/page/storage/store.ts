// Worlds in IndexedDB. Every change is one transaction, so a tab that dies leaves what was there before.
import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import { openDB, type DBSchema, type IDBPDatabase, type IDBPTransaction } from 'idb';
import { Lifeboat } from './lifeboat.js';

/** A writer is one opening of a world in one tab. It numbers its saves in the order that it captures them. */
export interface Revision {
  writer: string;
  sequence: number;
}

export interface WorldEntry {
  id: string;
  name: string;
  seed: number;
  /** Milliseconds since 1970. */
  savedAt: number;
  revision: Revision;
}

export interface Write extends WorldEntry {
  bytes: Uint8Array;
  /** The revision that the writer opened, if it opened a stored world. */
  base: Revision | undefined;
  /** Where the save goes if another writer has moved the world on. */
  copyId: string;
}

interface Schema extends DBSchema {
  /** Apart from the saves, so that listing worlds does not read them. */
  entries: { key: string; value: WorldEntry };
  saves: { key: string; value: Uint8Array };
  /** By writer: what closing tabs left. */
  parked: { key: string; value: Write };
}

const STORES = ['entries', 'saves', 'parked'] as const;
type Transaction = IDBPTransaction<Schema, typeof STORES, 'readwrite'>;

export const newId = (): string => bytesToHex(randomBytes(8));

const mayReplace = ({ revision: stored }: WorldEntry, { revision, base }: Write): boolean =>
  stored.writer === revision.writer || (stored.writer === base?.writer && stored.sequence === base.sequence);

/** The entry that a write belongs to: its own world unless that holds work which the writer has not seen. */
async function placeOf(
  transaction: Transaction,
  write: Write,
): Promise<{ id: string; name: string; revision?: Revision }> {
  const entries = transaction.objectStore('entries');
  const [own, copy] = await Promise.all([entries.get(write.id), entries.get(write.copyId)]);
  if (copy && mayReplace(copy, write)) return copy;
  if (!own) return { id: write.id, name: write.name };
  if (mayReplace(own, write)) return own;
  return { id: copy ? newId() : write.copyId, name: `${own.name} (copy from another tab)` };
}

/** `wasMissing` says that the world was not in the store: it is new, or was deleted since its last write. */
async function apply(transaction: Transaction, write: Write): Promise<{ entry: WorldEntry; wasMissing: boolean }> {
  const { seed, savedAt, revision, bytes } = write;
  const { id, name, revision: stored } = await placeOf(transaction, write);
  const entry = { id, name, seed, savedAt, revision };

  const parked = await transaction.objectStore('parked').get(revision.writer);
  if (parked && parked.revision.sequence <= revision.sequence) {
    await transaction.objectStore('parked').delete(revision.writer);
  }
  const isOvertaken = stored?.writer === revision.writer && stored.sequence >= revision.sequence;
  if (!isOvertaken) {
    await transaction.objectStore('saves').put(bytes, id);
    await transaction.objectStore('entries').put(entry, id);
  }
  return { entry, wasMissing: !stored };
}

export class WorldStore {
  private connection: Promise<IDBPDatabase<Schema>> | undefined;
  private readonly lifeboat: Lifeboat<Write>;

  constructor(private readonly databaseName = 'hadal') {
    this.lifeboat = new Lifeboat(`${databaseName}-parked-`);
  }

  /** A refused or lost connection is tried again by the next call. */
  private async connect(): Promise<IDBPDatabase<Schema>> {
    try {
      return await (this.connection ??= openDB<Schema>(this.databaseName, 1, {
        upgrade: (database) => STORES.forEach((name) => database.createObjectStore(name)),
        // Another tab's upgrade or deletion waits, and holds up every later opening, until this one lets go.
        blocking: (_from, _to, { target }) => {
          (target as IDBDatabase).close();
          this.connection = undefined;
        },
        terminated: () => (this.connection = undefined),
      }));
    } catch (error) {
      this.connection = undefined;
      throw error;
    }
  }

  private async transact<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    const database = await this.connect();
    const transaction = database.transaction(STORES, 'readwrite');
    const worked = work(transaction);
    // A request that fails aborts its transaction, but one that throws would let the earlier ones commit.
    const [outcome, commit] = await Promise.allSettled([
      worked,
      transaction.done,
      worked.catch(() => transaction.abort()),
    ]);
    // Firefox makes the next transaction one that only frees space and refuses every put, so an empty one takes that turn.
    if (transaction.error?.name === 'QuotaExceededError')
      await database.transaction(STORES, 'readwrite').done.catch(() => {});
    if (outcome.status === 'rejected') throw transaction.error ?? outcome.reason;
    if (commit.status === 'rejected') throw commit.reason;
    return outcome.value;
  }

  /** The latest saved first. */
  async list(): Promise<WorldEntry[]> {
    const entries = await (await this.connect()).getAll('entries');
    return entries.sort((a, b) => b.savedAt - a.savedAt);
  }

  read(id: string): Promise<{ entry: WorldEntry; bytes: Uint8Array }> {
    return this.transact(async (transaction) => {
      const entry = await transaction.objectStore('entries').get(id);
      const bytes = await transaction.objectStore('saves').get(id);
      if (!entry || !bytes) throw new Error('That world is no longer stored.');
      return { entry, bytes };
    });
  }

  async write(write: Write): ReturnType<typeof apply> {
    const written = await this.transact((transaction) => apply(transaction, write));
    this.forgetUpTo(write.revision);
    return written;
  }

  /** A later write of the same writer stays in the lifeboat, since the database may not have it yet. */
  private forgetUpTo({ writer, sequence }: Revision): void {
    const isStored = ({ revision }: Write) => revision.writer === writer && revision.sequence <= sequence;
    if (this.lifeboat.all().some(isStored)) this.lifeboat.forget(writer);
  }

  /**
   * For a closing tab, which will not live to hear the answer to a read and so cannot check revisions.
   * The write is put aside unchecked, for `settle` or the writer's own next `write`.
   */
  async park(write: Write): Promise<void> {
    this.lifeboat.keep(write.revision.writer, write);
    await this.transact((transaction) => {
      const put = transaction.objectStore('parked').put(write, write.revision.writer);
      transaction.commit();
      return put;
    });
    this.forgetUpTo(write.revision);
  }

  /** Applies what closed tabs parked, by the same rules as any write. */
  async settle(): Promise<void> {
    const rescued = this.lifeboat.all();
    await this.transact(async (transaction) => {
      const parked = transaction.objectStore('parked');
      for (const write of rescued) {
        const known = await parked.get(write.revision.writer);
        if (!known || known.revision.sequence < write.revision.sequence) await parked.put(write, write.revision.writer);
      }
      for (const write of await parked.getAll()) await apply(transaction, write);
    });
    for (const { revision } of rescued) this.forgetUpTo(revision);
  }

  /** Leaves the revision alone, so that a tab playing the world goes on in it. */
  rename(id: string, name: string): Promise<void> {
    return this.transact(async (transaction) => {
      const entry = await transaction.objectStore('entries').get(id);
      if (entry) await transaction.objectStore('entries').put({ ...entry, name }, id);
    });
  }

  delete(id: string): Promise<void> {
    return this.transact(async (transaction) => {
      await transaction.objectStore('entries').delete(id);
      await transaction.objectStore('saves').delete(id);
    });
  }
}
