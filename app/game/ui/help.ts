import type { Binding } from '../../../systems/view/input/bindings.js';
import { element } from './element.js';

const KEY_NAMES: Record<string, string> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  Mouse0: 'Click',
  Mouse2: 'Right click',
};

const keyName = (code: string) => KEY_NAMES[code] ?? code.replace(/^(Key|Digit)/, '');

/** One line a label. First choices of key come before second choices: A D ← →. */
export function helpLines(bindings: readonly Binding[]): { label: string; keys: string[] }[] {
  return [...new Set(bindings.map(({ label }) => label))].map((label) => ({
    label,
    keys: bindings
      .filter((binding) => binding.label === label)
      .flatMap(({ codes }) => codes.map((code, choice) => ({ code, choice })))
      .sort((a, b) => a.choice - b.choice)
      .map(({ code }) => keyName(code)),
  }));
}

/** Lists the controls in `list`. */
export function fillHelp(list: HTMLElement, bindings: readonly Binding[]): void {
  const lines = [{ label: 'Click to steer, Esc to let go', keys: ['Mouse'] }, ...helpLines(bindings)];
  list.replaceChildren(
    ...lines.flatMap(({ label, keys }) => [
      element('dt', 'keys', ...keys.map((key) => element('kbd', 'key', key))),
      element('dd', 'action', label),
    ]),
  );
}
