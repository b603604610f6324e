// Generated from lib/index.ts by `npm run types`. Do not edit.

// @ts-ignore -- @types/node is optional
import type { Transform, TransformOptions } from 'node:stream'

declare namespace bianma {
  /**
   * Writes each character above U+FFFF as `&#N;`, and changes nothing else.
   * It does not make text safe for HTML.
   * @example utf16toEntities('😈') // '&#128520;'
   */
  export function utf16toEntities(text: string): string

  /**
   * As {@link utf16toEntities}, but where `text` already contains such a reference, its `&` is written
   * as `&#38;`, so that {@link unescapeAstral} restores any input. It does not make text safe for HTML.
   */
  export function escapeAstral(text: string): string

  /** Reverses {@link escapeAstral}, and keeps all other references. The result is not safe for HTML. */
  export function unescapeAstral(text: string): string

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

  /** The options of `encode` that change the length of its result. */
  type TruncateOptions = Pick<EncodeOptions, 'addBOM' | 'encodeLegacyChars'>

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
  interface CollectingStream<Output> extends Transform {
    /** Calls `callback` once, with all of the output or with the error. */
    collect(callback: (error: Error | null, output?: Output) => void): this
  }
  type StreamOptions = Omit<TransformOptions, 'defaultEncoding'>

  /** An error caused by the contents of the input. */
  interface DataError extends Error {
    code: 'ERR_MALFORMED_BYTES' | 'ERR_MALFORMED_ESCAPE' | 'ERR_UNMAPPABLE_CHARACTER'
    /** In bytes or UTF-16 code units, as the input is. A decoder counts from its first chunk. */
    offset: number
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

  /**
   * Encodes `text`. An unmappable character becomes one `?`, unless `fatal` is set.
   * @throws {RangeError} for an unknown label
   */
  export function encode(
    text: string,
    encoding: Encoding,
    options?: WithoutHandler<EncodeOptions>,
  ): NodeBuffer
  export function encode(
    text: string,
    encoding: Encoding,
    options?: EncodeOptions,
  ): NodeBuffer | null

  /**
   * Equivalent to `encode(decode(bytes, from), to)` with no intermediate string, so the input may be
   * longer than any string. It accepts the options of both.
   */
  export function transcode(
    bytes: Bytes,
    from: Encoding,
    to: Encoding,
    options?: WithoutHandler<DecodeOptions & EncodeOptions>,
  ): NodeBuffer
  export function transcode(
    bytes: Bytes,
    from: Encoding,
    to: Encoding,
    options?: DecodeOptions & EncodeOptions,
  ): NodeBuffer | null

  /** Whether `label` names an encoding. */
  export function encodingExists(label: string | number): boolean

  /** Returns a decoder for input in chunks. */
  export function getDecoder(encoding: Encoding, options?: DecodeOptions): DecoderStream

  /** Returns an encoder for input in chunks. */
  export function getEncoder(
    encoding: Encoding,
    options?: WithoutHandler<EncodeOptions>,
  ): EncoderStream
  export function getEncoder(
    encoding: Encoding,
    options?: EncodeOptions,
  ): EncoderStream<NodeBuffer, boolean>

  /** Returns the same object for every label of an encoding. */
  export const getCodec: (encoding: Encoding) => Codec

  /** Returns a Node stream from bytes to text. A chunk of text makes it emit an error. */
  export function decodeStream(
    encoding: Encoding,
    options?: DecodeOptions & StreamOptions,
  ): CollectingStream<string>

  /** Returns a Node stream from text to bytes. A chunk of bytes makes it emit an error. */
  export function encodeStream(
    encoding: Encoding,
    options?: EncodeOptions & StreamOptions,
  ): CollectingStream<NodeBuffer>

  /** Returns a Web stream from bytes to text. */
  export function decodeWebStream(
    encoding: Encoding,
    options?: DecodeOptions,
  ): TransformStream<Bytes, string>

  /** Returns a Web stream from text to bytes. */
  export function encodeWebStream(
    encoding: Encoding,
    options?: EncodeOptions,
  ): TransformStream<string, NodeBuffer>

