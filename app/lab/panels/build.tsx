import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { signal } from '@preact/signals';
import type { Mesh as Triangles } from '../../../src/meshing/marching-cubes.js';
import { Checkbox, FileButton, Progress } from '../../../systems/ui/controls.js';
import { useDrops } from '../drops.js';
import { counted, Panel, Readout, Row } from '../layout.js';
import { attempt } from '../notices.js';
import { readManifest, readPieces } from '../read-build.js';
import { orbit, Viewport, type View } from '../viewport.js';
import { openWork } from '../work.js';

const TINTS = ['#D9C48F', '#7FC8B0', '#E39A7B', '#9FA8E8', '#C5DB82', '#DB9CC6', '#7DB9DE'];
const COUNTER_CLOCKWISE = 1;

const look = await openWork('build-look', { tintsPieces: false }, { hasHistory: false });
/** It lasts as long as the page. A build is already on the user's disk, and too large to store again. */
const build = signal<{ pieces: Triangles[]; summary: string } | undefined>();
const progress = signal<number | undefined>();
let newest: File[] | undefined;

/** The build on show stays until the new one has wholly loaded. */
async function load(files: File[]): Promise<void> {
  newest = files;
  try {
    const { manifest, meshFiles } = await readManifest(files);
    const pieces: Triangles[] = [];
    for (const [done, file] of meshFiles.entries()) {
      if (newest !== files) return;
      progress.value = done / meshFiles.length;
      pieces.push(...(await readPieces(file)));
    }
    const contents = `${counted(manifest.pieces, 'piece')} in ${counted(meshFiles.length, 'file')}`;
    const source = manifest.seed === undefined ? 'From a heightmap' : `Seed ${manifest.seed}`;
    const summary = `${source}: ${manifest.points.join(' × ')} points, ${contents}.`;
    if (newest === files) build.value = { pieces, summary };
  } finally {
    if (newest === files) progress.value = undefined;
  }
}

/** Scaled to 1 across, so that one camera suits any build. */
function createModel(scene: Scene, pieces: readonly Triangles[]): TransformNode {
  const root = new TransformNode('build', scene);
  for (const { positions, normals, indices } of pieces) {
    const piece = new Mesh('piece', scene, root);
    piece.setVerticesData('position', positions);
    piece.setVerticesData('normal', normals);
    piece.setIndices(indices);
  }
  const { min, max } = root.getHierarchyBoundingVectors();
  const shrink = 1 / Math.max(...max.subtract(min).asArray());
  root.scaling.setAll(shrink);
  root.position = min.add(max).scale(-shrink / 2);
  return root;
}

function setUp(view: View): void {
  orbit(view, [0, 0, 0], 2.2);
  const materials = TINTS.map((tint) =>
    Object.assign(new StandardMaterial(tint, view.scene), {
      diffuseColor: Color3.FromHexString(tint),
      sideOrientation: COUNTER_CLOCKWISE,
    }),
  );
  const model = signal<TransformNode | undefined>();
  view.watch(() => {
    model.peek()?.dispose();
    model.value = build.value && createModel(view.scene, build.value.pieces);
  });
  view.watch(() => {
    const tints = look.value.tintsPieces ? materials.length : 1;
    model.value?.getChildMeshes().forEach((piece, n) => (piece.material = materials[n % tints]));
  });
}

export default function BuildPanel() {
  useDrops('build', load);
  const onFiles = (files: File[]) => void attempt(() => load(files));
  return (
    <Panel
      title="A terrain build"
      introduction="Drop the folder that hadal build wrote, or choose it. It stays on this machine."
      picture={<Viewport label="The terrain of a build" setUp={setUp} />}
    >
      <Row>
        <FileButton look="primary" isFolder onFiles={onFiles}>
          Choose a folder
        </FileButton>
        <FileButton onFiles={onFiles}>Choose files</FileButton>
      </Row>
      {progress.value !== undefined && <Progress label="Reading the build" share={progress.value || undefined} />}
      <Readout>{build.value?.summary}</Readout>
      <Checkbox
        label="Tint each piece"
        value={look.value.tintsPieces}
        onChange={(tintsPieces) => look.set({ tintsPieces })}
      />
    </Panel>
  );
}
