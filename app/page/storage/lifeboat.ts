// Chromium drops some transactions that a page begins as it unloads. localStorage is written before the call returns,
// so a closing tab's last write is kept there as well, if it fits, until IndexedDB is known to have it.
import { strFromU8, strToU8 } from 'fflate';

/** localStorage holds about five million characters in all. */
const MAX_BYTES = 1 << 20;

/** Without localStorage, or with no room in it, IndexedDB alone has to do. */
function ifAllowed<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** At most one write for each writer. */
export class Lifeboat<Write extends { bytes: Uint8Array }> {
  constructor(private readonly prefix: string) {}

  keep(writer: string, write: Write): void {
    this.forget(writer);
    if (write.bytes.length > MAX_BYTES) return;
    const text = JSON.stringify({ ...write, bytes: strFromU8(write.bytes, true) });
    ifAllowed(() => localStorage.setItem(this.prefix + writer, text));
  }

  forget(writer: string): void {
    ifAllowed(() => localStorage.removeItem(this.prefix + writer));
  }

  /** Leaves out any that is damaged. */
  all(): Write[] {
    const read = (key: string) => {
      const kept = JSON.parse(localStorage.getItem(key)!) as Omit<Write, 'bytes'> & { bytes: string };
      return { ...kept, bytes: strToU8(kept.bytes, true) } as unknown as Write;
    };
    const keys = ifAllowed(() => Object.keys(localStorage)) ?? [];
    return keys.filter((key) => key.startsWith(this.prefix)).flatMap((key) => ifAllowed(() => read(key)) ?? []);
  }
}
