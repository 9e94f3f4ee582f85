import type * as z from 'zod/mini';

/** Entities that one world can hold at once. */
export const MAX_ENTITIES = 1 << 20;

export const NUMBER_COLUMNS = {
  u8: Uint8Array,
  i8: Int8Array,
  u16: Uint16Array,
  i16: Int16Array,
  u32: Uint32Array,
  i32: Int32Array,
  f32: Float32Array,
  f64: Float64Array,
};

type NumberType = keyof typeof NUMBER_COLUMNS;

/** A field that holds any value. In a saved component that must be plain data. */
export interface ValueField<Value> {
  /** Never set: it carries the value's type. */
  readonly holds?: Value;
  /** Checks a value that comes from a file. */
  readonly schema?: z.core.$ZodType;
}

/** The type of a field that holds an object or a list. In a saved component that must be plain data. */
export const valueOf = <Value>(schema?: z.core.$ZodType): ValueField<Value> => (schema ? { schema } : {});

export type FieldType = NumberType | 'string' | ValueField<unknown>;
/** A component's fields by name: `u8`, `i8`, `u16`, `i16`, `u32`, `i32`, `f32`, `f64`, `string` or a `valueOf`. */
export type Fields = Readonly<Record<string, FieldType>>;

type Column<Type> = Type extends 'f64'
  ? number[]
  : Type extends NumberType
    ? InstanceType<(typeof NUMBER_COLUMNS)[Type]>
    : Type extends 'string'
      ? string[]
      : Type extends ValueField<infer Value>
        ? (Value | undefined)[]
        : never;

/** A bitecs store: one array for each field, indexed by entity. */
export type Store<F extends Fields = Fields> = { readonly [Name in keyof F]: Column<F[Name]> };
/** One entity's fields, as a plain object. */
export type Values<F extends Fields> = { [Name in keyof F]: Column<F[Name]>[number] };

export const isNumberType = (type: FieldType): type is NumberType =>
  typeof type === 'string' && Object.hasOwn(NUMBER_COLUMNS, type);

export const emptyValue = (type: FieldType): unknown => (type === 'string' ? '' : isNumberType(type) ? 0 : undefined);

/**
 * An `f64` column. V8 loops over an ordinary array twice as fast as over a typed one that can grow. A class of its own
 * keeps V8 from boxing the numbers when one line of code meets both this and an array of objects.
 */
class Doubles extends Array<number> {
  static override readonly [Symbol.species] = Array;
}

/** Every column grows in place, so an array held across a `spawn` is still the live one. */
export function createColumn(type: FieldType): Column<FieldType> {
  if (!isNumberType(type)) return [];
  if (type === 'f64') return new Doubles();
  const Numbers = NUMBER_COLUMNS[type];
  return new Numbers(new ArrayBuffer(0, { maxByteLength: MAX_ENTITIES * Numbers.BYTES_PER_ELEMENT }));
}

/** Gives a column of numbers this length. Others grow as they are written. */
export function grow(column: Column<FieldType>, length: number): void {
  if (!Array.isArray(column)) return column.buffer.resize(length * column.BYTES_PER_ELEMENT);
  if (!(column instanceof Doubles)) return;
  const filled = column.length;
  column.length = length;
  column.fill(0, filled);
}
