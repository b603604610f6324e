// The dialects of percent-encoding.

import type { AsciiSet } from '../engine/percent.ts'
import { createValueError } from '../errors.ts'
import { CharacterSet, getAsciiSet } from './character-set.ts'

/**
 * | dialect | keeps, besides letters and digits | space | matches |
 * |---|---|---|---|
 * | `component` | `!'()*-._~` | `%20` | `encodeURIComponent` |
 * | `uri` | those and `#$&+,/:;=?@` | `%20` | `encodeURI` |
 * | `rfc3986` | `-._~` | `%20` | PHP's `rawurlencode`, OAuth 1, AWS SigV4 |
 * | `form` | `*-._` | `+` | browsers' forms, `URLSearchParams` |
 * | `php` | `-._` | `+` | PHP's `urlencode` |
 * | `java` | `*-._` | `+` | `URLEncoder`, which escapes every byte of an escaped character |
 * | `dotnet` | `!()*-._` | `+` | `HttpUtility.UrlEncode`, which writes lower-case digits |
 */
export type Dialect = 'component' | 'uri' | 'rfc3986' | 'form' | 'php' | 'java' | 'dotnet'

export interface DialectSettings {
  /** The characters that are not escaped. */
  keep: AsciiSet
  /** `keep`, without the characters that end a field, start a fragment or decode to a space. */
  keepInQuery: AsciiSet
  spaceAsPlus: boolean
  /** Escape every byte of an escaped character, even one that equals a kept character. */
  wholeCharacters: boolean
  lowercase: boolean
}

/** The characters that delimit the components of a URL. */
export const RESERVED = '#$&+,/:;=?@'

function defineDialect(
  punctuation: string,
  { spaceAsPlus = false, wholeCharacters = false, lowercase = false } = {},
): DialectSettings {
  const set = CharacterSet.alphanumerics.with(punctuation)
  const keep = getAsciiSet(set)
  const keepInQuery = punctuation.includes(RESERVED) ? getAsciiSet(set.without('#&+;=?')) : keep
  return { keep, keepInQuery, spaceAsPlus, wholeCharacters, lowercase }
}

export const DIALECTS: Record<Dialect, DialectSettings> = {
  component: defineDialect("!'()*-._~"),
  uri: defineDialect(`!'()*-._~${RESERVED}`),
  rfc3986: defineDialect('-._~'),
  form: defineDialect('*-._', { spaceAsPlus: true }),
  php: defineDialect('-._', { spaceAsPlus: true }),
  java: defineDialect('*-._', { spaceAsPlus: true, wholeCharacters: true }),
  dotnet: defineDialect('!()*-._', { spaceAsPlus: true, lowercase: true }),
}

const DIALECTS_BY_NAME = new Map<unknown, DialectSettings>(Object.entries(DIALECTS))

/** Resolves the `dialect` option. */
export function toDialect(name: unknown, fallback: DialectSettings): DialectSettings {
  const dialect = name === undefined ? fallback : DIALECTS_BY_NAME.get(name)
  if (dialect) return dialect
  throw createValueError('dialect', `one of ${Object.keys(DIALECTS).join(', ')}`, name)
}
