import { useEffect, useState } from 'preact/hooks';
import { Button, ConfirmButton, NameField } from '../../../systems/ui/controls.js';
import { MAX_NAME_LENGTH } from '../files.js';
import type { Page } from '../page.js';
import { EVICTION_WARNING, isPersistent } from '../storage/persistence.js';
import type { WorldEntry } from '../storage/revision.js';

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

const selectAll = (input: HTMLInputElement | null) => input?.select();

interface RowProps extends Pick<WorldEntry, 'id' | 'name'> {
  page: Page;
  /** Absent for a world that is not stored. */
  entry?: WorldEntry;
  isOpen: boolean;
}

/** Renaming and confirming a deletion take place in the row itself. */
function WorldRow({ page, id, name, entry, isOpen }: RowProps) {
  const { worlds } = page;
  const [renaming, setRenaming] = useState<'now' | 'over'>();
  const verb = isOpen ? 'Resume' : 'Open';
  return (
    <li class="hadal-world hadal-row" aria-current={isOpen}>
      {renaming === 'now' ? (
        <>
          <NameField
            label="New name"
            isBare
            isFirst
            value={name}
            maxLength={MAX_NAME_LENGTH}
            inputRef={selectAll}
            onChange={(typed) => void page.runAndList(() => worlds.rename(id, typed))}
            onDone={() => setRenaming('over')}
          />
          <Button onPress={() => setRenaming('over')}>Done</Button>
        </>
      ) : (
        <>
          <div class="hadal-world-title" key="title">
            <bdi class="hadal-name">{name}</bdi>
            <p class="hadal-detail">
              {entry ? `Seed ${entry.seed} · saved ${dates.format(entry.savedAt)}` : 'Not saved yet'}
            </p>
          </div>
          <div class="hadal-row" key="actions">
            <Button label={`${verb} ${name}`} onPress={() => page.runAndClose(() => worlds.open(id))}>
              {verb}
            </Button>
            <Button label={`Rename ${name}`} isFirst={renaming === 'over'} onPress={() => setRenaming('now')}>
              Rename
            </Button>
            <Button label={`Export ${name}`} onPress={() => page.run(() => worlds.export(id))}>
              Export
            </Button>
            {entry && (
              <ConfirmButton
                label={`Delete ${name}`}
                question="This cannot be undone."
                answer="Delete for good"
                onPress={() => page.runAndList(() => worlds.delete(id))}
              >
                Delete
              </ConfirmButton>
            )}
          </div>
        </>
      )}
    </li>
  );
}

export function WorldList({ page }: { page: Page }) {
  const { saver, entries: listed } = page.worlds;
  const entries = listed.value;
  const [isKept, setKept] = useState(true);
  useEffect(() => void isPersistent().then(setKept), [entries]);
  if (!entries) return null;
  const rows: Omit<RowProps, 'page' | 'isOpen'>[] = entries.map((entry) => ({ id: entry.id, name: entry.name, entry }));
  if (saver && !entries.some(({ id }) => id === saver.id)) rows.unshift({ id: saver.id, name: saver.name });
  return (
    <>
      <ul class="hadal-worlds">
        {rows.map((row) => (
          <WorldRow key={row.id} {...row} page={page} isOpen={row.id === saver?.id} />
        ))}
      </ul>
      {entries.length > 0 && !isKept && <p class="hadal-detail">{EVICTION_WARNING}</p>}
    </>
  );
}
