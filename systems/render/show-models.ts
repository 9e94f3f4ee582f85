import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { Node } from '@babylonjs/core/node.js';
import { defineResource, resource, type World } from '../../src/ecs/index.js';
import { describe, InputError, messageOf, oneOfNames, refuse } from '../../src/validation/parse.js';
import type { Crowd } from './gltf/crowd.js';
import type { Playback } from './gltf/playback.js';
import type { Sight } from './sight.js';
import { Stage } from './stage.js';
import type { ClipChoice } from './visual.js';

/** A copy whose radius covers fewer pixels than this steps from one sampled pose to the next, which costs far less. */
const BLENDED_PIXELS = 40;
/** Metres within which a copy is drawn even if it is out of the picture, since its shadow may not be. */
const SHADOW_RANGE = 12;

const Loading = defineResource({
  name: 'hadal:modelLoading',
  saved: false,
  create: () => new AbortController(),
  dispose: (loading) => loading.abort(),
});

/** One file, and the copies of it that this frame draws. It is fetched when it is first made. */
export class Model {
  private crowd: Crowd | undefined;
  private readonly name: string;
  private readonly reported = new Set<string>();
  private readonly matrix = new Matrix();

  constructor(world: World, address: string) {
    this.name = `model ${describe(/^(data|blob):/.test(address) ? address : address.split('/').at(-1))}`;
    const [{ scene }, { signal }] = [resource(world, Stage), resource(world, Loading)];
    // So that `scene.whenReadyAsync()` waits for it.
    scene.addPendingData(this);
    void import('./gltf/load-model.js')
      .then(async ({ loadModel }) => (this.crowd = await loadModel(scene, this.name, address, signal)))
      .catch((error) => signal.aborted || this.report(error))
      .then(() => signal.aborted || scene.removePendingData(this));
  }

  /** A fault in a model stops nothing else, and is told once. */
  private report(error: unknown): void {
    const message = error instanceof InputError ? error.message : `${this.name}: ${messageOf(error)}`;
    if (!this.reported.has(message)) console.error(`Hadal: ${message}`);
    this.reported.add(message);
  }

  private advance({ rig }: Crowd, playback: Playback, choice: ClipChoice, elapsed: number): void {
    const { name, speed = 1, loop = true, seconds } = typeof choice === 'string' ? { name: choice } : (choice ?? {});
    if (!Number.isFinite(speed)) refuse(this.name, "a clip's speed", speed, 'a finite number');
    if (!Number.isFinite(seconds ?? 0)) refuse(this.name, "a clip's seconds", seconds, 'a finite number');
    const clip =
      choice === null ? rig.rest : name === undefined ? rig.clips.values().next().value : rig.clips.get(name);
    if (!clip && name !== undefined)
      this.report(`the clip is ${describe(name)}; expected ${oneOfNames(name, [...rig.clips.keys()])}`);
    playback.advance(elapsed, clip ?? rig.rest, speed, loop, seconds);
  }

  /** Lists a copy where a node is. It is turned about, since a glTF faces +z and an entity -z. */
  add(node: Node, scale: number, playback: Playback, choice: ClipChoice, elapsed: number, sight: Sight): void {
    const { crowd, matrix } = this;
    if (!crowd) return;
    this.advance(crowd, playback, choice, elapsed);
    if (!node.isEnabled()) return;
    const { m } = node.computeWorldMatrix(true);
    const [x, y, z] = [m[12] - sight.eye[0], m[13] - sight.eye[1], m[14] - sight.eye[2]];
    const pose = playback.nearest();
    const stretch = (at: number) => m[at] * m[at] + m[at + 1] * m[at + 1] + m[at + 2] * m[at + 2];
    const radius = pose.radius * scale * Math.sqrt(Math.max(stretch(0), stretch(4), stretch(8)));
    const range = sight.rangeTo(x, y, z, radius + (sight.isLean ? 0 : SHADOW_RANGE));
    if (range === Infinity) return;

    const numbers = matrix.asArray();
    for (let at = 0; at < 12; at++) numbers[at] = m[at] * (at >> 2 === 1 ? scale : -scale);
    matrix.setRowFromFloats(3, x, y, z, 1);
    const isBlended = radius * sight.sharpness > BLENDED_PIXELS * range && crowd.canBlend;
    crowd.add(matrix, isBlended ? crowd.rowOfBlend(playback.blend()) : crowd.rowOf(pose));
  }

  show(sight: Sight): void {
    this.crowd?.show(sight.eye);
  }
}

/** By address. Visuals that name one file share its draw calls. */
export const Models = defineResource({ name: 'hadal:models', saved: false, create: () => new Map<string, Model>() });

export function modelAt(world: World, address: string | URL): Model {
  const [models, text] = [resource(world, Models), String(address)];
  if (!models.has(text)) models.set(text, new Model(world, text));
  return models.get(text)!;
}
