// String operations for input of any length. Built-in methods allocate their results in V8's heap,
// so they are applied to a long string in chunks.

import { EXTERNAL_STRING_THRESHOLD } from './generated/limits.ts'
import { nodeBuffer } from './runtime/index.ts'
import { StringBuilder } from './string-builder.ts'

const CHUNK_LENGTH = 1 << 16

export function isAscii(text: string): boolean {
  // Node counts with SIMD, and unlike a regular expression does not retain `text`.
  return nodeBuffer ? nodeBuffer.Buffer.byteLength(text) === text.length : !/[^\0-\x7f]/.test(text)
}

/** Whether every code unit is below U+0100. V8 answers in constant time for a one-byte string. */
export function isLatin1(text: string): boolean {
  const hasWideUnit = /[^\0-\xff]/.test(text)
  // V8 retains the subject of the last match, so replace a large one.
  if (hasWideUnit && text.length >= CHUNK_LENGTH) /^/.test('')
  return !hasWideUnit
}

/** Concatenates `transform` of each chunk of `text`. No chunk ends inside a surrogate pair. */
export function mapInChunks(text: string, transform: (chunk: string) => string): string {
  if (text.length <= CHUNK_LENGTH) return transform(text)
  const result = new StringBuilder()
  for (let start = 0, end; start < text.length; start = end) {
    end = start + CHUNK_LENGTH
    if (Number(text.codePointAt(end - 1)) > 0xffff) end++
    result.add(transform(text.slice(start, end)))
  }
  return result.toString()
}

export function toWellFormed(text: string): string {
  return text.isWellFormed() ? text : mapInChunks(text, (chunk) => chunk.toWellFormed())
}

/** Replaces each match of `character`. `replace` would return a rope of 32 bytes per match. */
export function replaceCharacters(text: string, character: RegExp, replacement: string): string {
  if (!character.test(text)) return text
  return mapInChunks(text, (chunk) => chunk.split(character).join(replacement))
}

export function concatStrings(first: string, second: string): string {
  return first.length + second.length < EXTERNAL_STRING_THRESHOLD
    ? first + second
    : joinStrings(first, second)
}

export function joinStrings(...parts: string[]): string {
  const result = new StringBuilder()
  for (const part of parts) result.add(part)
  return result.toString()
}

/**
 * Returns the internalized copy of `text`, which V8 uses for property names. It compares by address,
 * and is never a slice that retains a whole request.
 */
export function internString(text: string): string {
  return Object.keys({ __proto__: null, [text]: true })[0]
}
