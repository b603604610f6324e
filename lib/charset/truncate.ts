import { findFittingLength } from '../engine/charset.ts'
import { createValueError } from '../errors.ts'
import { validateLimit, validateOptions, validateString } from '../validate.ts'
import { getEncoding } from './encodings.ts'
import { toEncodeConfig } from './options.ts'
import type { Encoding, TruncateOptions } from './types.ts'

/** An ISO-2022-JP escape sequence and a two-byte code. */
const MAX_BYTES_PER_UNIT = 5
/** A UTF-32 BOM, or UTF-7's with its delimiters. */
const MAX_OVERHEAD = 5

/**
 * Returns the longest prefix of `text` for which `encode` returns at most `maxByteLength` bytes,
 * including any BOM and final escape sequence. It never splits a surrogate pair, but may split a
 * sequence of code points, such as a letter and its combining mark.
 * @throws {RangeError} for an unknown label
 * @example truncateToByteLength('中文abc', 5, 'gbk') // '中文a'
 */
export function truncateToByteLength(
  text: string,
  maxByteLength: number,
  encoding: Encoding,
  options?: TruncateOptions,
): string {
  validateString(text, 'text')
  validateLimit(maxByteLength, 'maxByteLength')
  const charset = getEncoding(encoding)
  if (charset.isBufferEncoding) throw createValueError('encoding', 'a charset', encoding)
  const { addBOM, encodeLegacyChars } = validateOptions(options)
  const config = toEncodeConfig(charset, options && { addBOM, encodeLegacyChars })
  if (text.length * MAX_BYTES_PER_UNIT + MAX_OVERHEAD <= maxByteLength) return text
  // Every code point takes at least one byte, so the engine does not need the rest of the text.
  const prefix = text.slice(0, 2 * maxByteLength + 2)
  return text.slice(0, findFittingLength(prefix, config, maxByteLength))
}
