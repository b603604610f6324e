// iconv-lite 0.7.4's API and results, for the dependents that require 0.4 to 0.7.

import { asConstructor } from '../../charset/codec.ts'
import * as streams from '../../node-streams.ts'
import {
  Iconv07Decoder,
  createEncoder,
  decodeOneShot,
  encodeOneShot,
  parseLeniently,
  toOutput,
} from './converters.ts'
import { findEncoding, getEncoding, normalizeLabel, setSettingsSource } from './encodings.ts'
import type {
  Codec,
  DecodeOptions,
  DecoderStream,
  EncodeOptions,
  EncoderStream,
  Encoding,
  Iconv,
} from './types.ts'

export type * from './types.ts'

function encode(text: unknown, label: unknown, options?: EncodeOptions): Buffer {
  const input = typeof text === 'string' ? text : '' + (text || '')
  return encodeOneShot(input, getEncoding(label), options)
}

function decode(bytes: unknown, label: unknown, options?: DecodeOptions): string {
  const input = typeof bytes === 'string' ? parseDeprecatedString(bytes) : bytes
  return decodeOneShot(input, getEncoding(label), options)
}

function parseDeprecatedString(text: string): Buffer {
  if (!iconv.skipDecodeWarning) {
    iconv.skipDecodeWarning = true
    console.error('iconv-lite warning: decode() expects bytes. Passing a string is deprecated.')
  }
  return parseLeniently(text, 'binary')
}

function encodingExists(label: string): label is Encoding {
  try {
    return findEncoding(label) !== undefined
  } catch {
    // The value cannot be converted to a string, or names a custom codec.
    return false
  }
}

function getEncoder(label: unknown, options?: EncodeOptions): EncoderStream {
  return createEncoder(getEncoding(label), options)
}

function getDecoder(label: unknown, options?: DecodeOptions): DecoderStream {
  return new Iconv07Decoder(getEncoding(label), options)
}

function getCodec(label: unknown): Codec {
  const encoding = getEncoding(label)
  const { encodingName } = encoding
  const bomAware = encoding.isUnicode && !encoding.isAutoEndian
  // A codec's own converters leave the BOM to `getEncoder` and `getDecoder`.
  return (iconv._codecDataCache[encodingName] ??= {
    encodingName,
    bomAware,
    encoder: asConstructor((options?: EncodeOptions) =>
      createEncoder(encoding, bomAware ? undefined : options),
    ),
    decoder: asConstructor(
      (options?: DecodeOptions) =>
        new Iconv07Decoder(encoding, bomAware ? { stripBOM: false } : options),
    ),
  })
}

function enableStreamingAPI(module: streams.StreamModule): void {
  if (iconv.supportsStreams) return
  const classes = streams.createStreamClasses(module, toOutput)
  iconv.IconvLiteEncoderStream = classes.EncodeStream as Iconv['IconvLiteEncoderStream']
  iconv.IconvLiteDecoderStream = classes.DecodeStream
  iconv.supportsStreams = true
}

function encodeStream(label: unknown, options?: EncodeOptions): NodeJS.ReadWriteStream {
  return new iconv.IconvLiteEncoderStream(getEncoder(label, options), options)
}

function decodeStream(label: unknown, options?: DecodeOptions): NodeJS.ReadWriteStream {
  return new iconv.IconvLiteDecoderStream(getDecoder(label, options), options)
}

/** Mutable, because callers change its settings. */
export const iconv: Iconv = {
  encodings: null,
  defaultCharUnicode: '\ufffd',
  defaultCharSingleByte: '?',
  skipDecodeWarning: false,
  encode,
  decode,
  encodingExists,
  toEncoding: encode,
  fromEncoding: decode,
  _codecDataCache: Object.create(null),
  getCodec,
  _canonicalizeEncoding: normalizeLabel,
  getEncoder,
  getDecoder,
  enableStreamingAPI,
  IconvLiteEncoderStream: streams.EncodeStream as Iconv['IconvLiteEncoderStream'],
  IconvLiteDecoderStream: streams.DecodeStream,
  encodeStream,
  decodeStream,
  supportsStreams: streams.supportsStreams,
}
setSettingsSource(iconv)
