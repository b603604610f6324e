import { findDeclaredEncoding } from '../charset/encodings.ts'
import { createTypeError, createValueError, describeValue } from '../errors.ts'
import { UTF8, rejectEncodingOption } from '../percent/charsets.ts'
import { DIALECTS, type DialectSettings } from '../percent/dialects.ts'
import { type KeyPath, ROOT_PATH, getFullKey } from '../query/fields.ts'
import { type QueryFormat, getQueryFormat, toQueryFormat } from '../query/format.ts'
import type { Walk } from '../query/length-guard.ts'
import { serializeFields } from '../query/serializer.ts'
import type { EncodeCharsetOptions } from '../query/types.ts'
import { DataWalker, type WalkStyle, isContainer } from '../query/walker.ts'
import { isAscii } from '../strings.ts'
import { validateOptions, validateString } from '../validate.ts'
import { formatNumber, isIntegerKey } from './numbers.ts'

export interface HttpBuildQueryOptions extends EncodeCharsetOptions {
  /** Written, unescaped, before each top-level key that is an integer. */
  numericPrefix?: string | undefined
  /** Default: `&`. */
  separator?: string | undefined
  /** `rfc1738` (the default) writes a space as `+`, and `rfc3986` as `%20`. */
  encoding?: 'rfc1738' | 'rfc3986' | undefined
}

/** @param key with `path`, the field that an error names */
function stringifyScalar(value: unknown, key: string, path: KeyPath = ROOT_PATH): string {
  if (typeof value === 'string') return value
  if (typeof value === 'number') return formatNumber(value)
  if (typeof value === 'boolean') return value ? '1' : '0'
  if (typeof value === 'bigint') return `${value}`
  const name = getFullKey(key, path)
  const subject = name === '' ? 'data' : `The field ${describeValue(name)}`
  throw createTypeError(subject, 'a scalar, an array, a Map or a plain object', value)
}

const PHP_STYLE: WalkStyle = {
  arrayFormat: 'indices',
  nested: 'brackets',
  toLeaf: (value, key, path) =>
    value === undefined || value === null ? undefined : stringifyScalar(value, key, path),
  toKey: stringifyScalar,
}
const DEFAULT_FORMAT = getQueryFormat(DIALECTS.php, UTF8)

function toPhpDialect(encoding: unknown): DialectSettings {
  if (encoding === undefined || encoding === 'rfc1738') return DIALECTS.php
  if (encoding === 'rfc3986') return DIALECTS.rfc3986
  if (typeof encoding === 'string' && findDeclaredEncoding(encoding)) rejectEncodingOption(encoding)
  throw createValueError('encoding', 'rfc1738 or rfc3986', encoding)
}

function createIntegerKeyPath(numericPrefix: string): KeyPath {
  if (numericPrefix === '') return ROOT_PATH
  return { ...ROOT_PATH, escapedPrefix: numericPrefix, isAscii: isAscii(numericPrefix) }
}

function toFormat({
  separator = '&',
  encoding,
  charset,
  fatal,
}: HttpBuildQueryOptions): QueryFormat {
  const format = toQueryFormat({ charset, fatal }, toPhpDialect(encoding))
  return format.withDelimiters(validateString(separator, 'separator'), '=')
}

export function httpBuildQuery(data: object, options?: HttpBuildQueryOptions): string {
  const settings = validateOptions(options)
  const { numericPrefix = '' } = settings
  const format = options === undefined ? DEFAULT_FORMAT : toFormat(settings)
  const integerKeyPath = createIntegerKeyPath(validateString(numericPrefix, 'numericPrefix'))
  if (!isContainer(data)) throw createTypeError('data', 'an object, an array or a Map', data)
  const walk: Walk = (sink) => {
    const walker = new DataWalker(sink, format, PHP_STYLE, data)
    walker.forEachEntry(data, '', (key, value) => {
      walker.visit(
        key,
        value,
        numericPrefix !== '' && isIntegerKey(key) ? integerKeyPath : ROOT_PATH,
      )
    })
  }
  return serializeFields(format, walk, walk)
}