  /**
   * Returns the longest prefix of `text` for which `encode` returns at most `maxByteLength` bytes,
   * including any BOM and final escape sequence. It never splits a surrogate pair, but may split a
   * sequence of code points, such as a letter and its combining mark.
   * @throws {RangeError} for an unknown label
   * @example truncateToByteLength('中文abc', 5, 'gbk') // '中文a'
   */
  export function truncateToByteLength(
    text: string,
    maxByteLength: number,
    encoding: Encoding,
    options?: TruncateOptions,
  ): string
  interface TextDecoderOptions {
    /** Throw a `TypeError` for malformed bytes, instead of writing U+FFFD. */
    fatal?: boolean | undefined
    /** Keep a BOM in the text. */
    ignoreBOM?: boolean | undefined
  }

  /** The global class, with the Encoding Standard's results on every runtime. It accepts resizable buffers. */
  export class TextDecoder {
    #private
    /** @throws {RangeError} for a label that is not the Encoding Standard's */
    constructor(label?: string, options?: TextDecoderOptions | undefined)
    get encoding(): string
    get fatal(): boolean
    get ignoreBOM(): boolean
    /**
     * With `stream`, more input follows, and an incomplete character is buffered. A call that throws
     * for malformed bytes resets the decoder.
     */
    decode(
      input?: Bytes,
      options?:
        | {
            stream?: boolean | undefined
          }
        | undefined,
    ): string
  }

  /** The global class, with the results of {@link TextDecoder}. */
  export class TextDecoderStream {
    #private
    /** @throws {RangeError} for a label that is not the Encoding Standard's */
    constructor(label?: string, options?: TextDecoderOptions | undefined)
    get encoding(): string
    get fatal(): boolean
    get ignoreBOM(): boolean
    get readable(): ReadableStream<string>
    get writable(): WritableStream<Bytes>
  }

  /** A decoder or encoder, as the streams use it. An empty or absent result emits nothing. */
  interface Converter<Output = string | Uint8Array> {
    write(chunk: unknown): Output | null
    end(): Output | null | undefined
  }
  type ConverterStreamClass<Output> = new (
    converter: Converter<Output>,
    options?: StreamOptions,
  ) => CollectingStream<Output>

  /** The class of the streams that `decodeStream` returns. */
  const DecodeStream: ConverterStreamClass<string>

  /** The class of the streams that `encodeStream` returns. */
  const EncodeStream: ConverterStreamClass<NodeBuffer>

  /** Whether the runtime has Node's streams, which `decodeStream` and `encodeStream` require. */
  export const supportsStreams: boolean

  /** The evidence that determined an encoding. */
  type EncodingSource = 'bom' | 'header' | 'meta' | 'xml' | 'css' | 'detected' | 'default'

  /** One decoding of the input. */
  interface RankedEncoding {
    /** The WHATWG name in lower case or, if there is none, a label that `decode` accepts. */
    encoding: string
    /** The probability that the decoded text is right, from 0 to 1. */
    confidence: number
  }

  /** A BCP 47 tag such as `'zh-CN'`, or a list of them. */
  type Language = string | readonly string[]
  interface DetectOptions {
    /** The URL of the input. Its top-level domain is a hint. */
    url?: string | URL | undefined
    /** The only encodings that may be chosen. */
    candidates?: readonly Encoding[] | undefined
    /**
     * The expected language. It decides short input, and loses to bytes that are clearly something
     * else. A well-formed tag that the model lacks has no effect.
     */
    language?: Language | undefined
  }
  interface DecodeTextOptions extends DetectOptions {
    /**
     * The whole `Content-Type` header. Its media type determines which declarations count: `<meta>`
     * in HTML, the XML declaration in XML, `@charset` in CSS, and none in other text.
     */
    contentType?: string | null | undefined
    /** The encoding to prefer if the bytes are ambiguous. */
    defaultEncoding?: CommonLabel | (string & {}) | undefined
  }
  interface DecodeHtmlOptions extends DecodeTextOptions {
    /** Follow the standards exactly: use the first declaration, and detect nothing. */
    strict?: boolean | undefined
  }
  interface DecodeResponseOptions extends DecodeHtmlOptions {
    /** The maximum length of the body after decompression. Default: 256 MiB. */
    maxBytes?: number | undefined
  }
  interface DecodedPage extends RankedEncoding {
    text: string
    source: EncodingSource
    /** Whether any bytes were malformed or truncated, and became U+FFFD. */
    malformed: boolean
  }
  interface DecodedText extends DecodedPage {
    /** Whether the input has both UTF-8 and legacy text. If so, `encoding` is the legacy one. */
    mixed: boolean
  }

