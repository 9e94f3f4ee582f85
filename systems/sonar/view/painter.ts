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
import { squareCases } from '../../../src/squares/square-cases.js';
import { createSquareCells } from '../../render/flat/square-cells.js';
import { Stage } from '../../render/stage.js';
import { materialsOf } from '../../terrain/queries.js';
import { createChart } from './chart.js';
import { liquidKindsOf, PALETTE } from './palette.js';
import { createSliceMeshes } from './slice-meshes.js';
import type { Area, Survey } from './survey.js';

/** From the back. The shallows take a layer each, and slices the space up to the next. */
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

  function squares(layer: number, colour: string, opacity?: number) {
    const cells = createSquareCells(scene, { colour, opacity });
    place(cells.mesh, 0, 0, layer, FOG_CELL);
    return ({ columns, rows, isChart }: Area, values: Uint8Array | Int32Array, iso: number) =>
      cells.setCases(isChart ? new Uint8Array() : squareCases(values, [columns, rows], { iso }), columns - 1);
  }

  const shallows = PALETTE.shallows.map(({ colour }, n) => squares(LAYERS.shallows + n, colour));
  const veil = squares(LAYERS.veil, PALETTE.veil, VEIL_OPACITY);
  const fog = squares(LAYERS.fog, PALETTE.fog);
  const showChart = createChart(scene);
  const liquidColours = liquidKindsOf(world).map(({ colour }) => colour);
  const keepSlices = createSliceMeshes(scene, liquidColours, materialsOf(world));

  function arrange({ area, cover, soundings, slices }: Survey): void {
    scene.clearColor = Color4.FromHexString(`${area.isChart ? PALETTE.fog : PALETTE.water}FF`);
    PALETTE.shallows.forEach(({ within }, n) => shallows[n](area, soundings, area.height - within));
    veil(area, cover, VEILED);
    fog(area, cover, HIDDEN);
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
