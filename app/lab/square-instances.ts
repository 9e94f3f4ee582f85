import { CASE_COLOURS, createSquareCells } from '../../systems/render/flat/square-cells.js';
import type { GridSize } from '../kernels.js';
import { MARGIN } from './square-drawing.js';
import { createViewport, flatCamera } from './viewport.js';

/** The GPU's picture of a grid of cases, framed to lie exactly under the 2D drawing. */
export function createInstancedView(parent: HTMLElement, [columns, rows]: GridSize, colour: string) {
  const view = createViewport(parent, 'The cells, drawn by instancing');
  Object.assign(flatCamera(view.scene), {
    orthoLeft: -MARGIN,
    orthoRight: columns + MARGIN,
    orthoBottom: -MARGIN,
    orthoTop: rows + MARGIN,
  });
  const cells = createSquareCells(view.scene, { colour });

  function show(cases: Uint8Array, coloursByCase: boolean): void {
    cells.setCases(cases, columns);
    cells.setStyle({ colour, caseColours: coloursByCase ? CASE_COLOURS : undefined });
    view.redraw();
  }
  return { show, dispose: view.dispose };
}
