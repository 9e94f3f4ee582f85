// The controls that every screen is made of. Text given to them stays text.
import type { ComponentChildren, Ref } from 'preact';
import { useRef, useState } from 'preact/hooks';

export const classes = (...names: (string | false | undefined)[]): string => names.filter(Boolean).join(' ');

/** `path` is SVG path data, stroked in a 24 by 24 box. */
export const Icon = ({ path }: { path: string }) => (
  <svg class="hadal-icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={path} />
  </svg>
);

/** Draws each name as a keycap. `controlsFor` gives the names of an action's. */
export const Keys = ({ names }: { names: readonly string[] }) => (
  <>
    {names.map((name) => (
      <kbd class="hadal-key">{name}</kbd>
    ))}
  </>
);

export interface ButtonProps {
  /** If it gives a promise, further presses do nothing until that settles. */
  onPress?: () => unknown;
  look?: 'plain' | 'primary' | 'quiet' | 'danger';
  /** What it is called, where its content does not say. */
  label?: string;
  isPressed?: boolean;
  /** It keeps its place and its focus, and does nothing. */
  isDisabled?: boolean;
  /** It takes the focus when its layer opens. */
  isFirst?: boolean;
  /** The key that does the same. */
  shortcut?: string;
  class?: string;
  children?: ComponentChildren;
}

/** Gives `act` with a guard against a second call while the first is under way, and whether one is. */
function useAction(act: (() => unknown) | undefined): [run: () => void, isBusy: boolean] {
  const running = useRef(false);
  const [isBusy, setBusy] = useState(false);
  function run(): void {
    const result = running.current ? undefined : act?.();
    if (!(result instanceof Promise)) return;
    setBusy((running.current = true));
    void result.finally(() => setBusy((running.current = false)));
  }
  return [run, isBusy];
}

/** While a promise from `onPress` is pending, further presses do nothing. */
export function Button({ onPress, look = 'plain', label, isPressed, isDisabled, isFirst, ...rest }: ButtonProps) {
  const [press, isBusy] = useAction(isDisabled ? undefined : onPress);
  return (
    <button
      type="button"
      class={classes('hadal-button', rest.class)}
      data-look={look}
      data-first={isFirst || undefined}
      title={label}
      aria-label={label}
      aria-pressed={isPressed}
      aria-disabled={isDisabled || isBusy || undefined}
      aria-keyshortcuts={rest.shortcut}
      onClick={press}
    >
      {rest.children}
    </button>
  );
}

/** For what cannot be undone: a press only asks `question`. */
export function ConfirmButton({
  question,
  answer,
  onPress,
  ...rest
}: ButtonProps & { question: string; answer: string }) {
  const [isAsking, setAsking] = useState(false);
  if (!isAsking) return <Button {...rest} onPress={() => setAsking(true)} />;
  return (
    <span
      class="hadal-row hadal-question"
      role="group"
      aria-label={question}
      onKeyDown={(event) => event.code === 'Escape' && (event.preventDefault(), setAsking(false))}
    >
      <span role="alert">{question}</span>
      <Button isFirst onPress={() => setAsking(false)}>
        Cancel
      </Button>
      <Button look="danger" onPress={() => (setAsking(false), onPress?.())}>
        {answer}
      </Button>
    </span>
  );
}

/** Enter in a field submits it. As for a button, a second submission waits for the first. */
export function Form({ onSubmit, ...rest }: { onSubmit: () => unknown; class?: string; children: ComponentChildren }) {
  const [submit, isBusy] = useAction(onSubmit);
  return <form {...rest} aria-busy={isBusy} onSubmit={(event) => (event.preventDefault(), submit())} />;
}

export const SubmitButton = ({ children }: { children: ComponentChildren }) => (
  <button class="hadal-button" data-look="primary">
    {children}
  </button>
);

interface FieldProps<Value> {
  label: string;
  /** The label is then only spoken. */
  isBare?: boolean;
  value: Value;
  onChange: (value: Value) => void;
}

const Field = ({ label, isBare, children }: { label: string; isBare?: boolean; children: ComponentChildren }) => (
  <label class="hadal-field" data-bare={isBare}>
    {!isBare && <span class="hadal-field-label">{label}</span>}
    {children}
  </label>
);

interface SliderProps extends FieldProps<number> {
  min: number;
  max: number;
  step: number;
  format?: (value: number) => string;
  /** Called once, when the player lets go. */
  onCommit?: (value: number) => void;
}

