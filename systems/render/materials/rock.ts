import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { Vector4, type Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { MATERIALS, type Material as RockMaterial } from '../../../src/materials/material.js';
import type { ReadonlyVec3 } from '../../../src/math/vector.js';
import type { Look } from '../../../src/terrain/look.js';
import { outwardSide } from '../models/rock-mesh.js';
import { createOutline } from './outline.js';
import { createPalette } from './palette.js';
import { fullRockGlsl } from './rock-full.js';
import { leanRockGlsl } from './rock-lean.js';
import { colouringGlsl, type Variant } from './rock-parts.js';
import { createRockTextures } from './rock-textures.js';
import { createColourSlot } from './texture-slot.js';
import type { Water } from './water.js';

/** The materials of all terrain. Only chunks that are not all plain rock pay for the one that shows what they are. */
export function createRock(water: Water, look: Look, materials: readonly RockMaterial[] = MATERIALS) {
  const centre = new Vector4();
  const eyeHeight = new Vector4(0, 0, look.center ? 1 : 0, 0);
  const variants: ShaderMaterial[] = [];
  let isOutlined = false;
  const outline = createOutline((isWanted) => {
    if (isWanted === isOutlined || !water.shared.isLean) return;
    isOutlined = isWanted;
    for (const each of variants) each.setDefine('OUTLINED', isWanted);
    water.scene.resetDrawCache();
  });
  const vectors = { centre, eyeHeight, ...outline.uniforms };
  const colouring = colouringGlsl(look);
  const coats = createRockTextures(water.scene, materials);
  const relief = createColourSlot(water.scene, [128, 128, 128, 128]);
  const textures = { palette: createPalette(water.scene, materials), relief, ...coats?.textures };
  water.onDispose.add(() => Object.values(textures).forEach((texture) => texture.dispose()));

  function createMaterial(name: string, options: Omit<Variant, 'isTextured'>) {
    const variant = { ...options, isTextured: coats !== undefined };
    const { isPainted, fades, moves } = variant;
    const [lean, full] = [leanRockGlsl(colouring, variant), fullRockGlsl(colouring, variant)];
    const either = (stage: 'vertex' | 'fragment') => `#ifdef LEAN\n${lean[stage]}\n#else\n${full[stage]}\n#endif`;
    const material = water.createMaterial(name, {
      vertex: either('vertex'),
      fragment: either('fragment'),
      attributes: ['position', 'normal', 'crease', ...(isPainted ? ['material'] : [])],
      uniforms: [...Object.keys(vectors), ...(fades ? ['lags'] : []), ...(moves ? ['home', 'turn'] : [])],
      textures,
    });
    material.sideOrientation = outwardSide(water.scene);
    for (const [uniform, value] of Object.entries(vectors)) material.setVector4(uniform, value);
    variants.push(material);
    return material;
  }

  const [material, paintedMaterial] = [
    createMaterial('rock', { isPainted: false }),
    createMaterial('painted rock', { isPainted: true }),
  ];
  // Asking starts the compiler. Left until the first dab of paint, that chunk would vanish while it ran.
  paintedMaterial.isReady();

  const dissolving = [
    createMaterial('fading rock', { isPainted: false, fades: true }),
    createMaterial('fading painted rock', { isPainted: true, fades: true }),
  ];
  let areCompiled = false;
  const fading = {
    material: dissolving[0],
    paintedMaterial: dissolving[1],
    /** Readies them for a frame. False until they have compiled, which the first call begins. */
    prepare(): boolean {
      for (const each of dissolving) if (each.wireframe !== material.wireframe) each.wireframe = material.wireframe;
      return (areCompiled ||= dissolving.filter((each) => each.isReady()).length === dissolving.length);
    },
    /** Each pixel has a fixed lag from 0 to 1. A mesh is drawn on those from its first number up to its second. */
    readLagsFrom(lagsOf: (mesh: AbstractMesh) => [number, number]): void {
      for (const each of dissolving)
        each.onBindObservable.add((mesh) => each.getEffect().setFloat2('lags', ...lagsOf(mesh)));
    },
  };

  const moving = {
    material: createMaterial('moving rock', { isPainted: true, fades: true, moves: true }),
    /** Call it as a mesh is drawn. It looks as it would unturned at `home`, from the eye, less a share of its pixels. */
    bind(home: ReadonlyVec3, { x, y, z, w }: Quaternion, dissolved: number): void {
      const effect = moving.material.getEffect();
      effect
        .setFloat3('home', ...home)
        .setFloat4('turn', x, y, z, w)
        .setFloat2('lags', dissolved, 1);
    },
  };

  /** Keeps the layers in place as the eye moves, while the shader sees only small numbers. */
  function setEye(eye: ReadonlyVec3): void {
    eyeHeight.x = eye[1];
    if (look.center) {
      const [x, y, z] = look.center.map((value, axis) => value - eye[axis]);
      centre.set(x, y, z, Math.hypot(x, y, z));
    }
    eyeHeight.y = (look.center ? centre.w : eye[1]) % look.rockPeriod;
  }

  /** What is drawn with these materials, and casts shadows. Whoever makes a mesh adds it and removes it. */
  const meshes = new Set<Mesh>();

  /** Settles when the materials' textures are on the rock, or rejects with what is wrong with one. */
  const texturesLoaded = coats?.loaded ?? Promise.resolve();

  return { material, paintedMaterial, fading, moving, outline, relief, meshes, setEye, texturesLoaded };
}

export type Rock = ReturnType<typeof createRock>;
