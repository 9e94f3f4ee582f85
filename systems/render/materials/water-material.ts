// A shader of our own, set in the water's shared GLSL.
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { PER_VERTEX_GLSL } from './per-vertex.js';
import { VIEWS } from './shadows.js';
import type { SharedWater } from './water-plugin.js';

export interface WaterShader {
  /**
   * Both stages may call the functions of water-glsl.ts. `world` yields positions relative to the eye.
   *
   * Antialiasing shades a pixel whose centre lies outside the triangle, where a varying can be far out of its range.
   * So varyings are `centroid`, except those whose derivatives are taken, as a texture's coordinates are.
   */
  vertex: string;
  fragment: string;
  attributes: string[];
  uniforms?: string[];
  blended?: boolean;
  /** By the name of their samplers. */
  textures?: Record<string, BaseTexture>;
  /** By default, whatever is not blended does. */
  castsShadows?: boolean;
  /**
   * Its triangles are no more than a few metres long, and its vertex shader sets `point` and `smoothNormal`. Lean
   * shaders then work out light and fog at its vertices.
   */
  hasSmallTriangles?: boolean;
}

/** Makes `world` and `viewProjection` relative to the eye, in a scene that has no floating origin to do so. */
const FROM_THE_EYE = /* glsl */ `
mat4 shifted(vec3 by) { return mat4(1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, by, 1.0); }
mat4 worldFromEye() { return shifted(-sceneEye) * world; }
mat4 projectionFromEye() { return viewProjection * shifted(sceneEye); }
#define world worldFromEye()
#define viewProjection projectionFromEye()
`;

function sourcesOf(scene: Scene, water: SharedWater, { vertex, fragment, hasSmallTriangles }: WaterShader) {
  const vertexSource = /* glsl */ `precision highp float;
${water.vertexGlsl}
uniform mat4 world;
uniform mat4 viewProjection;
${scene.floatingOriginMode ? '' : FROM_THE_EYE}
#ifdef CASTING
#undef viewProjection
#define viewProjection shadowViews[${VIEWS.casting}]
#endif
${hasSmallTriangles ? PER_VERTEX_GLSL.around(vertex) : vertex}`;

  const fragmentSource = /* glsl */ `precision highp float;
#ifdef CASTING
void main() { gl_FragColor = vec4(1.0); }
#else
${water.glsl}
${hasSmallTriangles ? PER_VERTEX_GLSL.fragment : ''}
${fragment}
#endif`;
  return { vertexSource, fragmentSource };
}

export class WaterMaterial extends ShaderMaterial {
  readonly castsShadows: boolean;
  private isCasting = false;

  constructor(
    name: string,
    scene: Scene,
    private readonly water: SharedWater,
    shader: WaterShader,
  ) {
    const textures = { ...water.textures, ...shader.textures };
    super(name, scene, sourcesOf(scene, water, shader), {
      attributes: shader.attributes,
      uniforms: ['world', 'viewProjection', ...water.uniformNames, ...(shader.uniforms ?? [])],
      samplers: Object.keys(textures),
      needAlphaBlending: shader.blended ?? false,
    });
    this.castsShadows = shader.castsShadows ?? !shader.blended;
    for (const [sampler, texture] of Object.entries(textures)) this.setTexture(sampler, texture);
    this.onBindObservable.add(() => water.bind(this.getEffect()));
    this.freeze();
  }

  /** Babylon keeps a program for each render pass, and asks here before it builds one. */
  override isReady(...request: Parameters<ShaderMaterial['isReady']>): boolean {
    const isCasting = this.water.castingPasses.has(this.getScene().getEngine().currentRenderPassId);
    if (isCasting !== this.isCasting) this.setDefine('CASTING', (this.isCasting = isCasting));
    return super.isReady(...request);
  }
}
