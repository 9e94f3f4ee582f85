import { useMemo } from 'preact/hooks';
import { shownPose } from '../../../render/pose.js';
import { Button } from '../../../ui/controls.js';
import { useFrame } from '../../../ui/frames.js';
import { definePanel, layersOf, useGame } from '../../../ui/game.js';
import { mapLayer, toggleMap } from './full-map.js';
import { createSurface, useCanvas } from './surface.js';

/** Metres across: a whole ping, and a little more. */
const SPAN = 140;

function Minimap() {
  const { world } = useGame();
  const surface = useMemo(() => createSurface(world, { isDetailed: false }), [world]);
  const canvas = useCanvas(surface);
  useFrame(() => {
    if (layersOf(world).isOpen(mapLayer)) return;
    const [x, y, z] = shownPose(world).position;
    surface.show({ x, y, z, span: SPAN, isChart: false });
  });
  return (
    <Button label="Open the map" onPress={() => toggleMap(world)}>
      <canvas ref={canvas} />
    </Button>
  );
}

export const minimapPanel = definePanel({ name: 'map', class: 'hadal-minimap', View: Minimap });
