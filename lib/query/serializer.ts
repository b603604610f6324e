// Writes a query. Leading fields with nothing to escape are concatenated. All others accumulate in a
// batch, which Rust escapes in one call.

import { escapeBatch, isUnreservedUnit } from '../engine/escape-batch.ts'
import { MAX_ARGUMENT_LENGTH } from '../engine/query.ts'
import { UTF8 } from '../percent/charsets.ts'
import { StringBuilder } from '../string-builder.ts'
import {
  type FieldSink,
  type FieldValue,
  type KeyPath,
  ROOT_PATH,
  escapePart,
  isUnmappableError,
} from './fields.ts'
import type { QueryFormat } from './format.ts'
import { LengthGuard, type Walk, validateFields } from './length-guard.ts'
import { MAX_FIELD_COUNT, createTooManyFieldsError } from './limits.ts'
import { type FieldPrefix, findCachedPrefix } from './prefix-cache.ts'

const { hasOwnProperty } = Object.prototype

/** Up to this length, a loop over a value is cheaper than a call. */
const MAX_SCANNED_LENGTH = 16
const COMMA = 0x2c
const MAX_BATCHED_PATH_LENGTH = 128
/** Later keys seldom repeat, and flattening a longer rope costs more than a batch. */
const MAX_CACHED_FIELDS = 16

/** Returns whether the caller now owns the batch. It must then call `unlockBatch`, even after an error. */
function lockBatch(format: QueryFormat): boolean {
  if (!format.supportsBatch || escapeBatch.isLocked) return false
  return (escapeBatch.isLocked = true)
}

function unlockBatch(): void {
  escapeBatch.clear()
  escapeBatch.isLocked = false
}

function takeBatch(format: QueryFormat, walk: Walk | undefined): string {
  try {
    return escapeBatch.take(format.config)
  } catch (error) {
    // A batch cannot tell which field failed. Validation throws an error that names it.
    if (isUnmappableError(error) && walk !== undefined) validateFields(format, walk)
    throw error
  }
}

function isBatchableText(value: unknown): value is string {
  return typeof value === 'string' && value.length <= MAX_ARGUMENT_LENGTH
}

/** The query is `start`, or `output` once that exists, followed by the batch. */
export class QueryWriter implements FieldSink {
  private readonly format: QueryFormat
  private readonly walk: Walk | undefined
  private readonly ownsBatch: boolean
  private readonly start: string
  private output: StringBuilder | undefined
  private guard: LengthGuard | undefined
  private fieldCount: number

  /**
   * @param walk as for `LengthGuard`
   * @param ownsBatch the result of `lockBatch`
   * @param start the text before the batch. Together they have `fieldCount` fields.
   */
  constructor(
    format: QueryFormat,
    walk: Walk | undefined,
    ownsBatch: boolean,
    start: string,
    fieldCount: number,
  ) {
    this.format = format
    this.walk = walk
    this.ownsBatch = ownsBatch
    this.start = start
    this.output = undefined
    this.guard = undefined
    this.fieldCount = fieldCount
  }

  add(key: string, value: FieldValue, path: KeyPath): void {
    if (typeof value === 'string') {
      if (!this.batchField(key, value, path)) this.addUnbatched(key, value, path)
    } else if (
      Array.isArray(value) &&
      value.every(isBatchableText) &&
      this.batchField(key, value[0], path)
    ) {
      for (let index = 1; index < value.length; index++) {
        if (!escapeBatch.hasCapacity(1, ','.length)) this.flush()
        escapeBatch.appendCode(COMMA)
        escapeBatch.endText(value[index])
      }
    } else {
      this.addUnbatched(key, value, path)
    }
  }

  /** Adds a field that is already escaped. */
  addEscaped(key: string, value: string): void {
    this.startField().add(key).add(this.format.delimiters.equals).add(value)
  }

  finish(): string {
    return this.output === undefined ? this.start + this.takeBatch() : this.flush().toString()
  }

