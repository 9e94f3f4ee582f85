// Chromium drops some transactions that a page begins as it unloads. localStorage is written before the call returns,
// so a tab's last writes are kept there until IndexedDB is known to have them.
import { strFromU8, strToU8 } from 'fflate';
import type { Revision, Write } from './revision.js';

/** localStorage holds about five million characters in all. */
const MAX_BYTES = 1 << 20;

/** Undefined without localStorage, or with no room in it. */
function ifAllowed<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function read(key: string): Write | undefined {
  return ifAllowed(() => {
    const kept = JSON.parse(localStorage.getItem(key)!) as Omit<Write, 'bytes'> & { bytes: string };
    return kept.revision.writer ? { ...kept, bytes: strToU8(kept.bytes, true) } : undefined;
  });
}

/** The latest write of each writer. The keys and the text are a released format. */
export class FallbackStore {
  constructor(private readonly prefix: string) {}

  /** False if it could not be kept. The writer's previous one then stays. */
  keep(write: Write): boolean {
    if (write.bytes.length > MAX_BYTES) return false;
    const text = JSON.stringify({ ...write, bytes: strFromU8(write.bytes, true) });
    return ifAllowed(() => (localStorage.setItem(this.prefix + write.revision.writer, text), true)) ?? false;
  }

  /** A later write of the same writer stays, since the database may not have it yet. */
  forgetUpTo({ writer, sequence }: Revision): void {
    const kept = read(this.prefix + writer);
    if (kept && kept.revision.sequence <= sequence) localStorage.removeItem(this.prefix + writer);
  }

  /** Leaves out any that is damaged. */
  all(): Write[] {
    const keys = ifAllowed(() => Object.keys(localStorage)) ?? [];
    return keys.filter((key) => key.startsWith(this.prefix)).flatMap((key) => read(key) ?? []);
  }
}
