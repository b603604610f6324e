// The `bianma/querystring` entry.

import type { Encoding, NodeBuffer } from '../charset/public.ts'
import * as percent from '../engine/percent.ts'
import { createError } from '../errors.ts'
import { UTF8, chooseCharset, rejectEncodingOption, toCharset } from '../percent/charsets.ts'
import { DIALECTS } from '../percent/dialects.ts'
import { type FieldSink, ROOT_PATH } from '../query/fields.ts'
import { QueryFormat, getQueryFormat } from '../query/format.ts'
import { MAX_FIELD_COUNT, createTooManyFieldsError, getKeyCost } from '../query/limits.ts'
import { toDecoder } from '../query/decoder.ts'
import { UTF8_DECODER } from '../query/read-query.ts'
import { type ReadSettings, readFields } from '../query/reader.ts'
import { type FieldRecord, addField } from '../query/records.ts'
import { type ValueStyle, serializeFields, serializeObject } from '../query/serializer.ts'
import { Delimiters, FORM_DELIMITERS, findField } from '../query/splitter.ts'
import { stringToBytes } from '../runtime/index.ts'
import { StringBuilder } from '../string-builder.ts'
import { isAscii, mapInChunks } from '../strings.ts'

export interface StringifyOptions {
  /** Escapes each key and value, instead of `escape` and `charset`. */
  encodeURIComponent?: ((text: string) => string) | undefined
  /** UTF-8 (the default) or any legacy charset. An unmappable character is written as `%26%23128512%3B`. */
  charset?: Encoding | undefined
}

export interface ParseOptions {
  /** Fields past this count are ignored. 0 means no limit. Default: 1000. */
  maxKeys?: number | undefined
  /** Decodes each key and value, instead of `unescape` and `charset`. */
  decodeURIComponent?: ((text: string) => string) | undefined
  /** Default: UTF-8. Of a list, the most likely charset of the whole query is used. */
  charset?: Encoding | readonly Encoding[] | undefined
}

export interface ParsedUrlQuery {
  [key: string]: string | string[] | undefined
}

export interface ParsedUrlQueryInput {
  [key: string]:
    | string
    | number
    | boolean
    | bigint
    | readonly (string | number | boolean | bigint)[]
    | null
    | undefined
}

/**
 * `node:querystring`, with a `charset` option. One difference is intentional: literal non-ASCII text
 * beside an invalid escape is preserved.
 */
export interface Querystring {
  /** Escapes all but letters, digits and `!'()*-._~`, as UTF-8. */
  escape(this: void, text: string): string
  /** Decodes UTF-8 escapes. An invalid escape is kept, and malformed bytes become U+FFFD. */
  unescape(this: void, text: string, decodeSpaces?: boolean): string
  /**
   * Returns the bytes that the escapes represent. As in Node, each literal code unit becomes its low
   * byte, so `text` may be a binary string.
   */
  unescapeBuffer(this: void, text: string, decodeSpaces?: boolean): NodeBuffer
  /** An array repeats its key. Anything but a string, finite number, bigint or boolean is empty. */
  stringify(
    this: void,
    object?: ParsedUrlQueryInput,
    sep?: string | null,
    eq?: string | null,
    options?: StringifyOptions,
  ): string
  /** Returns an object with no prototype, in which a repeated key has an array. Invalid input does not throw. */
  parse(
    this: void,
    query: string | null | undefined,
    sep?: string | null,
    eq?: string | null,
    options?: ParseOptions,
  ): ParsedUrlQuery
  /** An alias of `stringify`. */
  encode: Querystring['stringify']
  /** An alias of `parse`. */
  decode: Querystring['parse']
}

const DEFAULT_MAX_KEYS = 1000
const { createEscapeConfig, createUnescapeConfig } = percent
const TO_UTF8 = createEscapeConfig({ keep: DIALECTS.component.keep, charset: UTF8, fatal: true })
const FROM_UTF8 = createUnescapeConfig({ charset: UTF8 })
const FROM_VALID_UTF8 = createUnescapeConfig({ charset: UTF8, fatal: true })
const FROM_FORM = createUnescapeConfig({ charset: UTF8, plusAsSpace: true })
const DEFAULT_FORMAT = new QueryFormat(TO_UTF8)
const DEFAULT_SETTINGS = createReadSettings(FORM_DELIMITERS, DEFAULT_MAX_KEYS)

function createReadSettings(delimiters: Delimiters, maxKeys: number): ReadSettings {
  // Node counts down to exactly zero.
  const limit = maxKeys > 0 && Number.isInteger(maxKeys) ? maxKeys : Infinity
  return {
    delimiters,
    maxFields: Math.min(limit, MAX_FIELD_COUNT),
    limitName: undefined,
    raw: 'none',
  }
}

