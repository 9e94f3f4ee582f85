import { computed, signal, useSignalEffect } from '@preact/signals';
import { useRef } from 'preact/hooks';
import { createNoise2D } from 'simplex-noise';
import { seededRandom } from '../../../src/math/random.js';
import { CASE_COLOURS, createSquareCells } from '../../../systems/render/flat/square-cells.js';
import { Button, Checkbox, Slider } from '../../../systems/ui/controls.js';
import { marchingSquares, squareCases, squareQuadtree, type GridSize } from '../../kernels.js';
import { Choice, counted, Panel, Readout, Row } from '../layout.js';
import { flatCamera, Viewport, type View } from '../viewport.js';
import { openWork, WorkRow } from '../work.js';
import { drawSamples, fill, MARGIN, pathOf, startDrawing, stroke, trianglesOf } from './squares/drawing.js';
import { createPainter } from './squares/painting.js';
import './squares.css';

const CELLS: GridSize = [32, 32];
const SIZE: GridSize = [CELLS[0] + 1, CELLS[1] + 1];
const ROCK = '#2F7FC1';
const MODES = ['cells', 'merged', 'instanced'] as const;
const VERTICES = ['midpoint', 'interpolated'] as const;

const gridOf = (valueAt: (x: number, y: number) => number) => ({
  values: new Float32Array(SIZE[0] * SIZE[1]).map((_, n) => valueAt(n % SIZE[0], Math.floor(n / SIZE[0]))),
});

function caveOf(seed: number) {
  const noise = createNoise2D(seededRandom(seed, 'lab squares'));
  return gridOf((x, y) => Math.tanh(5 * noise(x / 24 + 3, y / 24) + noise(x / 8, y / 8) + 0.6));
}

const work = await openWork<{ values: Float32Array }>('squares', caveOf(1));
interface Look {
  seed: number;
  mode: (typeof MODES)[number];
  vertices: (typeof VERTICES)[number];
  showsQuadtree: boolean;
  coloursByCase: boolean;
  radius: number;
}

const look = await openWork<Look>(
  'squares-look',
  { seed: 1, mode: 'merged', vertices: 'interpolated', showsQuadtree: true, coloursByCase: true, radius: 1.5 },
  { hasHistory: false },
);
const painter = createPainter(work, SIZE, () => look.value.radius);
const hasKeyboard = signal(false);

const results = computed(() => {
  const [{ values }, { vertices }] = [work.value, look.value];
  const cases = squareCases(values, SIZE);
  const [plain, merged] = [false, true].map((merge) => marchingSquares(values, SIZE, { vertices, merge }));
  return { cases, plain, merged, leaves: squareQuadtree(cases, CELLS) };
});

function drawCase(canvas: HTMLCanvasElement, mask: number): void {
  const corners = [1, 2, 8, 4].map((bit) => (mask & bit ? 1 : -1));
  const pen = startDrawing(canvas, [1, 1], 50, 0.14);
  fill(pen, pathOf([[0, 0, 1, 0, 1, 1, 0, 1]]), '#04152B');
  fill(pen, pathOf(trianglesOf(marchingSquares(corners, [2, 2]))), CASE_COLOURS[mask]);
  drawSamples(pen, corners, 2, 0.11);
}

/** The 16 cases in their debug colours. It is made once, so that a stroke does not draw them again. */
const legend = (
  <div class="hadal-lab-legend" role="img" aria-label="The 16 cases">
    {CASE_COLOURS.map((_, mask) => (
      <div>
        <canvas ref={(canvas) => void (canvas && drawCase(canvas, mask))} />
        {mask}
      </div>
    ))}
  </div>
);

/** The GPU's picture of the cases, framed to lie exactly under the drawing. */
function setUpInstances({ scene, watch }: View): void {
  const [orthoRight, orthoTop] = CELLS.map((cells) => cells + MARGIN);
  Object.assign(flatCamera(scene), { orthoLeft: -MARGIN, orthoBottom: -MARGIN, orthoRight, orthoTop });
  const cells = createSquareCells(scene, { colour: ROCK });
  watch(() => {
    cells.setCases(results.value.cases, CELLS[0]);
    cells.setStyle({ colour: ROCK, caseColours: look.value.coloursByCase ? CASE_COLOURS : undefined });
  });
}