  /** A stream from bytes to text that emits `'encoding'` once. */
  type PageStream = {
    [Method in 'on' | 'once' | 'addListener' | 'prependListener' | 'prependOnceListener']: (
      event: 'encoding',
      listener: (encoding: string, source: EncodingSource) => void,
    ) => PageStream
  } & CollectingStream<string>

  /**
   * Returns the most likely encoding of `bytes`, ignoring their declarations. ASCII is `utf-8`.
   * @example detectEncoding(encode('图书馆', 'gbk')) // 'gbk'
   */
  export function detectEncoding(bytes: Bytes, options?: DetectOptions): string

  /**
   * Returns the possible encodings of `bytes`, best first, with one entry for each distinct text. The
   * result is empty for binary data.
   */
  export function rankEncodings(bytes: Bytes, options?: DetectOptions): RankedEncoding[]

  /**
   * Decodes a page in its most likely encoding, weighing its header and its own declarations against
   * its bytes. docs/detection.md has the rules.
   */
  export function decodeHtml(bytes: Bytes, options?: DecodeHtmlOptions): DecodedPage

  /**
   * Applies {@link decodeHtml} to a `fetch` response of any status, with its `Content-Type`,
   * `Content-Language` and URL as hints. Rejects if the body is truncated, and with a `RangeError` if
   * it exceeds `maxBytes`.
   */
  export function decodeResponse(
    response: Response,
    options?: DecodeResponseOptions,
  ): Promise<DecodedPage>

  /**
   * `decodeHtml` as a stream. It buffers less than 1 MiB for detection, so it outputs the same text
   * unless the evidence comes later than that. It emits `'encoding'` once, with the name and the
   * source, before any text that is not ASCII.
   */
  export function decodeHtmlStream(options?: DecodeHtmlOptions): PageStream

  /**
   * Decodes a file, a log or the output of a process. Each line, or smaller run, is read as UTF-8 or
   * as the one legacy encoding of the input, whichever is more likely. `source` and `confidence`
   * describe the legacy text.
   * @example decodeText(Buffer.concat([encode('编译成功\n', 'gbk'), Buffer.from('测试通过\n')])).text // '编译成功\n测试通过\n'
   */
  export function decodeText(bytes: Bytes, options?: DecodeTextOptions): DecodedText

  /**
   * {@link decodeText} as a stream, with the same text for any chunking. It outputs a complete line as
   * soon as that line is unambiguous, and buffers about 1 MiB at most. It emits `'encoding'` once, at
   * the end of the input.
   */
  export function decodeTextStream(options?: DecodeTextOptions): PageStream

  /**
   * An immutable set of ASCII characters, for the `allowed` option of `percentEncode`. Other text is
   * always escaped. The `url…` sets have letters, digits, `!$&'()*+,-.=_~` and the characters shown.
   */
  export class CharacterSet {
    #private
    private constructor()
    /** @throws {RangeError} for a character that is not ASCII */
    static of(characters: string): CharacterSet
    with(characters: string): CharacterSet
    without(characters: string): CharacterSet
    /** The complement within ASCII. */
    inverted(): CharacterSet
    has(character: string): boolean
    static readonly alphanumerics: CharacterSet
    /** `;` */
    static readonly urlUserAllowed: CharacterSet
    /** `;` */
    static readonly urlPasswordAllowed: CharacterSet
    /** `;:[]` */
    static readonly urlHostAllowed: CharacterSet
    /** `/:@` */
    static readonly urlPathAllowed: CharacterSet
    /** `/:;?@` */
    static readonly urlQueryAllowed: CharacterSet
    /** `/:;?@` */
    static readonly urlFragmentAllowed: CharacterSet
  }

