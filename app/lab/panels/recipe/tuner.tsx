import { useState } from 'preact/hooks';
import { Checkbox, Select, Slider } from '../../../../systems/ui/controls.js';
import { Note } from '../../layout.js';
import { chosenPart, setText, text, work } from './drafts.js';
import { rangeFor, settingsOf, withSetting, type Range, type Setting } from './settings.js';
import { kindHint, reading } from './wording.js';

function change({ path }: Setting, value: unknown, gesture?: string): void {
  setText(withSetting(text.value, chosenPart.value!, path, value), gesture);
}

/** Its range holds still while it is worked, and grows when it is let go at an end. */
function NumberSlider({ setting }: { setting: Setting }) {
  const { label, path, unit } = setting;
  const value = setting.value as number;
  const [held, hold] = useState<{ range: Range; value: number }>();
  const range = held?.value === value ? held.range : rangeFor(setting);
  function letGo(last: number): void {
    work.endGesture();
    if (last + range.step > range.max || last - range.step < range.min) hold(undefined);
  }
  return (
    <Slider
      {...{ label, value, ...range }}
      format={(shown) => reading(path[0], shown, unit)}
      onChange={(next) => (hold({ range, value: next }), change(setting, next, label))}
      onCommit={letGo}
    />
  );
}

function Control({ setting }: { setting: Setting }) {
  const { label, value, allows } = setting;
  const onChange = (next: unknown) => change(setting, next);
  if (typeof value === 'number') return <NumberSlider setting={setting} />;
  if (typeof value === 'boolean') return <Checkbox {...{ label, value, onChange }} />;
  return <Select {...{ label, value, onChange }} options={allows as string[]} />;
}

/** The controls of the chosen node. */
export function Tuner() {
  const part = chosenPart.value;
  if (!part) return null;
  const [settings, hint] = [settingsOf(part), kindHint(part.kind)];
  return (
    <section class="hadal-recipe-tuner" aria-label="Chosen node" key={part.id}>
      <h3>{part.label}</h3>
      {hint && <Note>{hint}</Note>}
      {settings.map((setting) => (
        <Control key={setting.label} setting={setting} />
      ))}
      {settings.length === 0 && part.parts.length > 0 && <Note>Choose one of its parts to tune it.</Note>}
    </section>
  );
}
