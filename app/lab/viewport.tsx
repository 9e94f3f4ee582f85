import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { Color3, Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import { effect } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { ReadonlyVec3 } from '../../src/math/vector.js';
import { createEngine } from '../game/engine.js';

export interface View {
  canvas: HTMLCanvasElement;
  /** Right-handed, and without a camera or lights until they are added. */
  scene: Scene;
  /** Asks for one frame. Nothing is drawn otherwise, so an idle panel costs nothing. */
  redraw: () => void;
  /** Runs `work` and draws, now and whenever a signal that it read changes, until the view goes. */
  watch: (work: () => void) => void;
  dispose: () => void;
}

/** A Babylon canvas that fills `parent`. `label` describes the picture to a screen reader. */
function createViewport(parent: HTMLElement, label: string): View {
  const canvas = Object.assign(document.createElement('canvas'), { role: 'img', ariaLabel: label });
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

  const stops: (() => void)[] = [];
  const watch = (work: () => void) => void stops.push(effect(() => (work(), redraw())));

  function dispose(): void {
    for (const stop of stops) stop();
    cancelAnimationFrame(request);
    observer.disconnect();
    engine.dispose();
    canvas.remove();
  }
  return { canvas, scene, redraw, watch, dispose };
}

interface ViewportProps {
  /** Describes the picture to a screen reader. */
  label: string;
  /** Fills the scene, once. It may return what releases anything that it took outside the scene. */
  setUp: (view: View) => void | (() => void);
}

/** A Babylon canvas that fills a panel's picture. */
export function Viewport({ label, setUp }: ViewportProps) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const view = createViewport(holder.current!, label);
    const release = setUp(view);
    return () => (release?.(), view.dispose());
  }, [label]);
  return <div class="hadal-lab-viewport" ref={holder} />;
}

/** Adds an orthographic camera that faces the xy plane. */
export function flatCamera(scene: Scene): TargetCamera {
  const camera = new TargetCamera('flat', new Vector3(0, 0, 10), scene);
  camera.setTarget(Vector3.Zero());
  return Object.assign(camera, { mode: TargetCamera.ORTHOGRAPHIC_CAMERA });
}

/** Where each picture's camera was left, by its label, so that it is there after a look at another tab. */
const poses = new Map<string | null, Pick<ArcRotateCamera, 'alpha' | 'beta' | 'radius' | 'target'>>();

/** Adds daylight and a camera that circles `target` by dragging or the arrow keys, and zooms by the wheel. */
export function orbit(
  { canvas, scene, redraw }: View,
  target: ReadonlyVec3,
  radius: number,
  [alpha, beta] = [1.1, 1.1],
): ArcRotateCamera {
  const camera = new ArcRotateCamera('orbit', alpha, beta, radius, new Vector3(...target), scene);
  Object.assign(camera, {
    fov: 0.6,
    minZ: radius / 50,
    maxZ: radius * 20,
    lowerRadiusLimit: radius / 5,
    upperRadiusLimit: radius * 3,
    wheelDeltaPercentage: 0.01,
  });
  Object.assign(camera, poses.get(canvas.ariaLabel));
  camera.onViewMatrixChangedObservable.add(() => {
    const { alpha, beta, radius } = camera;
    poses.set(canvas.ariaLabel, { target: camera.target.clone(), alpha, beta, radius });
  });
  // The field of view is that of the picture's shorter side, so a tall one crops nothing.
  scene.onBeforeRenderObservable.add(() => {
    const isTall = canvas.height > canvas.width;
    camera.fovMode = isTall ? TargetCamera.FOVMODE_HORIZONTAL_FIXED : TargetCamera.FOVMODE_VERTICAL_FIXED;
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
