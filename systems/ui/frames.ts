// How a component follows state that changes without telling anyone, as a world's does.
import { createContext } from 'preact';
import { useContext, useLayoutEffect, useReducer, useRef } from 'preact/hooks';

export type FrameWork = Set<(isPollDue: boolean) => void>;

/** Changed text costs a layout, and nobody reads faster than this. All polls fall in one frame, and share that. */
const POLLS_PER_SECOND = 12;

/** A frame that takes no time is a still, which must show everything as it is. */
export function runFrameWork(frames: FrameWork, { seconds, elapsed }: { seconds: number; elapsed: number }): void {
  const isPollDue = seconds === 0 || (elapsed * POLLS_PER_SECOND) % 1 < seconds * POLLS_PER_SECOND;
  for (const work of frames) work(isPollDue);
}

/** Whoever provides it calls `runFrameWork` once a frame. */
export const Frames = createContext<FrameWork>(new Set());

/** Calls `work` in each frame while the component shows. That is when a world's events can be read. */
export function useFrame(work: (isPollDue: boolean) => void): void {
  const frames = useContext(Frames);
  const latest = useRef(work);
  latest.current = work;
  useLayoutEffect(() => {
    const run = (isPollDue: boolean) => latest.current(isPollDue);
    frames.add(run);
    return () => void frames.delete(run);
  }, [frames]);
}

/** Lists and plain objects are compared by their parts, and anything else by identity. */
function isSame(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((part, n) => isSame(part, b[n]));
  const isPlain = (value: unknown): value is object => value?.constructor === Object;
  return isPlain(a) && isPlain(b) && isSame(Object.entries(a), Object.entries(b));
}

/** What `read` gives. It is asked many times a second, and the component is drawn again only when the answer changes. */
export function usePolled<Value>(read: () => Value): Value {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const value = read();
  useFrame((isPollDue) => isPollDue && !isSame(read(), value) && redraw());
  return value;
}
