// Values that are fixed when they are made, but worked out only if someone looks.

/** Does the work at the first call, and then lets go of all that it needed. */
export function once<Result>(work: () => Result): () => Result {
  let pending: typeof work | undefined = work;
  let result: Result;
  return () => {
    if (pending) [result, pending] = [pending(), undefined];
    return result;
  };
}

const DEFERRED = Symbol('deferred');

/** Adds fields that read as those of `work`'s result, which must be the same whenever it is asked for. */
export function withDeferred<Known extends object, Later extends object>(
  known: Known,
  keys: readonly (keyof Later)[],
  work: () => Later,
): Known & Later {
  const later = once(work);
  for (const key of keys) {
    const get = Object.assign(() => later()[key], { [DEFERRED]: true });
    const set = (value: Later[typeof key]) => void (later()[key] = value);
    Object.defineProperty(known, key, { get, set, enumerable: true, configurable: true });
  }
  return known as Known & Later;
}

/** Whether a field is data: an ordinary one or a deferred one, and not a getter that might give anything. */
export const isData = (field: PropertyDescriptor): boolean =>
  'value' in field || DEFERRED in ((field as { get?: object }).get ?? {});
