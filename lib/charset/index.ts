// iconv-lite's API, and `transcode`.

import { DecodeStream, EncodeStream } from '../node-streams.ts'
import { type Bytes, toBytes } from '../validate.ts'
import { createCodecGetter } from './codec.ts'
import { Decoder, createChunkDecoder, decodeBytes } from './decoder.ts'
import { createEncoder, encodeText, keepBuffer } from './encoder.ts'
import { findEncoding, getEncoding } from './encodings.ts'
import { transcodeBytes } from './transcoder.ts'
import type {
  Codec,
  CollectingStream,
  DecodeOptions,
  DecoderStream,
  EncodeOptions,
  EncoderStream,
  Encoding,
  NodeBuffer,
  StreamOptions,
  WithoutHandler,
} from './types.ts'
import { createEncodeWebStream, createWebStream } from './web-streams.ts'

export { getEncodings } from './encodings.ts'

/**
 * Decodes `bytes`. A BOM never changes `encoding`; it only selects the byte order of `utf-16` and
 * `utf-32`.
 * @throws {RangeError} for an unknown label
 * @example decode(Buffer.from('c4e3bac3', 'hex'), 'gbk') // '你好'
 */
export function decode(bytes: Bytes, encoding: Encoding, options?: DecodeOptions): string {
  return decodeBytes(toBytes(bytes, 'bytes'), getEncoding(encoding), options)
}

/**
 * Encodes `text`. An unmappable character becomes one `?`, unless `fatal` is set.
 * @throws {RangeError} for an unknown label
 */
export function encode(
  text: string,
  encoding: Encoding,
  options?: WithoutHandler<EncodeOptions>,
): NodeBuffer
export function encode(text: string, encoding: Encoding, options?: EncodeOptions): NodeBuffer | null
export function encode(text: unknown, encoding: Encoding, options?: EncodeOptions): Buffer | null {
  // Coerces as iconv-lite 0.7 does, because the `encoding` package passes a Buffer.
  const input = typeof text === 'string' ? text : '' + (text || '')
  return encodeText(input, getEncoding(encoding), options)
}

/**
 * Equivalent to `encode(decode(bytes, from), to)` with no intermediate string, so the input may be
 * longer than any string. It accepts the options of both.
 */
export function transcode(
  bytes: Bytes,
  from: Encoding,
  to: Encoding,
  options?: WithoutHandler<DecodeOptions & EncodeOptions>,
): NodeBuffer
export function transcode(
  bytes: Bytes,
  from: Encoding,
  to: Encoding,
  options?: DecodeOptions & EncodeOptions,
): NodeBuffer | null
export function transcode(
  bytes: Bytes,
  from: Encoding,
  to: Encoding,
  options?: DecodeOptions & EncodeOptions,
): Buffer | null {
  return transcodeBytes(toBytes(bytes, 'bytes'), getEncoding(from), getEncoding(to), options)
}

/** Whether `label` names an encoding. */
export function encodingExists(label: string | number): boolean {
  try {
    return findEncoding(label) !== undefined
  } catch {
    // The value cannot be converted to a string.
    return false
  }
}

/** Returns a decoder for input in chunks. */
export function getDecoder(encoding: Encoding, options?: DecodeOptions): DecoderStream {
  return new Decoder(createChunkDecoder(getEncoding(encoding), options))
}

/** Returns an encoder for input in chunks. */
export function getEncoder(
  encoding: Encoding,
  options?: WithoutHandler<EncodeOptions>,
): EncoderStream
export function getEncoder(
  encoding: Encoding,
  options?: EncodeOptions,
): EncoderStream<NodeBuffer, boolean>
export function getEncoder(
  encoding: Encoding,
  options?: EncodeOptions,
): EncoderStream<Buffer, boolean> {
  return createEncoder(getEncoding(encoding), options, keepBuffer)
}

/** Returns the same object for every label of an encoding. */
export const getCodec = createCodecGetter(keepBuffer) as (encoding: Encoding) => Codec

/** Returns a Node stream from bytes to text. A chunk of text makes it emit an error. */
export function decodeStream(
  encoding: Encoding,
  options?: DecodeOptions & StreamOptions,
): CollectingStream<string> {
  return new DecodeStream(getDecoder(encoding, options), options)
}

/** Returns a Node stream from text to bytes. A chunk of bytes makes it emit an error. */
export function encodeStream(
  encoding: Encoding,
  options?: EncodeOptions & StreamOptions,
): CollectingStream<NodeBuffer> {
  return new EncodeStream(getEncoder(encoding, options), options)
}

/** Returns a Web stream from bytes to text. */
export function decodeWebStream(
  encoding: Encoding,
  options?: DecodeOptions,
): TransformStream<Bytes, string> {
  return createWebStream(getDecoder(encoding, options))
}

/** Returns a Web stream from text to bytes. */
export function encodeWebStream(
  encoding: Encoding,
  options?: EncodeOptions,
): TransformStream<string, NodeBuffer> {
  return createEncodeWebStream(getEncoder(encoding, options))
}