  /**
   * The global function: escapes everything but letters, digits and `!'()*-._~`, as UTF-8.
   * @throws {URIError} for a lone surrogate
   */
  export const encodeURIComponent: (value: string | number | boolean) => string

  /**
   * The global function: as {@link encodeURIComponent}, but also keeps `#$&+,/:;=?@`.
   * @throws {URIError} for a lone surrogate
   */
  export const encodeURI: (value: string | number | boolean) => string

  /**
   * The global function. `percentDecode` is the lenient alternative.
   * @throws {URIError} for an invalid escape, or escapes that are not UTF-8
   */
  export const decodeURIComponent: (value: string) => string

  /**
   * The global function: as {@link decodeURIComponent}, but keeps the escapes of `#$&+,/:;=?@`.
   * @throws {URIError} for an invalid escape, or escapes that are not UTF-8
   */
  export const decodeURI: (value: string) => string

  /**
   * The well-known JavaScript recipe: keeps letters, digits and `-_.~`, and writes a space as `+`.
   *
   * PHP itself escapes `~` and never throws. To compute a signature, use `php.urlencode`.
   * @throws {URIError} for a lone surrogate
   */
  export const phpUrlencode: (value: string | number | boolean) => string

  /**
   * The well-known JavaScript recipe: decodes `+` as a space, and otherwise acts as
   * {@link decodeURIComponent}.
   *
   * PHP itself never throws. To check a signature, use `php.urldecode`.
   * @throws {URIError} for an invalid escape, or escapes that are not UTF-8
   */
  export const phpUrldecode: (value: string) => string

  /**
   * | dialect | keeps, besides letters and digits | space | matches |
   * |---|---|---|---|
   * | `component` | `!'()*-._~` | `%20` | `encodeURIComponent` |
   * | `uri` | those and `#$&+,/:;=?@` | `%20` | `encodeURI` |
   * | `rfc3986` | `-._~` | `%20` | PHP's `rawurlencode`, OAuth 1, AWS SigV4 |
   * | `form` | `*-._` | `+` | browsers' forms, `URLSearchParams` |
   * | `php` | `-._` | `+` | PHP's `urlencode` |
   * | `java` | `*-._` | `+` | `URLEncoder`, which escapes every byte of an escaped character |
   * | `dotnet` | `!()*-._` | `+` | `HttpUtility.UrlEncode`, which writes lower-case digits |
   */
  type Dialect = 'component' | 'uri' | 'rfc3986' | 'form' | 'php' | 'java' | 'dotnet'

  /** A value that is escaped as its string form. */
  type Scalar = string | number | bigint | boolean
  interface CharsetOption {
    /**
     * The charset of the escaped bytes: UTF-8 (the default) or any legacy charset. As in browsers,
     * UTF-16 means UTF-8, and an unmappable character is written as `%26%23128512%3B`. The labels of
     * Java and .NET are accepted too. UTF-7, UTF-32, CESU-8, hex and base64 are rejected.
     */
    charset?: Encoding | undefined
  }
  interface PercentEncodeOptions extends CharsetOption {
    /** Default: `component`. */
    dialect?: Dialect | undefined
    /** The characters to keep, instead of the dialect's. */
    allowed?: CharacterSet | undefined
    /** Write `%e4` for `%E4`. Default: only in the `dotnet` dialect. */
    lowercase?: boolean | undefined
    /** Keep each valid `%XX`, so that an escape is never escaped again. */
    keepEscapes?: boolean | undefined
    /**
     * Throw a `URIError` (a `DataError`) for an unmappable character, and for a lone surrogate, which
     * otherwise counts as U+FFFD.
     */
    fatal?: boolean | undefined
  }
  interface UnescapeOptions {
    /**
     * Default: UTF-8. Of a list, the most likely charset is used. An earlier entry has a higher prior,
     * and a legacy charset implies its languages.
     */
    charset?: Encoding | readonly Encoding[] | undefined
    /** Throw a `URIError` (a `DataError`) for an invalid escape or malformed bytes. */
    fatal?: boolean | undefined
    /** Also decode `%u4E2D`, which `escape()` and ASP.NET write. */
    unicodeEscapes?: boolean | undefined
    /** Also decode `&#128512;`, which a browser writes for an unmappable character. */
    numericReferences?: boolean | undefined
  }
  interface PercentDecodeOptions extends UnescapeOptions {
    /** Decode `+` as a space. */
    plusAsSpace?: boolean | undefined
  }