/** Node treats any surrogate and the code unit after it as a pair. */
function forceSurrogatePairs(text: string): string {
  const result = new StringBuilder()
  let copiedEnd = 0
  for (const { index, 1: next } of text.matchAll(/[\ud800-\udfff]([^]?)/g)) {
    if (next === '') throw createError(URIError, 'ERR_INVALID_URI', 'URI malformed')
    const [high, low] = [text.charCodeAt(index) & 0x3ff, next.charCodeAt(0) & 0x3ff]
    result.add(text.slice(copiedEnd, index)).add(String.fromCharCode(0xd800 | high, 0xdc00 | low))
    copiedEnd = index + 2
  }
  return result.add(text.slice(copiedEnd)).toString()
}

function escape(text: string): string {
  const input = typeof text === 'object' ? String(text) : text + ''
  try {
    return percent.escape(input, TO_UTF8)
  } catch (error) {
    if (!(error instanceof URIError)) throw error
    return percent.escape(forceSurrogatePairs(input), TO_UTF8)
  }
}

function unescape(text: string, decodeSpaces?: boolean): string {
  const input = `${text}`
  if (!decodeSpaces) return percent.unescape(input, FROM_UTF8)
  // Node decodes `+` as a space only in text that has an invalid escape.
  try {
    return percent.unescape(input, FROM_VALID_UTF8)
  } catch {
    return percent.unescape(input, FROM_FORM)
  }
}

function unescapeBuffer(text: string, decodeSpaces?: boolean): NodeBuffer {
  const input = `${text}`
  const source = isAscii(input)
    ? input
    : stringToBytes(mapInChunks(input, escapeLowBytes), 'latin1')
  return percent.unescapeToBytes(source, Boolean(decodeSpaces)) as NodeBuffer
}

/** Keeps the low byte of a code unit above U+00FF from being read as `%`, `+` or a hex digit. */
function escapeLowBytes(text: string): string {
  return text.replace(/[^\0-\xff]/g, (unit) => `%${unit.charCodeAt(0).toString(16).slice(-2)}`)
}

function stringifyValue(value: unknown): string {
  if (typeof value === 'string') return value
  if (typeof value === 'number') return Number.isFinite(value) ? `${value}` : ''
  return typeof value === 'bigint' || typeof value === 'boolean' ? `${value}` : ''
}

function getItemCount(items: unknown[]): number {
  if (items.length > MAX_FIELD_COUNT) throw createTooManyFieldsError()
  return items.length
}

function addValue(sink: FieldSink, format: QueryFormat, key: string, value: unknown): void {
  if (!Array.isArray(value)) return sink.add(key, stringifyValue(value), ROOT_PATH)
  // An empty array has no field, but an invalid key still throws.
  if (value.length === 0) percent.escape(key, format.config)
  for (let index = 0; index < getItemCount(value); index++) {
    sink.add(key, stringifyValue(value[index]), ROOT_PATH)
  }
}

const NODE_STYLE: ValueStyle = {
  omitsUndefined: false,
  repeatsKey: true,
  createVisitor: (sink, format) => ({ visit: (key, value) => addValue(sink, format, key, value) }),
}

function stringifyWithEncoder(
  object: ParsedUrlQueryInput,
  format: QueryFormat,
  encode: (text: string) => unknown,
): string {
  return serializeFields(
    format,
    (writer) => {
      for (const key of Object.keys(object)) {
        const value = object[key]
        const items = Array.isArray(value) ? value : [value]
        const escapedKey = '' + encode(key)
        for (let index = 0; index < getItemCount(items); index++) {
          writer.addEscaped(escapedKey, '' + encode(stringifyValue(items[index])))
        }
      }
    },
    undefined,
  )
}

function getFormat(options: StringifyOptions & { encoding?: unknown }): QueryFormat {
  rejectEncodingOption(options.encoding)
  const charset = toCharset(options.charset)
  return charset === UTF8 ? DEFAULT_FORMAT : getQueryFormat(DIALECTS.component, charset)
}

function stringify(
  object?: ParsedUrlQueryInput,
  sep?: string | null,
  eq?: string | null,
  options?: StringifyOptions,
): string {
  if (typeof object !== 'object' || object === null) return ''
  let format = options ? getFormat(options) : DEFAULT_FORMAT
  if (sep || eq) format = format.withDelimiters(sep ? '' + sep : '&', eq ? '' + eq : '=')
  const encode =
    typeof options?.encodeURIComponent === 'function'
      ? options.encodeURIComponent
      : querystring.escape
  if (encode === escape) {
    try {
      return serializeObject(format, object, NODE_STYLE)
    } catch (error) {
      // There is a lone surrogate, which `escape` handles.
      if (!(error instanceof URIError) || format.config !== TO_UTF8) throw error
    }
  }
  return stringifyWithEncoder(object, format, encode)
}

