// The parameters that `buildQuery`, `setQuery` and `buildUrl` accept.

import { createError, createTypeError, createValueError, describeValue } from '../errors.ts'
import { isRecord, toBytes } from '../validate.ts'
import { type FieldSink, type KeyPath, type Leaf, getFullKey } from './fields.ts'
import type { QueryFormat } from './format.ts'
import { MAX_FIELD_COUNT, createTooManyFieldsError } from './limits.ts'
import type { ValueStyle } from './serializer.ts'
import type { ArrayFormat, NestedFormat } from './types.ts'
import { DataWalker, type WalkStyle, isContainer } from './walker.ts'

function stringifyPrimitive(value: unknown): string | undefined {
  if (typeof value === 'string') return value
  const isScalar =
    typeof value === 'number' || typeof value === 'boolean' || typeof value === 'bigint'
  return isScalar ? `${value}` : undefined
}

/** How the values of parameters become fields. */
export class ParamStyle implements ValueStyle, WalkStyle {
  readonly omitsUndefined = true
  readonly repeatsKey: boolean
  readonly arrayFormat: ArrayFormat
  readonly nested: NestedFormat | undefined

  constructor(arrayFormat: ArrayFormat, nested: NestedFormat | undefined) {
    this.repeatsKey = arrayFormat === 'repeat'
    this.arrayFormat = arrayFormat
    this.nested = nested
  }

  createVisitor(sink: FieldSink, format: QueryFormat, data: object): DataWalker {
    return new DataWalker(sink, format, this, data)
  }

  toLeaf(value: unknown, key: string, path: KeyPath): Leaf | undefined {
    if (value === undefined) return undefined
    if (value === null) return ''
    const text = stringifyPrimitive(value)
    if (text !== undefined) return text
    // The tag also identifies the objects of another realm, and those of a Temporal polyfill.
    const tag = Object.prototype.toString.call(value)
    if (tag === '[object URL]' || tag.startsWith('[object Temporal.')) return String(value)
    if (tag === '[object Date]') {
      if (!Number.isNaN((value as Date).getTime())) return (value as Date).toISOString()
      const name = `The field ${describeValue(getFullKey(key, path))}`
      throw createValueError(name, 'a valid Date', String(value))
    }
    try {
      return toBytes(value, 'value')
    } catch {
      throw this.#createValueTypeError(value, getFullKey(key, path))
    }
  }

  toKey(key: unknown, name: string): string {
    const text = stringifyPrimitive(key)
    if (text !== undefined) return text
    throw createTypeError(`Each key of ${describeValue(name)}`, 'a string or a number', key)
  }

  #createValueTypeError(value: unknown, key: string): TypeError {
    const advice =
      this.nested === undefined
        ? '. For nested data, use the nested option of buildQuery, or php.http_build_query'
        : isContainer(value)
          ? ". arrayFormat 'comma' cannot write nested data inside an array"
          : ''
    const message =
      `The query field ${describeValue(key)} must be a string, number, boolean, Date, URL, ` +
      `Temporal value, bytes or an array of those, not ${describeValue(value)}${advice}`
    return createError(TypeError, 'ERR_INVALID_ARG_TYPE', message)
  }
}

export const FLAT_STYLE: ParamStyle = new ParamStyle('repeat', undefined)

export function createParamsError(params: unknown, name: string): TypeError {
  return createTypeError(name, 'an object or an iterable of [key, value] pairs', params)
}

/** Throws unless `params` is an object. */
export function isIterableParams(params: unknown, name: string): params is Iterable<unknown> {
  if (typeof params !== 'object' || params === null) throw createParamsError(params, name)
  return (params as Partial<Iterable<unknown>>)[Symbol.iterator] !== undefined
}

/** Calls `callback` with each key and value of an object or an iterable of pairs. */
export function forEachParam(
  params: unknown,
  name: string,
  callback: (key: string, value: unknown) => void,
): void {
  if (!isIterableParams(params, name)) {
    if (!isRecord(params)) throw createParamsError(params, name)
    for (const key of Object.keys(params)) callback(key, params[key])
    return
  }
  let count = 0
  for (const pair of params) {
    const key = Array.isArray(pair) && pair.length === 2 ? stringifyPrimitive(pair[0]) : undefined
    if (key === undefined)
      throw createTypeError(`Each item of ${name}`, 'a [key, value] pair', pair)
    if (++count > MAX_FIELD_COUNT) throw createTooManyFieldsError()
    callback(key, (pair as unknown[])[1])
  }
}
