// The limits that V8's objects and strings impose on a query.

import { createError, describeValue } from '../errors.ts'

/** V8 hashes a longer string by its length alone, so many such keys would take quadratic time. */
export const MAX_KEY_LENGTH = 16383
/** Past 2 ** 23 keys, V8 renumbers an object's properties on each insertion. */
export const MAX_FIELD_COUNT = 8e6

export function validateKeyLength(key: string): string {
  if (key.length <= MAX_KEY_LENGTH) return key
  const message = `The key ${describeValue(key)} is longer than ${MAX_KEY_LENGTH} characters`
  throw createError(RangeError, 'ERR_KEY_TOO_LONG', message)
}

/**
 * Where a long key must not throw, the costs of a query's keys may add up to 1. That allows 64 long
 * keys, of 2 ** 24 characters in total.
 */
export function getKeyCost(key: string): number {
  return key.length <= MAX_KEY_LENGTH ? 0 : Math.max(1 / 64, key.length / 2 ** 24)
}

export function createTooManyFieldsError(
  limit: string = `a query may have (${MAX_FIELD_COUNT})`,
): RangeError {
  return createError(RangeError, 'ERR_TOO_MANY_FIELDS', `The query has more fields than ${limit}`)
}
