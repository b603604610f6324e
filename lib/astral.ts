// Characters above U+FFFF as `&#N;`.

import * as engine from './engine/astral.ts'
import { isLatin1 } from './strings.ts'
import { validateString } from './validate.ts'

/**
 * Writes each character above U+FFFF as `&#N;`, and changes nothing else.
 * It does not make text safe for HTML.
 * @example utf16toEntities('😈') // '&#128520;'
 */
export function utf16toEntities(text: string): string {
  validateString(text, 'text')
  return isLatin1(text) ? text : engine.escapeAstral(text, false)
}

/**
 * As {@link utf16toEntities}, but where `text` already contains such a reference, its `&` is written
 * as `&#38;`, so that {@link unescapeAstral} restores any input. It does not make text safe for HTML.
 */
export function escapeAstral(text: string): string {
  return engine.escapeAstral(validateString(text, 'text'), true)
}

/** Reverses {@link escapeAstral}, and keeps all other references. The result is not safe for HTML. */
export function unescapeAstral(text: string): string {
  return validateString(text, 'text').includes('&') ? engine.unescapeAstral(text) : text
}
