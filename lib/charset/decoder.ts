// Bytes to text, one-shot or in chunks.

import * as engine from '../engine/charset.ts'
import { EMPTY_BYTES, toBytes } from '../validate.ts'
import { BufferChunkDecoder, formatBytes } from './buffer-encodings.ts'
import { copyToText, isLongEnoughToCopy } from './copies.ts'
import type { EncodingInfo } from './encodings.ts'
import { toDecodeConfig } from './options.ts'
import type { EncodingProperties } from './properties.ts'
import type { DecodeOptions, DecoderStream } from './types.ts'

/** Decodes in chunks, and resets after the `last`. */
export interface ChunkDecoder {
  push(bytes: Uint8Array, last: boolean): string
  /** Whether the last `push` replaced malformed bytes. */
  readonly hasMalformed: boolean
}

export function decodeWithConfig(
  bytes: Uint8Array,
  encoding: EncodingProperties,
  config: engine.DecodeConfig,
): string {
  if (encoding.isBufferEncoding) return formatBytes(bytes, encoding.name)
  if (!isLongEnoughToCopy(bytes) || config.onBom) return engine.decode(bytes, config)
  return copyToText(bytes, encoding, config.stripsBom) ?? engine.decode(bytes, config)
}

export function decodeBytes(
  bytes: Uint8Array,
  encoding: EncodingInfo,
  options?: DecodeOptions,
): string {
  return decodeWithConfig(bytes, encoding, toDecodeConfig(encoding, options))
}

class CharsetChunkDecoder extends engine.ChunkDecoder {
  readonly #encoding: EncodingProperties

  constructor(encoding: EncodingProperties, config: engine.DecodeConfig, keepsState: boolean) {
    super(config, keepsState)
    this.#encoding = encoding
  }

  override push(bytes: Uint8Array, last: boolean): string {
    if (isLongEnoughToCopy(bytes) && !this.config.onBom && this.canSkipChunk(last)) {
      const text = copyToText(bytes, this.#encoding, this.stripsBom)
      if (text !== undefined) {
        this.skipChunk(last)
        return text
      }
    }
    return super.push(bytes, last)
  }
}

/** With `keepsState`, the decoder keeps its byte order after the last chunk, and strips no new BOM. */
export function createChunkDecoderWithConfig(
  encoding: EncodingProperties,
  config: engine.DecodeConfig,
  keepsState = false,
): ChunkDecoder {
  return encoding.isBufferEncoding
    ? new BufferChunkDecoder(encoding.name)
    : new CharsetChunkDecoder(encoding, config, keepsState)
}

export function createChunkDecoder(encoding: EncodingInfo, options?: DecodeOptions): ChunkDecoder {
  return createChunkDecoderWithConfig(encoding, toDecodeConfig(encoding, options))
}

/** iconv-lite's interface to a {@link ChunkDecoder}. */
export class Decoder implements DecoderStream {
  readonly #decoder: ChunkDecoder

  constructor(decoder: ChunkDecoder) {
    this.#decoder = decoder
  }

  write(bytes: unknown): string {
    return this.#decoder.push(toBytes(bytes, 'chunk'), false)
  }

  end(): string | undefined {
    return this.#decoder.push(EMPTY_BYTES, true)
  }
}
