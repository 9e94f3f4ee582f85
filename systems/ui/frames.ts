// How a component follows state that changes without telling anyone, as a world's does.
import { createContext } from 'preact';
import { useContext, useLayoutEffect, useReducer, useRef } from 'preact/hooks';

export type FrameWork = Set<() => void>;

/** Whoever provides it calls everything in it once a frame. */
export const Frames = createContext<FrameWork>(new Set());

/** Calls `work` in each frame while the component shows. That is when a world's events can be read. */
export function useFrame(work: () => void): void {
  const frames = useContext(Frames);
  const latest = useRef(work);
  latest.current = work;
  useLayoutEffect(() => {
    const run = () => latest.current();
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

/** What `read` gives. It is asked each frame, and the component is drawn again only when the answer changes. */
export function usePolled<Value>(read: () => Value): Value {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const value = read();
  useFrame(() => isSame(read(), value) || redraw());
  return value;
}