  /** Returns false if the field cannot be batched. */
  private batchField(key: string, value: string, path: KeyPath): boolean {
    const { escapedPrefix, escapedSuffix } = path
    const pathLength = escapedPrefix.length + escapedSuffix.length
    const isShort =
      key.length + value.length <= MAX_ARGUMENT_LENGTH && pathLength <= MAX_BATCHED_PATH_LENGTH
    if (!this.ownsBatch || !isShort || !path.isAscii) return false
    const { separatorCode, equalsCode } = this.format.delimiters
    if (!escapeBatch.hasCapacity(2, pathLength + '&='.length)) this.flush()
    if (this.countField()) escapeBatch.appendCode(separatorCode)
    escapeBatch.appendAscii(escapedPrefix)
    if (!escapeBatch.appendUnreserved(key)) escapeBatch.endText(key)
    escapeBatch.appendAscii(escapedSuffix)
    escapeBatch.appendCode(equalsCode)
    escapeBatch.endText(value)
    return true
  }

  private addUnbatched(key: string, value: FieldValue, path: KeyPath): void {
    const { config, delimiters } = this.format
    const output = this.startField()
    const guard = this.getGuard()
    const { length } = output
    guard.addValue(value)
    output
      .add(path.escapedPrefix)
      .add(escapePart(key, config, key, path))
      .add(path.escapedSuffix)
    output.add(delimiters.equals).add(escapePart(value, config, key, path))
    guard.add(output.length - length)
  }

  /** Returns whether the new field needs a separator. */
  private countField(): boolean {
    if (this.fieldCount === MAX_FIELD_COUNT) throw createTooManyFieldsError()
    return this.fieldCount++ > 0
  }

  private startField(): StringBuilder {
    const output = this.flush()
    return this.countField() ? output.add(this.format.delimiters.separator) : output
  }

  private flush(): StringBuilder {
    const output = (this.output ??= new StringBuilder().add(this.start))
    const text = this.takeBatch()
    if (text === '') return output
    this.getGuard().add(text.length)
    return output.add(text)
  }

  private takeBatch(): string {
    if (!this.ownsBatch || escapeBatch.length === 0) return ''
    return takeBatch(this.format, this.walk)
  }

  private getGuard(): LengthGuard {
    return (this.guard ??= new LengthGuard(this.format, this.walk))
  }
}

/**
 * Returns the query of the fields that `write` adds.
 * @param walk produces the same fields again, as for `LengthGuard`
 */
export function serializeFields(
  format: QueryFormat,
  write: (writer: QueryWriter) => void,
  walk: Walk | undefined,
): string {
  const ownsBatch = lockBatch(format)
  try {
    const writer = new QueryWriter(format, walk, ownsBatch, '', 0)
    write(writer)
    return writer.finish()
  } finally {
    if (ownsBatch) unlockBatch()
  }
}

/** Converts the top-level entries of a caller's data to fields. */
export interface EntryVisitor {
  visit(key: string, value: unknown): void
}

/** How values become fields. Every style writes a string, a safe integer or a boolean as `${value}`. */
export interface ValueStyle {
  readonly omitsUndefined: boolean
  /** Whether an array is written by repeating its key. */
  readonly repeatsKey: boolean
  createVisitor(sink: FieldSink, format: QueryFormat, data: object): EntryVisitor
}

/** Returns the text of a value that all styles write alike, or `undefined`. */
function toSimpleText(value: unknown): string | undefined {
  if (typeof value === 'string') return value
  return Number.isSafeInteger(value) || typeof value === 'boolean' ? `${value}` : undefined
}

function isUnreserved(text: string): boolean {
  if (text.length > MAX_SCANNED_LENGTH) return false
  for (let index = 0; index < text.length; index++) {
    if (!isUnreservedUnit(text.charCodeAt(index))) return false
  }
  return true
}

/** Returns the text of a simple value that needs no escaping, or `undefined`. */
function toLiteralText(value: unknown): string | undefined {
  if (typeof value !== 'string') return toSimpleText(value)
  return isUnreserved(value) ? value : undefined
}

/** Returns a string escaped, if that is faster than appending a batch to a rope. */
function escapeValue(value: unknown, key: string, { config }: QueryFormat): string | undefined {
  return isBatchableText(value) && config.charset === UTF8
    ? escapePart(value, config, key)
    : undefined
}

function concatenateField(query: string, prefix: FieldPrefix, escapedValue: string): string {
  return query.length === 0
    ? prefix.first + escapedValue
    : query + (prefix.subsequent + escapedValue)
}

