import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { perAxis } from '../../../../src/math/vector.js';
import { marchingCubes } from '../../../../src/meshing/marching-cubes.js';
import { Building, MIN_TILE_SIZE } from '../../../../src/tiles/building.js';
import { floorPlanOf } from '../../../../src/tiles/floor-plan.js';
import { createSurface } from '../../shapes.js';
import { createViewport, orbit } from '../../viewport.js';
import type { Drawing } from './drawing.js';
import type { View } from './flat-view.js';

const WALL_HEIGHT = 4;
const OPEN_WATER = -4;
const [PIT_COLOUR, FLOOR_COLOUR, WALL_COLOUR] = ['#12304F', '#4F8FB8', '#E8D5A4'].map((hex) =>
  Color3.FromHexString(hex),
);

/** A sample a metre, with flat faces between samples, as in the world. */
function meshBuilding(building: Building) {
  const { min, max } = building.bounds;
  const origin = perAxis((axis) => Math.floor(min[axis]) - 0.5);
  const size = perAxis((axis) => Math.ceil(max[axis] - origin[axis]) + 1);
  const samples = new Float32Array(size[0] * size[1] * size[2]);
  for (let z = 0, at = 0; z < size[2]; z++) {
    for (let y = 0; y < size[1]; y++) {
      for (let x = 0; x < size[0]; x++) {
        samples[at++] = building.standOn(OPEN_WATER, origin[0] + x, origin[1] + y, origin[2] + z);
      }
    }
  }
  return { ...marchingCubes(samples, size), origin };
}

const colourAtHeight = (y: number): Color3 =>
  Color3.Lerp(FLOOR_COLOUR, y < 0 ? PIT_COLOUR : WALL_COLOUR, Math.min(1, Math.abs(y) / WALL_HEIGHT));

/** The building that the game would make of the map. */
export function createSolidView(stage: HTMLElement, drawing: Drawing): View {
  const viewport = createViewport(stage, 'The tile map as a building. Drag to turn it.');
  const { scene, redraw, dispose } = viewport;
  // The building is scaled to 1 across, so one camera suits any map.
  Object.assign(orbit(viewport, [0, -0.05, 0], 2.3), { alpha: 1.25, beta: 0.75 });
  const { mesh, show } = createSurface(scene, '#FFFFFF');

  function refresh(): void {
    mesh.isVisible = false;
    redraw();
    const plan = floorPlanOf({ ...drawing.map, layers: [drawing.layer] });
    const building = new Building({ ...plan, tileSize: MIN_TILE_SIZE, wallHeight: WALL_HEIGHT });
    const { positions, normals, indices, origin } = meshBuilding(building);
    const colours = new Float32Array((positions.length / 3) * 4).fill(1);
    for (let vertex = 0; vertex < positions.length / 3; vertex++) {
      colourAtHeight(positions[vertex * 3 + 1] + origin[1]).toArray(colours, vertex * 4);
    }
    show({ positions, normals, indices }, colours);
    const scale = 0.5 / Math.max(...building.bounds.max);
    mesh.scaling.setAll(scale);
    mesh.position.fromArray(origin).scaleInPlace(scale);
  }
  return { refresh, dispose };
}