  /**
   * Escapes text, or bytes as they are. A number, bigint or boolean is converted to a string.
   * @example percentEncode('iPhone 手机', { charset: 'gbk', dialect: 'form' }) // 'iPhone+%CA%D6%BB%FA'
   */
  export function percentEncode(input: Scalar | Bytes, options?: PercentEncodeOptions): string

  /**
   * Decodes escapes. An invalid escape and literal non-ASCII text are kept, and malformed bytes become
   * U+FFFD.
   * @example percentDecode('%CA%D6%BB%FA', { charset: ['utf-8', 'gbk'] }) // '手机'
   */
  export function percentDecode(input: string | Bytes, options?: PercentDecodeOptions): string

  /** Returns the bytes that the escapes represent. Literal non-ASCII text becomes UTF-8. */
  export function percentDecodeBytes(
    input: string | Bytes,
    options?: {
      plusAsSpace?: boolean | undefined
    },
  ): NodeBuffer

  /** Any Temporal value. The type is structural, so it needs no Temporal typings. */
  interface TemporalValue {
    readonly [Symbol.toStringTag]: `Temporal.${string}`
  }

  /**
   * Bytes are escaped as they are. `undefined` is omitted, and `null` is an empty value. A `Date` is
   * written by `toISOString`, and a `URL` or Temporal value in its string form.
   */
  type QueryScalar = Scalar | Bytes | Date | URL | TemporalValue | null | undefined

  /** An array is written as `arrayFormat` says. */
  type QueryValue = QueryScalar | readonly QueryScalar[]

  /** An object, or any iterable of pairs, such as a `Map` or `URLSearchParams`. */
  type QueryParams<T = Record<string, QueryValue>> =
    | (object & { readonly [Key in keyof T]: QueryValue })
    | Iterable<readonly [string | number, QueryValue] | readonly QueryValue[]>
  interface EncodeCharsetOptions extends CharsetOption {
    /**
     * Throw a `DataError` for an unmappable character, instead of writing a numeric reference, and for
     * a lone surrogate, which otherwise counts as U+FFFD.
     */
    fatal?: boolean | undefined
  }
  interface SetQueryOptions extends EncodeCharsetOptions {
    /** Default: `form`. In every dialect, `#&+;=?` are escaped, so a value stays in its field. */
    dialect?: Dialect | undefined
  }

  /**
   * | format | `{ a: [1, 2] }`, with its brackets unescaped |
   * |---|---|
   * | `repeat` | `a=1&a=2` |
   * | `brackets` | `a[]=1&a[]=2` |
   * | `indices` | `a[0]=1&a[1]=2` |
   * | `comma` | `a=1,2` |
   */
  type ArrayFormat = 'repeat' | 'brackets' | 'indices' | 'comma'

  /** `brackets` writes `{ a: { b: 1 } }` as `a[b]=1`, with the brackets escaped, and `dots` as `a.b=1`. */
  type NestedFormat = 'brackets' | 'dots'
  interface BuildQueryOptions extends SetQueryOptions {
    /**
     * Sort the fields by their full key, stably: by code units as `URLSearchParams` does, or with this
     * function. `escaped` sorts by escaped key and then by escaped value, as OAuth 1 and AWS SigV4 do.
     */
    sort?: boolean | 'escaped' | ((a: string, b: string) => number) | undefined
    /** Default: `repeat`. */
    arrayFormat?: ArrayFormat | undefined
    /** How to write an object, a `Map` or an array inside another. Without it, nested data throws. */
    nested?: NestedFormat | undefined
  }

