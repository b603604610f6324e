// Rejects a query that exceeds the maximum string length before its memory is allocated.

import { createTooLongError } from '../errors.ts'
import { MAX_STRING_LENGTH } from '../generated/limits.ts'
import { type FieldSink, type FieldValue, type KeyPath, type Leaf, escapePart } from './fields.ts'
import type { QueryFormat } from './format.ts'
import { MAX_FIELD_COUNT, createTooManyFieldsError } from './limits.ts'

/** Passes every field of a query to `sink`. */
export type Walk = (sink: FieldSink) => void

/** A query is measured once this much of it is in memory. */
const MAX_UNMEASURED_LENGTH = 1 << 24

/** Escapes and discards each field. It throws what writing the fields would throw. */
class LengthCounter implements FieldSink {
  readonly #format: QueryFormat
  #length: number
  #fieldCount = 0
  // Small data makes a huge query by repeating a value.
  #lastValue: Leaf = ''
  #lastValueLength = 0

  constructor(format: QueryFormat) {
    this.#format = format
    this.#length = -format.delimiters.separator.length
  }

  add(key: string, value: FieldValue, path: KeyPath): void {
    const { config, delimiters } = this.#format
    if (++this.#fieldCount > MAX_FIELD_COUNT) throw createTooManyFieldsError()
    const items = Array.isArray(value) ? value : [value]
    this.#count(delimiters.separator.length + delimiters.equals.length + items.length - 1)
    this.#count(path.escapedPrefix.length + path.escapedSuffix.length)
    this.#count(escapePart(key, config, key, path).length)
    for (const item of items) {
      if (item !== this.#lastValue)
        this.#lastValueLength = escapePart(item, config, key, path).length
      this.#lastValue = item
      this.#count(this.#lastValueLength)
    }
  }

  #count(length: number): void {
    this.#length += length
    if (this.#length > MAX_STRING_LENGTH) throw createTooLongError()
  }
}

/** Throws if the fields of `walk` cannot be written in `format`. It retains none of the output. */
export function validateFields(format: QueryFormat, walk: Walk): void {
  walk(new LengthCounter(format))
}

/** Calls `validateFields` once, if the reported length passes a threshold. */
export class LengthGuard {
  readonly #format: QueryFormat
  #walk: Walk | undefined
  #length = 0

  /** @param walk `undefined` if the data cannot be walked twice, as with a generator */
  constructor(format: QueryFormat, walk: Walk | undefined) {
    this.#format = format
    this.#walk = walk
  }

  /** Reports output of this length. */
  add(length: number): void {
    this.#length += length
    if (this.#length > MAX_UNMEASURED_LENGTH) this.validate()
  }

  /** Reports a value that is about to be escaped. */
  addValue(value: FieldValue): void {
    if (Array.isArray(value)) for (const item of value) this.add(item.length)
    else this.add(value.length)
  }

  validate(): void {
    const walk = this.#walk
    this.#walk = undefined
    if (walk !== undefined) validateFields(this.#format, walk)
  }
}
