// Decoding of a page that arrives in chunks.

import { ByteBuilder } from '../byte-builder.ts'
import { createChunkDecoder } from '../charset/decoder.ts'
import { getDeclaredEncoding } from '../charset/encodings.ts'
import { type Hints, type SniffResult, sniffEncoding, sniffPrefix } from '../engine/detect.ts'
import { DecodeStream } from '../node-streams.ts'
import { EMPTY_BYTES, toBytes } from '../validate.ts'
import { toHints } from './options.ts'
import type { DecodeHtmlOptions, PageStream } from './types.ts'

/**
 * Buffers the start of a page until its encoding is determined. A long run of ASCII is released
 * before that, so the buffer stays bounded however late the first other byte is.
 */
class PageBuffer {
  #hints: Hints
  #onEncoding: (result: SniffResult) => void
  /** `undefined` once the encoding is determined. */
  #buffer: ByteBuilder | undefined = new ByteBuilder()
  /** The length of the prefix of the buffer that was released, and is kept only for detection. */
  #releasedLength = 0
  #nextSniffLength = 0
  #prefixFacts = 0

  constructor(hints: Hints, onEncoding: (result: SniffResult) => void) {
    this.#hints = hints
    this.#onEncoding = onEncoding
  }

  /** Returns the bytes that can be decoded now. Until `onEncoding` is called, they are ASCII. */
  push(chunk: Uint8Array, last: boolean): Uint8Array {
    const buffer = this.#buffer
    if (buffer === undefined) return chunk
    // A first chunk that determines the encoding is never copied.
    const isFirst = buffer.length === 0
    if (!isFirst) buffer.add(chunk)
    if (!last && buffer.length < this.#nextSniffLength) return EMPTY_BYTES

    const prefix = isFirst ? chunk : buffer.memory.subarray(0, buffer.length)
    const result = last
      ? sniffEncoding(prefix, this.#hints)
      : sniffPrefix(prefix, this.#hints, this.#prefixFacts)
    if ('encoding' in result) {
      this.#buffer = undefined
      this.#onEncoding(result)
      return prefix.subarray(this.#releasedLength)
    }

    const { asciiLength, discardStart, discardEnd } = result
    const released = prefix.subarray(this.#releasedLength, asciiLength)
    if (isFirst || discardEnd > discardStart) {
      this.#buffer = new ByteBuilder()
      this.#buffer.add(prefix.subarray(0, discardStart))
      this.#buffer.add(prefix.subarray(discardEnd))
    }
    this.#releasedLength += released.length - (discardEnd - discardStart)
    this.#nextSniffLength = prefix.length === 0 ? 0 : result.nextSniffLength
    this.#prefixFacts = result.prefixFacts
    return released
  }
}

/**
 * `decodeHtml` as a stream. It buffers less than 1 MiB for detection, so it outputs the same text
 * unless the evidence comes later than that. It emits `'encoding'` once, with the name and the
 * source, before any text that is not ASCII.
 */
export function decodeHtmlStream(options?: DecodeHtmlOptions): PageStream {
  let decoder = createChunkDecoder(getDeclaredEncoding('utf-8'))
  let hasOutput = false
  const buffer = new PageBuffer(toHints(options), ({ encoding, source }) => {
    const decodeOptions = hasOutput ? { stripBOM: false } : undefined
    decoder = createChunkDecoder(getDeclaredEncoding(encoding), decodeOptions)
    stream.emit('encoding', encoding, source)
  })
  function decodeChunk(chunk: Uint8Array, last: boolean): string {
    const released = buffer.push(chunk, last)
    hasOutput ||= released.length > 0
    return decoder.push(released, last)
  }
  const stream = new DecodeStream({
    write: (chunk: unknown) => decodeChunk(toBytes(chunk, 'chunk'), false),
    end: () => decodeChunk(EMPTY_BYTES, true),
  })
  return stream
}
