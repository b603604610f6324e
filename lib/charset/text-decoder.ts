// The Encoding Standard's `TextDecoder` and `TextDecoderStream`. Errors have the codes of Node's.

import { DecodeConfig } from '../engine/charset.ts'
import { findStandardName } from '../engine/labels.ts'
import { createError, createTypeError, describeValue } from '../errors.ts'
import { type Bytes, EMPTY_BYTES, toBytes } from '../validate.ts'
import { type ChunkDecoder, createChunkDecoderWithConfig, decodeWithConfig } from './decoder.ts'
import { type EncodingInfo, getEncoding } from './encodings.ts'
import { memoizeByLabel } from './label-cache.ts'
import { createWebStream } from './web-streams.ts'

export interface TextDecoderOptions {
  /** Throw a `TypeError` for malformed bytes, instead of writing U+FFFD. */
  fatal?: boolean | undefined
  /** Keep a BOM in the text. */
  ignoreBOM?: boolean | undefined
}

/** A resolved label and its options. */
interface Settings {
  /** The standard's name, in lower case. */
  name: string
  fatal: boolean
  ignoreBOM: boolean
  encoding: EncodingInfo
  config: DecodeConfig
  /** Never fatal: to report an offset, the engine's state would be saved after every chunk. */
  chunkConfig: DecodeConfig
}

function createSettings(name: string, fatal: boolean, ignoreBOM: boolean): Settings {
  const encoding = getEncoding(name)
  const config = new DecodeConfig(encoding, { fatal, stripBom: !ignoreBOM })
  const chunkConfig = new DecodeConfig(encoding, { stripBom: !ignoreBOM })
  return { name, fatal, ignoreBOM, encoding, config, chunkConfig }
}

/** Returns the settings of a label, indexed by `2 * fatal + ignoreBOM`. */
const findSettings = memoizeByLabel((label) => {
  const name = findStandardName(label)?.toLowerCase()
  if (name === undefined) return undefined
  return [0, 1, 2, 3].map((index) => createSettings(name, index > 1, index % 2 === 1))
})

/** Converts a Web IDL dictionary, which must be an object, `null` or `undefined`. */
function toDictionary<T>(options: T | undefined): T | undefined {
  if (typeof options === 'object' || typeof options === 'function') return options ?? undefined
  if (options !== undefined) throw createTypeError('options', 'an object', options)
  return undefined
}

function toSettings(label: unknown, options: TextDecoderOptions | undefined): Settings {
  const text = `${label}`
  const dictionary = toDictionary(options)
  const index = (dictionary?.fatal ? 2 : 0) + (dictionary?.ignoreBOM ? 1 : 0)
  const variants = findSettings(text)
  if (variants !== undefined) return variants[index]
  const message = `label must be a label of the Encoding Standard, not ${describeValue(text)}`
  throw createError(RangeError, 'ERR_ENCODING_NOT_SUPPORTED', message)
}

function createInvalidDataError(message: string): TypeError {
  return createError(TypeError, 'ERR_ENCODING_INVALID_ENCODED_DATA', message)
}

function decodeOneShot(bytes: Uint8Array, { encoding, config }: Settings): string {
  try {
    return decodeWithConfig(bytes, encoding, config)
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    throw code === 'ERR_MALFORMED_BYTES' ? createInvalidDataError(message) : error
  }
}

function createDecoder({ encoding, chunkConfig }: Settings): ChunkDecoder {
  return createChunkDecoderWithConfig(encoding, chunkConfig)
}

function decodeChunk(
  decoder: ChunkDecoder,
  bytes: Uint8Array,
  last: boolean,
  { fatal, name }: Settings,
): string {
  const text = decoder.push(bytes, last)
  if (fatal && decoder.hasMalformed) throw createInvalidDataError(`Invalid ${name} bytes`)
  return text
}

/** Gives `Class` the reflection of a Web IDL interface. A bundler may have renamed it. */
function defineInterface(Class: { prototype: object }, name: string): void {
  const { prototype } = Class
  for (const member of Object.getOwnPropertyNames(prototype)) {
    Object.defineProperty(prototype, member, { enumerable: member !== 'constructor' })
  }
  Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true })
  Object.defineProperty(Class, 'name', { value: name })
}

/** The global class, with the Encoding Standard's results on every runtime. It accepts resizable buffers. */
export class TextDecoder {
  static {
    defineInterface(this, 'TextDecoder')
  }

  readonly #settings: Settings
  /** Set while more input is expected. */
  #decoder: ChunkDecoder | undefined

  /** @throws {RangeError} for a label that is not the Encoding Standard's */
  constructor(label: string = 'utf-8', options: TextDecoderOptions | undefined = undefined) {
    this.#settings = toSettings(label, options)
  }

  get encoding(): string {
    return this.#settings.name
  }

  get fatal(): boolean {
    return this.#settings.fatal
  }

  get ignoreBOM(): boolean {
    return this.#settings.ignoreBOM
  }

  /**
   * With `stream`, more input follows, and an incomplete character is buffered. A call that throws
   * for malformed bytes resets the decoder.
   */
  decode(
    input: Bytes = EMPTY_BYTES,
    options: { stream?: boolean | undefined } | undefined = undefined,
  ): string {
    const settings = this.#settings
    const bytes = toBytes(input, 'input')
    const last = options === undefined || !toDictionary(options)?.stream
    if (last && this.#decoder === undefined) return decodeOneShot(bytes, settings)
    const decoder = this.#decoder ?? createDecoder(settings)
    this.#decoder = undefined
    const text = decodeChunk(decoder, bytes, last, settings)
    if (!last) this.#decoder = decoder
    return text
  }
}

/** The global class, with the results of {@link TextDecoder}. */
export class TextDecoderStream {
  static {
    defineInterface(this, 'TextDecoderStream')
  }

  readonly #settings: Settings
  readonly #transform: TransformStream<Bytes, string>

  /** @throws {RangeError} for a label that is not the Encoding Standard's */
  constructor(label: string = 'utf-8', options: TextDecoderOptions | undefined = undefined) {
    const settings = (this.#settings = toSettings(label, options))
    const decoder = createDecoder(settings)
    this.#transform = createWebStream({
      write: (chunk) => decodeChunk(decoder, toBytes(chunk, 'chunk'), false, settings),
      end: () => decodeChunk(decoder, EMPTY_BYTES, true, settings),
    })
  }

  get encoding(): string {
    return this.#settings.name
  }

  get fatal(): boolean {
    return this.#settings.fatal
  }

  get ignoreBOM(): boolean {
    return this.#settings.ignoreBOM
  }

  get readable(): ReadableStream<string> {
    return this.#transform.readable
  }

  get writable(): WritableStream<Bytes> {
    return this.#transform.writable
  }
}
