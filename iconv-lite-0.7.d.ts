// Generated from lib/compat/iconv-lite-0.7/index.ts by `npm run types`. Do not edit.

/// <reference types="node" />

/** iconv-lite 0.7.4's API and results. docs/iconv-lite.md lists the differences. */
declare namespace iconv {
  /** A label such as `gbk` or `Shift_JIS`. Case and punctuation are ignored. */
  type Encoding = 'utf8' | (string & {})
  interface DecodeOptions {
    /** Whether to strip a Unicode BOM. Default: `true`. */
    stripBOM?: boolean | undefined
    /** The byte order of `utf-16` and `utf-32` input that does not indicate it. */
    defaultEncoding?: string | undefined
  }
  interface EncodeOptions {
    /** Start a Unicode encoding with a BOM. Default: only for `utf-16` and `utf-32`. */
    addBOM?: boolean | undefined
    /** The byte order of `utf-32`. Default: `utf-32le`. */
    defaultEncoding?: string | undefined
  }

  /** The options type of iconv-lite up to 0.6. */
  interface Options extends DecodeOptions, EncodeOptions {}
  interface EncoderStream {
    write(text: string): Buffer
    end(): Buffer | undefined
  }
  interface DecoderStream {
    write(bytes: Buffer | Uint8Array): string
    end(): string | undefined
  }
  interface Codec {
    encoder: new (options?: EncodeOptions, codec?: Codec) => EncoderStream
    decoder: new (options?: DecodeOptions, codec?: Codec) => DecoderStream
    bomAware?: boolean | undefined
    [key: string]: any
  }

  /** Encodes `text`. An unmappable character becomes {@link defaultCharSingleByte}. */
  export function encode(text: string, encoding: Encoding, options?: EncodeOptions): Buffer
  export function decode(
    bytes: Buffer | Uint8Array,
    encoding: Encoding,
    options?: DecodeOptions,
  ): string
  export let toEncoding: typeof encode
  export let fromEncoding: typeof decode
  export function encodingExists(label: string): label is Encoding
  /** @throws {Error} for an unknown label */
  export function getCodec(encoding: Encoding): Codec
  export function getEncoder(encoding: Encoding, options?: EncodeOptions): EncoderStream
  export function getDecoder(encoding: Encoding, options?: DecodeOptions): DecoderStream
  export function encodeStream(encoding: Encoding, options?: EncodeOptions): NodeJS.ReadWriteStream
  export function decodeStream(encoding: Encoding, options?: DecodeOptions): NodeJS.ReadWriteStream
  export let IconvLiteEncoderStream: new (
    encoder: EncoderStream,
    options?: object,
  ) => NodeJS.ReadWriteStream
  export let IconvLiteDecoderStream: new (
    decoder: DecoderStream,
    options?: object,
  ) => NodeJS.ReadWriteStream
  /** Whether `encodeStream` and `decodeStream` are available. */
  export let supportsStreams: boolean
  /** Makes the streams available without Node, given a polyfill of its `stream` module. */
  export function enableStreamingAPI(stream: { Transform: Function }): void
  /** Replaces malformed bytes in the multi-byte charsets, UTF-32 and CESU-8. Default: U+FFFD. */
  export let defaultCharUnicode: string
  /** Replaces an unmappable character. Default: `?`. */
  export let defaultCharSingleByte: string
  /** Suppresses the warning for `decode` of a string, whose code units are read as bytes. */
  export let skipDecodeWarning: boolean
  /** Every label, after the first call. A string is an alias, and aliases may be added. */
  export let encodings: Record<
    Encoding,
    | string
    | {
        type: string
        [key: string]: any
      }
  > | null
  export let _codecDataCache: Record<string, Codec>
  /** Returns the lookup key of `label`. */
  export function _canonicalizeEncoding(label: Encoding): string

  export type {
    Codec,
    DecodeOptions,
    DecoderStream,
    EncodeOptions,
    EncoderStream,
    Encoding,
    Options,
    iconv as Iconv,
  }
}

export = iconv
