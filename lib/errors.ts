// Error constructors. Every error has a standard class and a stable `code`.

import { MAX_BYTES_LENGTH, MAX_STRING_LENGTH } from './generated/limits.ts'

/** Longer values are truncated in messages. */
const MAX_DESCRIBED_LENGTH = 60

/** An error caused by the contents of the input. */
export interface DataError extends Error {
  code: 'ERR_MALFORMED_BYTES' | 'ERR_MALFORMED_ESCAPE' | 'ERR_UNMAPPABLE_CHARACTER'
  /** In bytes or UTF-16 code units, as the input is. A decoder counts from its first chunk. */
  offset: number
}

export type ErrorClass<E extends Error = Error> = new (message: string) => E

export function createError<E extends Error>(
  Class: ErrorClass<E>,
  code: string,
  message: string,
): E & { code: string } {
  return Object.assign(new Class(message), { code })
}

/** Formats `value` for an error message. The result is short for a value of any size. */
export function describeValue(value: unknown): string {
  if (typeof value === 'string') {
    const escaped = JSON.stringify(value.slice(0, MAX_DESCRIBED_LENGTH)).slice(1, -1)
    return `'${escaped}'${value.length > MAX_DESCRIBED_LENGTH ? '...' : ''}`
  }
  if (typeof value === 'bigint') return `${value}n`
  if (Object(value) !== value) return String(value).slice(0, MAX_DESCRIBED_LENGTH)
  const tag = Object.prototype.toString.call(value).slice('[object '.length, -1)
  return `[${tag.slice(0, MAX_DESCRIBED_LENGTH)}]`
}

function formatMismatch(name: string, expected: string, value: unknown): string {
  return `${name} must be ${expected}, not ${describeValue(value)}`
}

/** The error for an argument or option `name` of the wrong type. */
export function createTypeError(name: string, expected: string, value: unknown): TypeError {
  return createError(TypeError, 'ERR_INVALID_ARG_TYPE', formatMismatch(name, expected, value))
}

/** The error for an argument or option `name` of the right type and an invalid value. */
export function createValueError(name: string, expected: string, value: unknown): RangeError {
  return createError(RangeError, 'ERR_INVALID_ARG_VALUE', formatMismatch(name, expected, value))
}

export function createTooLongError(): RangeError {
  const limits = `${MAX_STRING_LENGTH} code units for a string, ${MAX_BYTES_LENGTH} for bytes`
  const message = `The result exceeds the maximum length: ${limits}`
  return createError(RangeError, 'ERR_RESULT_TOO_LONG', message)
}

export function createOutOfMemoryError(): RangeError {
  return createError(RangeError, 'ERR_OUT_OF_MEMORY', 'Failed to allocate memory for the result')
}

export function createNeedsNodeError(feature: string): Error {
  const message = `${feature} requires Node's built-in modules, which this runtime does not provide`
  return createError(Error, 'ERR_NEEDS_NODE', message)
}

/** Formats a code point as `U+00E9`. */
export function formatCodePoint(codePoint: number): string {
  return `U+${codePoint.toString(16).toUpperCase().padStart(4, '0')}`
}
