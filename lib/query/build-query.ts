import { createTypeError, createValueError } from '../errors.ts'
import { UTF8 } from '../percent/charsets.ts'
import { DIALECTS } from '../percent/dialects.ts'
import { isRecord, validateOptions } from '../validate.ts'
import { type FieldValue, ROOT_PATH, escapePart, getFullKey } from './fields.ts'
import { type QueryFormat, getQueryFormat, toQueryFormat } from './format.ts'
import { LengthGuard, type Walk } from './length-guard.ts'
import {
  FLAT_STYLE,
  ParamStyle,
  createParamsError,
  forEachParam,
  isIterableParams,
} from './params.ts'
import { serializeFields, serializeObject } from './serializer.ts'
import type { BuildQueryOptions, NestedFormat, QueryParams } from './types.ts'

type Comparator = (a: string, b: string) => number

const FORM_FORMAT = getQueryFormat(DIALECTS.form, UTF8)
const ARRAY_FORMATS = ['repeat', 'brackets', 'indices', 'comma'] as const
const STYLES = (['brackets', 'dots', undefined] as const).flatMap((nested) =>
  ARRAY_FORMATS.map((arrayFormat) => new ParamStyle(arrayFormat, nested)),
)

function createWalk(params: unknown, name: string, format: QueryFormat, style: ParamStyle): Walk {
  return (sink) => {
    const walker = style.createVisitor(sink, format, params as object)
    forEachParam(params, name, (key, value) => walker.visit(key, value))
  }
}

function buildInOrder(
  params: unknown,
  name: string,
  format: QueryFormat,
  style: ParamStyle,
  isConcatenated: boolean,
): string {
  if (isIterableParams(params, name)) {
    const walk = createWalk(params, name, format, style)
    const isReusable =
      Array.isArray(params) || params instanceof Map || params instanceof URLSearchParams
    return serializeFields(format, walk, isReusable ? walk : undefined)
  }
  const query = serializeObject(format, params as Record<string, unknown>, style, isConcatenated)
  // The data of a Date, a URL or a promise is not in its properties.
  if (query.length === 0 && !isRecord(params)) throw createParamsError(params, name)
  return query
}

const compareCodeUnits: Comparator = (a, b) => (a < b ? -1 : a > b ? 1 : 0)

function buildSorted(walk: Walk, format: QueryFormat, order: Comparator | 'escaped'): string {
  const fields: [key: string, value: FieldValue][] = []
  walk({ add: (key, value, path) => void fields.push([getFullKey(key, path), value]) })
  const walkFields: Walk = (sink) => {
    for (const [key, value] of fields) sink.add(key, value, ROOT_PATH)
  }
  if (order !== 'escaped') {
    fields.sort((a, b) => order(a[0], b[0]))
    return serializeFields(format, walkFields, walkFields)
  }
  const guard = new LengthGuard(format, walkFields)
  const escapedFields = fields.map(([key, value]) => {
    guard.addValue(value)
    const field = [escapePart(key, format.config, key), escapePart(value, format.config, key)]
    guard.add(field[0].length + field[1].length)
    return field
  })
  escapedFields.sort((a, b) => compareCodeUnits(a[0], b[0]) || compareCodeUnits(a[1], b[1]))
  return serializeFields(
    format,
    (writer) => escapedFields.forEach(([key, value]) => writer.addEscaped(key, value)),
    undefined,
  )
}

function toStyle({ arrayFormat = 'repeat', nested }: BuildQueryOptions): ParamStyle {
  if (arrayFormat === 'repeat' && nested === undefined) return FLAT_STYLE
  if (nested !== undefined && nested !== 'brackets' && nested !== 'dots') {
    throw createValueError('nested', 'brackets or dots', nested)
  }
  for (let index = 0; index < STYLES.length; index++) {
    const style = STYLES[index]
    if (style.arrayFormat === arrayFormat && style.nested === nested) return style
  }
  throw createValueError('arrayFormat', `one of ${ARRAY_FORMATS.join(', ')}`, arrayFormat)
}

/** As `buildQuery`, for a parameter called `name`. `isConcatenated` is as for `serializeObject`. */
export function serializeParams(
  params: unknown,
  name: string,
  options: BuildQueryOptions | undefined,
  isConcatenated: boolean = false,
): string {
  if (options === undefined)
    return buildInOrder(params, name, FORM_FORMAT, FLAT_STYLE, isConcatenated)
  const settings = validateOptions(options)
  const { sort = false } = settings
  const style = toStyle(settings)
  const format = toQueryFormat(settings, undefined, style.arrayFormat === 'comma')
  if (sort === false) return buildInOrder(params, name, format, style, isConcatenated)
  if (sort !== true && sort !== 'escaped' && typeof sort !== 'function') {
    throw createTypeError('sort', "true, false, 'escaped' or a comparison function", sort)
  }
  const walk = createWalk(params, name, format, style)
  return buildSorted(walk, format, sort === true ? compareCodeUnits : sort)
}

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
  options: BuildQueryOptions & { nested: NestedFormat },
): string
export function buildQuery<T>(params: QueryParams<T>, options?: BuildQueryOptions): string
export function buildQuery(params: unknown, options?: BuildQueryOptions): string {
  return serializeParams(params, 'params', options)
}
