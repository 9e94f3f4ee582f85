import { Workers } from '../../components/workers.js';
import { resource, type World } from '../../src/ecs/index.js';
import { PackFile, type FileKind } from '../../src/state/file.js';

/** Compresses a world's saves and recordings in its workers, which must outlive the files under way. */
export class FilePacker {
  /** Settles once every file asked for so far has, and never rejects. */
  finished: Promise<void> = Promise.resolve();

  constructor(private readonly world: World) {}

  pack(kind: FileKind, content: unknown): Promise<Uint8Array> {
    const file = resource(this.world, Workers).run(PackFile, { kind, content });
    this.finished = Promise.allSettled([this.finished, file]).then(() => {});
    return file;
  }
}
