import type { Choice, Setting, Slider as SliderSetting } from '../../systems/input/view-plugin.js';
import { Button, Slider } from '../../systems/ui/controls.js';
import { usePolled } from '../../systems/ui/frames.js';
import { useGame } from '../../systems/ui/game.js';

function ToolSlider({ slider }: { slider: SliderSetting }) {
  const { world } = useGame();
  const { label, min, max, step } = slider;
  return (
    <Slider
      {...{ label, min, max, step }}
      value={usePolled(() => slider.get(world))}
      format={slider.format?.bind(slider)}
      onChange={(value) => slider.set(world, value)}
    />
  );
}

function ToolChoice({ choice }: { choice: Choice }) {
  const { world } = useGame();
  const chosen = usePolled(() => choice.get(world));
  return (
    <div class="hadal-field" role="group" aria-label={choice.label}>
      <span class="hadal-field-label">{choice.label}</span>
      {choice.choices.some(({ colour }) => colour) && <span class="hadal-reading">{chosen}</span>}
      <div class="hadal-choices">
        {choice.choices.map(({ name, colour }) => (
          <Button look="quiet" label={name} isPressed={name === chosen} onPress={() => choice.set(world, name)}>
            {colour ? <span class="hadal-swatch" style={{ background: colour }} /> : name}
          </Button>
        ))}
      </div>
    </div>
  );
}

/** A control for a value that a tool's plugin keeps. */
export const ToolSetting = ({ setting }: { setting: Setting }) =>
  'choices' in setting ? <ToolChoice choice={setting} /> : <ToolSlider slider={setting} />;
