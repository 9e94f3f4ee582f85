import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateCylinderVertexData } from '@babylonjs/core/Meshes/Builders/cylinderBuilder.js';
import { CreateSphereVertexData } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
import { CreateTorusVertexData } from '@babylonjs/core/Meshes/Builders/torusBuilder.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Vec3 } from '../../../src/math/vector.js';
import { LAMP_PLACE } from '../../render/materials/headlights.js';
import { linearColour, type Water } from '../../render/materials/water.js';

const vertex = /* glsl */ `
attribute vec3 position;
attribute vec3 normal;
attribute vec4 color;
varying vec3 point;
centroid varying vec3 smoothNormal;
centroid varying vec4 paint; // colour, glow

void main() {
  point = (world * vec4(position, 1.0)).xyz;
  smoothNormal = mat3(world) * normal;
  paint = color;
  gl_Position = viewProjection * vec4(point, 1.0);
}`;

const fragment = /* glsl */ `
varying vec3 point;
centroid varying vec3 smoothNormal;
centroid varying vec4 paint;

void main() {
  vec3 normal = safeNormalize(smoothNormal);
  vec3 ray = safeNormalize(point);
  float facing = min(abs(dot(normal, ray)), 1.0);
  float glint = safePow(dot(reflect(ray, normal), sunDirection), 30.0) * daylightAt(point);
  // A cool light over the eye's shoulder keeps the hull round and glossy in the dark.
  vec3 shoulder = safeNormalize(vec3(0.0, 1.1, 0.0) - ray - 0.5 * safeNormalize(cross(ray, vec3(0.0, 1.0, 0.0))));
  float key = max(dot(normal, shoulder), 0.0);
  float gloss = safePow(dot(reflect(ray, normal), shoulder), 40.0) * haze.y;
  vec3 light = paint.rgb * (lightAt(point, normal) + 0.05 + 0.12 * facing + (0.2 + 0.6 * haze.y) * key * key + paint.a);
  // Lit water ahead outlines it.
  vec3 rim = (waterAbove * waterAbove * 0.45 + lampColour * 0.08 * haze.y) * safePow(1.0 - facing, 3.0);
  gl_FragColor = seenThroughWater(light + sunColour * glint * 0.6 + vec3(0.3, 0.42, 0.5) * gloss + rim, point);
}`;

type Paint = [red: number, green: number, blue: number, glow: number];
const paintOf = (hex: string, glow = 0): Paint => [...linearColour(hex).asArray(), glow];
const YELLOW = paintOf('#FFA914');
const RED = paintOf('#E8492B');
const CREAM = paintOf('#FFF3DA');
const STEEL = paintOf('#46566A');
const BRASS = paintOf('#E0A458');
const GLASS = paintOf('#7FE3FF', 0.9);
const LAMP = paintOf('#FFF1C4', 4);

const QUARTER = Math.PI / 2;
/** Pitch, yaw and roll that lay a part's y axis along the hull, or across it. */
const LENGTHWISE: Vec3 = [-QUARTER, 0, 0];
const CROSSWISE: Vec3 = [0, 0, QUARTER];

const blob = (diameterX: number, diameterY: number, diameterZ: number, segments = 8) =>
  CreateSphereVertexData({ diameterX, diameterY, diameterZ, segments });
const ring = (diameter: number, thickness: number) => CreateTorusVertexData({ diameter, thickness, tessellation: 24 });
const tube = (diameterBottom: number, diameterTop: number, height: number, tessellation = 16) =>
  CreateCylinderVertexData({ diameterBottom, diameterTop, height, tessellation });

function part(shape: VertexData, paint: Paint, at: Vec3, turn: Vec3 = [0, 0, 0]): VertexData {
  shape.colors = Array.from({ length: shape.positions!.length / 3 }, () => paint).flat();
  return shape.transform(Matrix.Compose(Vector3.One(), Quaternion.FromEulerAngles(...turn), new Vector3(...at)));
}

