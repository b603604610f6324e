// The prototype-less objects that hold a parsed query.

const MAX_ARRAY_INDEX = 2 ** 32 - 2
const EMPTY_OBJECT = {}

/** A parsed query. A repeated key has an array. */
export type FieldRecord<Value> = Record<string, Value | Value[] | undefined>

/**
 * Returns an object with no prototype, for a few keys that V8 has seen before. Unlike
 * `Object.create(null)`, it is not in dictionary mode, and is filled twice as fast.
 */
export function createSmallRecord<Value>(): Record<string, Value> {
  return { ...EMPTY_OBJECT, __proto__: null } as object as Record<string, Value>
}

/**
 * Makes V8 store the integer keys of `record` in a hash table permanently. It would otherwise
 * allocate an array of 12 KB for the key 1023.
 */
export function forceSparseElements(record: Record<string, unknown>): void {
  if (MAX_ARRAY_INDEX in record) return
  record[MAX_ARRAY_INDEX] = ''
  delete record[MAX_ARRAY_INDEX]
}

export function mayBeLargeIndex(key: string): boolean {
  return key.length > 2 && key.charCodeAt(0) <= 0x39 && /^[1-9]\d{2,9}$/.test(key)
}

export function addField<Value>(record: FieldRecord<Value>, key: string, value: Value): void {
  const previous = record[key]
  if (previous === undefined) {
    if (mayBeLargeIndex(key)) forceSparseElements(record)
    record[key] = value
  } else if (Array.isArray(previous)) {
    previous.push(value)
  } else {
    record[key] = [previous, value]
  }
}
