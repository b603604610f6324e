// Replacements for V8's four functions, and for the two of the PHP recipe. They are arrow
// functions because, like the globals, they must not be constructors.

import { createEscapeConfig, createUnescapeConfig, escape, unescape } from '../engine/percent.ts'
import { CharacterSet, getAsciiSet } from './character-set.ts'
import { UTF8 } from './charsets.ts'
import { DIALECTS, RESERVED } from './dialects.ts'

const STRICT = { charset: UTF8, fatal: true }
const TO_COMPONENT = createEscapeConfig({ ...STRICT, keep: DIALECTS.component.keep })
const TO_URI = createEscapeConfig({ ...STRICT, keep: DIALECTS.uri.keep })
const TO_PHP = createEscapeConfig({ ...STRICT, keep: DIALECTS.rfc3986.keep, spaceAsPlus: true })
const FROM_COMPONENT = createUnescapeConfig(STRICT)
const FROM_URI = createUnescapeConfig({ ...STRICT, keep: getAsciiSet(CharacterSet.of(RESERVED)) })
const FROM_PHP = createUnescapeConfig({ ...STRICT, plusAsSpace: true })

const stringify = (value: unknown): string => (typeof value === 'string' ? value : `${value}`)

/**
 * The global function: escapes everything but letters, digits and `!'()*-._~`, as UTF-8.
 * @throws {URIError} for a lone surrogate
 */
export const encodeURIComponent = (value: string | number | boolean): string =>
  escape(stringify(value), TO_COMPONENT)

/**
 * The global function: as {@link encodeURIComponent}, but also keeps `#$&+,/:;=?@`.
 * @throws {URIError} for a lone surrogate
 */
export const encodeURI = (value: string | number | boolean): string =>
  escape(stringify(value), TO_URI)

/**
 * The global function. `percentDecode` is the lenient alternative.
 * @throws {URIError} for an invalid escape, or escapes that are not UTF-8
 */
export const decodeURIComponent = (value: string): string =>
  unescape(stringify(value), FROM_COMPONENT)

/**
 * The global function: as {@link decodeURIComponent}, but keeps the escapes of `#$&+,/:;=?@`.
 * @throws {URIError} for an invalid escape, or escapes that are not UTF-8
 */
export const decodeURI = (value: string): string => unescape(stringify(value), FROM_URI)

/**
 * The well-known JavaScript recipe: keeps letters, digits and `-_.~`, and writes a space as `+`.
 *
 * PHP itself escapes `~` and never throws. To compute a signature, use `php.urlencode`.
 * @throws {URIError} for a lone surrogate
 */
export const phpUrlencode = (value: string | number | boolean): string =>
  escape(stringify(value), TO_PHP)

/**
 * The well-known JavaScript recipe: decodes `+` as a space, and otherwise acts as
 * {@link decodeURIComponent}.
 *
 * PHP itself never throws. To check a signature, use `php.urldecode`.
 * @throws {URIError} for an invalid escape, or escapes that are not UTF-8
 */
export const phpUrldecode = (value: string): string => unescape(stringify(value), FROM_PHP)
