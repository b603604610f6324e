// Text to bytes, one-shot or in chunks.

import * as engine from '../engine/charset.ts'
import { createTypeError } from '../errors.ts'
import { concatStrings } from '../strings.ts'
import { validateString } from '../validate.ts'
import { BufferChunkEncoder } from './buffer-encodings.ts'
import { MIN_ENCODE_LENGTH, copyToBytes } from './copies.ts'
import type { EncodingInfo } from './encodings.ts'
import { InvalidCharHandler } from './invalid-chars.ts'
import { toEncodeConfig } from './options.ts'
import type { EncodingProperties } from './properties.ts'
import type { EncodeOptions } from './types.ts'

/** Encodes in chunks, each of which must start with the `pendingText` of the one before. */
export interface ChunkEncoder {
  push(text: string, last: boolean): Buffer
  readonly pendingText: string
  /** Whether ending the text now could produce more bytes. */
  readonly needsFlush: boolean
}

/** iconv-lite's interface to a {@link ChunkEncoder}. A result is `null` if the handler canceled. */
export class Encoder<Output extends Uint8Array = Buffer> {
  readonly #encoder: ChunkEncoder
  readonly #toOutput: (bytes: Buffer) => Output
  readonly #handler: InvalidCharHandler | undefined
  /** As in iconv-lite, each UTF-7 write closes its base64 run. */
  readonly #flushesEachChunk: boolean

  constructor(
    encoding: EncodingProperties,
    encoder: ChunkEncoder,
    toOutput: (bytes: Buffer) => Output,
    handler?: InvalidCharHandler,
  ) {
    this.#encoder = encoder
    this.#toOutput = toOutput
    this.#handler = handler
    this.#flushesEachChunk = encoding.family === 'utf7'
  }

  push(chunk: string, last: boolean): Output | null {
    const replaced = this.#handler ? this.#handler.replace(chunk, last) : chunk
    if (replaced === null) return null
    const text = concatStrings(this.#encoder.pendingText, replaced)
    return this.#toOutput(this.#encoder.push(text, last || this.#flushesEachChunk))
  }

  write(text: unknown): Output | null {
    return this.push(validateString(text, 'chunk'), false)
  }

  end(): Output | null | undefined {
    return this.#encoder.needsFlush || this.#handler?.needsFlush ? this.push('', true) : undefined
  }
}

export const keepBuffer = (bytes: Buffer): Buffer => bytes

export function createEncoder<Output extends Uint8Array>(
  encoding: EncodingInfo,
  options: EncodeOptions | undefined,
  toOutput: (bytes: Buffer) => Output,
): Encoder<Output> {
  const callback = options?.invalidCharHandler
  if (callback !== undefined && typeof callback !== 'function') {
    throw createTypeError('invalidCharHandler', 'a function', callback)
  }
  const config = toEncodeConfig(encoding, options)
  const encoder = encoding.isBufferEncoding
    ? new BufferChunkEncoder(encoding.name)
    : new engine.ChunkEncoder(config)
  const handler =
    callback && !encoding.encodesLoneSurrogates
      ? new InvalidCharHandler(encoding, config, callback)
      : undefined
  return new Encoder(encoding, encoder, toOutput, handler)
}

/** `encoding` must be a charset. */
export function encodeWithConfig(
  text: string,
  encoding: EncodingProperties,
  config: engine.EncodeConfig,
): Buffer {
  if (text.length < MIN_ENCODE_LENGTH) return engine.encode(text, config)
  return copyToBytes(text, encoding, config) ?? engine.encode(text, config)
}

/** Returns `null` if the handler canceled. */
export function encodeText(
  text: string,
  encoding: EncodingInfo,
  options?: EncodeOptions & { invalidCharHandler?: undefined },
): Buffer
export function encodeText(
  text: string,
  encoding: EncodingInfo,
  options?: EncodeOptions,
): Buffer | null
export function encodeText(
  text: string,
  encoding: EncodingInfo,
  options?: EncodeOptions,
): Buffer | null {
  return encoding.isBufferEncoding || options?.invalidCharHandler !== undefined
    ? createEncoder(encoding, options, keepBuffer).push(text, true)
    : encodeWithConfig(text, encoding, toEncodeConfig(encoding, options))
}
