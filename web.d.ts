// Generated from lib/compat/web.ts by `npm run types`. Do not edit.

declare namespace bianma {
  /** Any `ArrayBuffer`, `SharedArrayBuffer` or view of one, such as a `Buffer`. */
  type Bytes = ArrayBufferLike | ArrayBufferView

  /**
   * A label such as `gbk`, `Shift_JIS` or `1251`. Case and punctuation are ignored. As in browsers,
   * `latin1` and `ascii` mean windows-1252; ISO 8859-1 itself is `cp28591`.
   */
  type Encoding = CommonLabel | (string & {}) | number

  /** The labels for editor completion. `bianma list` prints all of them. */
  type CommonLabel =
    | `utf-${'7' | '8' | '16' | '16le' | '16be' | '32' | '32le' | '32be'}`
    | `windows-${874 | 1250 | 1251 | 1252 | 1253 | 1254 | 1255 | 1256 | 1257 | 1258}`
    | `iso-8859-${1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 | 13 | 14 | 15 | 16}`
    | `cp${437 | 737 | 775 | 850 | 852 | 855 | 857 | 858 | 866 | 932 | 936 | 949 | 950}`
    | `cp${'037' | 273 | 500 | 1047 | 1140}`
    | ('gbk' | 'gb2312' | 'gb18030' | 'big5' | 'shift_jis' | 'euc-jp' | 'iso-2022-jp' | 'euc-kr')
    | ('koi8-r' | 'koi8-u' | 'macintosh' | 'x-mac-cyrillic' | 'latin1' | 'ascii' | 'cesu-8')
    | ('hex' | 'base64' | 'binary')

  /** For code written against iconv-lite's typings. */
  type BuiltinEncoding = string

  /**
   * A `Buffer` that is not backed by shared memory, so `fetch` and `Blob` accept it. Without Node it
   * is a plain `Uint8Array`.
   */
  type NodeBuffer = typeof globalThis extends {
    Buffer: {
      alloc(size: number): infer Result
    }
  }
    ? Result
    : Uint8Array<ArrayBuffer>
  interface DecodeOptions {
    /** Throw a `TypeError` (`ERR_MALFORMED_BYTES`) for malformed bytes, instead of writing U+FFFD. */
    fatal?: boolean | undefined
    /** Whether to strip a Unicode BOM. A function is called when one is stripped. Default: `true`. */
    stripBOM?: boolean | (() => void) | undefined
    /** The byte order of `utf-16` and `utf-32` input that does not indicate it. Default: little-endian. */
    defaultEncoding?: Encoding | undefined
    /** Replaces malformed bytes, except in UTF-8, UTF-16 and UTF-7. May be empty. Default: U+FFFD. */
    defaultCharUnicode?: string | undefined
  }
  interface EncodeOptions {
    /**
     * Throw a `TypeError` (`ERR_UNMAPPABLE_CHARACTER`) for an unmappable character or a lone surrogate
     * that `invalidCharHandler` does not replace, instead of writing `?` or U+FFFD.
     */
    fatal?: boolean | undefined
    /** Start a Unicode encoding with a BOM. Default: only for `utf-16` and `utf-32`. */
    addBOM?: boolean | null | undefined
    /** The byte order of `utf-32`. Default: `utf-32le`. */
    defaultEncoding?: Encoding | undefined
    /** The byte that replaces an unmappable character in a legacy charset. Default: that of `?`. */
    defaultCharByte?: number | undefined
    /**
     * Also encode the characters that the Encoding Standard only decodes: Big5's Hong Kong characters,
     * JIS X 0212 in EUC-JP, four-byte codes in GBK, user-defined characters in Shift_JIS, and halfwidth
     * katakana in ISO-2022-JP.
     */
    encodeLegacyChars?: boolean | undefined
    /**
     * Called for each unmappable character, with its index in code points within the current write.
     * Return a string to encode instead, `true` to cancel the write (which then returns `null`), or
     * nothing for the default.
     * @example encode('한😀', 'gbk', { invalidCharHandler: (char) => `&#${char.codePointAt(0)};` })
     */
    invalidCharHandler?: ((char: string, index: number) => string | boolean | void) | undefined
  }

