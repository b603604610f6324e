import { getSystemErrorMap } from 'node:util'
import { createError } from '../errors.ts'

export function createUsageError(message: string): Error {
  return createError(Error, 'ERR_USAGE', message)
}

/**
 * Prefixes the error's message with `subject`, unless it already has one. A system error's message
 * is reduced to its description.
 */
export function addErrorContext(subject: string, cause: unknown): Error {
  const error = cause as NodeJS.ErrnoException
  if ('subject' in error) return error
  const reason = getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? error.message
  return Object.assign(error, { subject, message: `${subject}: ${reason}` })
}

/** Calls `callback`, and adds `subject` to the error that it throws. */
export function withErrorContext<Result>(subject: string, callback: () => Result): Result {
  try {
    return callback()
  } catch (error) {
    throw addErrorContext(subject, error)
  }
}

export function getErrorCode(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? ''
}
