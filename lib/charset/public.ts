export {
  decode,
  encode,
  transcode,
  encodingExists,
  getEncodings,
  getCodec,
  getDecoder,
  getEncoder,
  decodeStream,
  encodeStream,
  decodeWebStream,
  encodeWebStream,
} from './index.ts'
export { truncateToByteLength } from './truncate.ts'
export { TextDecoder, TextDecoderStream, type TextDecoderOptions } from './text-decoder.ts'
export {
  supportsStreams,
  DecodeStream as IconvLiteDecoderStream,
  EncodeStream as IconvLiteEncoderStream,
} from '../node-streams.ts'
export type * from './types.ts'
