// A picture of depths from a light. Rock is drawn with bare engine calls, since Babylon's shadow generator would ready,
// sort and bind a material for every chunk; everything else goes through the render target.
import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { Engine } from '@babylonjs/core/Engines/engine.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { subtract, type ReadonlyVec3 } from '../../../src/math/vector.js';

/** A light's view, kept apart from where it is so that it stays precise far from the origin. */
export interface LightView {
  readonly origin: ReadonlyVec3;
  /** From an offset from the origin to clip space. */
  readonly matrix: Matrix;
}

/** The view's matrix for offsets from another place. */
export const viewFrom = ({ origin, matrix }: LightView, place: ReadonlyVec3): Matrix =>
  Matrix.Translation(...subtract(place, origin)).multiply(matrix);

/** What to draw. Several drawings of a frame come in the order that they were asked for. */
export interface Drawing {
  view: LightView;
  chunks: readonly Mesh[];
  /** Whether what was there is wiped first. */
  clears: boolean;
  /** The square that is drawn in: left, bottom and side, in texels. By default all. */
  square?: readonly [number, number, number];
}

// Rock that lies toward the sun from the map's box still hides it.
const vertexSource = /* glsl */ `
attribute vec3 position;
uniform mat4 lightView;
uniform vec3 origin;

void main() {
  gl_Position = lightView * vec4(origin + position, 1.0);
  if (lightView[3][3] == 1.0) gl_Position.z = max(gl_Position.z, -0.999);
}`;

const fragmentSource = /* glsl */ `
void main() {
  gl_FragColor = vec4(1.0);
}`;

/** The last argument keeps the effect on the material, where it would otherwise go to each mesh. */
export const createRockDepthMaterial = (scene: Scene) =>
  new ShaderMaterial(
    'rock depth',
    scene,
    { vertexSource, fragmentSource },
    { attributes: ['position'], uniforms: ['lightView', 'origin'] },
    false,
  );

export function createDepthMap(name: string, texels: number, rockDepth: ShaderMaterial) {
  const scene = rockDepth.getScene();
  const engine = scene.getEngine() as Engine;
  const target = new RenderTargetTexture(name, texels, scene, {
    format: Constants.TEXTUREFORMAT_R,
    generateMipMaps: false,
  });
  target.createDepthStencilTexture(Constants.LESS, true, false, 1, Constants.TEXTUREFORMAT_DEPTH24);
  Object.assign(target, { ignoreCameraViewport: true, renderParticles: false, useCameraPostProcesses: false });
  let drawings: Drawing[] = [];

  function drawRock({ view, chunks, clears, square = [0, 0, texels] }: Drawing): void {
    engine.enableScissor(square[0], square[1], square[2], square[2]);
    engine.setDepthBuffer(true);
    engine.setDepthWrite(true);
    if (clears) engine.clear(null, false, true);
    const effect = rockDepth.getEffect();
    engine.setState(false);
    engine.enableEffect(effect);
    effect.setMatrices('lightView', Float32Array.from(view.matrix.m));
    for (const { geometry, position } of chunks) {
      if (!geometry) continue;
      effect.setFloat3('origin', ...subtract(position.asArray(), view.origin));
      engine.bindBuffers(geometry.getVertexBuffers()!, geometry.getIndexBuffer(), effect);
      engine.drawElementsType(Constants.MATERIAL_TriangleFillMode, 0, geometry.getTotalIndices());
    }
  }

  target.onClearObservable.add(() => {
    engine.setColorWrite(false);
    drawings.forEach(drawRock);
    drawings = [];
    scene.resetCachedMaterial();
  });
  target.onAfterUnbindObservable.add(() => {
    engine.disableScissor();
    engine.setColorWrite(true);
  });

  return {
    target,
    get depths() {
      return target.depthStencilTexture!;
    },
    /** Has this frame draw these, and then `things` into the last one's square. */
    plan(planned: Drawing[], things: AbstractMesh[] = []): RenderTargetTexture {
      drawings = planned;
      target.renderList = things;
      return target;
    },
  };
}
