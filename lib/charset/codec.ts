// iconv-lite's codec objects.

import { Decoder, createChunkDecoder } from './decoder.ts'
import { createEncoder } from './encoder.ts'
import { type EncodingInfo, getEncoding } from './encodings.ts'
import type { Codec, EncoderStream } from './types.ts'

/** Returns `create` as a constructor: `new` evaluates to the object that a function returns. */
export function asConstructor<Options, Instance extends object>(
  create: (options?: Options) => Instance,
): new (options?: Options) => Instance {
  return function (options?: Options) {
    return create(options)
  } as unknown as new (options?: Options) => Instance
}

/** Returns a `getCodec` whose encoders pass their bytes through `toOutput`. */
export function createCodecGetter<Output extends Uint8Array>(
  toOutput: (bytes: Buffer) => Output,
): (label: unknown) => Codec<Output> {
  const codecs = new Map<EncodingInfo, Codec<Output>>()

  function createCodec(encoding: EncodingInfo): Codec<Output> {
    const factories: Pick<Codec<Output>, 'createDecoder' | 'createEncoder'> = {
      createDecoder: (options) => new Decoder(createChunkDecoder(encoding, options)),
      createEncoder: (options) =>
        createEncoder(encoding, options, toOutput) as EncoderStream<Output>,
    }
    return {
      encodingName: encoding.name,
      bomAware: encoding.isUnicode && !encoding.isAutoEndian,
      decoder: asConstructor(factories.createDecoder),
      encoder: asConstructor(factories.createEncoder),
      ...factories,
    }
  }

  return function getCodec(label) {
    return codecs.getOrInsertComputed(getEncoding(label), createCodec)
  }
}
