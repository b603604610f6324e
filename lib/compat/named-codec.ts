import type {
  DecodeOptions,
  DecoderStream,
  EncodeOptions,
  EncoderStream,
  WithoutHandler,
} from '../charset/types.ts'
import type { Bytes } from '../validate.ts'
import * as web from './web.ts'

type PlainBytes = Uint8Array<ArrayBuffer>

/** The functions of `bianma/web` for one encoding. */
export interface NamedCodec {
  encode(text: string, options?: WithoutHandler<EncodeOptions>): PlainBytes
  encode(text: string, options?: EncodeOptions): PlainBytes | null
  decode(bytes: Bytes, options?: DecodeOptions): string
  getEncoder(options?: WithoutHandler<EncodeOptions>): EncoderStream<PlainBytes>
  getEncoder(options?: EncodeOptions): EncoderStream<PlainBytes, boolean>
  getDecoder(options?: DecodeOptions): DecoderStream
  encodeWebStream(options?: EncodeOptions): TransformStream<string, PlainBytes>
  decodeWebStream(options?: DecodeOptions): TransformStream<Bytes, string>
}

/* @__NO_SIDE_EFFECTS__ */
export function createNamedCodec(label: string): NamedCodec {
  return {
    encode: (text: string, options?: EncodeOptions) => web.encode(text, label, options),
    decode: (bytes, options) => web.decode(bytes, label, options),
    getEncoder: (options?: EncodeOptions) => web.getEncoder(label, options),
    getDecoder: (options) => web.getDecoder(label, options),
    encodeWebStream: (options) => web.encodeWebStream(label, options),
    decodeWebStream: (options) => web.decodeWebStream(label, options),
  } as NamedCodec
}
