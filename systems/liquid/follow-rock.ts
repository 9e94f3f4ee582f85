import { TerrainChanging } from '../../components/edits.js';
import { Displaced, Liquids } from '../../components/liquid.js';
import { Edits } from '../../components/terrain.js';
import { onHook, resource, setResource } from '../../src/ecs/index.js';
import { editBounds } from '../../src/edits/edit.js';
import { DISCARDED, NO_STROKE } from '../../src/edits/strokes.js';
import { witnessStroke } from '../../src/liquid/displacements.js';
import { beforeTerrainChange } from '../../src/liquid/follow-terrain.js';

/** Liquid makes way for new rock, new space takes what it opens onto, and an undo gives back what its stroke displaced. */
export const followRock = onHook(TerrainChanging, (world, { box, stroke, rewound }) => {
  const [field, log, displaced] = [resource(world, Liquids), resource(world, Edits), resource(world, Displaced)];
  const owner = rewound?.stroke ?? stroke;
  const witness = owner === NO_STROKE ? {} : witnessStroke(field, displaced, owner, rewound !== undefined);
  // A winding tunnel fills little of its bounds.
  const follow = beforeTerrainChange(field, rewound ? log.editsOf(rewound).map(editBounds) : [box], witness);
  return () => {
    const known = displaced.length;
    follow();
    if (displaced.length <= known) return;
    setResource(
      world,
      Displaced,
      displaced.filter(({ stroke }) => log.strokes.states[stroke] !== DISCARDED),
    );
  };
});
