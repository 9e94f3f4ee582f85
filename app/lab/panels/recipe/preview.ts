import { batch, signal } from '@preact/signals';
import { wrap } from 'comlink';
import { messageOf } from '../../../../src/validation/parse.js';
import type { Advance, PreviewRequest, Surface } from './worker.js';

/** A worker stops between chunks. One that is silent for this long, as while it erodes a height field, is replaced. */
const PATIENCE_MILLISECONDS = 1000;

interface Builder {
  advance(...request: Parameters<Advance>): Promise<ReturnType<Advance>>;
  stop(): void;
}

function startWorker(): Builder {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const advance = wrap<Advance>(worker);
  let fail: (error: Error) => void;
  let failure: Error | undefined;
  worker.onerror = () => fail((failure = new Error('The preview could not start. Reload the page to try again.')));
  return {
    advance: (request) =>
      new Promise((resolve, reject) => {
        fail = reject;
        if (failure) reject(failure);
        else advance(request).then(resolve, reject);
      }),
    stop: () => worker.terminate(),
  };
}

/** Builds the newest request, and gives up any older one. */
export class Preview {
  /** The last that was finished. */
  readonly built = signal<{ surface: Surface; milliseconds: number } | undefined>();
  /** The share that is done, while one is under way. */
  readonly progress = signal<number | undefined>();
  readonly failure = signal<string | undefined>();
  private builder: Builder | undefined;
  private waiting: PreviewRequest | undefined;
  private isBusy = false;
  private patience: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly startBuilder = startWorker) {}

  request(request: PreviewRequest): void {
    this.waiting = request;
    this.failure.value = undefined;
    if (!this.isBusy) return void this.buildWaiting();
    this.patience ??= setTimeout(() => (this.stop(), void this.buildWaiting()), PATIENCE_MILLISECONDS);
  }

  stop(): void {
    this.builder?.stop();
    this.builder = undefined;
    this.rest();
  }

  private rest(): void {
    clearTimeout(this.patience);
    [this.patience, this.isBusy, this.progress.value] = [undefined, false, undefined];
  }

  private async buildWaiting(): Promise<void> {
    const builder = (this.builder ??= this.startBuilder());
    const [request, start] = [this.waiting, performance.now()];
    [this.waiting, this.isBusy, this.progress.value] = [undefined, true, 0];
    try {
      let step = await builder.advance(request);
      while (!step.done && !this.waiting) {
        this.progress.value = step.value;
        step = await builder.advance();
      }
      if (step.done) this.built.value = { surface: step.value, milliseconds: performance.now() - start };
    } catch (error) {
      if (!this.waiting) this.failure.value = messageOf(error).replace(/^terrain: /, '');
    }
    if (builder !== this.builder) return;
    batch(() => {
      this.rest();
      if (this.waiting) void this.buildWaiting();
    });
  }
}
