// Worlds in IndexedDB. Every change is one transaction, so a tab that dies leaves what was there before.
import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import { openDB, type DBSchema, type IDBPDatabase, type IDBPTransaction } from 'idb';
import { FallbackStore } from './fallback-store.js';
import { hasReached, mayReplace, type Revision, type WorldEntry, type Write } from './revision.js';

export interface StoredWorld {
  entry: WorldEntry;
  bytes: Uint8Array;
}

/** `wasMissing` says that the world was not in the store: it is new, or was deleted since its last write. */
interface Written {
  entry: WorldEntry;
  wasMissing: boolean;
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

/** Undefined for an idle write that was dropped, because its world has been played elsewhere or deleted. */
async function apply(transaction: Transaction, write: Write): Promise<Written | undefined> {
  const { seed, savedAt, revision, bytes } = write;
  const { id, name, revision: stored } = await placeOf(transaction, write);
  const entry = { id, name, seed, savedAt, revision };

  const parked = await transaction.objectStore('parked').get(revision.writer);
  if (parked && parked.revision.sequence <= revision.sequence) {
    await transaction.objectStore('parked').delete(revision.writer);
  }
  if (write.isIdle && !stored) return undefined;
  if (!hasReached(stored, revision)) {
    await transaction.objectStore('saves').put(bytes, id);
    await transaction.objectStore('entries').put(entry, id);
  }
  return { entry, wasMissing: !stored };
}

export class WorldStore {
  private connection: Promise<IDBPDatabase<Schema>> | undefined;
  /** Writes whose bytes are a journal, which `recover` turns into saves. */
  readonly journals: FallbackStore;
  private readonly parkedCopies: FallbackStore;

  constructor(private readonly databaseName = 'hadal') {
    this.journals = new FallbackStore(`${databaseName}-journal-`);
    this.parkedCopies = new FallbackStore(`${databaseName}-parked-`);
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

  /** The first of these worlds that is stored. */
  readFirst(ids: string[]): Promise<StoredWorld | undefined> {
    return this.transact(async (transaction) => {
      for (const id of ids) {
        const entry = await transaction.objectStore('entries').get(id);
        const bytes = await transaction.objectStore('saves').get(id);
        if (entry && bytes) return { entry, bytes };
      }
      return undefined;
    });
  }

  async read(id: string): Promise<StoredWorld> {
    const stored = await this.readFirst([id]);
    if (!stored) throw new Error('That world is no longer stored.');
    return stored;
  }

  async write(write: Write): Promise<Written | undefined> {
    const written = await this.transact((transaction) => apply(transaction, write));
    this.forgetUpTo(write.revision);
    return written;
  }

  private forgetUpTo(revision: Revision): void {
    this.parkedCopies.forgetUpTo(revision);
    this.journals.forgetUpTo(revision);
  }

  /**
   * For a closing tab, which will not live to hear the answer to a read and so cannot check revisions.
   * The write is put aside unchecked, for `settle` or the writer's own next `write`.
   */
  async park(write: Write): Promise<void> {
    this.parkedCopies.keep(write);
    await this.transact((transaction) => {
      const put = transaction.objectStore('parked').put(write, write.revision.writer);
      transaction.commit();
      return put;
    });
    this.forgetUpTo(write.revision);
  }

  /** Applies what closed tabs parked, by the same rules as any write. */
  async settle(): Promise<void> {
    const rescued = this.parkedCopies.all();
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
