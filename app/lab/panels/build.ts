import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { messageOf } from '../../../src/validation/parse.js';
import { element } from '../../../systems/render/element.js';
import { counted, errorLine, layOut, readout, toggle } from '../controls.js';
import { readManifest, readPieces } from '../read-build.js';
import { createViewport, orbit } from '../viewport.js';

const TINTS = ['#D9C48F', '#7FC8B0', '#E39A7B', '#9FA8E8', '#C5DB82', '#DB9CC6', '#7DB9DE'];
const COUNTER_CLOCKWISE = 1;

export function mount(panel: HTMLElement): () => void {
  const { stage, side } = layOut(
    panel,
    'A terrain build',
    'Choose or drop all the files that hadal build wrote. They stay on this machine.',
  );
  const viewport = createViewport(stage, 'The terrain of a build');
  const { scene, redraw } = viewport;
  orbit(viewport, [0, 0, 0], 2.2);
  const materials = TINTS.map((tint) =>
    Object.assign(new StandardMaterial(tint, scene), {
      diffuseColor: Color3.FromHexString(tint),
      sideOrientation: COUNTER_CLOCKWISE,
    }),
  );
  const [summary, error] = [readout(), errorLine()];
  let shown: TransformNode | undefined;
  let tintsPieces = false;

  function paint(): void {
    shown?.getChildMeshes().forEach((piece, n) => (piece.material = materials[tintsPieces ? n % materials.length : 0]));
    redraw();
  }

  /** The build on show stays until the new one has wholly loaded. */
  async function load(files: File[]): Promise<void> {
    const root = new TransformNode('build', scene);
    root.setEnabled(false);
    error.textContent = '';
    try {
      const { manifest, meshFiles } = await readManifest(files);
      for (const file of meshFiles) {
        for (const { positions, normals, indices } of await readPieces(file)) {
          const piece = new Mesh('piece', scene, root);
          piece.setVerticesData('position', positions);
          piece.setVerticesData('normal', normals);
          piece.setIndices(indices);
        }
      }
      const { min, max } = root.getHierarchyBoundingVectors();
      const shrink = 1 / Math.max(...max.subtract(min).asArray());
      root.scaling.setAll(shrink);
      root.position = min.add(max).scale(-shrink / 2);
      root.setEnabled(true);
      shown?.dispose();
      shown = root;
      summary.textContent = `Seed ${manifest.seed}: ${manifest.points.join(' × ')} points, ${counted(manifest.pieces, 'piece')} in ${counted(meshFiles.length, 'file')}.`;
      paint();
    } catch (thrown) {
      root.dispose();
      error.textContent = messageOf(thrown);
    }
  }

  const chooser = Object.assign(element('input', ''), { type: 'file', multiple: true, ariaLabel: "A build's files" });
  chooser.onchange = () => void load([...chooser.files!]);
  panel.ondragover = (event) => event.preventDefault();
  panel.ondrop = (event) => {
    event.preventDefault();
    void load([...event.dataTransfer!.files]);
  };
  const tinting = toggle('Tint each piece', tintsPieces, (isOn) => {
    tintsPieces = isOn;
    paint();
  });
  side.append(chooser, tinting, summary, error);
  return viewport.dispose;
}
