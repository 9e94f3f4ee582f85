import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CUBE_CORNERS } from '../../../src/meshing/case-tables-cube.js';
import { element } from '../../../systems/render/element.js';
import { marchingCubes } from '../../kernels.js';
import { button, counted, layOut, note, readout, row, slider } from '../controls.js';
import { createCubeFrame, createSurface } from '../shapes.js';
import { createViewport, orbit } from '../viewport.js';

const CORNER_PLACES = CUBE_CORNERS.map((corner) => new Vector3(...corner));

export function mount(panel: HTMLElement): () => void {
  const { stage, side } = layOut(
    panel,
    'One cube, 256 cases',
    'Click a corner to make it rock or water. Corner n is worth 2 to the power n, and the sum of the rock corners picks the triangles. Drag to look around.',
  );
  const view = createViewport(stage, 'A cube and the triangles of its case');
  const camera = orbit(view, [0.5, 0.45, 0.5], 3.6);
  // From here, none of the first case's triangles is seen edge-on.
  camera.alpha = 2;
  createCubeFrame(view.scene, 1, '#6FA5CF');
  const surface = createSurface(view.scene, '#FFA347');
  const wires = createSurface(view.scene, '#FFFFFF');
  Object.assign(wires.mesh.material!, { wireframe: true, disableLighting: true, emissiveColor: Color3.White() });
  // Pushed back a little, so that the triangles' outlines lie on top.
  surface.mesh.material!.zOffset = 2;

  let solidCorners = 0;

  function showCase(next: number): void {
    solidCorners = next & 255;
    const solid = [...CUBE_CORNERS.keys()].filter((corner) => (solidCorners >> corner) & 1);
    const samples = new Float32Array(8).fill(-1);
    for (const [x, y, z] of solid.map((corner) => CUBE_CORNERS[corner])) samples[x + 2 * y + 4 * z] = 1;
    const mesh = marchingCubes(samples, [2, 2, 2], { shading: 'faceted' });
    surface.show(mesh);
    wires.show(mesh);

    cornerButtons.forEach((handle, corner) => (handle.ariaPressed = String(solid.includes(corner))));
    caseSlider.set(solidCorners);
    const terms = solid.map((corner) => 1 << corner).join(' + ') || 'No rock';
    status.textContent = `Case ${solidCorners}: ${counted(mesh.indices.length / 3, 'triangle')}\n${terms}`;
    view.redraw();
  }

  // Real buttons, kept over their corners, so that the keyboard reaches them too.
  const cornerButtons = CUBE_CORNERS.map((_, corner) =>
    Object.assign(element('button', 'corner', String(corner)), {
      ariaLabel: `Corner ${corner}`,
      onclick: () => showCase(solidCorners ^ (1 << corner)),
    }),
  );
  view.scene.onAfterRenderObservable.add(() => {
    const toScreen = camera.getViewMatrix().multiply(camera.getProjectionMatrix());
    cornerButtons.forEach(({ style }, corner) => {
      const { x, y } = Vector3.TransformCoordinates(CORNER_PLACES[corner], toScreen);
      Object.assign(style, { left: `${50 + 50 * x}%`, top: `${50 - 50 * y}%` });
    });
  });
  stage.append(...cornerButtons);

  const status = readout();
  const caseSlider = slider('Case', { min: 0, max: 255, step: 1, value: 0 }, showCase);
  side.append(
    status,
    caseSlider,
    row(
      button('Previous', () => showCase(solidCorners - 1)),
      button('Next', () => showCase(solidCorners + 1)),
      button('Invert', () => showCase(~solidCorners)),
      button('Clear', () => showCase(0)),
    ),
    note(
      'Rock corners that lie diagonally across a face stay apart. So a case and its inverse may differ in shape, and two cubes always agree about the face between them.',
    ),
  );
  showCase(162);
  return view.dispose;
}