  /** Options with no handler, so that the result cannot be `null`. */
  type WithoutHandler<Options> = Options & {
    invalidCharHandler?: undefined
  }

  /**
   * Decodes in chunks, which may split a character anywhere. When `write` throws under `fatal`, that
   * chunk's text is discarded, and the next chunk continues at the right position.
   */
  interface DecoderStream<Input extends Bytes = Bytes> {
    write(bytes: Input): string
    /** Returns the text of any incomplete input, and resets the decoder. */
    end(): string | undefined
  }

  /**
   * Encodes in chunks, which may split a surrogate pair. When `write` throws under `fatal`, that chunk
   * is discarded.
   */
  interface EncoderStream<
    Output extends Uint8Array = NodeBuffer,
    CanCancel extends boolean = false,
  > {
    write(text: string): CanCancel extends true ? Output | null : Output
    /** Returns the bytes of any incomplete input. The encoder can be used again. */
    end(): (CanCancel extends true ? Output | null : Output) | undefined
  }
  interface Codec<Output extends Uint8Array = NodeBuffer> {
    /** The name that `getEncodings` lists. */
    encodingName: string
    bomAware?: boolean | undefined
    decoder: new (options?: DecodeOptions, codec?: Codec<Output>) => DecoderStream
    encoder: new (options?: EncodeOptions, codec?: Codec<Output>) => EncoderStream<Output>
    createDecoder(options?: DecodeOptions): DecoderStream
    createEncoder(options?: EncodeOptions): EncoderStream<Output>
  }

  /** Returns one name for each encoding, in alphabetical order. */
  export function getEncodings(): string[]

  /**
   * Decodes `bytes`. A BOM never changes `encoding`; it only selects the byte order of `utf-16` and
   * `utf-32`.
   * @throws {RangeError} for an unknown label
   * @example decode(Buffer.from('c4e3bac3', 'hex'), 'gbk') // '你好'
   */
  export function decode(bytes: Bytes, encoding: Encoding, options?: DecodeOptions): string

  /** Whether `label` names an encoding. */
  export function encodingExists(label: string | number): boolean

  /** Returns a decoder for input in chunks. */
  export function getDecoder(encoding: Encoding, options?: DecodeOptions): DecoderStream

  /** Returns a Web stream from bytes to text. */
  export function decodeWebStream(
    encoding: Encoding,
    options?: DecodeOptions,
  ): TransformStream<Bytes, string>
  type PlainBytes = Uint8Array<ArrayBuffer>

  /**
   * Encodes `text`. An unmappable character becomes one `?`, unless `fatal` is set.
   * @throws {RangeError} for an unknown label
   */
  export function encode(
    text: string,
    encoding: Encoding,
    options?: WithoutHandler<EncodeOptions>,
  ): PlainBytes
  export function encode(
    text: string,
    encoding: Encoding,
    options?: EncodeOptions,
  ): PlainBytes | null

  /** Returns an encoder for input in chunks. */
  export function getEncoder(
    encoding: Encoding,
    options?: WithoutHandler<EncodeOptions>,
  ): EncoderStream<PlainBytes>
  export function getEncoder(
    encoding: Encoding,
    options?: EncodeOptions,
  ): EncoderStream<PlainBytes, boolean>

  /** Returns a Web stream from text to bytes. */
  export function encodeWebStream(
    encoding: Encoding,
    options?: EncodeOptions,
  ): TransformStream<string, PlainBytes>

  /** Returns the same object for every label of an encoding. */
  export const getCodec: (encoding: Encoding) => Codec<PlainBytes>
  export interface Iconv {
    decode: typeof decode
    decodeWebStream: typeof decodeWebStream
    encode: typeof encode
    encodeWebStream: typeof encodeWebStream
    encodingExists: typeof encodingExists
    getCodec: typeof getCodec
    getDecoder: typeof getDecoder
    getEncoder: typeof getEncoder
    getEncodings: typeof getEncodings
    /** Whether the runtime has `TransformStream`, which the Web streams require. */
    readonly supportsWebStreams: boolean
  }
  const iconv: Iconv
  export {
    type BuiltinEncoding,
    type Codec,
    type DecodeOptions,
    type DecoderStream,
    type EncodeOptions,
    type EncoderStream,
    type Encoding,
    iconv as default,
  }
}

export = bianma
