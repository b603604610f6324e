// Generated from lib/compat/iconv-lite-0.7/index.ts by `npm run types`. Do not edit.

import entry = require('./iconv-lite-0.7.js')
export {
  encodings,
  defaultCharUnicode,
  defaultCharSingleByte,
  skipDecodeWarning,
  encode,
  decode,
  encodingExists,
  toEncoding,
  fromEncoding,
  _codecDataCache,
  getCodec,
  _canonicalizeEncoding,
  getEncoder,
  getDecoder,
  enableStreamingAPI,
  IconvLiteEncoderStream,
  IconvLiteDecoderStream,
  encodeStream,
  decodeStream,
  supportsStreams,
} from './iconv-lite-0.7.js'
export type {
  Codec,
  DecodeOptions,
  DecoderStream,
  EncodeOptions,
  EncoderStream,
  Encoding,
  Iconv,
  Options,
} from './iconv-lite-0.7.js'
export default entry
