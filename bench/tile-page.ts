// The half of the tiles suite that runs in the browser, where an edit's upload is real.
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { SceneInstrumentation } from '@babylonjs/core/Instrumentation/sceneInstrumentation.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import { paintAtlas, paintTile } from '../src/tiles/art.js';
import { createTileLayer } from '../systems/render/flat/tile-layer.js';

const SIDE = 1024;
const COLOURS = ['#17497A', '#D9C08A', '#3FA37C', '#C8604F'];
/** The page's clock is too coarse for one edit. */
const BATCH = 200;

export async function measureTiles(dualGrid: boolean) {
  const canvas = document.createElement('canvas');
  const engine = new Engine(canvas);
  const scene = new Scene(engine);
  new TargetCamera('above', new Vector3(SIDE / 2, SIDE / 2, -SIDE), scene);
  const anyBelow = (limit: number) => Math.floor(Math.random() * limit);
  const tiles = new Uint8Array(SIDE * SIDE).map(() => anyBelow(COLOURS.length));
  const textures = COLOURS.map((fill) => (dualGrid ? paintAtlas : paintTile)({ fill }));
  const began = performance.now();
  const layer = createTileLayer(scene, { width: SIDE, height: SIDE, tiles, textures, dualGrid });
  const creation = performance.now() - began;
  const counters = new SceneInstrumentation(scene);
  await scene.whenReadyAsync();

  const gl = canvas.getContext('webgl2')!;
  const waitForGpu = () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  const edits = Array.from({ length: 15 }, () => {
    scene.render();
    waitForGpu();
    const start = performance.now();
    for (let edit = 0; edit < BATCH; edit++) layer.set(anyBelow(SIDE), anyBelow(SIDE), anyBelow(COLOURS.length));
    waitForGpu();
    return (performance.now() - start) / BATCH;
  });
  const drawCalls = counters.drawCallsCounter.current;
  engine.dispose();
  return { edits, drawCalls, creation };
}
