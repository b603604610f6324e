// `invalidCharHandler`. It runs on the text between engine calls, so it may throw or re-enter the
// library without interrupting a conversion.

import { type EncodeConfig, type UnmappableCharacters, findUnmappable } from '../engine/charset.ts'
import { createError, createTypeError, describeValue, formatCodePoint } from '../errors.ts'
import { StringBuilder } from '../string-builder.ts'
import { concatStrings } from '../strings.ts'
import { findInvalidCharacters } from './buffer-encodings.ts'
import type { EncodingProperties } from './properties.ts'
import type { EncodeOptions } from './types.ts'

type Callback = NonNullable<EncodeOptions['invalidCharHandler']>

/** Unmappable in every charset that calls the handler, and cannot pair with the unit before it. */
const UNMAPPABLE = '\udc00'
/** Every charset maps these characters, of which most replacements consist. */
const ALWAYS_MAPPABLE = /^[\w &#;?]{0,31}$/
/** The code units searched in one call, which bounds the list of results. */
const WINDOW_LENGTH = 0x10000

function startsWithPair(text: string, index: number): boolean {
  return (text.codePointAt(index) ?? 0) > 0xffff
}

/** Replaces the unmappable characters of a text, in chunks. */
export class InvalidCharHandler {
  readonly #encoding: EncodingProperties
  readonly #config: EncodeConfig
  readonly #callback: Callback
  /** The end of the last chunk, if its mapping depends on the next, and its index in that chunk. */
  #pendingText = ''
  #pendingIndex = 0
  /** The offset of `#pendingText` in code units from the first chunk. */
  #offset = 0
  /** The last replacement, which is known to be mappable. */
  #lastReplacement = ''

  constructor(encoding: EncodingProperties, config: EncodeConfig, callback: Callback) {
    this.#encoding = encoding
    this.#config = config
    this.#callback = callback
  }

  get needsFlush(): boolean {
    return this.#pendingText !== ''
  }

  /** Returns `chunk` with the callback's replacements, or `null` if the callback canceled. */
  replace(chunk: string, last: boolean): string | null {
    if (chunk === '' && !last) return ''
    const text = concatStrings(this.#pendingText, chunk)
    // Indices count from the start of the chunk, which may be the second half of a character.
    let characterCount = this.needsFlush && !startsWithPair(text, 0) ? -1 : 0
    const firstIndex = this.needsFlush ? this.#pendingIndex : 0
    const offset = this.#offset
    this.#pendingText = ''
    this.#offset = last ? 0 : offset + text.length
    const result = new StringBuilder()
    let copiedLength = 0
    let readLength = 0
    for (let end = -1; end < text.length;) {
      end = Math.min(readLength + WINDOW_LENGTH, text.length)
      const window = text.slice(readLength, end)
      const { indices, unitsRead, charactersRead } = this.#findUnmappable(
        window,
        last && end === text.length,
      )
      for (let entry = 0; entry < indices.length; entry += 2) {
        const start = readLength + indices[entry]
        const character = text.slice(start, start + (startsWithPair(text, start) ? 2 : 1))
        const index = start === 0 ? firstIndex : characterCount + indices[entry + 1]
        const replacement = this.#getReplacement(character, index, offset + start)
        if (replacement === null) return null
        result.add(text.slice(copiedLength, start)).add(replacement)
        copiedLength = start + character.length
      }
      readLength += unitsRead
      characterCount += charactersRead
    }
    this.#pendingText = text.slice(readLength)
    this.#pendingIndex = characterCount
    this.#offset -= this.#pendingText.length
    return result.add(text.slice(copiedLength, readLength)).toString()
  }

  #findUnmappable(text: string, last: boolean): UnmappableCharacters {
    const { name, isBufferEncoding } = this.#encoding
    return isBufferEncoding
      ? findInvalidCharacters(text, name, last)
      : findUnmappable(text, this.#config, last)
  }

  #getReplacement(character: string, index: number, offset: number): string | null {
    const { name, family, isBufferEncoding } = this.#encoding
    // The Encoding Standard reports the controls that ISO-2022-JP cannot encode as U+FFFD.
    const reported = family === 'iso-2022-jp' && character < ' ' ? '\ufffd' : character
    const result: unknown = this.#callback.call(undefined, reported, index)
    if (result === true) return null
    if (result === undefined || result === false) {
      if (!this.#config.isFatal) return isBufferEncoding ? character : UNMAPPABLE
      const codePoint = formatCodePoint(character.codePointAt(0)!)
      throw createUnmappableError(`${name} cannot encode ${codePoint} at index ${index}`, offset)
    }
    if (typeof result !== 'string') {
      const expected = 'a string, a boolean or undefined'
      throw createTypeError("invalidCharHandler's result", expected, result)
    }
    const isKnownMappable =
      result === this.#lastReplacement || (!isBufferEncoding && ALWAYS_MAPPABLE.test(result))
    if (!isKnownMappable && this.#findUnmappable(result, true).indices.length > 0) {
      const message = `${name} cannot encode the replacement ${describeValue(result)} at index ${index}`
      throw createUnmappableError(message, offset)
    }
    return (this.#lastReplacement = result)
  }
}

function createUnmappableError(message: string, offset: number): TypeError {
  return Object.assign(createError(TypeError, 'ERR_UNMAPPABLE_CHARACTER', message), { offset })
}
