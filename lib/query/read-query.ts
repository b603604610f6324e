// Reads a query as a caller passes it, in the charset that its options select.

import { findDeclaredEncoding } from '../charset/encodings.ts'
import { memoizeByLabel } from '../charset/label-cache.ts'
import { extractCharsetLabel } from '../engine/query.ts'
import { createTooLongError, createValueError } from '../errors.ts'
import { MAX_STRING_LENGTH } from '../generated/limits.ts'
import { UTF8, rejectEncodingOption, toCharset } from '../percent/charsets.ts'
import { bytesToString } from '../runtime/index.ts'
import { isAscii, toWellFormed } from '../strings.ts'
import { asBuffer, validateLimit, validateString } from '../validate.ts'
import { FATAL, type PartDecoder, getPartDecoder, toDecoder } from './decoder.ts'
import { MAX_FIELD_COUNT } from './limits.ts'
import { type Part, type ReadSettings, readFields } from './reader.ts'
import type { FieldRecord } from './records.ts'
import { FORM_DELIMITERS } from './splitter.ts'
import type { QueryCharsetOptions } from './types.ts'

/** Four times Node's limit on all the headers of a request. */
const MAX_HEADER_LENGTH = 65536

export const UTF8_DECODER: PartDecoder = getPartDecoder(UTF8, 0)

/** @param limitName the option whose value is `maxFields` */
export function createReadSettings(
  maxFields: unknown,
  limitName: string,
  raw: ReadSettings['raw'] = 'none',
): ReadSettings {
  const limit = Math.min(validateLimit(maxFields, limitName), MAX_FIELD_COUNT)
  return { delimiters: FORM_DELIMITERS, maxFields: limit, limitName, raw }
}

function toLatin1(bytes: Uint8Array): string {
  if (bytes.length > MAX_STRING_LENGTH) throw createTooLongError()
  return bytesToString(asBuffer(bytes), 'latin1')
}

const findHeaderLabel = memoizeByLabel(extractCharsetLabel)

function getHeaderLabel(contentType: unknown): string {
  const header = validateString(contentType, 'contentType')
  if (header.length <= MAX_HEADER_LENGTH) return findHeaderLabel(header) ?? ''
  throw createValueError('contentType', `at most ${MAX_HEADER_LENGTH} characters`, header)
}

/** Returns the first non-empty value of `key`, or an empty string. */
function findValue(parts: Part[], key: string): string {
  for (let index = 0; index < parts.length; index += 2) {
    if (parts[index] === key && parts[index + 1] !== '') return parts[index + 1] as string
  }
  return ''
}

/**
 * As `readFields`, in the charset of `options.charsetField`, else of `options.contentType`, else
 * `options.charset`. A lone surrogate in `input` is read as U+FFFD.
 * @param flags the decoding options, which apply only with `options`
 */
export function readQuery(
  input: string | Uint8Array,
  offset: number,
  settings: ReadSettings,
  options: (QueryCharsetOptions & { encoding?: unknown }) | undefined,
  flags: number,
  list?: Part[],
): FieldRecord<Part> | undefined {
  const isText = typeof input === 'string'
  const query = isText ? toWellFormed(input) : toLatin1(input)
  const bytes = isText || isAscii(query) ? undefined : input
  if (options === undefined)
    return readFields(query, bytes, offset, UTF8_DECODER, settings, undefined, list)

  const { charset, contentType } = options
  let { charsetField } = options
  rejectEncodingOption(options.encoding)
  let label = contentType === undefined || contentType === null ? '' : getHeaderLabel(contentType)
  if (charsetField !== undefined) {
    validateString(charsetField, 'charsetField')
    // The reader switches charsets when it reaches the field, unless an earlier part could fail.
    const isLabelUnknown = label !== '' && findDeclaredEncoding(label) === undefined
    if ((flags & FATAL) !== 0 || settings.raw !== 'none' || isLabelUnknown) {
      const parts: Part[] = []
      const decoder = toDecoder((!isLabelUnknown && label) || charset, flags & ~FATAL, query, bytes)
      readFields(query, bytes, offset, decoder, { ...settings, raw: 'none' }, undefined, parts)
      label = findValue(parts, charsetField) || label
      charsetField = undefined
    }
  }
  const decoder =
    label === '' ? toDecoder(charset, flags, query, bytes) : getPartDecoder(toCharset(label), flags)
  return readFields(query, bytes, offset, decoder, settings, charsetField, list)
}