function isHexDigit(code: number): boolean {
  return (code >= 0x30 && code <= 0x39) || ((code | 0x20) >= 0x61 && (code | 0x20) <= 0x66)
}

/**
 * Replaces each `+` of a key or value with `space`, and reports whether it has an escape. Node does
 * neither for a code unit that matched part of a delimiter.
 */
function scanPart(
  part: string,
  partialMatches: Uint8Array,
  offset: number,
  space: string,
  isKey: boolean,
): { text: string; hasEscape: boolean } {
  const result = new StringBuilder()
  let hasEscape = false
  let escapeLength = 0
  let copiedEnd = 0
  for (let index = 0; index < part.length; index++) {
    if (partialMatches[offset + index] === 1) continue
    const code = part.charCodeAt(index)
    if (code === 0x2b) {
      result.add(part.slice(copiedEnd, index)).add(space)
      copiedEnd = index + 1
      if (isKey) escapeLength = 0
    } else if (code === 0x25) escapeLength = 1
    else if (escapeLength === 0 || !isHexDigit(code)) escapeLength = 0
    else if (++escapeLength === '%41'.length) hasEscape = true
  }
  return { text: result.add(part.slice(copiedEnd)).toString(), hasEscape }
}

/** Parses with a caller's decoder, or with a delimiter of several code units. */
function parseWithDecoder(
  query: string,
  { delimiters, maxFields }: ReadSettings,
  space: string,
  decode: (text: string, hasEscape: boolean) => string,
): ParsedUrlQuery {
  const partialMatches = new Uint8Array(query.length)
  const readPart = (start: number, end: number, isKey: boolean): string => {
    const { text, hasEscape } = scanPart(
      query.slice(start, end),
      partialMatches,
      start,
      space,
      isKey,
    )
    return text && decode(text, hasEscape)
  }
  const record: FieldRecord<string> = Object.create(null)
  let keyCost = 0
  for (
    let start = 0, fieldCount = 0;
    start < query.length && fieldCount < maxFields;
    fieldCount++
  ) {
    const { keyEnd, valueStart, end } = findField(query, start, delimiters, partialMatches)
    if (start < end) {
      const key = `${readPart(start, keyEnd, true)}`
      keyCost += getKeyCost(key)
      if (keyCost > 1) break
      addField(record, key, readPart(valueStart, end, false))
    }
    start = end + delimiters.separator.length
  }
  return record
}

function parseWithOptions(
  query: string,
  delimiters: Delimiters,
  options: ParseOptions & { encoding?: unknown },
): ParsedUrlQuery {
  const { maxKeys, decodeURIComponent } = options
  rejectEncodingOption(options.encoding)
  const settings = createReadSettings(
    delimiters,
    typeof maxKeys === 'number' ? maxKeys : DEFAULT_MAX_KEYS,
  )
  const decode =
    typeof decodeURIComponent === 'function' ? decodeURIComponent : querystring.unescape
  if (decode !== unescape) {
    return parseWithDecoder(query, settings, '%20', (text) => {
      try {
        return decode(text)
      } catch {
        return querystring.unescape(text, true)
      }
    })
  }
  if (delimiters.areSingleUnits) {
    const decoder = toDecoder(options.charset, 0, query, undefined)
    return readFields(query, undefined, 0, decoder, settings) as ParsedUrlQuery
  }
  const charset = chooseCharset(options.charset, query)
  const config = createUnescapeConfig({ charset })
  return parseWithDecoder(query, settings, ' ', (text, hasEscape) =>
    hasEscape || !charset.isAsciiCompatible ? percent.unescape(text, config) : text,
  )
}

function parse(
  query: string | null | undefined,
  sep?: string | null,
  eq?: string | null,
  options?: ParseOptions,
): ParsedUrlQuery {
  if (typeof query !== 'string') return Object.create(null)
  return sep || eq || options || querystring.unescape !== unescape
    ? parseWithOptions(query, new Delimiters(String(sep || '&'), String(eq || '=')), options || {})
    : (readFields(query, undefined, 0, UTF8_DECODER, DEFAULT_SETTINGS) as ParsedUrlQuery)
}

/** Mutable, as Node's module is: a program may replace `escape` and `unescape`. */
export const querystring: Querystring = {
  escape,
  unescape,
  unescapeBuffer,
  stringify,
  encode: stringify,
  parse,
  decode: parse,
}
