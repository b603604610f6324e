// Bytes to bytes, one-shot or in chunks.

import * as engine from '../engine/charset.ts'
import { createChunkDecoder } from './decoder.ts'
import { createEncoder, keepBuffer } from './encoder.ts'
import type { EncodingInfo } from './encodings.ts'
import { toDecodeConfig, toEncodeConfig } from './options.ts'
import type { DecodeOptions, EncodeOptions } from './types.ts'

type TranscodeOptions = (DecodeOptions & EncodeOptions) | undefined

/** Transcodes one input in chunks. */
export interface Transcoder {
  /** Returns `null` if the handler canceled. */
  push(bytes: Uint8Array, last: boolean): Buffer | null
}

/** JavaScript needs the text for a handler, and for `hex`, `base64` or `binary`. */
function needsText(source: EncodingInfo, target: EncodingInfo, options: TranscodeOptions): boolean {
  return (
    source.isBufferEncoding || target.isBufferEncoding || options?.invalidCharHandler !== undefined
  )
}

/** Returns `null` if the handler canceled. */
export function transcodeBytes(
  bytes: Uint8Array,
  source: EncodingInfo,
  target: EncodingInfo,
  options?: TranscodeOptions,
): Buffer | null {
  return needsText(source, target, options)
    ? createTranscoder(source, target, options).push(bytes, true)
    : engine.transcode(bytes, toDecodeConfig(source, options), toEncodeConfig(target, options))
}

/** Each result may be a view of `outputBuffer`, which the next `push` overwrites. */
export function createTranscoder(
  source: EncodingInfo,
  target: EncodingInfo,
  options: TranscodeOptions,
  outputBuffer?: Buffer,
): Transcoder {
  if (needsText(source, target, options)) {
    const encoder = createEncoder(target, options, keepBuffer)
    const decoder = createChunkDecoder(source, options)
    return { push: (bytes, last) => encoder.push(decoder.push(bytes, last), last) }
  }
  const decodeConfig = toDecodeConfig(source, options)
  return new engine.ChunkTranscoder(decodeConfig, toEncodeConfig(target, options), outputBuffer)
}
