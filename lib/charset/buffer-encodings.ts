// `hex`, `base64` and `binary`. The runtime converts them, but skips invalid characters, so this
// module checks that nothing was skipped.

import type { UnmappableCharacters } from '../engine/charset.ts'
import { createError, createTooLongError, describeValue } from '../errors.ts'
import { MAX_STRING_LENGTH } from '../generated/limits.ts'
import { type ByteEncoding, bytesToString, concatBytes, stringToBytes } from '../runtime/index.ts'
import { isLatin1, mapInChunks } from '../strings.ts'
import { EMPTY_BYTES, asBuffer } from '../validate.ts'

const INVALID_CHARACTERS: Record<string, RegExp> = {
  hex: /[^0-9A-Fa-f]/gu,
  base64: /[^0-9A-Za-z+/=\t\n\f\r ]/gu,
  binary: /[^\0-\xff]/gu,
}

function toByteEncoding(name: string): ByteEncoding {
  return name === 'binary' ? 'latin1' : (name as ByteEncoding)
}

export function formatBytes(bytes: Uint8Array, name: string): string {
  const unitsPerByte = name === 'hex' ? 2 : name === 'base64' ? 4 / 3 : 1
  // Node's own error for this is not a RangeError.
  if (bytes.length * unitsPerByte > MAX_STRING_LENGTH) throw createTooLongError()
  return bytesToString(asBuffer(bytes), toByteEncoding(name))
}

/** A `ChunkDecoder` for the buffer encodings. */
export class BufferChunkDecoder {
  readonly hasMalformed: boolean = false
  readonly #name: string
  /** An incomplete base64 group: up to two bytes. */
  #pendingBytes: Uint8Array = EMPTY_BYTES

  constructor(name: string) {
    this.#name = name
  }

  push(chunk: Uint8Array, last: boolean): string {
    const bytes = this.#pendingBytes.length === 0 ? chunk : concatBytes([this.#pendingBytes, chunk])
    const pendingLength = last || this.#name !== 'base64' ? 0 : bytes.length % 3
    this.#pendingBytes =
      pendingLength === 0 ? EMPTY_BYTES : concatBytes([bytes.subarray(-pendingLength)])
    return formatBytes(pendingLength === 0 ? bytes : bytes.subarray(0, -pendingLength), this.#name)
  }
}

/** The equivalent of the engine's `findUnmappable`. */
export function findInvalidCharacters(
  text: string,
  name: string,
  last: boolean,
): UnmappableCharacters {
  const unitsRead = text.length - Number(!last && /[\ud800-\udbff]/.test(text.slice(-1)))
  const indices = []
  let pairCount = 0
  for (const match of text.slice(0, unitsRead).matchAll(INVALID_CHARACTERS[name])) {
    indices.push(match.index, match.index - pairCount)
    pairCount += match[0].length - 1
  }
  return { indices, unitsRead, charactersRead: unitsRead - pairCount }
}

function stripWhitespace(text: string): string {
  return mapInChunks(text, (chunk) => chunk.replace(/[\t\n\f\r ]+/g, ''))
}

function throwInvalidText(text: string, name: string): never {
  const [match] = text.matchAll(INVALID_CHARACTERS[name])
  const cause = match
    ? `${describeValue(match[0])} at index ${match.index}`
    : `truncated${name === 'base64' ? ' or incorrectly padded' : ''}`
  throw createError(TypeError, 'ERR_UNMAPPABLE_CHARACTER', `Invalid ${name} input: ${cause}`)
}

/** Parses a complete text with no whitespace. Returns `undefined` if it is invalid. */
function parseBytes(text: string, name: string): Buffer | undefined {
  // The runtime would read only the low byte of any other code unit.
  if (!isLatin1(text)) return undefined
  const bytes = stringToBytes(text, toByteEncoding(name))
  if (name === 'binary') return bytes
  if (name === 'hex') return bytes.length * 2 === text.length ? bytes : undefined
  const paddingLength =
    text.length % 4 === 0 ? Number(text.endsWith('=')) + Number(text.endsWith('==')) : 0
  const digitCount = text.length - paddingLength
  const isComplete = digitCount % 4 !== 1 && bytes.length === Math.floor((digitCount * 3) / 4)
  return isComplete && !text.includes('-') && !text.includes('_') ? bytes : undefined
}

/** A `ChunkEncoder` for the buffer encodings. */
export class BufferChunkEncoder {
  readonly #name: string
  pendingText = ''

  constructor(name: string) {
    this.#name = name
  }

  get needsFlush(): boolean {
    return this.pendingText !== ''
  }

  push(text: string, last: boolean): Buffer {
    const chunkStart = this.pendingText.length
    this.pendingText = ''
    return (
      this.#parseChunk(text, last) ??
      (this.#name === 'base64' ? this.#parseChunk(stripWhitespace(text), last) : undefined) ??
      throwInvalidText(text.slice(chunkStart), this.#name)
    )
  }

  #parseChunk(text: string, last: boolean): Buffer | undefined {
    const name = this.#name
    if (last || name === 'binary') return parseBytes(text, name)
    // A padded group stays pending too, because no digit may follow it.
    const maxEnd = text.length - (name === 'base64' && text.endsWith('=') ? 1 : 0)
    const end = maxEnd - (maxEnd % (name === 'hex' ? 2 : 4))
    const rest = text.slice(end)
    const isRestInvalid = /\s|=[^=]|===/.test(rest) || rest.search(INVALID_CHARACTERS[name]) >= 0
    if (text[end - 1] === '=' || isRestInvalid) return undefined
    const bytes = parseBytes(text.slice(0, end), name)
    if (bytes) this.pendingText = rest
    return bytes
  }
}
