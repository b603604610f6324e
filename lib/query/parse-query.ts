import type { NodeBuffer } from '../charset/public.ts'
import { toWellFormed } from '../strings.ts'
import { type Bytes, toBytes, validateBoolean, validateOptions } from '../validate.ts'
import { FATAL, NUMERIC_REFERENCES, UNICODE_ESCAPES } from './decoder.ts'
import { UTF8_DECODER, createReadSettings, readQuery } from './read-query.ts'
import { type Part, readFields } from './reader.ts'
import type { FieldRecord } from './records.ts'
import type { ParseQueryOptions } from './types.ts'

/** A query string or form body, or a `URL` whose query is read. */
export type QueryInput = string | URL | Bytes | null | undefined

const DEFAULT_MAX_KEYS = 10000
const DEFAULT_SETTINGS = createReadSettings(DEFAULT_MAX_KEYS, 'maxKeys')

function toQuery(input: unknown): string | Uint8Array {
  if (typeof input === 'string') return input
  if (input === undefined || input === null) return ''
  return input instanceof URL ? input.search : toBytes(input, 'query', 'a string, a URL or bytes')
}

function findStart(query: string | Uint8Array): number {
  if (query.length === 0) return 0
  return (typeof query === 'string' ? query.charCodeAt(0) : query[0]) === 0x3f ? 1 : 0
}

/** @param list as for `readFields`. Under `raw`, its keys are bytes too. */
function parseInto(
  input: unknown,
  options: ParseQueryOptions | undefined,
  list?: Part[],
): FieldRecord<Part> | undefined {
  const query = toQuery(input)
  const start = findStart(query)
  if (options === undefined) return readQuery(query, start, DEFAULT_SETTINGS, undefined, 0, list)
  const validated = validateOptions(options)
  const { maxKeys = DEFAULT_MAX_KEYS, raw, fatal, unicodeEscapes, numericReferences } = validated
  const rawParts = !validateBoolean(raw, 'raw') ? 'none' : list === undefined ? 'values' : 'all'
  const settings =
    maxKeys === DEFAULT_MAX_KEYS && rawParts === 'none'
      ? DEFAULT_SETTINGS
      : createReadSettings(maxKeys, 'maxKeys', rawParts)
  const flags =
    (validateBoolean(fatal, 'fatal') ? FATAL : 0) |
    (validateBoolean(unicodeEscapes, 'unicodeEscapes') ? UNICODE_ESCAPES : 0) |
    (validateBoolean(numericReferences, 'numericReferences') ? NUMERIC_REFERENCES : 0)
  return readQuery(query, start, settings, validated, flags, list)
}

/**
 * Returns an object with no prototype, in which a repeated key has an array. One leading `?` is
 * dropped, and `null` or `undefined` is an empty query. Of a `charset` list, one charset is chosen
 * for the whole query. Under `raw`, the values are bytes, to which `unicodeEscapes` and
 * `numericReferences` do not apply.
 * @throws {RangeError} past `maxKeys`, or for an unknown charset
 * @example parseQuery('wd=%D6%D0%CE%C4', { charset: 'gbk' }).wd // '中文'
 */
export function parseQuery(
  query: QueryInput,
  options: ParseQueryOptions & { raw: true },
): Record<string, NodeBuffer | NodeBuffer[] | undefined>
export function parseQuery(
  query: QueryInput,
  options?: ParseQueryOptions & { raw?: false | undefined },
): Record<string, string | string[] | undefined>
export function parseQuery(
  query: QueryInput,
  options?: ParseQueryOptions,
): Record<string, string | string[] | NodeBuffer | NodeBuffer[] | undefined>
export function parseQuery(input: unknown, options?: ParseQueryOptions): Record<string, unknown> {
  if (typeof input !== 'string' || options !== undefined)
    return parseInto(input, options) as FieldRecord<Part>
  const query = toWellFormed(input)
  return readFields(
    query,
    undefined,
    findStart(query),
    UTF8_DECODER,
    DEFAULT_SETTINGS,
  ) as FieldRecord<Part>
}

/**
 * As {@link parseQuery}, but returns the `[key, value]` pairs in order. Under `raw`, the keys are
 * bytes too.
 * @throws {RangeError} past `maxKeys`, or for an unknown charset
 * @example parseQueryEntries('b=1&a=2&b=3') // [['b', '1'], ['a', '2'], ['b', '3']]
 */
export function parseQueryEntries(
  query: QueryInput,
  options: ParseQueryOptions & { raw: true },
): [key: NodeBuffer, value: NodeBuffer][]
export function parseQueryEntries(
  query: QueryInput,
  options?: ParseQueryOptions & { raw?: false | undefined },
): [key: string, value: string][]
export function parseQueryEntries(
  query: QueryInput,
  options?: ParseQueryOptions,
): [key: string, value: string][] | [key: NodeBuffer, value: NodeBuffer][]
export function parseQueryEntries(input: unknown, options?: ParseQueryOptions): [Part, Part][] {
  const parts: Part[] = []
  parseInto(input, options, parts)
  const entries = new Array<[Part, Part]>(parts.length >> 1)
  for (let index = 0; index < entries.length; index++) {
    entries[index] = [parts[2 * index], parts[2 * index + 1]]
  }
  return entries
}
