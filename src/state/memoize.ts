/** Keeps the results of `make` for the `capacity` keys used last. */
export function memoize<Input, Result>(
  capacity: number,
  keyOf: (input: Input) => string | number,
  make: (input: Input) => Result,
): (input: Input) => Result {
  /** Least recently used first. */
  const results = new Map<string | number, Result>();
  let newest: string | number | undefined;
  return (input) => {
    const key = keyOf(input);
    if (key === newest) return results.get(key)!;
    const result = results.get(key) ?? make(input);
    results.delete(key);
    results.set((newest = key), result);
    if (results.size > capacity) results.delete(results.keys().next().value!);
    return result;
  };
}
