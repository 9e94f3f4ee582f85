// How a panel keeps its work: across tabs, windows and reloads, with undo and redo.
import { openDB } from 'idb';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { messageOf } from '../../src/validation/parse.js';
import { Button, FileButton } from '../../systems/ui/controls.js';
import { downloadAs } from '../page/files.js';
import { History, within, type Steps } from './history.js';
import { attempt, notices } from './notices.js';

const STORE = 'work';
/** For the steps that can be undone, and for those of them that outlast the page. */
const [HELD_BYTES, STORED_BYTES] = [200e6, 4e6];
/** In a drag or a run of typing, work is stored this often. */
const GESTURE_MILLISECONDS = 300;

export interface Work<Value extends object> extends History<Value> {
  /** Stores it at once, as before leaving the page. Gives whether the browser kept it. */
  store(): Promise<boolean>;
}

export interface WorkOptions<Value> {
  /** Roughly the bytes of a value. Give it where they can be many, to bound the history. */
  weigh?: (value: Value) => number;
  /** False for what is kept but not undone, such as a view's settings. */
  hasHistory?: boolean;
}

const database = (async () => openDB('hadal-lab', 1, { upgrade: (made) => void made.createObjectStore(STORE) }))();

function warnOf(error: unknown): false {
  notices.warn(
    'storage',
    `This browser is not keeping your work, so export it before you leave (${messageOf(error)}).`,
  );
  return false;
}

/**
 * What was last kept under `name`, over the fields of `initial`. A value is plain data, which may hold typed arrays,
 * Maps and Files, and is never changed in place. Call it once, at the top of the panel's module.
 */
export async function openWork<Value extends object>(
  name: string,
  initial: Value,
  { weigh = () => 0, hasHistory = true }: WorkOptions<Value> = {},
): Promise<Work<Value>> {
  const trim = (values: readonly Value[], bytes: number) => (hasHistory ? within(values, bytes, weigh) : []);
  const work = new History({ past: [], present: initial, future: [] }, (values) => trim(values, HELD_BYTES));
  const otherWindows = new BroadcastChannel(`hadal-lab:${name}`);
  let stored = work.steps.peek();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let outcome = Promise.resolve(true);

  async function load(): Promise<void> {
    const found = (await (await database).get(STORE, name)) as Steps<Value> | undefined;
    // What has been changed here meanwhile is the newer.
    if (!found || stored !== work.steps.peek()) return;
    const whole = (value: Value) => ({ ...initial, ...value });
    stored = { past: found.past.map(whole), present: whole(found.present), future: found.future.map(whole) };
    work.restore(stored);
  }

  async function write({ past, present, future }: Steps<Value>): Promise<boolean> {
    const transaction = (await database).transaction(STORE, 'readwrite');
    const steps = {
      past: trim(past.toReversed(), STORED_BYTES).reverse(),
      present,
      future: trim(future, STORED_BYTES),
    };
    const put = transaction.store.put(steps, name);
    // Without waiting for the answer, which a page that is closing never hears.
    transaction.commit();
    await Promise.all([put, transaction.done]);
    notices.hide('storage');
    otherWindows.postMessage(undefined);
    return true;
  }

  function store(): Promise<boolean> {
    clearTimeout(timer);
    timer = undefined;
    if (stored !== work.steps.peek()) outcome = write((stored = work.steps.peek())).catch(warnOf);
    return outcome;
  }

  await load().catch(warnOf);
  otherWindows.onmessage = () => void load().catch(warnOf);
  work.steps.subscribe(() => {
    if (work.isInGesture) timer ??= setTimeout(() => void store(), GESTURE_MILLISECONDS);
    else void store();
  });
  addEventListener('beforeunload', () => void store());
  document.addEventListener('visibilitychange', () => void store());
  return Object.assign(work, { store });
}

interface WorkRowProps<Value extends object> {
  work: History<Value>;
  /** If it throws, a notice says why. */
  onImport?: (files: File[]) => unknown;
  accept?: string;
  /** By the label of each one's button. */
  exports?: Record<string, () => ExportedFile | Promise<ExportedFile>>;
  children?: ComponentChildren;
}

interface ExportedFile {
  name: string;
  content: string | Uint8Array;
}

function useUndoKeys({ undo, redo }: Pick<History<object>, 'undo' | 'redo'>): void {
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const isInField = event.target instanceof Element && event.target.matches('[type=text], [type=number], textarea');
      const act = { z: event.shiftKey ? redo : undo, y: redo }[event.key.toLowerCase()];
      if (!act || !(event.ctrlKey || event.metaKey) || event.altKey || isInField) return;
      event.preventDefault();
      act();
    }
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [undo, redo]);
}

function save({ name, content }: ExportedFile): void {
  downloadAs(name, typeof content === 'string' ? new TextEncoder().encode(content) : content);
}

/** Undo and Redo with their keys, Import, and each export. */
export function WorkRow<Value extends object>({ work, onImport, accept, exports = {}, children }: WorkRowProps<Value>) {
  const { past, future } = work.steps.value;
  useUndoKeys(work);
  return (
    <div class="hadal-row">
      <Button onPress={work.undo} isDisabled={past.length === 0} shortcut="Control+Z">
        Undo
      </Button>
      <Button onPress={work.redo} isDisabled={future.length === 0} shortcut="Control+Y">
        Redo
      </Button>
      {onImport && (
        <FileButton accept={accept} onFiles={(files) => files.length > 0 && void attempt(() => onImport(files))}>
          Import
        </FileButton>
      )}
      {Object.entries(exports).map(([label, make]) => (
        <Button onPress={() => attempt(async () => save(await make()))}>{label}</Button>
      ))}
      {children}
    </div>
  );
}
