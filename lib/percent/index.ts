// Percent-encoding in any dialect and charset.

import type { NodeBuffer } from '../charset/public.ts'
import {
  createEscapeConfig,
  createUnescapeConfig,
  decodeReferences,
  escape,
  unescape,
  unescapeToBytes,
} from '../engine/percent.ts'
import {
  type Bytes,
  toBytes,
  toStringOrBytes,
  validateBoolean,
  validateOptions,
} from '../validate.ts'
import { getAsciiSet } from './character-set.ts'
import { UTF8, chooseCharset, rejectEncodingOption, toCharset } from './charsets.ts'
import { DIALECTS, toDialect } from './dialects.ts'
import type { PercentDecodeOptions, PercentEncodeOptions, Scalar } from './types.ts'

const FROM_UTF8 = createUnescapeConfig({ charset: UTF8 })

export function toEscapable(input: unknown): string | Uint8Array {
  if (typeof input === 'string') return input
  if (typeof input === 'number' || typeof input === 'bigint' || typeof input === 'boolean') {
    return `${input}`
  }
  return toBytes(input, 'input', 'a string, number, boolean or bytes')
}

/**
 * Escapes text, or bytes as they are. A number, bigint or boolean is converted to a string.
 * @example percentEncode('iPhone 手机', { charset: 'gbk', dialect: 'form' }) // 'iPhone+%CA%D6%BB%FA'
 */
export function percentEncode(input: Scalar | Bytes, options?: PercentEncodeOptions): string {
  const settings = validateOptions<PercentEncodeOptions & { encoding?: unknown }>(options)
  const { allowed, lowercase } = settings
  rejectEncodingOption(settings.encoding)
  const dialect = toDialect(settings.dialect, DIALECTS.component)
  const keep = allowed === undefined ? dialect.keep : getAsciiSet(allowed)
  const charset = toCharset(settings.charset)
  const config = createEscapeConfig({
    keep,
    charset,
    spaceAsPlus: dialect.spaceAsPlus,
    wholeCharacters: dialect.wholeCharacters,
    lowercase:
      lowercase === undefined ? dialect.lowercase : validateBoolean(lowercase, 'lowercase'),
    keepEscapes: validateBoolean(settings.keepEscapes, 'keepEscapes'),
    fatal: validateBoolean(settings.fatal, 'fatal'),
    encodingName: charset.name,
  })
  return escape(toEscapable(input), config)
}

/**
 * Decodes escapes. An invalid escape and literal non-ASCII text are kept, and malformed bytes become
 * U+FFFD.
 * @example percentDecode('%CA%D6%BB%FA', { charset: ['utf-8', 'gbk'] }) // '手机'
 */
export function percentDecode(input: string | Bytes, options?: PercentDecodeOptions): string {
  const source = toStringOrBytes(input, 'input')
  if (options === undefined) return unescape(source, FROM_UTF8)
  const settings = validateOptions<PercentDecodeOptions & { encoding?: unknown }>(options)
  rejectEncodingOption(settings.encoding)
  const decodesReferences = validateBoolean(settings.numericReferences, 'numericReferences')
  const charset = chooseCharset(settings.charset, source)
  const config = createUnescapeConfig({
    charset,
    plusAsSpace: validateBoolean(settings.plusAsSpace, 'plusAsSpace'),
    unicodeEscapes: validateBoolean(settings.unicodeEscapes, 'unicodeEscapes'),
    fatal: validateBoolean(settings.fatal, 'fatal'),
    encodingName: charset.name,
  })
  const text = unescape(source, config)
  return decodesReferences ? decodeReferences(text) : text
}

/** Returns the bytes that the escapes represent. Literal non-ASCII text becomes UTF-8. */
export function percentDecodeBytes(
  input: string | Bytes,
  options?: { plusAsSpace?: boolean | undefined },
): NodeBuffer {
  const plusAsSpace = validateBoolean(validateOptions(options).plusAsSpace, 'plusAsSpace')
  return unescapeToBytes(toStringOrBytes(input, 'input'), plusAsSpace) as NodeBuffer
}
