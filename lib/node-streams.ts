// Node streams over a decoder or encoder. Without Node, constructing one throws.

import type { Transform, TransformCallback, TransformOptions } from 'node:stream'
import { ByteBuilder } from './byte-builder.ts'
import type { Converter } from './charset/converter.ts'
import type { CollectingStream, NodeBuffer, StreamOptions } from './charset/types.ts'
import { createNeedsNodeError } from './errors.ts'
import { type ByteEncoding, nodeStream, stringToBytes } from './runtime/index.ts'
import { StringBuilder } from './string-builder.ts'
import { EMPTY_BYTES } from './validate.ts'

export type { Converter }

type OnFinished = (stream: Transform, callback: (error?: Error | null) => void) => unknown

/** `node:stream`, or a polyfill of it. */
export interface StreamModule {
  Transform: new (options?: TransformOptions) => Transform
  finished?: OnFinished | undefined
}

export type ConverterStreamClass<Output> = new (
  converter: Converter<Output>,
  options?: StreamOptions,
) => CollectingStream<Output>

export interface StreamClasses {
  DecodeStream: ConverterStreamClass<string>
  EncodeStream: ConverterStreamClass<NodeBuffer>
}

const onEndOrError: OnFinished = (stream, callback) =>
  stream.once('end', callback).once('error', callback)

// `defaultEncoding` is a byte order here, and Node would reject it.
const ENCODE_OPTIONS: TransformOptions = { decodeStrings: false, defaultEncoding: undefined }
const DECODE_OPTIONS: TransformOptions = { ...ENCODE_OPTIONS, encoding: 'utf8' }

/** `collect` passes bytes through `toOutput`. */
export function createStreamClasses(
  { Transform: Base, finished = onEndOrError }: StreamModule,
  toOutput: (bytes: Buffer) => Buffer = (bytes) => bytes,
): StreamClasses {
  class ConverterStream<Output extends string | Uint8Array> extends Base {
    /** The converter, under iconv-lite's name. */
    conv: Converter<Output>
    readonly #outputsText: boolean

    constructor(
      converter: Converter<Output>,
      options: StreamOptions | undefined,
      overrides: TransformOptions,
    ) {
      super(options ? { ...options, ...overrides } : overrides)
      this.conv = converter
      this.#outputsText = overrides.encoding !== undefined
    }

    override _transform(chunk: unknown, _encoding: string, done: TransformCallback): void {
      this.#pushOutput(() => this.conv.write(chunk), done)
    }

    override _flush(done: TransformCallback): void {
      this.#pushOutput(() => this.conv.end(), done)
    }

    #pushOutput(convert: () => Output | null | undefined, done: TransformCallback): void {
      let output: Output | null | undefined
      try {
        output = convert()
      } catch (error) {
        return done(error as Error)
      }
      // With the encoding named, Node does not convert the string to bytes and back.
      if (output?.length) this.push(output, typeof output === 'string' ? 'utf8' : undefined)
      done()
    }

    collect(callback: (error: Error | null, output?: Output) => void): this {
      const text = new StringBuilder()
      const bytes = new ByteBuilder()
      this.on('data', (chunk: string | Buffer) => {
        try {
          if (typeof chunk === 'string') text.add(chunk)
          else bytes.add(chunk)
        } catch (error) {
          this.destroy(error as Error)
        }
      })
      finished(this, (streamError) => {
        if (streamError) return callback(streamError)
        let output
        try {
          const isText = this.#outputsText || this.readableEncoding
          output = isText ? text.toString() : toOutput(bytes.toBytes())
        } catch (error) {
          return callback(error as Error)
        }
        callback(null, output as Output)
      })
      return this
    }
  }

  class EncodeStream extends ConverterStream<NodeBuffer> {
    constructor(encoder: Converter<NodeBuffer>, options?: StreamOptions) {
      super(encoder, options, ENCODE_OPTIONS)
    }
  }

  class DecodeStream extends ConverterStream<string> {
    constructor(decoder: Converter<string>, options?: StreamOptions) {
      super(decoder, options, DECODE_OPTIONS)
    }

    override _transform(chunk: unknown, encoding: string, done: TransformCallback): void {
      // `write(text, 'base64')` represents bytes. The decoder accepts or rejects other text.
      const representsBytes = typeof chunk === 'string' && !/^utf-?8$/i.test(encoding ?? 'utf8')
      const input = representsBytes ? stringToBytes(chunk, encoding as ByteEncoding) : chunk
      super._transform(input === '' ? EMPTY_BYTES : input, encoding, done)
    }
  }

  return { EncodeStream, DecodeStream }
}

function MissingTransform(): never {
  throw createNeedsNodeError('A Node stream')
}

const classes = createStreamClasses(
  nodeStream ?? { Transform: MissingTransform as unknown as StreamModule['Transform'] },
)

/** The class of the streams that `decodeStream` returns. */
export const DecodeStream: ConverterStreamClass<string> = classes.DecodeStream

/** The class of the streams that `encodeStream` returns. */
export const EncodeStream: ConverterStreamClass<NodeBuffer> = classes.EncodeStream

/** Whether the runtime has Node's streams, which `decodeStream` and `encodeStream` require. */
export const supportsStreams: boolean = nodeStream !== undefined
