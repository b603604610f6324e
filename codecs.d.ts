// Generated from lib/compat/codecs.ts by `npm run types`. Do not edit.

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
interface EncoderStream<Output extends Uint8Array = NodeBuffer, CanCancel extends boolean = false> {
  write(text: string): CanCancel extends true ? Output | null : Output
  /** Returns the bytes of any incomplete input. The encoder can be used again. */
  end(): (CanCancel extends true ? Output | null : Output) | undefined
}
type PlainBytes = Uint8Array<ArrayBuffer>

/** The functions of `bianma/web` for one encoding. */
interface NamedCodec {
  encode(text: string, options?: WithoutHandler<EncodeOptions>): PlainBytes
  encode(text: string, options?: EncodeOptions): PlainBytes | null
  decode(bytes: Bytes, options?: DecodeOptions): string
  getEncoder(options?: WithoutHandler<EncodeOptions>): EncoderStream<PlainBytes>
  getEncoder(options?: EncodeOptions): EncoderStream<PlainBytes, boolean>
  getDecoder(options?: DecodeOptions): DecoderStream
  encodeWebStream(options?: EncodeOptions): TransformStream<string, PlainBytes>
  decodeWebStream(options?: DecodeOptions): TransformStream<Bytes, string>
}
export declare const armscii8: NamedCodec
export declare const base64: NamedCodec
export declare const big5: NamedCodec
export declare const binary: NamedCodec
export declare const cesu8: NamedCodec
export declare const cp1046: NamedCodec
export declare const cp1124: NamedCodec
export declare const cp1125: NamedCodec
export declare const cp1129: NamedCodec
export declare const cp1133: NamedCodec
export declare const cp1161: NamedCodec
export declare const cp1162: NamedCodec
export declare const cp1163: NamedCodec
export declare const cp20127: NamedCodec
export declare const cp21866: NamedCodec
export declare const cp28591: NamedCodec
export declare const cp28599: NamedCodec
export declare const cp28601: NamedCodec
export declare const cp437: NamedCodec
export declare const cp720: NamedCodec
export declare const cp737: NamedCodec
export declare const cp775: NamedCodec
export declare const cp808: NamedCodec
export declare const cp850: NamedCodec
export declare const cp852: NamedCodec
export declare const cp855: NamedCodec
export declare const cp856: NamedCodec
export declare const cp857: NamedCodec
export declare const cp858: NamedCodec
export declare const cp860: NamedCodec
export declare const cp861: NamedCodec
export declare const cp862: NamedCodec
export declare const cp863: NamedCodec
export declare const cp864: NamedCodec
export declare const cp865: NamedCodec
export declare const cp869: NamedCodec
export declare const cp922: NamedCodec
export declare const cp936: NamedCodec
export declare const cp950: NamedCodec
export declare const eucjp: NamedCodec
export declare const euckr: NamedCodec
export declare const gb18030: NamedCodec
export declare const gbk: NamedCodec
export declare const georgianacademy: NamedCodec
export declare const georgianps: NamedCodec
export declare const hex: NamedCodec
export declare const hproman8: NamedCodec
export declare const ibm866: NamedCodec
export declare const iso2022jp: NamedCodec
export declare const iso646cn: NamedCodec
export declare const iso646jp: NamedCodec
export declare const iso885910: NamedCodec
export declare const iso885913: NamedCodec
export declare const iso885914: NamedCodec
export declare const iso885915: NamedCodec
export declare const iso885916: NamedCodec
export declare const iso88592: NamedCodec
export declare const iso88593: NamedCodec
export declare const iso88594: NamedCodec
export declare const iso88595: NamedCodec
export declare const iso88596: NamedCodec
export declare const iso88597: NamedCodec
export declare const iso88598: NamedCodec
export declare const koi8r: NamedCodec
export declare const koi8t: NamedCodec
export declare const koi8u: NamedCodec
export declare const maccenteuro: NamedCodec
export declare const maccroatian: NamedCodec
export declare const maccyrillic: NamedCodec
export declare const macgreek: NamedCodec
export declare const maciceland: NamedCodec
export declare const macintosh: NamedCodec
export declare const macroman: NamedCodec
export declare const macromania: NamedCodec
export declare const macthai: NamedCodec
export declare const macturkish: NamedCodec
export declare const macukraine: NamedCodec
export declare const mik: NamedCodec
export declare const pt154: NamedCodec
export declare const rk1048: NamedCodec
export declare const shiftjis: NamedCodec
export declare const tcvn: NamedCodec
export declare const utf16: NamedCodec
export declare const utf16be: NamedCodec
export declare const utf16le: NamedCodec
export declare const utf32: NamedCodec
export declare const utf32be: NamedCodec
export declare const utf32le: NamedCodec
export declare const utf7: NamedCodec
export declare const utf7imap: NamedCodec
export declare const utf8: NamedCodec
export declare const viscii: NamedCodec
export declare const windows1250: NamedCodec
export declare const windows1251: NamedCodec
export declare const windows1252: NamedCodec
export declare const windows1253: NamedCodec
export declare const windows1254: NamedCodec
export declare const windows1255: NamedCodec
export declare const windows1256: NamedCodec
export declare const windows1257: NamedCodec
export declare const windows1258: NamedCodec
export declare const windows874: NamedCodec
export declare const xmaccyrillic: NamedCodec
export declare const xuserdefined: NamedCodec
export type { NamedCodec }
