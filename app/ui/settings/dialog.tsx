import { resource } from '../../../src/ecs/index.js';
import { CAMERAS, prefer, preferencesOf, SENSITIVITY, type Preferences } from '../../../systems/input/preferences.js';
import { Checkbox, Select, Slider } from '../../../systems/ui/controls.js';
import { usePolled } from '../../../systems/ui/frames.js';
import { useGame } from '../../../systems/ui/game.js';
import { ChosenQuality } from '../quality/control.js';
import { QUALITIES } from '../quality/levels.js';
import { KeyList } from './key-list.js';

const percent = (share: number) => `${Math.round(share * 100)}%`;
const capitalised = (name: string) => name[0].toUpperCase() + name.slice(1);

/** Changes hold at once. */
export function Settings() {
  const { world } = useGame();
  const chosen = resource(world, ChosenQuality);
  const [now, quality] = usePolled(() => [preferencesOf(world), chosen.quality] as const);
  const field = <Name extends keyof Preferences>(name: Name) => ({
    value: now[name],
    onChange: (value: Preferences[Name]) => prefer(world, { [name]: value }),
  });
  return (
    <>
      <div class="hadal-columns">
        <div>
          <h3>Picture</h3>
          <Select label="Camera" options={CAMERAS} format={capitalised} {...field('camera')} />
          <Select
            label="Graphics quality"
            options={QUALITIES}
            format={capitalised}
            value={quality}
            onChange={(name) => (chosen.quality = name)}
          />
        </div>
        <div>
          <h3>Sound</h3>
          <Slider label="Volume" min={0} max={1} step={0.05} format={percent} {...field('volume')} />
          <Checkbox label="Mute" {...field('muted')} />
        </div>
        <div>
          <h3>Mouse and sticks</h3>
          <Slider label="Sensitivity" {...SENSITIVITY} step={0.05} format={percent} {...field('sensitivity')} />
          <Checkbox label="Invert up and down" {...field('invertPitch')} />
          <Checkbox label="Invert left and right" {...field('invertTurn')} />
        </div>
      </div>
      <KeyList />
    </>
  );
}
