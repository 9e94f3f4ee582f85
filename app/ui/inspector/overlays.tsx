import type { RefObject } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { resource } from '../../../src/ecs/index.js';
import { Stage } from '../../../systems/render/stage.js';
import { Button } from '../../../systems/ui/controls.js';
import { useFrame } from '../../../systems/ui/frames.js';
import { useGame } from '../../../systems/ui/game.js';
import { CHUNK_STATES, createChunkBorders } from './chunk-borders.js';

export type Borders = ReturnType<typeof createChunkBorders>;

/** The switches for what is drawn into the scene, which goes with them. `borders` is set while those are drawn. */
export function Overlays({ borders }: { borders: RefObject<Borders | undefined> }) {
  const { world } = useGame();
  const [hasBorders, setBorders] = useState(false);
  const [isWireframe, setWireframe] = useState(false);

  useLayoutEffect(() => {
    if (!hasBorders) return undefined;
    const made = (borders.current = createChunkBorders(world));
    return () => ((borders.current = undefined), made.dispose());
  }, [hasBorders]);
  useFrame(() => borders.current?.update());

  useLayoutEffect(() => {
    const { material, paintedMaterial } = resource(world, Stage).rock;
    material.wireframe = paintedMaterial.wireframe = isWireframe;
    return () => void (material.wireframe = paintedMaterial.wireframe = false);
  }, [isWireframe]);

  return (
    <div class="hadal-row">
      <Button isPressed={hasBorders} onPress={() => setBorders(!hasBorders)}>
        Chunk borders
      </Button>
      <Button isPressed={isWireframe} onPress={() => setWireframe(!isWireframe)}>
        Wireframe
      </Button>
      {hasBorders && CHUNK_STATES.map(({ name, colour }) => <span style={{ color: colour }}>■ {name}</span>)}
    </div>
  );
}
