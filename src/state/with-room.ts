/** The array if it holds `length` elements, or else a copy with room for twice that many. */
export function withRoom<
  Numbers extends Int32Array | Uint32Array | Uint16Array | Uint8Array | Float32Array | Float64Array,
>(array: Numbers, length: number): Numbers {
  if (length <= array.length) return array;
  const larger = new (array.constructor as new (length: number) => Numbers)(2 * length);
  larger.set(array);
  return larger;
}
