import { createNoise2D } from 'simplex-noise';
import { seededRandom } from '../../../src/math/random.js';
import { element } from '../../../systems/render/element.js';
import { CASE_COLOURS } from '../../../systems/render/flat/square-cells.js';
import { marchingSquares, squareCases, squareQuadtree, type GridSize } from '../../kernels.js';
import { button, choice, counted, layOut, readout, row, slider, toggle } from '../controls.js';
import { paintOn } from '../painting.js';
import { drawSamples, fill, pathOf, startDrawing, stroke, trianglesOf } from '../square-drawing.js';
import { createInstancedView } from '../square-instances.js';

const CELLS: GridSize = [32, 32];
const SIZE: GridSize = [CELLS[0] + 1, CELLS[1] + 1];
const ROCK = '#2F7FC1';
const MODES = ['cells', 'merged', 'instanced'] as const;

/** The 16 cases in their debug colours. */
function caseLegend(): HTMLElement {
  const figures = CASE_COLOURS.map((colour, mask) => {
    const corners = [1, 2, 8, 4].map((bit) => (mask & bit ? 1 : -1));
    const canvas = element('canvas', '');
    const pen = startDrawing(canvas, [1, 1], 50, 0.14);
    fill(pen, pathOf([[0, 0, 1, 0, 1, 1, 0, 1]]), '#04152B');
    fill(pen, pathOf(trianglesOf(marchingSquares(corners, [2, 2]))), colour);
    drawSamples(pen, corners, 2, 0.11);
    return element('div', '', canvas, String(mask));
  });
  return Object.assign(element('div', 'legend', ...figures), { role: 'img', ariaLabel: 'The 16 cases' });
}

export function mount(panel: HTMLElement): () => void {
  const { stage, side } = layOut(
    panel,
    'Marching squares',
    'Drag from water to add rock, or from rock to remove it; or use the arrow keys and Space.',
  );
  const board = element('div', 'board');
  stage.append(board);
  const instanced = createInstancedView(board, CELLS, ROCK);
  const canvas = Object.assign(element('canvas', 'viewport'), { role: 'application', ariaLabel: 'Grid to paint' });
  board.append(canvas);

  const values = new Float32Array(SIZE[0] * SIZE[1]);
  const brush = paintOn(canvas, values, SIZE, () => change({}));
  const settings = {
    mode: 'merged' as (typeof MODES)[number],
    vertices: 'interpolated' as 'interpolated' | 'midpoint',
    showsQuadtree: true,
    coloursByCase: true,
  };
  let seed = 0;

  function change(changes: Partial<typeof settings>): void {
    const { mode, vertices, showsQuadtree, coloursByCase } = Object.assign(settings, changes);
    const isInstanced = mode === 'instanced';
    const pen = startDrawing(canvas, CELLS, 40);
    const cases = squareCases(values, SIZE);
    instanced.show(isInstanced ? cases : new Uint8Array(), coloursByCase);
    vertexChoice.hidden = isInstanced;
    colourToggle.hidden = !isInstanced;

    const [plain, merged] = [false, true].map((merge) => marchingSquares(values, SIZE, { vertices, merge }));
    if (!isInstanced) {
      const triangles = pathOf(trianglesOf(mode === 'merged' ? merged : plain));
      fill(pen, triangles, ROCK);
      stroke(pen, triangles, '#8CC8F2', 0.03);
    }
    const leaves = squareQuadtree(cases, CELLS);
    const outlines = new Path2D();
    for (const { x, y, width, height } of showsQuadtree ? leaves : []) outlines.rect(x, y, width, height);
    stroke(pen, outlines, '#FFBE1A', 0.06);
    drawSamples(pen, values, SIZE[0], 0.08);
    if (canvas.matches(':focus-visible')) {
      const ring = new Path2D();
      ring.arc(brush.x, brush.y, brush.radius, 0, 2 * Math.PI);
      stroke(pen, ring, '#FFFFFF', 0.1);
    }
    status.textContent = isInstanced
      ? `${counted(cases.length, 'byte')} in one draw call`
      : `${counted(plain.indices.length / 3, 'triangle')}, or ${merged.indices.length / 3} merged`;
    status.append(`\n${counted(leaves.length, 'leaf', 'leaves')} in the quadtree`);
  }

  function refill(valueAt: (x: number, y: number) => number): void {
    values.set(values.map((_, n) => valueAt(n % SIZE[0], Math.floor(n / SIZE[0]))));
    change({});
  }

  function newCave(): void {
    const noise = createNoise2D(seededRandom(++seed, 'lab squares'));
    refill((x, y) => Math.tanh(5 * noise(x / 24 + 3, y / 24) + noise(x / 8, y / 8) + 0.6));
  }

  const status = readout();
  const vertexChoice = choice('Vertices', ['midpoint', 'interpolated'], settings.vertices, (vertices) =>
    change({ vertices }),
  );
  const colourToggle = toggle('A colour for each case', true, (coloursByCase) => change({ coloursByCase }));
  side.append(
    caseLegend(),
    status,
    choice('Triangles', MODES, settings.mode, (mode) => change({ mode })),
    vertexChoice,
    colourToggle,
    toggle('Show the quadtree', true, (showsQuadtree) => change({ showsQuadtree })),
    slider('Brush radius', { min: 0.75, max: 6, step: 0.25, value: brush.radius }, (radius) => (brush.radius = radius)),
    row(
      button('New cave', newCave),
      button('Clear', () => refill(() => -1)),
      button('Fill', () => refill(() => 1)),
    ),
  );
  newCave();
  return instanced.dispose;
}
