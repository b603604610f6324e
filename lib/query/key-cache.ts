// A fixed-size cache of decoded keys. A hit saves slicing and decoding the key, and V8's lookup of
// it in the string table. Values are never cached.

import { createUnescapeConfig, unescape } from '../engine/percent.ts'
import { UTF8 } from '../percent/charsets.ts'
import { internString } from '../strings.ts'
import { keyHash } from './splitter.ts'

const SLOT_BITS = 12
const MAX_CACHED_LENGTH = 64
/** `keyHash` identifies an ASCII key up to this length. */
const MAX_HASHED_LENGTH = 9
/** Both key caches admit one miss in this many, so that keys which never repeat cost little. */
export const ADMISSION_INTERVAL = 250
const FROM_FORM = createUnescapeConfig({ charset: UTF8, plusAsSpace: true })

export interface CachedKey {
  /** As it appears in a query. */
  escaped: string
  escapedLength: number
  hashLow: number
  hashHigh: number
  key: string
  /** One bit that depends on `key` alone. Keys with different bits are different. */
  bit: number
}

const entries: CachedKey[] = Array(1 << SLOT_BITS).fill({
  escaped: '',
  escapedLength: -1,
  hashLow: 0,
  hashHigh: 0,
  key: '',
  bit: 1,
})
let missesUntilAdmission = 0

/**
 * Returns the entry of the key that `findKeyEnd` just found, in an ASCII-compatible charset.
 * @param hasValue whether `=` follows. Text without one may be a secret, and is not cached.
 */
export function findCachedKey(
  query: string,
  start: number,
  end: number,
  hasValue: boolean,
): CachedKey | undefined {
  const length = end - start
  const { low, high, allBits } = keyHash
  const slot = Math.imul(low ^ Math.imul(high, 0x85ebca6b), 0x9e3779b1) >>> (32 - SLOT_BITS)
  const entry = entries[slot]
  if (
    entry.hashLow === low &&
    entry.hashHigh === high &&
    entry.escapedLength === length &&
    allBits < 0x80 &&
    (length <= MAX_HASHED_LENGTH || query.startsWith(entry.escaped, start))
  ) {
    return entry
  }
  if (hasValue && length <= MAX_CACHED_LENGTH && --missesUntilAdmission < 0)
    admitKey(slot, query.slice(start, end), low, high)
  return undefined
}

function admitKey(slot: number, slice: string, hashLow: number, hashHigh: number): void {
  missesUntilAdmission = ADMISSION_INTERVAL
  const escaped = internString(slice)
  // Only a key that decodes identically under all options, and is not an array index.
  if (!/^(?!.*%(?![2-7][\da-f]))[ -~]+$/i.test(escaped)) return
  const key = internString(unescape(escaped, FROM_FORM))
  if (/^\d|&#/.test(key)) return
  const bit = 1 << [...key].reduce((sum, unit) => (3 * sum + unit.charCodeAt(0)) % 29, 0)
  entries[slot] = { escaped, escapedLength: escaped.length, hashLow, hashHigh, key, bit }
}
