import type { Encoding } from '../charset/public.ts'
import type { CharacterSet } from './character-set.ts'
import type { Dialect } from './dialects.ts'

/** A value that is escaped as its string form. */
export type Scalar = string | number | bigint | boolean

export interface CharsetOption {
  /**
   * The charset of the escaped bytes: UTF-8 (the default) or any legacy charset. As in browsers,
   * UTF-16 means UTF-8, and an unmappable character is written as `%26%23128512%3B`. The labels of
   * Java and .NET are accepted too. UTF-7, UTF-32, CESU-8, hex and base64 are rejected.
   */
  charset?: Encoding | undefined
}

export interface PercentEncodeOptions extends CharsetOption {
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

export interface UnescapeOptions {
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

export interface PercentDecodeOptions extends UnescapeOptions {
  /** Decode `+` as a space. */
  plusAsSpace?: boolean | undefined
}
