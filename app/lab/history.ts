import { signal } from '@preact/signals';

/** A value, with what it was (oldest first) and what it was undone from (nearest first). */
export interface Steps<Value> {
  readonly past: readonly Value[];
  readonly present: Value;
  readonly future: readonly Value[];
}

const MAX_STEPS = 200;

/** The first of `values`, and as many more as fit in `bytes`. */
export function within<Value>(values: readonly Value[], bytes: number, weigh: (value: Value) => number): Value[] {
  return values.slice(0, MAX_STEPS).filter((value, n) => (bytes -= weigh(value)) >= 0 || n === 0);
}

/** An immutable value that can be undone. Reading it in a component or an effect subscribes to it. */
export class History<Value extends object> {
  readonly steps;
  private gesture: string | undefined;

  /** `trim` shortens a list of earlier values, nearest first. */
  constructor(
    steps: Steps<Value>,
    private readonly trim: (values: Value[]) => Value[],
  ) {
    this.steps = signal(steps);
  }

  get value(): Value {
    return this.steps.value.present;
  }

  get isInGesture(): boolean {
    return this.gesture !== undefined;
  }

  /** Changes some fields. Changes in a row that name the same `gesture`, as those of a drag, are undone together. */
  set(changes: Partial<Value>, gesture?: string): void {
    const { past, present } = this.steps.peek();
    if (Object.entries(changes).every(([key, value]) => Object.is(present[key as keyof Value], value))) return;
    const continues = gesture !== undefined && gesture === this.gesture;
    this.gesture = gesture;
    this.steps.value = {
      past: continues ? past : this.trim([present, ...past.toReversed()]).reverse(),
      present: { ...present, ...changes },
      future: [],
    };
  }

  readonly endGesture = (): void => void (this.gesture = undefined);

  readonly undo = (): void => {
    const { past, present, future } = this.steps.peek();
    if (past.length > 0) this.restore({ past: past.slice(0, -1), present: past.at(-1)!, future: [present, ...future] });
  };

  readonly redo = (): void => {
    const { past, present, future } = this.steps.peek();
    if (future.length > 0) this.restore({ past: [...past, present], present: future[0], future: future.slice(1) });
  };

  restore(steps: Steps<Value>): void {
    this.endGesture();
    this.steps.value = steps;
  }
}
