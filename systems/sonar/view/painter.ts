// Paints surveys with the game's own engine, so the maps need no graphics context of their own. It borrows a corner of
// the game's canvas and copies the result out, before the frame's 3D picture covers it.
import { Camera } from '@babylonjs/core/Cameras/camera.js';
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Viewport } from '@babylonjs/core/Maths/math.viewport.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Scene } from '@babylonjs/core/scene.js';
import { resource, type World } from '../../../src/ecs/index.js';
import { FOG_CELL } from '../../../src/sonar/fog.js';
import { HIDDEN, middleOfCell, VEILED } from '../../../src/sonar/slice-fog.js';
import { marchingSquares } from '../../../src/squares/marching-squares.js';
import { Stage } from '../../render/stage.js';
import { materialsOf } from '../../terrain/queries.js';
import { createChart } from './chart.js';
import { createFlatMaterial, createFlatMesh, createSliceMeshes } from './flat-meshes.js';
import { liquidKindsOf, PALETTE } from './palette.js';
import type { Survey } from './survey.js';

/** From the back. Each takes up to a metre. */
const LAYERS = { shallows: 0, slices: 4, veil: 6, fog: 7, camera: 9 };
const VEIL_OPACITY = 0.42;

/** The scene is in metres from the middle of the area's first cell, with y along -z, so its numbers stay small. */
function place(mesh: Mesh, x: number, z: number, layer: number, metresPerCell: number): void {
  mesh.position.set(x, -z, -layer);
  mesh.scaling.set(metresPerCell, -metresPerCell, -1);
}

export function createPainter(world: World) {
  const engine = resource(world, Stage).scene.getEngine();
  // A virtual scene does not become Babylon's default for meshes made without one. The engine disposes it.
  const scene = new Scene(engine, { virtual: true });
  scene.detachControl();
  const camera = new TargetCamera('map', new Vector3(0, 0, -LAYERS.camera), scene);
  Object.assign(camera, { mode: Camera.ORTHOGRAPHIC_CAMERA, maxZ: 2 * LAYERS.camera, orthoLeft: 0, orthoTop: 0 });

  const [opaque, translucent] = [createFlatMaterial(scene), createFlatMaterial(scene, VEIL_OPACITY)];
  const showChart = createChart(scene);
  const liquidColours = liquidKindsOf(world).map(({ colour }) => colour);
  const keepSlices = createSliceMeshes(opaque, liquidColours, materialsOf(world));
  let covers: Mesh[] = [];

  /** Merged, since a software renderer would spend a quarter of its time on a minimap's cells, drawn one by one. */
  function createCovers({ area, cover, soundings }: Survey): Mesh[] {
    const fill = (values: Uint8Array | Int32Array, iso: number, colour: string) => ({
      ...marchingSquares(values, [area.columns, area.rows], { iso, vertices: 'midpoint', merge: true }),
      colour,
    });
    const shallows = PALETTE.shallows.map(({ within, colour }) => fill(soundings, area.height - within, colour));
    const layers = [
      [LAYERS.shallows, opaque, shallows],
      [LAYERS.veil, translucent, [fill(cover, VEILED, PALETTE.veil)]],
      [LAYERS.fog, opaque, [fill(cover, HIDDEN, PALETTE.fog)]],
    ] as const;
    return layers.flatMap(([layer, material, parts]) => {
      if (parts.every(({ indices }) => indices.length === 0)) return [];
      const mesh = createFlatMesh(material, parts);
      place(mesh, 0, 0, layer, FOG_CELL);
      return mesh;
    });
  }

  function arrange(survey: Survey): void {
    const { area, soundings, slices } = survey;
    scene.clearColor = Color4.FromHexString(`${area.isChart ? PALETTE.fog : PALETTE.water}FF`);
    for (const mesh of covers) mesh.dispose();
    covers = area.isChart ? [] : createCovers(survey);
    showChart(area, soundings);
    for (const [{ block }, mesh] of keepSlices(slices)) {
      const { origin, stride } = block.grid;
      place(mesh, origin[0] - middleOfCell(area.x), origin[2] - middleOfCell(area.z), LAYERS.slices, stride);
    }
  }

  return {
    /** Fills `target` with the area from the middle of its first cell to that of its last. False while shaders compile. */
    paint(survey: Survey, target: CanvasRenderingContext2D, pixelsPerMetre: number): boolean {
      arrange(survey);
      if (!scene.isReady()) return false;
      const source = engine.getRenderingCanvas()!;
      const [across, down] = [survey.area.columns, survey.area.rows].map((cells) => (cells - 1) * FOG_CELL);
      const width = Math.min(source.width, Math.ceil(across * pixelsPerMetre));
      const height = Math.min(source.height, Math.ceil(down * pixelsPerMetre));
      if (width === 0 || height === 0) return false;
      Object.assign(camera, { orthoRight: across, orthoBottom: -down });
      // WebGL rounds a viewport down, and counts its rows from the bottom.
      camera.viewport = new Viewport(0, 0, (width + 0.25) / source.width, (height + 0.25) / source.height);
      scene.render();
      const { canvas } = target;
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      target.drawImage(source, 0, source.height - height, width, height, 0, 0, width, height);
      return true;
    },
  };
}
