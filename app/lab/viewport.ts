import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { Color3, Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import type { ReadonlyVec3 } from '../../src/math/vector.js';
import { element } from '../../systems/render/element.js';
import { createEngine } from '../game/engine.js';

interface Viewport {
  canvas: HTMLCanvasElement;
  /** Right-handed, and without a camera or lights until they are added. */
  scene: Scene;
  /** Asks for one frame. Nothing is drawn otherwise, so an idle panel costs nothing. */
  redraw: () => void;
  dispose: () => void;
}

/** A Babylon canvas that fills `parent`. `label` describes the picture to a screen reader. */
export function createViewport(parent: HTMLElement, label: string): Viewport {
  const canvas = Object.assign(element('canvas', 'viewport'), { role: 'img', ariaLabel: label });
  parent.append(canvas);
  const { engine } = createEngine(canvas, true);
  const scene = new Scene(engine);
  scene.useRightHandedSystem = true;
  scene.clearColor = Color4.FromHexString('#061A33FF');

  let request = 0;
  function redraw(): void {
    if (!scene.isDisposed) request ||= requestAnimationFrame(draw);
  }

  function draw(): void {
    request = 0;
    if (!scene.activeCamera) return;
    // Shaders compile in the background, and a mesh is left out until its own is ready.
    if (!scene.isReady()) redraw();
    engine.beginFrame();
    scene.render();
    engine.endFrame();
  }

  const observer = new ResizeObserver(redraw);
  observer.observe(canvas);
  engine.onContextRestoredObservable.add(redraw);

  function dispose(): void {
    cancelAnimationFrame(request);
    observer.disconnect();
    engine.dispose();
    canvas.remove();
  }
  return { canvas, scene, redraw, dispose };
}

/** Adds an orthographic camera that faces the xy plane. */
export function flatCamera(scene: Scene): TargetCamera {
  const camera = new TargetCamera('flat', new Vector3(0, 0, 10), scene);
  camera.setTarget(Vector3.Zero());
  return Object.assign(camera, { mode: TargetCamera.ORTHOGRAPHIC_CAMERA });
}

/** Adds daylight and a camera that circles `target` by dragging or the arrow keys, and zooms by the wheel. */
export function orbit({ canvas, scene, redraw }: Viewport, target: ReadonlyVec3, radius: number): ArcRotateCamera {
  const camera = new ArcRotateCamera('orbit', 1.1, 1.1, radius, new Vector3(...target), scene);
  Object.assign(camera, {
    fov: 0.6,
    minZ: radius / 50,
    maxZ: radius * 20,
    lowerRadiusLimit: radius / 5,
    upperRadiusLimit: radius * 3,
    wheelDeltaPercentage: 0.01,
  });
  canvas.tabIndex = scene.getEngine().canvasTabIndex = 0;
  camera.attachControl();
  // Input moves the camera during a frame, and each move asks for the next until it has coasted to rest.
  camera.onViewMatrixChangedObservable.add(redraw);
  canvas.addEventListener('pointermove', ({ buttons }) => buttons && redraw());
  canvas.addEventListener('wheel', redraw, { passive: true });
  canvas.addEventListener('keydown', redraw);

  const daylight = new HemisphericLight('daylight', new Vector3(0.55, 1, 0.35), scene);
  daylight.groundColor = new Color3(0.1, 0.13, 0.28);
  daylight.specular = Color3.Black();
  return camera;
}
