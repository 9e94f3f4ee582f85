import type { World } from '../../../src/ecs/index.js';
import type { Binding } from '../../../systems/input/bindings.js';
import { layersOf, noticesOf } from '../../../systems/ui/game.js';

function toggleInspector(world: World): void {
  const [layers, notices] = [layersOf(world), noticesOf(world)];
  import('./window.js').then(
    ({ inspectorLayer }) => layers.toggle(inspectorLayer),
    (error) => {
      notices.show('inspector', 'The inspector could not be loaded. Check your connection, and reload.', {
        seconds: 8,
      });
      reportError(error);
    },
  );
}

/** Until it is pressed, no other code of the inspector is loaded or run. */
export const inspectorKey: Binding = { codes: ['F2'], label: 'Inspector', whilePaused: true, press: toggleInspector };