  /** The charset is that of `charsetField`, else of `contentType`, else `charset`. */
  interface QueryCharsetOptions extends Pick<UnescapeOptions, 'charset'> {
    /** The field that names the charset. It is ignored if it is missing or empty. */
    charsetField?: string | undefined
    /** The whole `Content-Type` header of a form body. */
    contentType?: string | null | undefined
  }
  interface ParseQueryOptions extends UnescapeOptions, QueryCharsetOptions {
    /** Return the bytes that were sent instead of text, to verify a signature. */
    raw?: boolean | undefined
    /** The maximum number of fields. Default: 10000. */
    maxKeys?: number | undefined
  }
  interface HttpBuildQueryOptions extends EncodeCharsetOptions {
    /** Written, unescaped, before each top-level key that is an integer. */
    numericPrefix?: string | undefined
    /** Default: `&`. */
    separator?: string | undefined
    /** `rfc1738` (the default) writes a space as `+`, and `rfc3986` as `%20`. */
    encoding?: 'rfc1738' | 'rfc3986' | undefined
  }
  interface ParseStrOptions extends QueryCharsetOptions {
    /** PHP's `max_input_vars`. Default: 1000. */
    maxVars?: number | undefined
    /** PHP's `max_input_nesting_level`. Default: 64. */
    maxDepth?: number | undefined
  }
  type PhpValue =
    | string
    | PhpValue[]
    | {
        [key: string]: PhpValue | undefined
      }
  interface PhpFunctions {
    /** Keeps letters, digits and `-_.`, and writes a space as `+`. `true` is `1`, and `false` is empty. */
    urlencode(this: void, input: Scalar | Bytes, options?: EncodeCharsetOptions): string
    /** Keeps letters, digits and `-_.~`, and writes a space as `%20`. */
    rawurlencode(this: void, input: Scalar | Bytes, options?: EncodeCharsetOptions): string
    /** Decodes `+` as a space. An invalid escape is kept, and malformed bytes become U+FFFD. */
    urldecode(this: void, input: string | Bytes, options?: CharsetOption): string
    /** Keeps `+`. An invalid escape is kept, and malformed bytes become U+FFFD. */
    rawurldecode(this: void, input: string | Bytes, options?: CharsetOption): string
    /**
     * Nests with `%5B…%5D`, writes booleans as 1 and 0, and omits `null`, `undefined` and empty
     * arrays. A number that is not a safe integer is written as a PHP float, to 14 digits.
     * JavaScript orders an object's integer keys first, so use a `Map` where their order matters.
     * @throws {TypeError} for a cycle, or a value that PHP cannot represent, such as a `Date`
     */
    http_build_query(this: void, data: object, options?: HttpBuildQueryOptions): string
    /**
     * Returns the equivalent of `JSON.parse(json_encode($result))`, in objects with no prototype. As in
     * PHP, a dot or space in a name becomes `_`, and a repeated name has its last value.
     * @throws {RangeError} past a limit, where PHP would drop input, or for an unknown charset
     */
    parse_str(
      this: void,
      query: string | Bytes | null | undefined,
      options?: ParseStrOptions,
    ): Record<string, PhpValue | undefined>
  }

  /**
   * PHP 8's functions, byte for byte. Compute signatures with these, and not with `phpUrlencode`, which
   * keeps `~`.
   */
  export const php: PhpFunctions

  /**
   * Returns a query string or form body, with no leading `?`.
   * @throws {TypeError} for nested data without the `nested` option, or for a cycle
   * @throws {RangeError} for an invalid `Date`
   * @throws {URIError} under `fatal`, for an unmappable character
   * @example buildQuery({ wd: '中文', tag: ['a', 'b'] }, { charset: 'gbk' }) // 'wd=%D6%D0%CE%C4&tag=a&tag=b'
   * @example buildQuery({ page: { size: 10 } }, { nested: 'dots' }) // 'page.size=10'
   */
  export function buildQuery(
    params: object,
    options: BuildQueryOptions & {
      nested: NestedFormat
    },
  ): string
  export function buildQuery<T>(params: QueryParams<T>, options?: BuildQueryOptions): string
  interface EncodedFormData {
    body: Blob
    /** The `Content-Type` header, with the boundary. */
    contentType: string
  }

