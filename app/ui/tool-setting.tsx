import { maxOf, type Choice, type Setting, type Slider as SliderSetting } from '../../systems/input/view-plugin.js';
import { Button, Select, Slider } from '../../systems/ui/controls.js';
import { usePolled } from '../../systems/ui/frames.js';
import { useGame } from '../../systems/ui/game.js';

function ToolSlider({ slider }: { slider: SliderSetting }) {
  const { world } = useGame();
  const { label, min, step } = slider;
  const max = usePolled(() => maxOf(world, slider));
  return (
    <Slider
      {...{ label, min, max, step }}
      value={usePolled(() => slider.get(world))}
      format={slider.format?.bind(slider)}
      onChange={(value) => slider.set(world, value)}
    />
  );
}

/** They fill a row on a phone. Further choices are in a list. */
const MOST_BUTTONS = 8;

function ToolChoice({ choice }: { choice: Choice }) {
  const { world } = useGame();
  const choicesNow = () => (typeof choice.choices === 'function' ? choice.choices(world) : choice.choices);
  const [chosen] = usePolled(() => [choice.get(world), choicesNow().length] as const);
  const choices = choicesNow();
  const listed = choices.slice(MOST_BUTTONS).map(({ name }) => name);
  return (
    <div class="hadal-field" role="group" aria-label={choice.label}>
      <span class="hadal-field-label">{choice.label}</span>
      {choices.some(({ colour }) => colour) && <span class="hadal-reading">{chosen}</span>}
      <div class="hadal-choices">
        {choices.slice(0, MOST_BUTTONS).map(({ name, colour }) => (
          <Button look="quiet" label={name} isPressed={name === chosen} onPress={() => choice.set(world, name)}>
            {colour ? <span class="hadal-swatch" style={{ background: colour }} /> : name}
          </Button>
        ))}
        {listed.length > 0 && (
          <Select
            label={`${choice.label}: more`}
            isBare
            options={['', ...listed]}
            format={(name) => name || 'More'}
            value={listed.includes(chosen) ? chosen : ''}
            onChange={(name) => name && choice.set(world, name)}
          />
        )}
      </div>
    </div>
  );
}

/** A control for a value that a tool's plugin keeps. */
export const ToolSetting = ({ setting }: { setting: Setting }) =>
  'choices' in setting ? <ToolChoice choice={setting} /> : <ToolSlider slider={setting} />;
