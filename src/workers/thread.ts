import type { Endpoint } from 'comlink';

/** A worker, in whichever way the platform makes one. */
export interface Thread {
  readonly endpoint: Endpoint;
  /** An idle thread must not keep a program from exiting. */
  setBusy(isBusy: boolean): void;
  stop(): Promise<void>;
}

/** `onDeath` may be called more than once, and after `stop`. */
export type SpawnThread = (onDeath: (reason: string) => void) => Thread;