/** Returns `query` with a field for each item, or `undefined` unless they are few and literal. */
function concatenateItems(
  query: string,
  prefix: FieldPrefix,
  items: unknown[],
): string | undefined {
  if (items.length > MAX_CACHED_FIELDS) return undefined
  for (let index = 0; index < items.length; index++) {
    const text = toLiteralText(items[index])
    if (text === undefined) return undefined
    query = concatenateField(query, prefix, text)
  }
  return query
}

/** Appends the field of a simple value to the batch. Returns false if it cannot. */
function batchValue(prefix: FieldPrefix, value: unknown, isFirst: boolean): boolean {
  const isInteger = typeof value === 'number' && (value & 0x7fffffff) === value
  const text = isInteger ? '' : toSimpleText(value)
  if (!isBatchableText(text) || !escapeBatch.hasCapacity(1, prefix.length)) return false
  escapeBatch.setPrefix(prefix, isFirst)
  if (isInteger) escapeBatch.endInteger(value & 0x7fffffff)
  else escapeBatch.endText(text)
  return true
}

function createObjectWalk(
  format: QueryFormat,
  object: Record<string, unknown>,
  style: ValueStyle,
): Walk {
  return (sink) => {
    const visitor = style.createVisitor(sink, format, object)
    for (const key of Object.keys(object)) visitor.visit(key, object[key])
  }
}

/**
 * Returns the query of the own enumerable properties of `object`. It allocates a writer only at the
 * first field that lacks a cached key or a simple value.
 * @param isConcatenated whether the result becomes part of a rope anyway
 */
export function serializeObject(
  format: QueryFormat,
  object: Record<string, unknown>,
  style: ValueStyle,
  isConcatenated: boolean = false,
): string {
  let query = ''
  let fieldCount = 0
  let ownsBatch = false
  let writer: QueryWriter | undefined
  let visitor: EntryVisitor | undefined
  try {
    // V8 reads properties faster in this loop than through `Object.keys`.
    for (const key in object) {
      if (!hasOwnProperty.call(object, key)) continue
      const value = object[key]
      if (value === undefined && style.omitsUndefined) continue
      if (writer === undefined) {
        const prefix = fieldCount < MAX_CACHED_FIELDS ? findCachedPrefix(key, format) : undefined
        if (prefix !== undefined && !ownsBatch) {
          const text =
            toLiteralText(value) ??
            (isConcatenated || fieldCount > 0 ? escapeValue(value, key, format) : undefined)
          if (text !== undefined) {
            query = concatenateField(query, prefix, text)
            fieldCount++
            continue
          }
          const extended =
            style.repeatsKey && Array.isArray(value)
              ? concatenateItems(query, prefix, value)
              : undefined
          if (extended !== undefined) {
            query = extended
            fieldCount += (value as unknown[]).length
            continue
          }
        }
        ownsBatch ||= lockBatch(format)
        if (prefix !== undefined && ownsBatch && batchValue(prefix, value, fieldCount === 0)) {
          fieldCount++
          continue
        }
        const walk = createObjectWalk(format, object, style)
        writer = new QueryWriter(format, walk, ownsBatch, query, fieldCount)
      }
      const text = toSimpleText(value)
      if (text !== undefined) writer.add(key, text, ROOT_PATH)
      else (visitor ??= style.createVisitor(writer, format, object)).visit(key, value)
    }
    if (writer !== undefined) return writer.finish()
    if (!ownsBatch) return query
    const walk = format.isFatal ? createObjectWalk(format, object, style) : undefined
    return query + takeBatch(format, walk)
  } finally {
    if (ownsBatch) unlockBatch()
  }
}

/** Returns the query of one key. */
export function serializeEntry(
  format: QueryFormat,
  key: string,
  value: unknown,
  style: ValueStyle,
): string {
  const text = toSimpleText(value)
  if (text !== undefined && text.length <= MAX_ARGUMENT_LENGTH) {
    const { config, delimiters } = format
    return escapePart(key, config, key) + delimiters.equals + escapePart(text, config, key)
  }
  return serializeObject(format, { [key]: value }, style)
}
