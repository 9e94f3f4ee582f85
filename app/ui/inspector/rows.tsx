import { Select } from '../../../systems/ui/controls.js';

export interface Row {
  kind: 'heading' | 'group' | 'field';
  name: string;
  value?: string;
  /** The length of a bar behind the row, 0..1. */
  share?: number;
}

/** What a sheet shows: what has this name, or everything if it is empty. */
export interface Selection {
  name: string;
  page: number;
}

export interface SheetProps {
  selection: Selection;
  onSelect: (selection: Selection) => void;
}

/** Rows have no keys, so their elements are reused, and scrolling and selected text survive a refresh. */
export const Rows = ({ rows }: { rows: readonly Row[] }) => (
  <div class="hadal-inspector-list" tabIndex={0} role="group" aria-label="Values">
    {rows.map(({ kind, name, value, share = 0 }) => (
      <div class={`hadal-inspector-${kind}`} style={{ backgroundSize: `${Math.round(share * 100)}% 100%` }}>
        <span>{name}</span>
        <span>{value}</span>
      </div>
    ))}
  </div>
);

/** A choice of one name, or all. */
export const Filter = ({ label, names, selection, onSelect }: SheetProps & { label: string; names: string[] }) => (
  <Select
    isBare
    label={label}
    options={['', ...new Set(names.toSorted())]}
    format={(name) => name || `All ${label.toLowerCase()}s`}
    value={selection.name}
    onChange={(name) => onSelect({ name, page: 0 })}
  />
);
