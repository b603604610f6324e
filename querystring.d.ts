// Generated from lib/compat/querystring.ts by `npm run types`. Do not edit.

/**
 * `node:querystring`, with a `charset` option. One difference is intentional: literal non-ASCII text
 * beside an invalid escape is preserved.
 */
declare namespace querystring {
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
  interface StringifyOptions {
    /** Escapes each key and value, instead of `escape` and `charset`. */
    encodeURIComponent?: ((text: string) => string) | undefined
    /** UTF-8 (the default) or any legacy charset. An unmappable character is written as `%26%23128512%3B`. */
    charset?: Encoding | undefined
  }
  interface ParseOptions {
    /** Fields past this count are ignored. 0 means no limit. Default: 1000. */
    maxKeys?: number | undefined
    /** Decodes each key and value, instead of `unescape` and `charset`. */
    decodeURIComponent?: ((text: string) => string) | undefined
    /** Default: UTF-8. Of a list, the most likely charset of the whole query is used. */
    charset?: Encoding | readonly Encoding[] | undefined
  }
  interface ParsedUrlQuery {
    [key: string]: string | string[] | undefined
  }
  interface ParsedUrlQueryInput {
    [key: string]:
      | string
      | number
      | boolean
      | bigint
      | readonly (string | number | boolean | bigint)[]
      | null
      | undefined
  }

  /** Escapes all but letters, digits and `!'()*-._~`, as UTF-8. */
  export function escape(this: void, text: string): string
  /** Decodes UTF-8 escapes. An invalid escape is kept, and malformed bytes become U+FFFD. */
  export function unescape(this: void, text: string, decodeSpaces?: boolean): string
  /**
   * Returns the bytes that the escapes represent. As in Node, each literal code unit becomes its low
   * byte, so `text` may be a binary string.
   */
  export function unescapeBuffer(this: void, text: string, decodeSpaces?: boolean): NodeBuffer
  /** An array repeats its key. Anything but a string, finite number, bigint or boolean is empty. */
  export function stringify(
    this: void,
    object?: ParsedUrlQueryInput,
    sep?: string | null,
    eq?: string | null,
    options?: StringifyOptions,
  ): string
  /** Returns an object with no prototype, in which a repeated key has an array. Invalid input does not throw. */
  export function parse(
    this: void,
    query: string | null | undefined,
    sep?: string | null,
    eq?: string | null,
    options?: ParseOptions,
  ): ParsedUrlQuery
  /** An alias of `stringify`. */
  export let encode: typeof stringify
  /** An alias of `parse`. */
  export let decode: typeof parse

  export type {
    StringifyOptions,
    ParseOptions,
    ParsedUrlQuery,
    ParsedUrlQueryInput,
    querystring as Querystring,
  }
}

export = querystring
