import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateLineSystem } from '@babylonjs/core/Meshes/Builders/linesBuilder.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { computed } from '@preact/signals';
import { DEFAULT_TILE_SIZE, DEFAULT_WALL_HEIGHT, MAX_BUILDING_TILES } from '../../../../src/tiles/building.js';
import { createSurface } from '../../shapes.js';
import { orbit, type View } from '../../viewport.js';
import { blocksOf, levelPoint, pickPoint, type Block } from './building-blocks.js';
import { building, shownMap } from './state.js';
import { paintByPointer } from './strokes.js';

const [PIT_COLOUR, FLOOR_COLOUR, WALL_COLOUR] = ['#12304F', '#4F8FB8', '#E8D5A4'].map((hex) =>
  Color3.FromHexString(hex),
);
/** Metres round the map that are kept in view. */
const SURROUND = 8;

const colourAtHeight = (y: number): Color3 =>
  Color3.Lerp(FLOOR_COLOUR, y < 0 ? PIT_COLOUR : WALL_COLOUR, Math.min(1, Math.abs(y) / DEFAULT_WALL_HEIGHT));

function addBlock(site: TransformNode, block: Block): Mesh {
  const { mesh, show } = createSurface(site.getScene(), '#FFFFFF');
  const triangles = block.mesh();
  const vertices = triangles.positions.length / 3;
  const colours = new Float32Array(4 * vertices).fill(1);
  for (let vertex = 0; vertex < vertices; vertex++) {
    colourAtHeight(triangles.positions[3 * vertex + 1] + block.origin[1]).toArray(colours, 4 * vertex);
  }
  show(triangles, colours);
  return Object.assign(mesh, { parent: site, position: new Vector3(...block.origin) });
}

/** Lines between the tiles, just under the floor, so that they show where there is none to paint on. */
function addGrid(site: TransformNode, width: number, height: number): Mesh {
  const corner = (x: number, y: number) => new Vector3(x * DEFAULT_TILE_SIZE, -0.5, y * DEFAULT_TILE_SIZE);
  const lines = [
    ...Array.from({ length: width + 1 }, (_, x) => [corner(x, 0), corner(x, height)]),
    ...Array.from({ length: height + 1 }, (_, y) => [corner(0, y), corner(width, y)]),
  ];
  const color = Color3.FromHexString('#2B5580');
  return Object.assign(CreateLineSystem('grid', { lines }, site.getScene()), { parent: site, color });
}

/** Scales the map to 1 across, so that one camera suits any. Of a map too large to build whole, it fits the building. */
function fit(site: TransformNode): void {
  const [map, { located }] = [shownMap.peek(), building.peek()];
  const isLarge = Math.max(map.width, map.height) > MAX_BUILDING_TILES;
  const { left, top, plan } = isLarge && located ? located : { left: 0, top: 0, plan: map };
  const scale = 1 / (Math.max(plan.width, plan.height) * DEFAULT_TILE_SIZE + 2 * SURROUND);
  site.scaling.setAll(scale);
  site.position.set(left + plan.width / 2, 0, top + plan.height / 2).scaleInPlace(-scale * DEFAULT_TILE_SIZE);
}

/** The building that the game makes of the map. A drag that does not paint turns it. */
export function setUpSolidView(view: View): void {
  const { canvas, scene, watch } = view;
  const camera = orbit(view, [0, -0.05, 0], 2.3, [1.25, 0.75]);
  const site = new TransformNode('site', scene);

  // Painting changes none of these, so the building holds still under a stroke.
  const frame = computed(() => [shownMap.value.width, shownMap.value.height, shownMap.value.planLayer].join());
  let grid: Mesh | undefined;
  watch(() => {
    void frame.value;
    grid?.dispose();
    grid = addGrid(site, shownMap.peek().width, shownMap.peek().height);
    fit(site);
  });

  let meshes = new Map<string, Mesh>();
  watch(() => {
    const { located } = building.value;
    const before = meshes;
    const blocks = located ? blocksOf(located) : [];
    meshes = new Map(blocks.map((block) => [block.key, before.get(block.key) ?? addBlock(site, block)]));
    for (const [key, mesh] of before) if (!meshes.has(key)) mesh.dispose(false, true);
  });

  /** A stroke keeps to the height at which it began, or each new wall would catch the pointer and lead it on. */
  let level = 0;
  function pointAt({ offsetX, offsetY }: PointerEvent, isFirst: boolean) {
    const toScreen = site
      .computeWorldMatrix(true)
      .multiply(camera.getViewMatrix())
      .multiply(camera.getProjectionMatrix());
    const fromScreen = toScreen.invert();
    const [x, y] = [(2 * offsetX) / canvas.clientWidth - 1, 1 - (2 * offsetY) / canvas.clientHeight];
    const [near, far] = [-1, 1].map((depth) => Vector3.TransformCoordinates(new Vector3(x, y, depth), fromScreen));
    const [from, direction] = [near.asArray(), far.subtract(near).normalize().asArray()];
    const point = isFirst ? pickPoint(building.value.located, from, direction) : levelPoint(from, direction, level);
    if (!point) return undefined;
    level = point[1];
    return [point[0] / DEFAULT_TILE_SIZE, point[2] / DEFAULT_TILE_SIZE] as const;
  }
  paintByPointer(canvas, {
    pointAt,
    onStroke: (isUnderWay) => (isUnderWay ? camera.detachControl() : camera.attachControl()),
  });
}
