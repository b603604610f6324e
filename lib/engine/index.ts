// Selects the host, and converts the results of its operations to values and errors.
// Only the files of this directory know the protocol.

import {
  type ErrorClass,
  createError,
  createOutOfMemoryError,
  createTooLongError,
  createValueError,
  formatCodePoint,
} from '../errors.ts'
import { getEnvironmentVariable } from '../runtime/index.ts'
import type { Host } from './host.ts'
import { loadNativeHost } from './native.ts'
import { common } from './protocol.ts'
import { loadWasmHost } from './wasm.ts'

const { slots } = common

function loadHost(): Host {
  const forcedEngine = getEnvironmentVariable('BIANMA_ENGINE')
  if (forcedEngine && forcedEngine !== 'native' && forcedEngine !== 'wasm') {
    throw createValueError('BIANMA_ENGINE', 'native or wasm', forcedEngine)
  }
  const failures: string[] = []
  const nativeHost = forcedEngine === 'wasm' ? undefined : loadNativeHost(failures)
  if (nativeHost) return nativeHost
  try {
    if (forcedEngine !== 'native') return loadWasmHost()
  } catch (error) {
    const { name, message } = error as Error
    failures.unshift(`WebAssembly: ${message}`)
    if (name === 'CompileError') {
      failures.unshift(
        "WebAssembly needs SIMD, and 'wasm-unsafe-eval' in a Content Security Policy.",
      )
    }
  }
  const subject = forcedEngine ? `its ${forcedEngine} engine (BIANMA_ENGINE)` : 'either engine'
  const message = [`bianma cannot load ${subject}.`, ...failures].join('\n')
  throw createError(Error, 'ERR_BIANMA_NO_BINARY', message)
}

export const host: Host = loadHost()

/** The engine in use: the native addon, or WebAssembly where the addon cannot load. */
export const engine: 'native' | 'wasm' = host.name

/** Returns the string that an operation output, or `undefined` if it failed. */
export function takeString(result: unknown): string | undefined {
  return typeof result === 'string' || result === undefined ? result : host.takeString(result)
}

/** Returns the bytes that an operation output, possibly in `outputBuffer`, or `undefined`. */
export function takeBytes(result: unknown, outputBuffer?: Buffer): Buffer | undefined {
  return result === undefined ? result : host.takeBytes(result, outputBuffer)
}

const getErrorKind = (): number => host.sharedWords[slots.ERROR_KIND]

export const hasUnmappableError = (): boolean => getErrorKind() === common.ERROR_UNMAPPABLE
export const hasMalformedError = (): boolean => getErrorKind() === common.ERROR_MALFORMED

/** Whether the last failed operation failed because of the contents of its input. */
export function hasDataError(): boolean {
  return (
    hasUnmappableError() || hasMalformedError() || getErrorKind() === common.ERROR_INVALID_ESCAPE
  )
}

/** Throws the error of the last failed operation. Invalid input is a `DataError`. */
export function throwEngineError(encodingName?: string, DataError: ErrorClass = TypeError): never {
  const words = host.sharedWords
  const offset = (words[slots.ERROR_OFFSET_LOW] >>> 0) + words[slots.ERROR_OFFSET_HIGH] * 2 ** 32
  const createDataError = (code: string, problem: string): Error =>
    Object.assign(createError(DataError, code, `${problem} at offset ${offset}`), { offset })
  switch (getErrorKind()) {
    case common.ERROR_MALFORMED:
      throw createDataError('ERR_MALFORMED_BYTES', `Invalid ${encodingName} bytes`)
    case common.ERROR_UNMAPPABLE: {
      const character = formatCodePoint(words[slots.ERROR_CODE_POINT])
      throw createDataError(
        'ERR_UNMAPPABLE_CHARACTER',
        `${encodingName} cannot encode ${character}`,
      )
    }
    case common.ERROR_INVALID_ESCAPE:
      throw createDataError('ERR_MALFORMED_ESCAPE', '"%" is not followed by two hex digits')
    case common.ERROR_TOO_LONG:
      throw createTooLongError()
    case common.ERROR_OUT_OF_MEMORY:
      throw createOutOfMemoryError()
    case common.ERROR_ARGUMENT: {
      const message = 'bytes must be a real Uint8Array, not a proxy or an object with its prototype'
      throw createError(TypeError, 'ERR_INVALID_ARG_TYPE', message)
    }
    default:
      throw createError(
        Error,
        'ERR_INTERNAL_ASSERTION',
        'Internal error in bianma; please report it',
      )
  }
}
