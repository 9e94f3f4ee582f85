// The scene's Babylon lights: the sun and the lamps, which are made here, and the point and spot lights of others.
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { Light } from '@babylonjs/core/Lights/light.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { SpotLight } from '@babylonjs/core/Lights/spotLight.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import * as z from 'zod/mini';
import { along, length, normalize, subtract, type ReadonlyVec3 } from '../../../src/math/vector.js';
import { linearChannels, type Look } from '../../../src/terrain/look.js';
import { colour, numberIn, positiveUpTo, withDefault } from '../../../src/validation/fields.js';
import { parse, refuse } from '../../../src/validation/parse.js';
import { isSoftwareEngine } from '../renderer.js';
import { MAX_LIT_VEHICLES, packVehicle, type LitVehicle } from './headlights.js';
import type { Uniforms } from './uniforms.js';

/** Where daylight comes from, until someone turns the sun. */
const SUN = normalize([0.62, 1, -0.12]);
/** Chosen by eye. */
const SUN_INTENSITY = 1.5;
/** A lamp's cone over the look's, which leaves room for the soft edge of the beams. */
const LAMP_MARGIN = 1.3;
/** Metres. */
const LAMP_RANGE = 120;

/** The shaders have room for this many point and spot lights. A software renderer uses half of it, and of the lamps. */
const MAX_ADDED_LIGHTS = 8;
/** Metres. It stands in for Babylon's endless range, which no shader's float holds. */
const LONGEST_RANGE = 1e5;
/** No mesh is on this layer, so Babylon gives the light none of a material's few places, and builds no shader for it. */
const WATER_ONLY = 1 << 30;

/**
 * Four vectors a light: its place and range; its colour and the cosine of its inner cone; its direction and that of its
 * outer cone; and 1 if it falls with the square of distance, and 1 if Babylon's materials work it out themselves.
 */
export const ADDED_LIGHTS_GLSL = `uniform vec4 addedLights[${4 * MAX_ADDED_LIGHTS}];`;

const lightSchema = z.strictObject({
  colour: withDefault(colour, '#FFFFFF'),
  /** About the strength of the sun, for 1. */
  intensity: withDefault(numberIn(0, 1000), 2),
  /** Metres at which it has faded away. */
  range: withDefault(positiveUpTo(10_000), 20),
  /** The whole width in degrees of a cone along the node's -z. Without it the light shines all round. */
  angle: z.optional(positiveUpTo(179)),
});

/** A light's colour, strength and reach. */
export type LightOptions = z.input<typeof lightSchema>;

/** A light that moves with a node and is disposed with it. It lights every material alike, and rebuilds no shader. */
export function addLight(node: Node, options: LightOptions = {}): PointLight | SpotLight {
  if (typeof node?.getScene !== 'function') refuse('addLight', 'node', node, 'a Babylon node');
  const { colour, intensity, range, angle } = parse('addLight', lightSchema, options);
  const [name, scene] = [`light of ${node.name}`, node.getScene()];
  const light =
    angle === undefined
      ? new PointLight(name, Vector3.Zero(), scene, true)
      : new SpotLight(name, Vector3.Zero(), new Vector3(0, 0, -1), (angle * Math.PI) / 180, 0, scene, true);
  const diffuse = Color3.FromArray(linearChannels(colour));
  Object.assign(light, { parent: node, diffuse, intensity, range, includeOnlyWithLayerMask: WATER_ONLY });
  scene.addLight(light);
  return light;
}

function packLight(light: PointLight | SpotLight, place: ReadonlyVec3): number[] {
  const isSpot = light instanceof SpotLight;
  const direction = isSpot ? (light.parent ? light.transformedDirection : light.direction).normalizeToNew() : undefined;
  const outer = isSpot ? Math.cos(light.angle / 2) : -3;
  const inner = isSpot ? Math.cos((light.innerAngle || 0.6 * light.angle) / 2) : -2;
  const isPhysical = light.falloffType === Light.FALLOFF_PHYSICAL || light.falloffType === Light.FALLOFF_GLTF;
  return [
    ...[...place, Math.min(light.range, LONGEST_RANGE)],
    ...[...light.diffuse.scale(light.getScaledIntensity()).asArray(), Math.max(inner, outer + 1e-4)],
    ...[...(direction?.asArray() ?? [0, 0, 0]), outer],
    ...[Number(isPhysical), Number(light.includeOnlyWithLayerMask !== WATER_ONLY), 0, 0],
  ];
}