  /**
   * Encodes a form as `multipart/form-data`, as a browser sends it from a page in `charset`. Files are
   * not read or copied. The boundary has 128 random bits, so no field can contain it.
   * @throws {TypeError} under `fatal`, for an unmappable character
   * @example
   * const { body, contentType } = encodeFormData(form, { charset: 'gbk' })
   * await fetch(url, { method: 'POST', headers: { 'content-type': contentType }, body })
   */
  export function encodeFormData(
    formData: FormData,
    options?: EncodeCharsetOptions,
  ): EncodedFormData

  /** A query string or form body, or a `URL` whose query is read. */
  type QueryInput = string | URL | Bytes | null | undefined

  /**
   * Returns an object with no prototype, in which a repeated key has an array. One leading `?` is
   * dropped, and `null` or `undefined` is an empty query. Of a `charset` list, one charset is chosen
   * for the whole query. Under `raw`, the values are bytes, to which `unicodeEscapes` and
   * `numericReferences` do not apply.
   * @throws {RangeError} past `maxKeys`, or for an unknown charset
   * @example parseQuery('wd=%D6%D0%CE%C4', { charset: 'gbk' }).wd // '中文'
   */
  export function parseQuery(
    query: QueryInput,
    options: ParseQueryOptions & {
      raw: true
    },
  ): Record<string, NodeBuffer | NodeBuffer[] | undefined>
  export function parseQuery(
    query: QueryInput,
    options?: ParseQueryOptions & {
      raw?: false | undefined
    },
  ): Record<string, string | string[] | undefined>
  export function parseQuery(
    query: QueryInput,
    options?: ParseQueryOptions,
  ): Record<string, string | string[] | NodeBuffer | NodeBuffer[] | undefined>

  /**
   * As {@link parseQuery}, but returns the `[key, value]` pairs in order. Under `raw`, the keys are
   * bytes too.
   * @throws {RangeError} past `maxKeys`, or for an unknown charset
   * @example parseQueryEntries('b=1&a=2&b=3') // [['b', '1'], ['a', '2'], ['b', '3']]
   */
  export function parseQueryEntries(
    query: QueryInput,
    options: ParseQueryOptions & {
      raw: true
    },
  ): [key: NodeBuffer, value: NodeBuffer][]
  export function parseQueryEntries(
    query: QueryInput,
    options?: ParseQueryOptions & {
      raw?: false | undefined
    },
  ): [key: string, value: string][]
  export function parseQueryEntries(
    query: QueryInput,
    options?: ParseQueryOptions,
  ): [key: string, value: string][] | [key: NodeBuffer, value: NodeBuffer][]
  interface RepairOptions {
    /** The language that the text is expected to be in, as a BCP 47 tag or a list of them. */
    language?: Language | undefined
    /** The encodings that the text may really be in. */
    candidates?: readonly Encoding[] | undefined
    /** The encodings that may have been applied to it by mistake. */
    decodedAs?: readonly Encoding[] | undefined
  }

  /**
   * Repairs mojibake: text that was decoded with the wrong charset, once or several times. Good text
   * is returned as it is, also next to mojibake, and so is mojibake with two equally likely repairs.
   * Repairing the result again changes nothing. docs/repair.md lists what is covered.
   * @example repairText('cafÃ©') // 'café'
   */
  export function repairText(text: string, options?: RepairOptions): string

  /** Each part but `base` is unescaped text. With no base, protocol or host, the URL is relative. */
  interface UrlParts<T = Record<string, QueryValue>> {
    /**
     * An absolute URL, instead of `protocol`, `username`, `password`, `host` and `port`. `path` is
     * appended to its path and cannot leave it, and `query` is appended to its query.
     */
    base?: string | URL | undefined
    /** Default: `https`. */
    protocol?: string | undefined
    username?: string | undefined
    password?: string | undefined
    /** A domain or an IP address, optionally with a port. An internationalized domain becomes Punycode. */
    host?: string | undefined
    /** Omitted if it is the protocol's default. */
    port?: number | string | undefined
    /** A string, or segments in which `/` is escaped. A segment `.` or `..` throws. */
    path?: string | readonly (string | number)[] | undefined
    query?: QueryParams<T> | undefined
    fragment?: string | undefined
  }

