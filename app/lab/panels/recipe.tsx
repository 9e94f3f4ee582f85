import './recipe/recipe.css';
import { computed } from '@preact/signals';
import { compileTerrain } from '../../../src/terrain/compile.js';
import { Button, Progress, Select, Slider } from '../../../systems/ui/controls.js';
import { presetNames, writeLink } from '../../page/link.js';
import { openFiles, useDrops } from '../drops.js';
import { counted, Fault, Panel, Readout } from '../layout.js';
import { attempt } from '../notices.js';
import { createSurface } from '../shapes.js';
import { orbit, Viewport, type View } from '../viewport.js';
import { WorkRow } from '../work.js';
import { checked, discard, isPreset, look, openRecipes, text, work } from './recipe/drafts.js';
import { Editor, reveal } from './recipe/editor.js';
import { Preview } from './recipe/preview.js';
import { Tree } from './recipe/tree.js';
import { Tuner } from './recipe/tuner.js';
import { itemWords } from './recipe/wording.js';
import type { PreviewRequest } from './recipe/worker.js';

/** Metres from the spawn. The ocean's trench is within it. */
const MAX_SHIFT = 1200;

const preview = new Preview();

/** As text, so that a change of layout or comments builds nothing. */
const request = computed(() => {
  const { recipe } = checked.value;
  return recipe && JSON.stringify({ recipe, seed: work.value.seed, shift: look.value.shift });
});

function setUp(view: View): () => void {
  orbit(view, [0, -4, 0], 370);
  const { mesh, show } = createSurface(view.scene, '#FFFFFF');
  view.watch(() => {
    const surface = preview.built.value?.surface;
    if (surface) show(surface.mesh, surface.colours);
    else mesh.isVisible = false;
  });
  const stop = request.subscribe((json) => json && preview.request(JSON.parse(json) as PreviewRequest));
  return () => (stop(), preview.stop());
}

async function dive(): Promise<void> {
  const address = `./${writeLink(compileTerrain(checked.value.recipe!, work.value.seed))}`;
  // If the browser will not keep the work, this page must stay open.
  if (await work.store()) location.assign(address);
  else open(address);
}

function describePreview(): string {
  const built = preview.built.value;
  if (!built || preview.progress.value) return 'Building…';
  if (!built.surface) return 'No surface here';
  return `${counted(built.surface.mesh.indices.length / 3, 'triangle')} in ${Math.round(built.milliseconds)} ms`;
}

function Overlay() {
  const [{ fault }, share] = [checked.value, preview.progress.value];
  const [message, place] = [fault?.message ?? preview.failure.value, fault?.place];
  return (
    <>
      <div class="hadal-recipe-state">
        <Fault>{message && (place ? `Line ${place.line}: ${message}` : message)}</Fault>
        <Readout>{message ? undefined : describePreview()}</Readout>
        {share !== undefined && !message && <Progress label="Building the preview" share={share || undefined} />}
      </div>
      {place ? (
        <Button onPress={() => reveal(place.from, true)}>Go to line</Button>
      ) : (
        <Button look="primary" isDisabled={message !== undefined} onPress={() => attempt(dive)}>
          Dive into this
        </Button>
      )}
    </>
  );
}

function RecipeChoice() {
  const { name, texts } = work.value;
  return (
    <div class="hadal-row hadal-recipe-top">
      <Select
        label="Recipe"
        isBare
        value={name}
        options={[...new Set([...presetNames, ...texts.keys()])]}
        format={(each) => (isPreset(each) && texts.has(each) ? `${each} (edited)` : each)}
        onChange={(chosen) => work.set({ name: chosen })}
      />
      <Button isDisabled={!texts.has(name)} onPress={discard}>
        {isPreset(name) ? 'Reset' : 'Close'}
      </Button>
    </div>
  );
}

function PreviewControls() {
  const { shift } = look.value;
  return (
    <details>
      <summary>Seed and place of the preview</summary>
      <Slider
        label="Seed"
        {...{ min: 0, max: 99, step: 1, value: work.value.seed }}
        onChange={(seed) => work.set({ seed }, 'seed')}
        onCommit={work.endGesture}
      />
      {shift.map((value, axis) => (
        <Slider
          label={`From the spawn,${itemWords(axis, 3)}`}
          {...{ min: -MAX_SHIFT, max: MAX_SHIFT, step: 20, value }}
          format={(metres) => `${metres} m`}
          onChange={(metres) => look.set({ shift: shift.with(axis, metres) }, 'shift')}
        />
      ))}
    </details>
  );
}

function exportRecipe() {
  const { name } = work.value;
  return { name: isPreset(name) ? `${name}.json` : name, content: text.value };
}

export default function RecipePanel() {
  useDrops('recipe', openRecipes);
  return (
    <Panel
      class="hadal-recipe"
      title="Tune a terrain"
      picture={<Viewport label="The terrain that the recipe makes" setUp={setUp} />}
      overlay={<Overlay />}
    >
      <WorkRow
        work={work}
        accept=".json,.jsonc,.txt"
        onImport={(files) => openFiles(files, 'recipe')}
        exports={{ Export: exportRecipe }}
      />
      <RecipeChoice />
      <div class="hadal-recipe-nodes">
        <Tree />
        <div class="hadal-recipe-controls">
          <Tuner />
          <PreviewControls />
        </div>
      </div>
      <Editor />
    </Panel>
  );
}
