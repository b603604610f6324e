// The fields that a walk over a caller's data produces, and their escaping.

import { type EscapeConfig, escape } from '../engine/percent.ts'
import { type ErrorClass, createError, describeValue } from '../errors.ts'
import { StringBuilder } from '../string-builder.ts'

/** Text, or bytes that are escaped as they are. */
export type Leaf = string | Uint8Array
/** The items of a list are escaped separately, and joined with commas. */
export type FieldValue = Leaf | Leaf[]

/** The position of a nested key: `a[b][…]` for the `c` of `a[b][c]`. */
export interface KeyPath {
  /** The path and key of the container, or `undefined` at the top level. */
  parent: KeyPath | undefined
  parentKey: string
  usesDots: boolean
  /** How much the path adds to the length of a key. */
  length: number
  escapedPrefix: string
  escapedSuffix: string
  /** Whether the escaped text is ASCII. PHP's `numericPrefix` is written unescaped. */
  isAscii: boolean
}

export const ROOT_PATH: KeyPath = {
  parent: undefined,
  parentKey: '',
  usesDots: false,
  length: 0,
  escapedPrefix: '',
  escapedSuffix: '',
  isAscii: true,
}

export function getFullKey(key: string, { parent, parentKey, usesDots }: KeyPath): string {
  if (parent === undefined) return key
  return getFullKey(parentKey, parent) + (usesDots ? `.${key}` : `[${key}]`)
}

/** A consumer of fields. */
export interface FieldSink {
  add(key: string, value: FieldValue, path: KeyPath): void
}

export function isUnmappableError(error: unknown): error is Error & { offset: number } {
  return (error as { code?: unknown } | undefined)?.code === 'ERR_UNMAPPABLE_CHARACTER'
}

/** Escapes a key or value of the field `key`. An error names that field. */
export function escapePart(
  part: FieldValue,
  config: EscapeConfig,
  key: string,
  path: KeyPath = ROOT_PATH,
  DataError: ErrorClass = URIError,
): string {
  try {
    return Array.isArray(part) ? escapeList(part, config) : escape(part, config)
  } catch (error) {
    if (!isUnmappableError(error)) throw error
    const message = `${error.message} in the field ${describeValue(getFullKey(key, path))}`
    const { offset } = error
    throw Object.assign(createError(DataError, 'ERR_UNMAPPABLE_CHARACTER', message), { offset })
  }
}

function escapeList(items: Leaf[], config: EscapeConfig): string {
  const list = new StringBuilder()
  for (let index = 0; index < items.length; index++) {
    if (index > 0) list.add(',')
    list.add(escape(items[index], config))
  }
  return list.toString()
}
