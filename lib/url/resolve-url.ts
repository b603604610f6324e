import type { EncodingInfo } from '../charset/encodings.ts'
import { createEscapeConfig, escape } from '../engine/percent.ts'
import { CharacterSet, getAsciiSet } from '../percent/character-set.ts'
import { UTF8, rejectEncodingOption, toCharset } from '../percent/charsets.ts'
import type { CharsetOption } from '../percent/types.ts'
import { isAscii, joinStrings } from '../strings.ts'
import { type Bytes, parseUrl, toBytes, toUrlString, validateOptions } from '../validate.ts'
import { splitUrl } from './split-url.ts'
import { stripIgnoredCharacters, validateUrlLength } from './url-limits.ts'

const CONTROLS = String.fromCharCode(...Array(0x20).keys(), 0x7f)
/** The complement of the URL Standard's special-query percent-encode set. */
const KEPT_IN_QUERY = getAsciiSet(CharacterSet.of(`${CONTROLS} "#'<>`).inverted())
const NON_ASCII_BYTES = createEscapeConfig({
  keep: getAsciiSet(CharacterSet.of('').inverted()),
  charset: UTF8,
})
/** The schemes whose query is in the page's charset. */
const LEGACY_SCHEME = /^(?:https?|ftp|file):/

/**
 * Returns the URL that a browser requests for the link `href` on a page in `charset`: the path in
 * UTF-8, and the query in the charset. Bytes, such as a raw `Location` header, are escaped as they are.
 * @throws {TypeError} if the result is not a valid URL
 */
export function resolveUrl(
  href: string | URL | Bytes,
  base?: string | URL,
  options?: CharsetOption,
): string {
  const settings = validateOptions<CharsetOption & { encoding?: unknown }>(options)
  rejectEncodingOption(settings.encoding)
  const charset = toCharset(settings.charset)
  if (typeof href !== 'string' && !(href instanceof URL)) {
    const escaped = escape(toBytes(href, 'href', 'a string, a URL or bytes'), NON_ASCII_BYTES)
    return resolveInUtf8(toHref(escaped, 'href'), base)
  }
  const link = toHref(href, 'href')
  const result = resolveInUtf8(link, base)
  if (charset === UTF8 || !link.includes('?')) return result
  const isUnaffected = charset.encodesAsciiUnchanged && isAscii(link)
  return isUnaffected ? result : encodeQuery(result, link, charset)
}

function resolveInUtf8(link: string, base: unknown): string {
  const baseHref = base === undefined || base === null ? undefined : toHref(base, 'base')
  return parseUrl(link, 'href', baseHref).href
}

function toHref(value: unknown, name: string): string {
  return validateUrlLength(typeof value === 'string' ? value : toUrlString(value, name), name)
}

/** Returns `url` with the query of `link` encoded in `charset`. */
function encodeQuery(url: string, link: string, charset: EncodingInfo): string {
  const { query } = splitUrl(stripIgnoredCharacters(link))
  if (!query || !LEGACY_SCHEME.test(url)) return url
  const { start, fragment } = splitUrl(url)
  const escaped = escape(query, createEscapeConfig({ keep: KEPT_IN_QUERY, charset }))
  return joinStrings(start, '?', escaped, fragment)
}
