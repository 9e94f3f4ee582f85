import { Engine } from '@babylonjs/core/Engines/engine.js';
import type { Effect } from '@babylonjs/core/Materials/effect.js';
import { OverrideMatrixFunctions } from '@babylonjs/core/Materials/floatingOriginMatrixOverrides.js';
import { isSoftwareRenderer } from '../../systems/render/renderer.js';

/** Beyond this, extra pixels cost far more than they show. */
const MAX_PIXEL_RATIO = 2;

const NO_WEBGL =
  'Hadal needs WebGL 2, and this browser does not offer it. ' +
  'Turn on hardware acceleration in its settings, or try another browser.';

/** Asks a context of its own, because the game's must know whether to antialias before it is made. */
export function drawsInSoftware(): boolean {
  const gl = document.createElement('canvas').getContext('webgl2', { powerPreference: 'high-performance' });
  if (!gl) return false;
  const names = gl.getExtension('WEBGL_debug_renderer_info');
  const renderer = String(gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return isSoftwareRenderer(renderer);
}

/** Babylon deletes a program with its last user, and would link it again for the next torpedo or pool. This keeps all. */
class ProgramKeepingEngine extends Engine {
  private readonly kept = new WeakSet<Effect>();

  override createEffect(...request: Parameters<Engine['createEffect']>): Effect {
    const effect = super.createEffect(...request);
    // Asking again finds it in the cache and counts one more user, who never leaves.
    if (!this.kept.has(effect)) this.kept.add(super.createEffect(...request));
    return effect;
  }
}

/** An engine whose picture keeps the shape of `canvas` until it is disposed, and a way to limit its pixels. */
export function createEngine(canvas: HTMLCanvasElement, antialias: boolean) {
  const attributes = { antialias, alpha: false, stencil: false, powerPreference: 'high-performance' } as const;
  // Asked first, because Babylon would fall back to WebGL 1, which our shaders do not support.
  if (!canvas.getContext('webgl2', attributes)) throw new Error(NO_WEBGL);

  const engine = new ProgramKeepingEngine(canvas, antialias, {
    ...attributes,
    useLargeWorldRendering: true,
    loseContextOnDispose: true,
  });
  // The game's root is the one tab stop.
  canvas.tabIndex = engine.canvasTabIndex = -1;
  // Large-world rendering patches classes that all engines share, and disposing any engine's scene takes the patch
  // away. Another game on the page would then fail at its next frame.
  engine.onDisposeObservable.add(OverrideMatrixFunctions);

  let isStale = true;
  let mostPixels = Infinity;
  const observer = new ResizeObserver(() => (isStale = true));
  observer.observe(canvas);
  engine.onDisposeObservable.add(() => observer.disconnect());
  // Resizing clears the canvas, so it waits until a frame is about to fill it again.
  engine.onBeginFrameObservable.add(() => {
    if (!isStale) return;
    const affordable = Math.sqrt(mostPixels / (canvas.clientWidth * canvas.clientHeight));
    engine.setHardwareScalingLevel(1 / Math.min(devicePixelRatio, MAX_PIXEL_RATIO, affordable));
    isStale = false;
  });

  function limitPixels(megapixels: number): void {
    mostPixels = megapixels * 1e6;
    isStale = true;
  }
  return { engine, limitPixels };
}
