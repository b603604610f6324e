import { type PartDecoder, getPartDecoder } from '../query/decoder.ts'
import { escapePart } from '../query/fields.ts'
import { type QueryFormat, toQueryFormat } from '../query/format.ts'
import { LengthGuard, type Walk } from '../query/length-guard.ts'
import { createTooManyFieldsError, validateKeyLength } from '../query/limits.ts'
import { FLAT_STYLE, forEachParam } from '../query/params.ts'
import { serializeEntry } from '../query/serializer.ts'
import { FORM_DELIMITERS, findFieldEnd, findKeyEnd, findOrEnd } from '../query/splitter.ts'
import type { QueryParams, SetQueryOptions } from '../query/types.ts'
import { StringBuilder } from '../string-builder.ts'
import { joinStrings } from '../strings.ts'
import { toUrlString, validateOptions } from '../validate.ts'
import { splitUrl } from './split-url.ts'

/** All changes are held in V8's heap. */
const MAX_CHANGE_COUNT = 100000

type Change = [key: string, value: unknown]
/** The serialized fields of each changed key. */
type Replacements = Map<string, string[]>

function createWalk(changes: Change[], format: QueryFormat): Walk {
  return (sink) => {
    const walker = FLAT_STYLE.createVisitor(sink, format, changes)
    for (const change of changes) walker.visit(change[0], change[1])
  }
}

/** Indexes the changes by the key as it decodes, which differs if it has an unmappable character. */
function serializeChanges(
  params: unknown,
  format: QueryFormat,
  decoder: PartDecoder,
): Replacements {
  const changes: Change[] = []
  forEachParam(params, 'changes', (key, value) => {
    if (changes.push([validateKeyLength(key), value]) <= MAX_CHANGE_COUNT) return
    throw createTooManyFieldsError(`setQuery may change (${MAX_CHANGE_COUNT})`)
  })
  const guard =
    changes.length > 1 ? new LengthGuard(format, createWalk(changes, format)) : undefined
  const replacements: Replacements = new Map()
  for (const change of changes) {
    const escapedKey = escapePart(change[0], format.config, change[0])
    const key = validateKeyLength(decoder.readText(escapedKey, undefined, 0, escapedKey.length))
    const serialized = serializeEntry(format, change[0], change[1], FLAT_STYLE)
    guard?.add(serialized.length)
    const fields = replacements.get(key)
    if (fields === undefined) replacements.set(key, serialized === '' ? [] : [serialized])
    else if (serialized !== '') fields.push(serialized)
  }
  return replacements
}

/** Joins runs of fields with `&`. */
class FieldJoiner {
  readonly output = new StringBuilder()
  needsSeparator = false
  endsWithEmptyField = false

  add(fields: string): void {
    if (this.needsSeparator) this.output.add('&')
    this.output.add(fields)
    this.needsSeparator = true
    this.endsWithEmptyField = fields === '' || fields.endsWith('&')
  }
}

function replaceFields(query: string, replacements: Replacements, decoder: PartDecoder): string {
  const joiner = new FieldJoiner()
  // One bit for the length of each changed key, which saves the lookup of most other keys.
  let lengthBits = 0
  for (const key of replacements.keys()) lengthBits |= 1 << key.length

  let copiedEnd = 0
  let nextPercent = -1
  for (let start = 0, end; start < query.length; start = end + 1) {
    const keyEnd = findKeyEnd(query, start, FORM_DELIMITERS)
    end = findFieldEnd(query, keyEnd, FORM_DELIMITERS)
    if (start === end) continue
    if (nextPercent < start) nextPercent = findOrEnd(query, '%', start)
    const keepsLength = nextPercent >= keyEnd && decoder.preservesAscii
    if (keepsLength && (lengthBits & (1 << (keyEnd - start))) === 0) continue
    const fields = replacements.get(decoder.readText(query, undefined, start, keyEnd))
    if (fields === undefined) continue
    if (copiedEnd < start) joiner.add(query.slice(copiedEnd, start - 1))
    copiedEnd = end + 1
    // The new fields of a key replace its first occurrence.
    for (const field of fields) joiner.add(field)
    fields.length = 0
  }
  if (copiedEnd <= query.length) joiner.add(query.slice(copiedEnd))
  // A new key goes last, where it replaces a trailing empty field.
  if (joiner.endsWithEmptyField) joiner.needsSeparator = false
  for (const fields of replacements.values()) for (const field of fields) joiner.add(field)
  return joiner.output.toString()
}

/**
 * Sets the keys of `changes`, or removes those that are `undefined`, and changes no other byte of
 * `url`, which may be relative. An existing key keeps its position, and a new key goes last.
 * @throws {URIError} under `fatal`, for an unmappable character
 * @example setQuery('/s?wd=%D6%D0&pn=1', { pn: 2 }) // '/s?wd=%D6%D0&pn=2'
 */
export function setQuery<T>(
  url: string | URL,
  changes: QueryParams<T>,
  options?: SetQueryOptions,
): string {
  const href = toUrlString(url, 'url')
  const format = toQueryFormat(validateOptions(options))
  const { start, query = '', fragment } = splitUrl(href)
  const decoder = getPartDecoder(format.config.charset, 0)
  const changed = replaceFields(query, serializeChanges(changes, format, decoder), decoder)
  if (changed === query) return href
  return joinStrings(start, changed && '?', changed, fragment)
}
