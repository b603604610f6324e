// The `charset` option of percent-encoding.

import { type EncodingInfo, getEncodingByName, getDeclaredEncoding } from '../charset/encodings.ts'
import { selectCharset } from '../engine/detect.ts'
import { unescapeToBytes } from '../engine/percent.ts'
import { createError, createTypeError, createValueError, describeValue } from '../errors.ts'
import { replaceCharacters } from '../strings.ts'

export const UTF8: EncodingInfo = getEncodingByName('utf8')

/** Throws if a caller passed an `encoding` option, which would otherwise be silently ignored. */
export function rejectEncodingOption(encoding: unknown): void {
  if (encoding === undefined) return
  const message = `There is no encoding option: pass ${describeValue(encoding)} as charset`
  throw createError(TypeError, 'ERR_INVALID_ARG_TYPE', message)
}

/** Resolves a `charset` option that is one label. */
export function toCharset(label: unknown): EncodingInfo {
  if (label === undefined) return UTF8
  if (typeof label !== 'string' && typeof label !== 'number') {
    throw createTypeError('charset', 'a string', label)
  }
  const encoding = getDeclaredEncoding(label)
  if (encoding.isLegacy || encoding === UTF8) return encoding
  // Browsers send UTF-8 from a UTF-16 page, and from a page that they could not decode.
  if (encoding.family === 'utf16' || encoding.family === 'replacement') return UTF8
  if (encoding.name === 'binary') return getEncodingByName('cp28591')
  throw createValueError('charset', 'UTF-8 or a legacy charset such as gbk', label)
}

/** Returns the bytes of `input` that are in its charset. */
function getEscapedBytes(input: string | Uint8Array): Uint8Array {
  // Literal text is not in the charset, and its UTF-8 form would count as evidence for UTF-8.
  const ascii = typeof input === 'string' ? replaceCharacters(input, /[^\0-\x7f]+/, ' ') : input
  return unescapeToBytes(ascii, true)
}

/** Resolves a `charset` option that may be a list, to the entry that most likely encoded `input`. */
export function chooseCharset(option: unknown, input: string | Uint8Array): EncodingInfo {
  if (!Array.isArray(option)) return toCharset(option)
  if (option.length === 0) {
    throw createValueError('charset', 'a label or a list of at least one', option)
  }
  const candidates = [...option].map(toCharset)
  const isUnambiguous =
    candidates.length === 1 ||
    (typeof input === 'string' &&
      !/%[89a-f]/i.test(input) &&
      candidates.every((charset) => charset.isAsciiCompatible))
  return isUnambiguous ? candidates[0] : selectCharset(getEscapedBytes(input), candidates)
}
