// PHP's functions, byte for byte.

import { createUnescapeConfig, escape, unescape } from '../engine/percent.ts'
import { UTF8, chooseCharset, rejectEncodingOption } from '../percent/charsets.ts'
import { DIALECTS } from '../percent/dialects.ts'
import { toEscapable } from '../percent/index.ts'
import type { CharsetOption, Scalar } from '../percent/types.ts'
import { type QueryFormat, getQueryFormat, toQueryFormat } from '../query/format.ts'
import type { EncodeCharsetOptions } from '../query/types.ts'
import { type Bytes, toStringOrBytes, validateOptions } from '../validate.ts'
import { type HttpBuildQueryOptions, httpBuildQuery } from './http-build-query.ts'
import { formatNumber } from './numbers.ts'
import { type ParseStrOptions, type PhpValue, parseStr } from './parse-str.ts'

export interface PhpFunctions {
  /** Keeps letters, digits and `-_.`, and writes a space as `+`. `true` is `1`, and `false` is empty. */
  urlencode(this: void, input: Scalar | Bytes, options?: EncodeCharsetOptions): string
  /** Keeps letters, digits and `-_.~`, and writes a space as `%20`. */
  rawurlencode(this: void, input: Scalar | Bytes, options?: EncodeCharsetOptions): string
  /** Decodes `+` as a space. An invalid escape is kept, and malformed bytes become U+FFFD. */
  urldecode(this: void, input: string | Bytes, options?: CharsetOption): string
  /** Keeps `+`. An invalid escape is kept, and malformed bytes become U+FFFD. */
  rawurldecode(this: void, input: string | Bytes, options?: CharsetOption): string
  /**
   * Nests with `%5B…%5D`, writes booleans as 1 and 0, and omits `null`, `undefined` and empty
   * arrays. A number that is not a safe integer is written as a PHP float, to 14 digits.
   * JavaScript orders an object's integer keys first, so use a `Map` where their order matters.
   * @throws {TypeError} for a cycle, or a value that PHP cannot represent, such as a `Date`
   */
  http_build_query(this: void, data: object, options?: HttpBuildQueryOptions): string
  /**
   * Returns the equivalent of `JSON.parse(json_encode($result))`, in objects with no prototype. As in
   * PHP, a dot or space in a name becomes `_`, and a repeated name has its last value.
   * @throws {RangeError} past a limit, where PHP would drop input, or for an unknown charset
   */
  parse_str(
    this: void,
    query: string | Bytes | null | undefined,
    options?: ParseStrOptions,
  ): Record<string, PhpValue | undefined>
}

const URLENCODE_FORMAT = getQueryFormat(DIALECTS.php, UTF8)
const RAWURLENCODE_FORMAT = getQueryFormat(DIALECTS.rfc3986, UTF8)

/** Casts `input` to a string as PHP does, and escapes it. */
function encodeValue(input: unknown, { config }: QueryFormat): string {
  if (typeof input === 'number') return escape(formatNumber(input), config)
  return escape(input === true ? '1' : input === false ? '' : toEscapable(input), config)
}

function decodeValue(
  input: unknown,
  options: CharsetOption | undefined,
  plusAsSpace: boolean,
): string {
  const source = toStringOrBytes(input, 'input')
  let charset = UTF8
  if (options !== undefined) {
    const settings = validateOptions<CharsetOption & { encoding?: unknown }>(options)
    rejectEncodingOption(settings.encoding)
    charset = chooseCharset(settings.charset, source)
  }
  return unescape(source, createUnescapeConfig({ charset, plusAsSpace }))
}

/**
 * PHP 8's functions, byte for byte. Compute signatures with these, and not with `phpUrlencode`, which
 * keeps `~`.
 */
export const php: PhpFunctions = {
  urlencode: (input, options) =>
    encodeValue(
      input,
      options === undefined
        ? URLENCODE_FORMAT
        : toQueryFormat(validateOptions(options), DIALECTS.php),
    ),
  rawurlencode: (input, options) =>
    encodeValue(
      input,
      options === undefined
        ? RAWURLENCODE_FORMAT
        : toQueryFormat(validateOptions(options), DIALECTS.rfc3986),
    ),
  urldecode: (input, options) => decodeValue(input, options, true),
  rawurldecode: (input, options) => decodeValue(input, options, false),
  http_build_query: httpBuildQuery,
  parse_str: parseStr,
}
