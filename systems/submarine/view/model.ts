import { Material } from '@babylonjs/core/Materials/material.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Vec3 } from '../../../src/math/vector.js';
import type { Water } from '../../render/materials/water.js';
import { submarineShapes } from './shapes.js';

const vertex = /* glsl */ `
attribute vec3 position;
attribute vec3 normal;
attribute vec4 color;
uniform float lamps;
varying vec3 point;
centroid varying vec3 smoothNormal;
centroid varying vec4 paint; // colour, glow

void main() {
  point = (world * vec4(position, 1.0)).xyz;
  smoothNormal = mat3(world) * normal;
  // Only the lamps' lenses glow by more than 1.
  paint = color.a > 1.0 ? color * vec4(vec3(mix(0.2, 1.0, lamps)), lamps) : color;
  gl_Position = viewProjection * vec4(point, 1.0);
}`;

/** A clear hull keeps its outline. */
const CLEARING_GLSL = /* glsl */ `
  float rim = 1.0 - abs(dot(normal, safeNormalize(point)));
  gl_FragColor.a = mix(1.0, 0.3 + 0.65 * rim * rim, clearness);`;

const fragment = (ending: string) => /* glsl */ `
uniform float clearness;
varying vec3 point;
centroid varying vec3 smoothNormal;
centroid varying vec4 paint;

void main() {
  vec3 normal = safeNormalize(smoothNormal);
  vec3 light = shaded(paint.rgb, 0.3, point, normal);
  // A cool light over the eye's shoulder keeps the hull round in the dark.
  float key = max(dot(normal, safeNormalize(vec3(0.0, 1.1, 0.0) - safeNormalize(point))), 0.0);
  gl_FragColor = seenThroughWater(light + paint.rgb * ((0.08 + 0.5 * haze.y) * key * key + paint.a), point);${ending}
}`;

/** Metres by which each level of detail may stray from the true shape, finest first. */
const TOLERANCES = [0.002, 0.006, 0.018, 0.1];
/** Pixels of that which go unnoticed, and the share more that is borne before a finer level is taken. */
const UNNOTICED = 0.6;
const HYSTERESIS = 1.2;

/** Gives a function that makes a submarine. Each moving part turns about its own origin. */
export function createSubmarineModels(scene: Scene, water: Water) {
  const shader = { vertex, attributes: ['position', 'normal', 'color'], uniforms: ['lamps'], hasSmallTriangles: true };
  const material = water.createMaterial('hull', { ...shader, fragment: fragment('') });
  const clear = water.createMaterial('clear hull', {
    ...shader,
    fragment: fragment(CLEARING_GLSL),
    uniforms: ['lamps', 'clearness'],
    blended: true,
  });
  material.sideOrientation = clear.sideOrientation = Material.CounterClockWiseSideOrientation;
  const levels: ReturnType<typeof submarineShapes>[] = [];

  return () => {
    const parts = new Map<keyof (typeof levels)[number], Mesh>();
    function addPart(name: keyof (typeof levels)[number], at: Vec3): Mesh {
      const mesh = new Mesh(name, scene, parts.get('submarine'));
      mesh.material = material;
      mesh.position.set(...at);
      parts.set(name, mesh);
      return mesh;
    }

    let shown = -1;
    /** Takes the coarsest shapes that look true where a metre covers so many pixels. */
    function setDetail(pixels: number): void {
      const isEnough = (tolerance: number, level: number) =>
        level === 0 || tolerance * pixels < UNNOTICED * (level === shown ? HYSTERESIS : 1);
      const wanted = TOLERANCES.map(isEnough).lastIndexOf(true);
      if (wanted === shown) return;
      const shapes = (levels[(shown = wanted)] ??= submarineShapes(TOLERANCES[wanted]));
      for (const [name, mesh] of parts) shapes[name].applyToMesh(mesh);
    }

    /** From 0 to 1. Only one submarine at a time may be clear. */
    function setClearness(clearness: number): void {
      const isClear = clearness > 0 && clear.setFloat('clearness', clearness).isReady(parts.get('submarine'));
      for (const mesh of parts.values()) mesh.material = isClear ? clear : material;
    }

    const hull = addPart('submarine', [0, 0, 0]);
    let lamps = 1;
    hull.onBeforeDrawObservable.add(() => hull.material!.getEffect()?.setFloat('lamps', lamps));

    return {
      hull,
      propeller: addPart('propeller', [0, 0, 1.56]),
      rudder: addPart('rudder', [0, 0, 1]),
      fins: addPart('fins', [0, 0, 1]),
      drill: addPart('drill', [0, -0.42, -1]),
      setDetail,
      setClearness,
      setLamps: (brightness: number) => void (lamps = Math.min(1, brightness)),
    };
  };
}
