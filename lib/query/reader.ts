// Reads the fields of a query into an object or a list, within its limits.

import { MAX_ARGUMENT_LENGTH } from '../engine/query.ts'
import { toCharset } from '../percent/charsets.ts'
import { type PartDecoder, getPartDecoder } from './decoder.ts'
import { findCachedKey } from './key-cache.ts'
import {
  MAX_FIELD_COUNT,
  MAX_KEY_LENGTH,
  createTooManyFieldsError,
  getKeyCost,
  validateKeyLength,
} from './limits.ts'
import { type FieldRecord, addField, createSmallRecord } from './records.ts'
import { type Delimiters, findFieldEnd, findKeyEnd, findOrEnd } from './splitter.ts'

/** A decoded key or value. */
export type Part = string | Buffer

export interface ReadSettings {
  /** Each must be one code unit. */
  delimiters: Delimiters
  /** At most `MAX_FIELD_COUNT`. */
  maxFields: number
  /**
   * The option that sets `maxFields`, for the error. Without one, the limits are those of
   * `node:querystring`: empty fields count, and the input past a limit is ignored.
   */
  limitName: string | undefined
  /** Which parts are returned as bytes. */
  raw: 'none' | 'values' | 'all'
}

/** Up to this length, a loop is faster than two calls of `indexOf`. */
const MAX_SCANNED_LENGTH = 8

/** Whether the short remainder of `query` certainly has no `%` or `+`. */
function endsInLiteral(query: string, start: number): boolean {
  if (query.length - start > MAX_SCANNED_LENGTH) return false
  while (start < query.length && query.charCodeAt(start) > 0x2b) start++
  return start === query.length
}

function throwAtFieldLimit({ limitName, maxFields }: ReadSettings): never {
  const isOptionLimit = maxFields < MAX_FIELD_COUNT
  throw createTooManyFieldsError(isOptionLimit ? `${limitName} allows (${maxFields})` : undefined)
}

/**
 * Returns the fields of `query` from `offset` as an object, unless there is a `list`.
 * @param bytes as for `PartDecoder`
 * @param charsetField the key whose first non-empty value overrides the charset of `decoder`
 * @param list receives alternating keys and values
 */
export function readFields(
  query: string,
  bytes: Uint8Array | undefined,
  offset: number,
  decoder: PartDecoder,
  settings: ReadSettings,
  charsetField?: string,
  list?: Part[],
): FieldRecord<Part> | undefined {
  const { delimiters, limitName, raw } = settings
  const usesCache = decoder.preservesAscii && raw !== 'all'
  const isPlainText = usesCache && bytes === undefined && raw === 'none'
  const batch = isPlainText ? decoder.createBatch(query, list as string[] | undefined) : undefined
  let record: FieldRecord<Part> | undefined
  let fieldCount = 0
  let keyCost = 0
  // The bits of the cached keys so far, or all bits once a key was not cached.
  let keyBits = 0
  // The offsets of the next `%` and `+`, as of the last search.
  let nextPercent = -1
  let nextPlus = -1
  decoder.reset()
  for (let start = offset, end; start < query.length; start = end + 1) {
    const keyEnd = findKeyEnd(query, start, delimiters)
    end = findFieldEnd(query, keyEnd, delimiters)
    if (start === end && limitName !== undefined) continue
    if (fieldCount++ === settings.maxFields) {
      if (limitName === undefined) break
      throwAtFieldLimit(settings)
    }
    if (start === end) continue

    const cached = usesCache ? findCachedKey(query, start, keyEnd, keyEnd < end) : undefined
    let key: Part
    if (cached !== undefined) {
      key = cached.key
    } else if (isPlainText && keyEnd - start <= MAX_KEY_LENGTH) {
      if (nextPercent < start) nextPercent = findOrEnd(query, '%', start)
      if (nextPlus < start) nextPlus = findOrEnd(query, '+', start)
      const isLiteral = nextPercent >= keyEnd && nextPlus >= keyEnd
      key = isLiteral ? query.slice(start, keyEnd) : decoder.decodeText(query, bytes, start, keyEnd)
    } else if (raw === 'all') {
      key = decoder.readBytes(query, bytes, start, keyEnd)
    } else {
      key = decoder.readText(query, bytes, start, keyEnd)
      if (limitName !== undefined) validateKeyLength(key)
      else if ((keyCost += getKeyCost(key)) > 1) break
    }

    const valueStart = keyEnd < end ? keyEnd + 1 : end
    if (charsetField !== undefined && key === charsetField && valueStart < end) {
      const charset = toCharset(decoder.readText(query, bytes, valueStart, end))
      charsetField = undefined
      if (charset !== decoder.charset) {
        list?.splice(0)
        const declared = getPartDecoder(charset, decoder.flags)
        return readFields(query, bytes, offset, declared, settings, undefined, list)
      }
    }

    let value: Part
    if (isPlainText) {
      if (nextPercent < valueStart && endsInLiteral(query, valueStart)) nextPercent = nextPlus = end
      if (nextPercent < valueStart) nextPercent = findOrEnd(query, '%', valueStart)
      if (nextPlus < valueStart) nextPlus = findOrEnd(query, '+', valueStart)
      if (nextPercent >= end && nextPlus >= end) {
        value = query.slice(valueStart, end)
      } else if (batch === undefined || end - valueStart > MAX_ARGUMENT_LENGTH) {
        value = decoder.decodeText(query, bytes, valueStart, end)
      } else {
        batch.addEscaped(key as string, valueStart, end)
        continue
      }
    } else if (raw === 'none') {
      value = decoder.readText(query, bytes, valueStart, end)
    } else {
      value = decoder.readBytes(query, bytes, valueStart, end)
    }

    if (batch !== undefined) {
      batch.add(key as string, value as string)
    } else if (list !== undefined) {
      list.push(key, value)
    } else if (cached !== undefined) {
      record ??= createSmallRecord()
      if ((keyBits & cached.bit) === 0) record[cached.key] = value
      else addField(record, cached.key, value)
      keyBits |= cached.bit
    } else {
      // An object in fast mode gets a hidden class for each new key, which is slow for unknown keys.
      if (keyBits !== -1 || record === undefined) record = toDictionary(record)
      addField(record, key as string, value)
      keyBits = -1
    }
  }
  if (batch !== undefined) return batch.flush()
  return list === undefined ? (record ?? createSmallRecord()) : undefined
}

function toDictionary(record: FieldRecord<Part> | undefined): FieldRecord<Part> {
  return record === undefined ? Object.create(null) : Object.assign(Object.create(null), record)
}