function drawBoard(canvas: HTMLCanvasElement): void {
  const [{ mode, showsQuadtree, radius }, { plain, merged, leaves }] = [look.value, results.value];
  const pen = startDrawing(canvas, CELLS, 40);
  if (mode !== 'instanced') {
    const triangles = pathOf(trianglesOf(mode === 'merged' ? merged : plain));
    fill(pen, triangles, ROCK);
    stroke(pen, triangles, '#8CC8F2', 0.03);
  }
  const outlines = new Path2D();
  for (const { x, y, width, height } of showsQuadtree ? leaves : []) outlines.rect(x, y, width, height);
  stroke(pen, outlines, '#FFBE1A', 0.06);
  drawSamples(pen, work.value.values, SIZE[0], 0.08);
  if (!hasKeyboard.value) return;
  const ring = new Path2D();
  ring.arc(...painter.brush.value, radius, 0, 2 * Math.PI);
  stroke(pen, ring, '#FFFFFF', 0.1);
}

function Board() {
  const canvas = useRef<HTMLCanvasElement>(null);
  useSignalEffect(() => drawBoard(canvas.current!));
  const noteFocus = () => (hasKeyboard.value = canvas.current!.matches(':focus-visible'));
  return (
    <div class="hadal-lab-board">
      {look.value.mode === 'instanced' && <Viewport label="The cells, drawn by instancing" setUp={setUpInstances} />}
      <canvas
        ref={canvas}
        role="application"
        aria-label="Grid to paint"
        tabIndex={0}
        onFocus={noteFocus}
        onKeyUp={noteFocus}
        onBlur={() => (hasKeyboard.value = false)}
        {...painter.handlers}
      />
    </div>
  );
}

export default function Squares() {
  const { seed, mode, vertices, showsQuadtree, coloursByCase, radius } = look.value;
  const { cases, plain, merged, leaves } = results.value;
  const isInstanced = mode === 'instanced';
  const cost = isInstanced
    ? `${counted(cases.length, 'byte')} in one draw call`
    : `${counted(plain.indices.length / 3, 'triangle')}, or ${merged.indices.length / 3} merged`;
  function newCave(): void {
    work.set(caveOf(seed + 1));
    look.set({ seed: seed + 1 });
  }
  return (
    <Panel
      title="Marching squares"
      introduction="Drag from water to add rock, or from rock to remove it; or use the arrow keys and Space."
      picture={<Board />}
    >
      {legend}
      <Readout>{`${cost}\n${counted(leaves.length, 'leaf', 'leaves')} in the quadtree`}</Readout>
      <Choice label="Triangles" options={MODES} value={mode} onChange={(mode) => look.set({ mode })} />
      {isInstanced ? (
        <Checkbox
          label="A colour for each case"
          value={coloursByCase}
          onChange={(coloursByCase) => look.set({ coloursByCase })}
        />
      ) : (
        <Choice label="Vertices" options={VERTICES} value={vertices} onChange={(vertices) => look.set({ vertices })} />
      )}
      <Checkbox
        label="Show the quadtree"
        value={showsQuadtree}
        onChange={(showsQuadtree) => look.set({ showsQuadtree })}
      />
      <Slider
        label="Brush radius"
        min={0.75}
        max={6}
        step={0.25}
        value={radius}
        onChange={(radius) => look.set({ radius })}
      />
      <Row>
        <Button onPress={newCave}>New cave</Button>
        <Button onPress={() => work.set(gridOf(() => -1))}>Clear</Button>
        <Button onPress={() => work.set(gridOf(() => 1))}>Fill</Button>
      </Row>
      <WorkRow work={work} />
    </Panel>
  );
}
