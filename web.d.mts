// Generated from lib/compat/web.ts by `npm run types`. Do not edit.

import entry = require('./web.js')
export {
  decode,
  decodeWebStream,
  encode,
  encodeWebStream,
  encodingExists,
  getCodec,
  getDecoder,
  getEncoder,
  getEncodings,
} from './web.js'
export type {
  BuiltinEncoding,
  Codec,
  DecodeOptions,
  DecoderStream,
  EncodeOptions,
  EncoderStream,
  Encoding,
  Iconv,
} from './web.js'
declare const api: typeof entry.default
export default api
