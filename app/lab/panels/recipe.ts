import { wrap } from 'comlink';
import { compileTerrain } from '../../../src/terrain/compile.js';
import { presets, type PresetName } from '../../../src/terrain/presets.js';
import type { Recipe } from '../../../src/terrain/recipe.js';
import { messageOf } from '../../../src/validation/parse.js';
import { element } from '../../../systems/render/element.js';
import { presetNames, writeLink } from '../../page/link.js';
import { readRecipe } from '../../read-recipe.js';
import { button, choice, counted, errorLine, layOut, readout, slider } from '../controls.js';
import { recipeSliders } from '../recipe-sliders.js';
import type { BuildPreview } from '../recipe-worker.js';
import { createSurface } from '../shapes.js';
import { createViewport, orbit } from '../viewport.js';

/** Indented JSON, with each list of plain values on one line. */
const textOf = (preset: PresetName): string =>
  JSON.stringify(presets[preset], null, 2).replace(/\[[^[\]{}]*\]/g, (list) =>
    list.replace(/\s+/g, '').replaceAll(',', ', '),
  );

/** Outlives the panel, so that a look at another tab loses no work. */
const draft = { preset: 'terraces' as PresetName, text: textOf('terraces'), seed: 7 };

export function mount(panel: HTMLElement): () => void {
  const { stage, side } = layOut(
    panel,
    'Tune a terrain',
    'Edit the recipe or move its sliders. This is the seabed round its spawn.',
  );
  const view = createViewport(stage, 'The terrain that the recipe makes');
  orbit(view, [0, -4, 0], 350);
  const surface = createSurface(view.scene, '#FFFFFF');
  const worker = new Worker(new URL('../recipe-worker.ts', import.meta.url), { type: 'module' });
  const buildPreview = wrap<BuildPreview>(worker);
  worker.onerror = () => (fault.textContent = "The preview's worker failed. Reload the page to try again.");

  /** The latest recipe, if its build has not begun. Those that it replaced are never built. */
  let waiting: Recipe | undefined;
  let isBuilding = false;

  async function buildWaiting(): Promise<void> {
    if (isBuilding) return;
    isBuilding = true;
    while (waiting) {
      const [recipe, start] = [waiting, performance.now()];
      waiting = undefined;
      try {
        const preview = await buildPreview(recipe, draft.seed);
        surface.mesh.isVisible = false;
        if (preview) surface.show(preview.mesh, preview.colours);
        status.textContent = preview
          ? `${counted(preview.mesh.indices.length / 3, 'triangle')} in ${Math.round(performance.now() - start)} ms`
          : 'No surface near the spawn';
        view.redraw();
      } catch (error) {
        fault.textContent = messageOf(error);
      }
    }
    isBuilding = false;
  }

  /** Runs `use` on the recipe as it stands, or shows what is wrong. Says which. */
  function withRecipe(use: (recipe: Recipe) => void): boolean {
    draft.text = editor.value;
    try {
      use(readRecipe(draft.text));
      fault.textContent = '';
    } catch (error) {
      fault.textContent = messageOf(error);
    }
    diveButton.disabled = fault.textContent !== '';
    return !diveButton.disabled;
  }

  const preview = () =>
    withRecipe((recipe) => {
      waiting = recipe;
      void buildWaiting();
    });

  function readEditor(): void {
    // Sliders find their numbers in the text, which they cannot do while it is broken.
    sliders.inert = !preview();
    if (!sliders.inert) sliders.replaceChildren(...recipeSliders(editor, preview));
  }

  function choosePreset(preset: PresetName): void {
    draft.preset = preset;
    editor.value = textOf(preset);
    readEditor();
  }

  function chooseSeed(seed: number): void {
    draft.seed = seed;
    preview();
  }

  const dive = () => withRecipe((recipe) => location.assign(`./${writeLink(compileTerrain(recipe, draft.seed))}`));
  const diveButton = button('Dive into this', dive, 'primary');
  const editor = Object.assign(element('textarea', 'recipe'), {
    ariaLabel: 'Recipe',
    spellcheck: false,
    value: draft.text,
    oninput: readEditor,
  });
  const [status, fault, sliders] = [readout(), errorLine(), element('div', 'sliders')];
  status.textContent = 'Building…';
  stage.append(element('div', 'overlay', status, diveButton));
  side.append(
    choice('Start from', presetNames, draft.preset, choosePreset),
    editor,
    fault,
    slider('Seed', { min: 0, max: 99, step: 1, value: draft.seed }, chooseSeed),
    sliders,
  );
  readEditor();

  return () => {
    worker.terminate();
    view.dispose();
  };
}
