import type { Job } from '../workers/jobs.js';
import type { VolumePreview } from './preview.js';
import type { VolumeOptions } from './read-volume.js';
import type { Volume } from './volume.js';

export const ReadModel: Job<
  { bytes: ArrayBuffer; name: string; options: VolumeOptions },
  { volume: Volume; preview: VolumePreview }
> = {
  name: 'readModel',
  async run({ bytes, name, options }) {
    const [{ readVolume }, { previewOf }] = await Promise.all([import('./read-volume.js'), import('./preview.js')]);
    const volume = await readVolume(bytes, name, options);
    return { volume, preview: previewOf(volume) };
  },
};
