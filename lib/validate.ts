// Validation and coercion of arguments and options. `name` is the parameter that an error reports.

import { createError, createTypeError, createValueError, describeValue } from './errors.ts'
import { createBufferView, nodeBuffer } from './runtime/index.ts'

/** Any `ArrayBuffer`, `SharedArrayBuffer` or view of one, such as a `Buffer`. */
export type Bytes = ArrayBufferLike | ArrayBufferView

export const EMPTY_BYTES: Uint8Array = new Uint8Array(0)
const EMPTY_OPTIONS = Object.freeze({})

/** Returns the length of an `ArrayBuffer` or `SharedArrayBuffer` of any realm, or `undefined`. */
function getBufferLength(value: unknown): number | undefined {
  for (const BufferClass of [ArrayBuffer, globalThis.SharedArrayBuffer]) {
    try {
      return Reflect.get(BufferClass.prototype, 'byteLength', value)
    } catch {
      // The getter throws for every other receiver.
    }
  }
  return undefined
}

/** Returns a view of the same memory. A detached buffer is empty, as everywhere in Node. */
export function toBytes(
  value: unknown,
  name: string,
  expected = 'an ArrayBuffer or a view of one, such as a Buffer',
): Uint8Array {
  if (value instanceof Uint8Array) return value
  // These checks also recognize the objects of another realm.
  if (ArrayBuffer.isView(value)) {
    try {
      return new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
    } catch {
      // The buffer is detached, or was resized so that a DataView is out of bounds.
      return EMPTY_BYTES
    }
  }
  const length = getBufferLength(value)
  if (length === undefined) throw createTypeError(name, expected, value)
  return length === 0 ? EMPTY_BYTES : new Uint8Array(value as ArrayBuffer)
}

export function toStringOrBytes(value: unknown, name: string): string | Uint8Array {
  return typeof value === 'string' ? value : toBytes(value, name, 'a string or bytes')
}

/** Returns a `Buffer` over the same memory. */
export function asBuffer(bytes: Uint8Array): Buffer {
  if (nodeBuffer && bytes instanceof nodeBuffer.Buffer) return bytes
  return bytes.length === 0
    ? createBufferView(EMPTY_BYTES.buffer)
    : createBufferView(bytes.buffer, bytes.byteOffset, bytes.length)
}

export function validateString(value: unknown, name: string): string {
  if (typeof value !== 'string') throw createTypeError(name, 'a string', value)
  return value
}

/**
 * Whether the data of `value` is in its properties. That of a Date, a URL or a promise is not, and
 * would be silently dropped from a query.
 */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return (
    (value as object | undefined)?.constructor === Object ||
    Object.prototype.toString.call(value) === '[object Object]'
  )
}

/** Returns `options`, or an empty object for `undefined` and `null`. */
export function validateOptions<T extends object>(options: T | undefined | null): Partial<T> {
  if (typeof options === 'object') return options ?? EMPTY_OPTIONS
  if (options === undefined) return EMPTY_OPTIONS
  throw createTypeError('options', 'an object', options)
}

/** `undefined` counts as false. */
export function validateBoolean(value: unknown, name: string): boolean {
  if (value === undefined || typeof value === 'boolean') return value === true
  throw createTypeError(name, 'true or false', value)
}

export function validateLimit(value: unknown, name: string): number {
  if (typeof value !== 'number') throw createTypeError(name, 'a number', value)
  if (value >= 0 && Math.floor(value) === value) return value
  throw createValueError(name, 'a non-negative integer or Infinity', value)
}

export function toUrlString(value: unknown, name: string): string {
  return value instanceof URL ? value.href : validateString(value, name)
}

export function parseUrl(text: string, name: string, base?: string): URL {
  try {
    return new URL(text, base)
  } catch {
    throw createInvalidUrlError(text, name, base)
  }
}

function createInvalidUrlError(text: string, name: string, base: string | undefined): TypeError {
  const against = base === undefined ? '' : ` against the base ${describeValue(base)}`
  const message = `${name} is not a valid URL${against}: ${describeValue(text)}`
  return createError(TypeError, 'ERR_INVALID_URL', message)
}
