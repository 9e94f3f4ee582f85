import type { World } from '../../src/ecs/index.js';
import type { Choice, Setting, Slider } from '../../systems/input/view-plugin.js';
import { element, setAttribute, setText } from '../../systems/render/element.js';

function createSlider(world: World, slider: Slider) {
  const input = element('input', 'slider');
  Object.assign(input, { type: 'range', min: slider.min, max: slider.max, step: slider.step, ariaLabel: slider.label });
  input.addEventListener('input', () => slider.set(world, input.valueAsNumber));
  return {
    control: input,
    show(): string {
      const value = slider.get(world);
      if (input.valueAsNumber !== value) input.valueAsNumber = value;
      const text = slider.format?.(value) ?? String(value);
      setAttribute(input, 'aria-valuetext', text);
      return text;
    },
  };
}

function createChoice(world: World, choice: Choice) {
  const buttons = choice.choices.map(({ name, colour }) => {
    const button = colour ? element('button', 'swatch') : element('button', 'choice', name);
    Object.assign(button, { type: 'button', title: name, ariaLabel: name });
    if (colour) button.style.background = colour;
    button.addEventListener('click', () => choice.set(world, name));
    return button;
  });
  const control = element('div', 'choices', ...buttons);
  control.role = 'group';
  control.ariaLabel = choice.label;
  return {
    control,
    show(): string {
      const chosen = choice.get(world);
      choice.choices.forEach(({ name }, n) => setAttribute(buttons[n], 'aria-pressed', String(name === chosen)));
      return choice.choices.some(({ colour }) => colour) ? chosen : '';
    },
  };
}

/** One tool's row of controls. `show` brings them into line with the values that its plugin keeps. */
export function createSettings(world: World, settings: readonly Setting[]) {
  const parts = settings.map((setting) => {
    const view = 'choices' in setting ? createChoice(world, setting) : createSlider(world, setting);
    const reading = element('span', 'reading');
    return {
      node: element('div', 'setting', element('span', 'heading', setting.label, reading), view.control),
      show: () => setText(reading, view.show()),
    };
  });
  return {
    node: element('div', 'settings', ...parts.map(({ node }) => node)),
    show: () => parts.forEach(({ show }) => show()),
  };
}