/** A labelled slider. `onChange` is called as it moves, and `onCommit` when it is let go. */
export function Slider({ label, isBare, value, onChange, onCommit, format = String, min, max, step }: SliderProps) {
  return (
    <Field label={label} isBare={isBare}>
      <span class="hadal-reading" aria-hidden="true">
        {format(value)}
      </span>
      <input
        type="range"
        {...{ min, max, step, value }}
        aria-label={label}
        aria-valuetext={format(value)}
        onInput={({ currentTarget }) => onChange(currentTarget.valueAsNumber)}
        onChange={({ currentTarget }) => onCommit?.(currentTarget.valueAsNumber)}
      />
    </Field>
  );
}

interface SelectProps<Value> extends FieldProps<Value> {
  options: readonly Value[];
  format?: (value: Value) => string;
}

/** A labelled drop-down list. Its options are told apart by `String(option)`. */
export function Select<Value>({ label, isBare, value, onChange, options, format = String }: SelectProps<Value>) {
  return (
    <Field label={label} isBare={isBare}>
      <select
        aria-label={label}
        value={String(value)}
        onChange={(event) => onChange(options[event.currentTarget.selectedIndex])}
      >
        {options.map((option) => (
          <option value={String(option)}>{format(option)}</option>
        ))}
      </select>
    </Field>
  );
}

/** A labelled checkbox. It shows `value` and keeps no state of its own. */
export const Checkbox = ({ label, isBare, value, onChange }: FieldProps<boolean>) => (
  <Field label={label} isBare={isBare}>
    <input
      type="checkbox"
      aria-label={label}
      checked={value}
      onChange={(event) => onChange(event.currentTarget.checked)}
    />
  </Field>
);

interface TextProps extends FieldProps<string> {
  placeholder?: string;
  maxLength?: number;
  isReadOnly?: boolean;
  isFirst?: boolean;
  inputRef?: Ref<HTMLInputElement>;
}

const TextInput = ({ label, isBare, isReadOnly, isFirst, inputRef, ...rest }: Omit<TextProps, 'onChange'> & object) => (
  <Field label={label} isBare={isBare}>
    <input
      type="text"
      aria-label={label}
      readOnly={isReadOnly}
      data-first={isFirst || undefined}
      ref={inputRef}
      {...rest}
    />
  </Field>
);

/** Reports each keystroke. */
export const TextField = ({ onChange, ...rest }: TextProps) => (
  <TextInput
    {...rest}
    {...{ onInput: (event: InputEvent) => onChange((event.currentTarget as HTMLInputElement).value) }}
  />
);

/**
 * Edits a name that something already has. Enter or leaving the field keeps a new one that is not blank, and Escape
 * keeps the old. `onDone` follows Enter and Escape.
 */
export function NameField({ value, onChange, onDone, ...rest }: TextProps & { onDone?: () => void }) {
  const [draft, setDraft] = useState<string>();
  /** A key can end the edit and move the focus before the next drawing. */
  const typed = useRef<string | undefined>(undefined);
  function finish(isKept: boolean): void {
    const name = typed.current?.trim();
    setDraft((typed.current = undefined));
    if (isKept && name && name !== value) onChange(name);
  }
  const handlers = {
    onInput: (event: InputEvent) => setDraft((typed.current = (event.currentTarget as HTMLInputElement).value)),
    onBlur: () => finish(true),
    onKeyDown(event: KeyboardEvent): void {
      if (event.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
      // With nothing to give up, Escape is left to close the layer.
      if (event.key === 'Enter' || typed.current !== undefined || onDone) event.preventDefault();
      finish(event.key === 'Enter');
      onDone?.();
    },
  };
  return <TextInput {...rest} {...handlers} value={draft ?? value} />;
}

/** `share` is 0 to 1. Without it, the bar shows only that something is under way. */
export const Progress = ({ label, share }: { label: string; share?: number }) => (
  <progress class="hadal-progress-bar" aria-label={label} {...(share !== undefined && { value: share })} />
);

/** A row of buttons, of which one is chosen. */
export function Tabs<Value>({ label, value, onChange, options, format = String }: SelectProps<Value>) {
  return (
    <div class="hadal-row hadal-tabs" role="group" aria-label={label}>
      {options.map((option) => (
        <Button look="quiet" isPressed={option === value} onPress={() => onChange(option)}>
          {format(option)}
        </Button>
      ))}
    </div>
  );
}

/** A button that opens the browser's file chooser. */
export function FileButton({
  onFiles,
  accept,
  isFolder,
  ...rest
}: ButtonProps & { accept?: string; isFolder?: boolean; onFiles: (files: File[]) => void }) {
  const picker = useRef<HTMLInputElement>(null);
  function take({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    onFiles([...(currentTarget.files ?? [])]);
    // Or the same file could not be chosen again.
    currentTarget.value = '';
  }
  return (
    <>
      <Button {...rest} onPress={() => picker.current?.click()} />
      <input
        type="file"
        hidden
        multiple
        accept={accept}
        {...{ webkitdirectory: isFolder }}
        ref={picker}
        onChange={take}
      />
    </>
  );
}
