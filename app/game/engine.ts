import { Engine } from '@babylonjs/core/Engines/engine.js';
import { OverrideMatrixFunctions } from '@babylonjs/core/Materials/floatingOriginMatrixOverrides.js';

/** Beyond this, extra pixels cost far more than they show. */
const MAX_PIXEL_RATIO = 2;

const NO_WEBGL =
  'Hadal needs WebGL 2, and this browser does not offer it. ' +
  'Turn on hardware acceleration in its settings, or try another browser.';

/** An engine whose picture keeps the size of `canvas` until it is disposed. */
export function createEngine(canvas: HTMLCanvasElement): Engine {
  const attributes = { antialias: true, alpha: false, stencil: false, powerPreference: 'high-performance' } as const;
  // Asked first, because Babylon would fall back to WebGL 1, which our shaders do not support.
  if (!canvas.getContext('webgl2', attributes)) throw new Error(NO_WEBGL);

  const engine = new Engine(canvas, true, { ...attributes, useLargeWorldRendering: true, loseContextOnDispose: true });
  // The game's root is the one tab stop.
  canvas.tabIndex = engine.canvasTabIndex = -1;
  // Large-world rendering patches classes that all engines share, and disposing any engine's scene takes the patch
  // away. Another game on the page would then fail at its next frame.
  engine.onDisposeObservable.add(OverrideMatrixFunctions);

  let isStale = true;
  const observer = new ResizeObserver(() => (isStale = true));
  observer.observe(canvas);
  engine.onDisposeObservable.add(() => observer.disconnect());
  // Resizing clears the canvas, so it waits until a frame is about to fill it again.
  engine.onBeginFrameObservable.add(() => {
    if (isStale) engine.setHardwareScalingLevel(1 / Math.min(devicePixelRatio, MAX_PIXEL_RATIO));
    isStale = false;
  });
  return engine;
}
