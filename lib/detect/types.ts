// The public types of detection.

import type { CollectingStream, CommonLabel, Encoding } from '../charset/types.ts'
import type { EncodingSource, RankedEncoding } from '../engine/detect.ts'

/** A BCP 47 tag such as `'zh-CN'`, or a list of them. */
export type Language = string | readonly string[]

export interface DetectOptions {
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

export interface DecodeTextOptions extends DetectOptions {
  /**
   * The whole `Content-Type` header. Its media type determines which declarations count: `<meta>`
   * in HTML, the XML declaration in XML, `@charset` in CSS, and none in other text.
   */
  contentType?: string | null | undefined
  /** The encoding to prefer if the bytes are ambiguous. */
  defaultEncoding?: CommonLabel | (string & {}) | undefined
}

export interface DecodeHtmlOptions extends DecodeTextOptions {
  /** Follow the standards exactly: use the first declaration, and detect nothing. */
  strict?: boolean | undefined
}

export interface DecodeResponseOptions extends DecodeHtmlOptions {
  /** The maximum length of the body after decompression. Default: 256 MiB. */
  maxBytes?: number | undefined
}

export interface DecodedPage extends RankedEncoding {
  text: string
  source: EncodingSource
  /** Whether any bytes were malformed or truncated, and became U+FFFD. */
  malformed: boolean
}

export interface DecodedText extends DecodedPage {
  /** Whether the input has both UTF-8 and legacy text. If so, `encoding` is the legacy one. */
  mixed: boolean
}

/** A stream from bytes to text that emits `'encoding'` once. */
export type PageStream = {
  [Method in 'on' | 'once' | 'addListener' | 'prependListener' | 'prependOnceListener']: (
    event: 'encoding',
    listener: (encoding: string, source: EncodingSource) => void,
  ) => PageStream
} & CollectingStream<string>