  /**
   * Returns a URL in which no value can alter another part. `options` apply to the query alone.
   * @throws {TypeError} for a base, protocol, host or path that cannot be written safely
   * @example buildUrl({ host: 'example.com', path: ['a/b'], query: { q: 1 } }) // 'https://example.com/a%2Fb?q=1'
   * @example buildUrl({ base: 'https://example.com/v1', path: ['users', 7] }) // 'https://example.com/v1/users/7'
   */
  export function buildUrl(
    parts: Omit<UrlParts, 'query'> & {
      query?: object | undefined
    },
    options: BuildQueryOptions & {
      nested: NestedFormat
    },
  ): string
  export function buildUrl<T>(parts: UrlParts<T>, options?: BuildQueryOptions): string

  /** As in `node:url`: returns the Punycode form, or an empty string for an invalid domain. */
  export function domainToASCII(domain: string): string

  /** As in `node:url`: returns the Unicode form, or an empty string for an invalid domain. It requires Node. */
  export function domainToUnicode(domain: string): string

  /**
   * Returns the URL that a browser requests for the link `href` on a page in `charset`: the path in
   * UTF-8, and the query in the charset. Bytes, such as a raw `Location` header, are escaped as they are.
   * @throws {TypeError} if the result is not a valid URL
   */
  export function resolveUrl(
    href: string | URL | Bytes,
    base?: string | URL,
    options?: CharsetOption,
  ): string

  /**
   * Sets the keys of `changes`, or removes those that are `undefined`, and changes no other byte of
   * `url`, which may be relative. An existing key keeps its position, and a new key goes last.
   * @throws {URIError} under `fatal`, for an unmappable character
   * @example setQuery('/s?wd=%D6%D0&pn=1', { pn: 2 }) // '/s?wd=%D6%D0&pn=2'
   */
  export function setQuery<T>(
    url: string | URL,
    changes: QueryParams<T>,
    options?: SetQueryOptions,
  ): string

  /** The engine in use: the native addon, or WebAssembly where the addon cannot load. */
  export const engine: 'native' | 'wasm'
  export {
    type ArrayFormat,
    type BuildQueryOptions,
    type BuiltinEncoding,
    type Bytes,
    type CharsetOption,
    type Codec,
    type CollectingStream,
    type CommonLabel,
    type DataError,
    type DecodeHtmlOptions,
    type DecodeOptions,
    type DecodeResponseOptions,
    type DecodeTextOptions,
    type DecodedPage,
    type DecodedText,
    type DecoderStream,
    type DetectOptions,
    type Dialect,
    type EncodeCharsetOptions,
    type EncodeOptions,
    type EncodedFormData,
    type EncoderStream,
    type Encoding,
    type EncodingSource,
    type HttpBuildQueryOptions,
    DecodeStream as IconvLiteDecoderStream,
    EncodeStream as IconvLiteEncoderStream,
    type Language,
    type NestedFormat,
    type NodeBuffer,
    type PageStream,
    type ParseQueryOptions,
    type ParseStrOptions,
    type PercentDecodeOptions,
    type PercentEncodeOptions,
    type PhpFunctions,
    type PhpValue,
    type QueryCharsetOptions,
    type QueryInput,
    type QueryParams,
    type QueryScalar,
    type QueryValue,
    type RankedEncoding,
    type RepairOptions,
    type Scalar,
    type SetQueryOptions,
    type StreamOptions,
    type TemporalValue,
    type TextDecoderOptions,
    type TruncateOptions,
    type UnescapeOptions,
    type UrlParts,
    type WithoutHandler,
  }
  /** For code written against iconv-lite's typings. */
  export type Iconv = typeof bianma
  export { bianma as default }
}

export = bianma
