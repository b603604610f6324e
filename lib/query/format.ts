// How a query is written: its escaping and its delimiters.

import type { EncodingInfo } from '../charset/encodings.ts'
import { AsciiSet, type EscapeConfig, createEscapeConfig, escape } from '../engine/percent.ts'
import { rejectEncodingOption, toCharset } from '../percent/charsets.ts'
import { DIALECTS, type DialectSettings, toDialect } from '../percent/dialects.ts'
import { validateBoolean } from '../validate.ts'
import { Delimiters, FORM_DELIMITERS } from './splitter.ts'
import type { SetQueryOptions } from './types.ts'

export class QueryFormat {
  readonly config: EscapeConfig<EncodingInfo>
  readonly delimiters: Delimiters
  /** Whether unreserved text is written as it is, and each delimiter is one ASCII character. */
  readonly supportsBatch: boolean
  /** Whether an unmappable character is an error that should name its field. */
  readonly isFatal: boolean
  /** `[` and `]`, escaped. */
  readonly openBracket: string
  readonly closeBracket: string
  /** The last result of `withDelimiters`. Keys are cached by format, so it must be reused. */
  #variant: QueryFormat = this

  constructor(
    config: EscapeConfig<EncodingInfo>,
    delimiters: Delimiters = FORM_DELIMITERS,
    isFatal: boolean = false,
  ) {
    this.isFatal = isFatal
    this.config = config
    this.delimiters = delimiters
    this.supportsBatch =
      delimiters.areSingleUnits &&
      (delimiters.separatorCode | delimiters.equalsCode) < 0x80 &&
      config.charset.encodesAsciiUnchanged
    this.openBracket = escape('[', config)
    this.closeBracket = escape(']', config)
  }

  withDelimiters(separator: string, equals: string): QueryFormat {
    if (this.#hasDelimiters(separator, equals)) return this
    if (!this.#variant.#hasDelimiters(separator, equals)) {
      this.#variant = new QueryFormat(this.config, new Delimiters(separator, equals), this.isFatal)
    }
    return this.#variant
  }

  #hasDelimiters(separator: string, equals: string): boolean {
    return this.delimiters.separator === separator && this.delimiters.equals === equals
  }
}

const COMMA = 0x2c

interface CachedFormat {
  dialect: DialectSettings
  escapesComma: boolean
  format: QueryFormat
}

/** By the charset's number. A program uses few dialects, so a list is faster than a `Map`. */
const formats: CachedFormat[][] = Array.from({ length: 256 }, () => [])

/** @param escapesComma escape `,` even if the dialect keeps it, because it separates list items */
export function getQueryFormat(
  dialect: DialectSettings,
  charset: EncodingInfo,
  fatal: boolean = false,
  escapesComma: boolean = false,
): QueryFormat {
  const entries = formats[charset.number]
  for (let index = 0; index < entries.length; index++) {
    const entry = entries[index]
    const isMatch = entry.dialect === dialect && entry.escapesComma === escapesComma
    if (isMatch && entry.format.isFatal === fatal) return entry.format
  }
  const format = createFormat(dialect, charset, fatal, escapesComma)
  entries.push({ dialect, escapesComma, format })
  return format
}

function createFormat(
  dialect: DialectSettings,
  charset: EncodingInfo,
  fatal: boolean,
  escapesComma: boolean,
): QueryFormat {
  const { keepInQuery } = dialect
  const keep = escapesComma ? new AsciiSet(keepInQuery.members.with(COMMA, 0)) : keepInQuery
  const config = createEscapeConfig({
    ...dialect,
    keep,
    charset,
    fatal,
    encodingName: charset.name,
  })
  return new QueryFormat(config, FORM_DELIMITERS, fatal)
}

/** Resolves the `charset` and `fatal` options, in `dialect` or else that of the options. */
export function toQueryFormat(
  options: SetQueryOptions & { encoding?: unknown },
  dialect: DialectSettings = toDialect(options.dialect, DIALECTS.form),
  escapesComma: boolean = false,
): QueryFormat {
  rejectEncodingOption(options.encoding)
  const fatal = validateBoolean(options.fatal, 'fatal')
  return getQueryFormat(dialect, toCharset(options.charset), fatal, escapesComma)
}