/** A light that is kept for chosen meshes or layers is not for the rock. */
const isForAll = (light: Light): light is PointLight | SpotLight =>
  (light instanceof PointLight || light instanceof SpotLight) &&
  light.includedOnlyMeshes.length === 0 &&
  (light.includeOnlyWithLayerMask & ~WATER_ONLY) === 0;

export function createSceneLights(scene: Scene, look: Look, uniforms: Uniforms) {
  const share = isSoftwareEngine(scene.getEngine()) ? 0.5 : 1;
  const arrays = {
    vehicles: new Float32Array(16 * MAX_LIT_VEHICLES),
    addedLights: new Float32Array(16 * MAX_ADDED_LIGHTS),
  };

  const sun = new DirectionalLight('sun', new Vector3(...SUN).negate(), scene);
  sun.diffuse = sun.specular = Color3.FromArray(linearChannels(look.sunlight));
  Object.assign(sun, { intensity: SUN_INTENSITY, renderPriority: 2 });

  // They are dimmed and never disabled, which would rebuild the shaders.
  const cone = Math.min((LAMP_MARGIN * look.headlightAngle * Math.PI) / 180, 3);
  const lamps = Array.from({ length: share * MAX_LIT_VEHICLES }, (_, n) => {
    const lamp = new SpotLight(`lamp ${n}`, Vector3.Zero(), Vector3.Down(), cone, 0, scene);
    lamp.specular = lamp.diffuse;
    return Object.assign(lamp, {
      intensity: 0,
      range: LAMP_RANGE,
      renderPriority: 1,
      falloffType: Light.FALLOFF_STANDARD,
    });
  });

  /** The first few of these shine their lamps. */
  function setLitVehicles(vehicles: readonly LitVehicle[], eye: ReadonlyVec3): void {
    uniforms.haze.z = Math.min(vehicles.length, lamps.length);
    lamps.forEach((lamp, n) => {
      lamp.intensity = Math.sign(vehicles[n]?.brightness ?? 0);
      if (n >= vehicles.length) return;
      const packed = packVehicle(vehicles[n], eye);
      arrays.vehicles.set(packed, 16 * n);
      lamp.position.set(...along(eye, [packed[4], packed[5], packed[6]], 1));
      lamp.direction.set(...vehicles[n].beam);
      lamp.diffuse.set(...uniforms.lampColour.asArray());
    });
  }

  /** Reads the lights as they are just before drawing. Of the added ones it takes those that are largest on screen. */
  function read(eye: ReadonlyVec3, isLean: boolean): void {
    uniforms.sunDirection.copyFrom(sun.direction).normalize().negateInPlace();
    uniforms.sunColour.set(...sun.diffuse.asArray()).scaleInPlace(sun.isEnabled() ? sun.intensity : 0);
    const withBeams: Light[] = isLean ? lamps.slice(0, 1) : lamps;
    const added = scene.lights
      .filter(isForAll)
      .filter((light) => light.intensity > 0 && light.isEnabled() && !withBeams.includes(light))
      .map((light) => {
        light.parent?.computeWorldMatrix(true);
        light.computeTransformedInformation();
        const place = subtract((light.parent ? light.transformedPosition : light.position).asArray(), eye);
        return { light, place, remoteness: (length(place) + 1) / Math.min(light.range, LONGEST_RANGE) };
      })
      .sort((a, b) => a.remoteness - b.remoteness)
      .slice(0, share * MAX_ADDED_LIGHTS);
    added.forEach(({ light, place }, n) => arrays.addedLights.set(packLight(light, place), 16 * n));
    uniforms.haze.w = added.length;
  }

  const dispose = () => [sun, ...lamps].forEach((light) => light.dispose());
  return { sun, lamps, arrays, setLitVehicles, read, dispose };
}

export type SceneLights = ReturnType<typeof createSceneLights>;