function bodyParts(): VertexData[] {
  const { across, up, ahead } = LAMP_PLACE;
  const sides = [-1, 1].flatMap((side) => [
    ...[-0.42, 0.3].flatMap((z) => [
      part(ring(0.42, 0.09), BRASS, [side * 0.79, 0.16, z - 0.1], CROSSWISE),
      part(blob(0.16, 0.38, 0.38), GLASS, [side * 0.79, 0.16, z - 0.1]),
    ]),
    part(blob(0.42, 0.42, 1.6), CREAM, [side * across, up, 0.7 - ahead]),
    part(ring(0.3, 0.08), STEEL, [side * across, up, 0.08 - ahead], LENGTHWISE),
    part(blob(0.27, 0.27, 0.3), LAMP, [side * across, up, -ahead]),
  ]);
  return [
    part(blob(1.68, 1.62, 2.7, 20), YELLOW, [0, 0, -0.15]),
    part(tube(0.3, 1.1, 0.55, 24), YELLOW, [0, 0, 1.14], LENGTHWISE),
    part(ring(1.3, 0.09), RED, [0, 0, 0.68], LENGTHWISE),
    part(ring(1.14, 0.1), BRASS, [0, 0, -1.13], LENGTHWISE),
    part(blob(1.1, 1.1, 0.9, 12), GLASS, [0, 0, -1.14]),
    part(tube(0.86, 0.68, 0.5, 24), YELLOW, [0, 0.88, -0.25]),
    part(ring(0.68, 0.1), RED, [0, 1.13, -0.25]),
    part(blob(0.62, 0.42, 0.62), CREAM, [0, 1.13, -0.25]),
    part(tube(0.08, 0.08, 0.4), STEEL, [0.14, 1.4, -0.3]),
    part(tube(0.11, 0.16, 0.26), STEEL, [0.14, 1.6, -0.38], LENGTHWISE),
    part(blob(0.1, 0.1, 0.1), paintOf('#FF5A3C', 3), [-0.12, 1.34, -0.14]),
    part(ring(1.02, 0.12), STEEL, [0, 0, 1.56], LENGTHWISE),
    ...sides,
  ];
}

function propellerParts(): VertexData[] {
  const blades = [0, 1, 2].map((blade) =>
    part(blob(0.28, 0.44, 0.04), BRASS, [0, 0.24, 0], [0, 0.55, 0]).transform(
      Matrix.RotationZ((blade * 2 * Math.PI) / 3),
    ),
  );
  return [part(blob(0.22, 0.22, 0.42), RED, [0, 0, 0]), ...blades];
}

const merged = ([first, ...rest]: VertexData[]) => first.merge(rest);
const pair = (make: (side: number) => VertexData) => merged([make(-1), make(1)]);

/** Gives a function that makes a submarine about 3.4 m long, facing -z. Each moving part turns about its own origin. */
export function createSubmarineModels(scene: Scene, water: Water) {
  const material = water.createMaterial('hull', { vertex, fragment, attributes: ['position', 'normal', 'color'] });
  material.backFaceCulling = false;
  const shapes = {
    submarine: merged(bodyParts()),
    propeller: merged(propellerParts()),
    rudder: pair((side) => part(blob(0.11, 0.85, 0.56), RED, [0, side * 0.58, 0.14], [side * 0.4, 0, 0])),
    fins: pair((side) => part(blob(1, 0.11, 0.56), RED, [side * 0.66, 0, 0.14], [0, side * -0.35, 0])),
    drill: part(tube(0.62, 0, 0.9, 5), CREAM, [0, 0, -0.3], LENGTHWISE),
  };

  function createMesh(name: keyof typeof shapes, parent: Mesh | null, at: Vec3): Mesh {
    const mesh = new Mesh(name, scene, parent);
    shapes[name].applyToMesh(mesh);
    mesh.material = material;
    mesh.position.set(...at);
    return mesh;
  }

  return () => {
    const hull = createMesh('submarine', null, [0, 0, 0]);
    return {
      hull,
      propeller: createMesh('propeller', hull, [0, 0, 1.56]),
      rudder: createMesh('rudder', hull, [0, 0, 1]),
      fins: createMesh('fins', hull, [0, 0, 1]),
      drill: createMesh('drill', hull, [0, -0.42, -1]),
    };
  };
}
