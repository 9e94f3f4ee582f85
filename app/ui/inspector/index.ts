import { defineResource, resource, type World } from '../../../src/ecs/index.js';
import type { Binding } from '../../../systems/input/bindings.js';

const TOGGLE_KEY = 'F2';

/** Aborting `opened` closes the inspector, even while its code is still loading. */
const Inspection = defineResource({
  name: 'inspection',
  saved: false,
  create: () => ({ opened: undefined as AbortController | undefined }),
  dispose: ({ opened }) => opened?.abort(),
});

async function toggleInspector(world: World): Promise<void> {
  const inspection = resource(world, Inspection);
  if (inspection.opened?.signal.aborted === false) return inspection.opened.abort();
  const opened = (inspection.opened = new AbortController());
  try {
    const { openInspector } = await import('./window.js');
    if (!opened.signal.aborted) openInspector(world, opened, TOGGLE_KEY);
  } catch (error) {
    // The game can go on without it, and the next press tries again.
    opened.abort();
    reportError(error);
  }
}

/** Until it is pressed, nothing else of the inspector is loaded or run. */
export const inspectorKey: Binding = {
  codes: [TOGGLE_KEY],
  label: 'Inspector',
  whilePaused: true,
  press: (world) => void toggleInspector(world),
};
