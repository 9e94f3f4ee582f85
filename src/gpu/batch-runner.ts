import { CHUNK_CELLS, CHUNK_PADDING, levelOf, type Grid } from '../terrain/grid.js';
import type { Mesh } from '../meshing/marching-cubes.js';
import { LATTICE_POINTS } from './density-wgsl.js';
import { CHUNK_WORDS, ROWS, SAMPLE_WORDS, SAMPLES, type Program } from './program.js';

// WebGPU's flags, which TypeScript's library does not declare.
const [MAP_READ, COPY_SRC, COPY_DST, STORAGE] = [0x1, 0x4, 0x8, 0x80];
const COMPUTE_STAGE = 0x4;

const WORKGROUP = 64;
const MAX_BATCH = 24;
/** Every edge of a padded chunk crossed, and five triangles in every cell. */
const WORST_OUTPUT_WORDS = 6 * 3 * SAMPLES + 3 * 5 * (CHUNK_CELLS + 2 * CHUNK_PADDING) * ROWS;

const PASSES = [
  'fillLattices',
  'sampleField',
  'countRows',
  'sumRows',
  'listVertices',
  'placeVertices',
  'joinVertices',
] as const;
type Pass = (typeof PASSES)[number];

interface Marched extends Mesh {
  readonly samples: Int16Array;
}

export interface GpuCounts {
  chunks: number;
  dispatches: number;
  bytesRead: number;
}

export interface Pipelines {
  readonly device: GPUDevice;
  readonly program: Program;
  readonly layout: GPUBindGroupLayout;
  readonly passes: Record<Pass, GPUComputePipeline>;
  readonly counts: GpuCounts;
}

export async function compilePipelines(device: GPUDevice, program: Program): Promise<Pipelines> {
  const module = device.createShaderModule({ code: program.code });
  const error = (await module.getCompilationInfo()).messages.find(({ type }) => type === 'error');
  if (error) throw new Error(`the terrain's shader does not compile: line ${error.lineNum}: ${error.message}`);
  const entries = [0, 1, 2, 3, 4, 5, 6].map((binding): GPUBindGroupLayoutEntry => ({
    binding,
    visibility: COMPUTE_STAGE,
    buffer: { type: binding === 0 ? 'read-only-storage' : 'storage' },
  }));
  const layout = device.createBindGroupLayout({ entries });
  const shared = device.createPipelineLayout({ bindGroupLayouts: [layout] });
  const compile = async (entryPoint: Pass) =>
    [entryPoint, await device.createComputePipelineAsync({ layout: shared, compute: { module, entryPoint } })] as const;
  const passes = Object.fromEntries(await Promise.all(PASSES.map(compile))) as Pipelines['passes'];
  return { device, program, layout, passes, counts: { chunks: 0, dispatches: 0, bytesRead: 0 } };
}

/** One set of buffers, which takes one batch of chunks at a time. Two of them keep the GPU busy during read-back. */
export class BatchRunner {
  /** So few that even the worst field's output fits the adapter's limits. */
  readonly capacity: number;
  private readonly fixed: GPUBuffer[];
  private output: GPUBuffer;
  private readback: GPUBuffer;

  constructor(private readonly pipelines: Pipelines) {
    const { device, program } = pipelines;
    const latticeWords = Math.max(1, program.latticeOctaves * LATTICE_POINTS);
    const largest = Math.min(device.limits.maxStorageBufferBindingSize, device.limits.maxBufferSize) / 4;
    this.capacity = Math.min(
      MAX_BATCH,
      Math.floor(largest / Math.max(latticeWords, WORST_OUTPUT_WORDS + SAMPLE_WORDS)),
    );
    if (this.capacity < 1) throw new Error("the recipe has too many octaves for this adapter's buffers");
    const perChunk = [CHUNK_WORDS, latticeWords, SAMPLE_WORDS, 2 * ROWS, SAMPLES].map((words) => words * this.capacity);
    this.fixed = [program.tables.length, ...perChunk].map((words) => this.storage(words));
    device.queue.writeBuffer(this.fixed[0], 0, program.tables);
    this.output = this.storage(1);
    this.readback = device.createBuffer({ size: 4, usage: MAP_READ | COPY_DST });
  }

  private storage(words: number): GPUBuffer {
    return this.pipelines.device.createBuffer({ size: 4 * words, usage: STORAGE | COPY_SRC | COPY_DST });
  }

