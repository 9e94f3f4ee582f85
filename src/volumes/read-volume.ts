import * as z from 'zod/mini';
import { oneOf, positiveUpTo } from '../validation/fields.js';
import { parse, refuse } from '../validation/parse.js';
import type { Volume } from './volume.js';

/** How large a model becomes, and which way up. It must come out 1 to 288 m long. */
export interface VolumeOptions {
  /** Metres to a unit of the file, or to a voxel. Default 1. */
  scale?: number;
  /** In place of `scale`: metres along the longest side. */
  size?: number;
  /** The axis that is up in a mesh. Default 'y'. A `.vox` is always stood upright. */
  up?: 'y' | 'z';
}

const optionsSchema = z.strictObject({
  scale: z.optional(positiveUpTo(1e12)),
  size: z.optional(positiveUpTo(1e12)),
  up: z.optional(oneOf(['y', 'z'])),
});

/** Reads a MagicaVoxel scene, or an STL, OBJ or glTF mesh. The content tells which; `name` is for messages. */
export async function readVolume(
  bytes: Uint8Array | ArrayBuffer,
  name = 'model',
  options: VolumeOptions = {},
): Promise<Volume> {
  if (!ArrayBuffer.isView(bytes) && !(bytes instanceof ArrayBuffer)) refuse('readVolume', 'bytes', bytes, 'bytes');
  if (typeof name !== 'string') refuse('readVolume', 'name', name, "the file's name");
  const sizing = parse('readVolume', optionsSchema, options);
  if (sizing.scale && sizing.size) refuse('readVolume', 'size', sizing.size, 'either it or scale, not both');
  const whole = ArrayBuffer.isView(bytes)
    ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)
    : new Uint8Array(bytes);
  const model = await (await import('./files/read-model.js')).readModel(name, whole);
  return 'places' in model
    ? (await import('./convert/from-voxels.js')).volumeFromVoxels(name, model, sizing)
    : (await import('./convert/from-mesh.js')).volumeFromMesh(name, model, sizing);
}
