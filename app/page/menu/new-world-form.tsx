import { useState } from 'preact/hooks';
import type { PresetName } from '../../../src/terrain/presets.js';
import { Form, Select, SubmitButton, TextField } from '../../../systems/ui/controls.js';
import { MODE_NAMES, MODES, type Mode } from '../../modes.js';
import { MAX_NAME_LENGTH } from '../files.js';
import { presetNames, type Origin } from '../link.js';
import { seedFrom } from '../seed.js';

/** Short enough to tell a friend. */
const randomSeed = () => Math.floor(Math.random() * 1e6);

export function NewWorldForm({ create }: { create: (name: string, origin: Origin) => Promise<unknown> }) {
  const [name, setName] = useState('');
  const [seed, setSeed] = useState('');
  const [{ terrain, mode }, choose] = useState<{ terrain: PresetName; mode: Mode }>({
    terrain: presetNames[0],
    mode: MODE_NAMES[0],
  });
  // A mode may need a certain terrain, so the later choice moves the other.
  const chooseMode = (chosen: Mode) => choose({ mode: chosen, terrain: MODES[chosen].terrain ?? terrain });
  const chooseTerrain = (chosen: PresetName) =>
    choose({ terrain: chosen, mode: (MODES[mode].terrain ?? chosen) === chosen ? mode : 'sandbox' });
  const submit = () => create(name, { seed: seed.trim() ? seedFrom(seed) : randomSeed(), terrain, mode });
  return (
    <Form class="hadal-new-world" onSubmit={submit}>
      <TextField label="Name" placeholder="Optional" maxLength={MAX_NAME_LENGTH} value={name} onChange={setName} />
      <TextField label="Seed" placeholder="Any text" value={seed} onChange={setSeed} />
      <Select label="Terrain" options={presetNames} value={terrain} onChange={chooseTerrain} />
      <Select
        label="Mode"
        options={MODE_NAMES}
        format={(each) => MODES[each].label}
        value={mode}
        onChange={chooseMode}
      />
      <SubmitButton>Create</SubmitButton>
    </Form>
  );
}