  /** Runs passes, each as [name, threads along x, along y], and hands `read` the first words of some buffers, end to end. */
  private async submit<Result>(
    chunks: number,
    passes: [Pass, number, number?][],
    wanted: [GPUBuffer, number][],
    read: (bytes: ArrayBuffer) => Result,
  ): Promise<Result> {
    const { device, layout, counts } = this.pipelines;
    const bytes = 4 * wanted.reduce((sum, [, words]) => sum + words, 0);
    if (this.readback.size < bytes) {
      this.readback.destroy();
      this.readback = device.createBuffer({ size: bytes, usage: MAP_READ | COPY_DST });
    }
    // Errors in WebGPU are silent unless asked for, and would read back as an empty world.
    device.pushErrorScope('validation');
    const encoder = device.createCommandEncoder();
    const compute = encoder.beginComputePass();
    compute.setBindGroup(
      0,
      device.createBindGroup({
        layout,
        entries: [...this.fixed, this.output].map((buffer, binding) => ({ binding, resource: { buffer } })),
      }),
    );
    for (const [name, threads, lines = 1] of passes) {
      if (threads === 0 || lines === 0) continue;
      compute.setPipeline(this.pipelines.passes[name]);
      compute.dispatchWorkgroups(Math.ceil(threads / WORKGROUP), lines, chunks);
      counts.dispatches++;
    }
    compute.end();
    wanted.reduce(
      (at, [buffer, words]) => (encoder.copyBufferToBuffer(buffer, 0, this.readback, at, 4 * words), at + 4 * words),
      0,
    );
    device.queue.submit([encoder.finish()]);
    const [error] = await Promise.all([device.popErrorScope(), this.readback.mapAsync(MAP_READ, 0, bytes)]);
    if (error) throw new Error(error.message);
    counts.bytesRead += bytes;
    const result = read(this.readback.getMappedRange(0, bytes));
    this.readback.unmap();
    return result;
  }

  async march(grids: readonly Grid[]): Promise<Marched[]> {
    const { device, program, counts } = this.pipelines;
    const [, chunkBuffer, , sampleBuffer] = this.fixed;
    const described = new Int32Array(CHUNK_WORDS * grids.length);
    grids.forEach((grid, n) => described.set([...grid.origin, levelOf(grid)], CHUNK_WORDS * n));
    device.queue.writeBuffer(chunkBuffer, 0, described);
    const counting: [Pass, number, number?][] = [
      ['fillLattices', LATTICE_POINTS, program.latticeOctaves],
      ['sampleField', SAMPLE_WORDS],
      ['countRows', ROWS],
      ['sumRows', 1],
    ];
    const entries = await this.submit(
      grids.length,
      counting,
      [[chunkBuffer, described.length]],
      (bytes) => new Uint32Array(bytes.slice(0)),
    );

    let outputWords = 0;
    const parts = grids.map((_, n) => {
      const [vertices, triangles] = entries.subarray(CHUNK_WORDS * n + 4);
      const start = (entries[CHUNK_WORDS * n + 6] = outputWords);
      outputWords += 6 * vertices + 3 * triangles;
      return { vertices, triangles, start };
    });
    if (this.output.size < 4 * outputWords) {
      this.output.destroy();
      this.output = this.storage(outputWords);
    }
    device.queue.writeBuffer(chunkBuffer, 0, entries);
    const emitting: [Pass, number][] = [
      ['listVertices', ROWS],
      ['placeVertices', Math.max(...parts.map(({ vertices }) => vertices))],
      ['joinVertices', ROWS],
    ];
    return this.submit(
      grids.length,
      emitting,
      [
        [this.output, outputWords],
        [sampleBuffer, SAMPLE_WORDS * grids.length],
      ],
      (bytes) => {
        counts.chunks += grids.length;
        return parts.map(({ vertices, triangles, start }, n) => {
          const indices = new Uint32Array(bytes, 4 * (start + 6 * vertices), 3 * triangles);
          return {
            samples: new Int16Array(bytes, 4 * (outputWords + SAMPLE_WORDS * n), SAMPLES).slice(),
            positions: new Float32Array(bytes, 4 * start, 3 * vertices).slice(),
            normals: new Float32Array(bytes, 4 * (start + 3 * vertices), 3 * vertices).slice(),
            indices: vertices <= 0xffff ? new Uint16Array(indices) : indices.slice(),
          };
        });
      },
    );
  }
}
