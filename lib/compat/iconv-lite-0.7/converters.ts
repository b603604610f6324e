// Where iconv-lite 0.7's decoders and encoders differ from 1.1's: in their arguments and results.

import { Decoder, createChunkDecoderWithConfig, decodeWithConfig } from '../../charset/decoder.ts'
import { type ChunkEncoder, Encoder, encodeText, encodeWithConfig } from '../../charset/encoder.ts'
import { getEncodingByName } from '../../charset/encodings.ts'
import * as engine from '../../engine/charset.ts'
import {
  allocateBuffer,
  concatBytes,
  nodeBuffer,
  stringToBytes,
  writeCodeUnits,
} from '../../runtime/index.ts'
import { toBytes } from '../../validate.ts'
import type { Iconv07Encoding } from './encodings.ts'
import type { DecodeOptions, EncodeOptions, EncoderStream } from './types.ts'

/** Up to this length, the engine encodes UTF-16 faster than the runtime copies it. */
const MAX_SHORT_LENGTH = 256

/** Node's class, or a bundler's polyfill: 0.7's callers use its methods in a browser too. */
const BufferClass = nodeBuffer?.Buffer ?? (typeof Buffer === 'function' ? Buffer : undefined)

export const toOutput: (bytes: Buffer) => Buffer =
  nodeBuffer || !BufferClass
    ? (bytes) => bytes
    : (bytes) => BufferClass.from(bytes.buffer, bytes.byteOffset, bytes.length)

/** Coerces as `Buffer.from` does: a string to its UTF-8, and each item of a list to a byte. */
function coerceToBytes(value: unknown): Uint8Array {
  if (value instanceof Uint8Array) return value
  if (typeof value === 'string') return encodeText(value, getEncodingByName('utf8'))
  const list = value as ArrayLike<number> | undefined
  return typeof list?.length === 'number' ? new Uint8Array(list) : toBytes(value, 'bytes')
}

/** Parses a buffer encoding as `Buffer.from` does, which skips or stops at invalid characters. */
export function parseLeniently(text: string, name: string): Buffer {
  if (BufferClass) return BufferClass.from(text, name as BufferEncoding)
  if (name === 'binary') return stringToBytes(text, 'latin1')
  if (name === 'hex') return stringToBytes(text.split(/[^0-9a-f]/i, 1)[0], 'hex')
  const [unpadded] = text.split('=', 1)
  const digits = unpadded
    .replaceAll('-', '+')
    .replaceAll('_', '/')
    .replace(/[^0-9a-z+/]/gi, '')
  return stringToBytes(digits.length % 4 === 1 ? digits.slice(0, -1) : digits, 'base64')
}

class LenientBufferEncoder implements ChunkEncoder {
  readonly #name: string
  readonly needsFlush: boolean
  pendingText = ''

  constructor(name: string) {
    this.#name = name
    this.needsFlush = name === 'base64'
  }

  push(text: string, last: boolean): Buffer {
    const end = text.length - (last || !this.needsFlush ? 0 : text.length % 4)
    this.pendingText = text.slice(end)
    return parseLeniently(text.slice(0, end), this.#name)
  }
}

export function createEncoder(encoding: Iconv07Encoding, options?: EncodeOptions): EncoderStream {
  const encoder = encoding.isBufferEncoding
    ? new LenientBufferEncoder(encoding.name)
    : new engine.ChunkEncoder(encoding.getEncodeConfig(options))
  // Without a handler, no result is `null`.
  return new Encoder(encoding, encoder, toOutput) as EncoderStream
}

/** After `end` it keeps its byte order and strips no further BOM, which mysql2's results rely on. */
export class Iconv07Decoder extends Decoder {
  /** The result of `end` when there is no more text. */
  readonly #emptyResult: '' | undefined

  constructor(encoding: Iconv07Encoding, options?: DecodeOptions) {
    super(createChunkDecoderWithConfig(encoding, encoding.getDecodeConfig(options), true))
    const { family, byteOrder } = encoding
    const returnsUndefined =
      family === 'single-byte' ||
      byteOrder === 'big' ||
      (family === 'utf32' && byteOrder === 'little')
    this.#emptyResult = returnsUndefined ? undefined : ''
  }

  override write(bytes: unknown): string {
    return super.write(coerceToBytes(bytes))
  }

  override end(): string | undefined {
    return super.end() || this.#emptyResult
  }
}

/** 0.7's little-endian UTF-16 is the text's own code units, lone surrogates included. */
function copyCodeUnits(text: string, addsBom: boolean): Buffer {
  const start = addsBom ? 2 : 0
  const bytes = allocateBuffer(start + 2 * text.length)
  bytes.set([0xff, 0xfe])
  writeCodeUnits(text, bytes, start)
  return bytes
}

function encodeBufferEncoding(text: string, name: string): Buffer {
  // 0.7 parses the last one to three characters of base64 separately.
  const encoder = new LenientBufferEncoder(name)
  const bytes = encoder.push(text, false)
  if (encoder.pendingText === '') return bytes
  return toOutput(concatBytes([bytes, encoder.push(encoder.pendingText, true)]))
}

export function encodeOneShot(
  text: string,
  encoding: Iconv07Encoding,
  options?: EncodeOptions,
): Buffer {
  if (encoding.isBufferEncoding) return encodeBufferEncoding(text, encoding.name)
  const config = encoding.getEncodeConfig(options)
  if (
    text.length > MAX_SHORT_LENGTH &&
    encoding.family === 'utf16' &&
    encoding.byteOrder !== 'big'
  ) {
    return toOutput(copyCodeUnits(text, config.addBom ?? encoding.isAutoEndian))
  }
  const bytes = encodeWithConfig(text, encoding, config)
  // 0.7 allocates three bytes per code unit for GBK, where only U+E7C7 takes four.
  const isTruncated = bytes.length > 3 * text.length && encoding.name === 'gbk'
  return toOutput(isTruncated ? bytes.subarray(0, 3 * text.length) : bytes)
}

export function decodeOneShot(
  bytes: unknown,
  encoding: Iconv07Encoding,
  options?: DecodeOptions,
): string {
  return decodeWithConfig(coerceToBytes(bytes), encoding, encoding.getDecodeConfig(options))
}
