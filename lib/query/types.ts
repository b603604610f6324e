import type { Dialect } from '../percent/dialects.ts'
import type { CharsetOption, Scalar, UnescapeOptions } from '../percent/types.ts'
import type { Bytes } from '../validate.ts'

/** Any Temporal value. The type is structural, so it needs no Temporal typings. */
export interface TemporalValue {
  readonly [Symbol.toStringTag]: `Temporal.${string}`
}

/**
 * Bytes are escaped as they are. `undefined` is omitted, and `null` is an empty value. A `Date` is
 * written by `toISOString`, and a `URL` or Temporal value in its string form.
 */
export type QueryScalar = Scalar | Bytes | Date | URL | TemporalValue | null | undefined

/** An array is written as `arrayFormat` says. */
export type QueryValue = QueryScalar | readonly QueryScalar[]

/** An object, or any iterable of pairs, such as a `Map` or `URLSearchParams`. */
export type QueryParams<T = Record<string, QueryValue>> =
  | (object & { readonly [Key in keyof T]: QueryValue })
  | Iterable<readonly [string | number, QueryValue] | readonly QueryValue[]>

export interface EncodeCharsetOptions extends CharsetOption {
  /**
   * Throw a `DataError` for an unmappable character, instead of writing a numeric reference, and for
   * a lone surrogate, which otherwise counts as U+FFFD.
   */
  fatal?: boolean | undefined
}

export interface SetQueryOptions extends EncodeCharsetOptions {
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
export type ArrayFormat = 'repeat' | 'brackets' | 'indices' | 'comma'

/** `brackets` writes `{ a: { b: 1 } }` as `a[b]=1`, with the brackets escaped, and `dots` as `a.b=1`. */
export type NestedFormat = 'brackets' | 'dots'

export interface BuildQueryOptions extends SetQueryOptions {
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
export interface QueryCharsetOptions extends Pick<UnescapeOptions, 'charset'> {
  /** The field that names the charset. It is ignored if it is missing or empty. */
  charsetField?: string | undefined
  /** The whole `Content-Type` header of a form body. */
  contentType?: string | null | undefined
}

export interface ParseQueryOptions extends UnescapeOptions, QueryCharsetOptions {
  /** Return the bytes that were sent instead of text, to verify a signature. */
  raw?: boolean | undefined
  /** The maximum number of fields. Default: 10000. */
  maxKeys?: number | undefined
}
