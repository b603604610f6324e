// `iconv-lite/web` of iconv-lite 1.1: no Node streams, and bytes are a plain `Uint8Array`.

import { createCodecGetter } from '../charset/codec.ts'
import { createEncoder } from '../charset/encoder.ts'
import { getEncoding } from '../charset/encodings.ts'
import * as main from '../charset/index.ts'
import type {
  Codec,
  EncodeOptions,
  EncoderStream,
  Encoding,
  WithoutHandler,
} from '../charset/types.ts'
import { createEncodeWebStream } from '../charset/web-streams.ts'

export {
  decode,
  decodeWebStream,
  encodingExists,
  getDecoder,
  getEncodings,
} from '../charset/index.ts'
export type {
  BuiltinEncoding,
  Codec,
  DecodeOptions,
  DecoderStream,
  EncodeOptions,
  EncoderStream,
  Encoding,
} from '../charset/types.ts'

type PlainBytes = Uint8Array<ArrayBuffer>

/** Copies a view of Node's pool, so that the caller can read or transfer the result's `buffer`. */
function toPlainBytes(bytes: Uint8Array): PlainBytes {
  const { buffer } = bytes as PlainBytes
  return bytes.length === buffer.byteLength ? new Uint8Array(buffer) : new Uint8Array(bytes)
}

/**
 * Encodes `text`. An unmappable character becomes one `?`, unless `fatal` is set.
 * @throws {RangeError} for an unknown label
 */
export function encode(
  text: string,
  encoding: Encoding,
  options?: WithoutHandler<EncodeOptions>,
): PlainBytes
export function encode(text: string, encoding: Encoding, options?: EncodeOptions): PlainBytes | null
export function encode(
  text: string,
  encoding: Encoding,
  options?: EncodeOptions,
): PlainBytes | null {
  const bytes = main.encode(text, encoding, options)
  return bytes && toPlainBytes(bytes)
}

/** Returns an encoder for input in chunks. */
export function getEncoder(
  encoding: Encoding,
  options?: WithoutHandler<EncodeOptions>,
): EncoderStream<PlainBytes>
export function getEncoder(
  encoding: Encoding,
  options?: EncodeOptions,
): EncoderStream<PlainBytes, boolean>
export function getEncoder(
  encoding: Encoding,
  options?: EncodeOptions,
): EncoderStream<PlainBytes, boolean> {
  return createEncoder(getEncoding(encoding), options, toPlainBytes)
}

/** Returns a Web stream from text to bytes. */
export function encodeWebStream(
  encoding: Encoding,
  options?: EncodeOptions,
): TransformStream<string, PlainBytes> {
  return createEncodeWebStream(getEncoder(encoding, options))
}

/** Returns the same object for every label of an encoding. */
export const getCodec: (encoding: Encoding) => Codec<PlainBytes> = createCodecGetter(toPlainBytes)

export interface Iconv {
  decode: typeof main.decode
  decodeWebStream: typeof main.decodeWebStream
  encode: typeof encode
  encodeWebStream: typeof encodeWebStream
  encodingExists: typeof main.encodingExists
  getCodec: typeof getCodec
  getDecoder: typeof main.getDecoder
  getEncoder: typeof getEncoder
  getEncodings: typeof main.getEncodings
  /** Whether the runtime has `TransformStream`, which the Web streams require. */
  readonly supportsWebStreams: boolean
}

const iconv: Iconv = {
  decode: main.decode,
  decodeWebStream: main.decodeWebStream,
  encode,
  encodeWebStream,
  encodingExists: main.encodingExists,
  getCodec,
  getDecoder: main.getDecoder,
  getEncoder,
  getEncodings: main.getEncodings,
  get supportsWebStreams() {
    return typeof TransformStream === 'function'
  },
}

export default iconv
