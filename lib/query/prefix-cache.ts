// A fixed-size cache of escaped keys with their delimiters. Values are never cached.

import { type PackedPrefix, packPrefix } from '../engine/escape-batch.ts'
import { internString } from '../strings.ts'
import { escapePart } from './fields.ts'
import type { QueryFormat } from './format.ts'
import { ADMISSION_INTERVAL } from './key-cache.ts'

const MAX_CACHED_LENGTH = 32

/** The text before a value. The packed form is that of `subsequent`. */
export interface FieldPrefix extends PackedPrefix {
  key: string
  format: QueryFormat | undefined
  /** For the first field: `key=`. */
  first: string
  /** For any other: `&key=`. */
  subsequent: string
}

function createPrefix(key: string, format: QueryFormat | undefined, text: string): FieldPrefix {
  const { length, words } = packPrefix(text)
  const [first, subsequent] = [internString(text.slice(1)), internString(text)]
  return { length, words, key: internString(key), format, first, subsequent }
}

const entries: FieldPrefix[] = Array(256).fill(createPrefix('', undefined, ''))
let missesUntilAdmission = 0

/** There are entries only for a format with `supportsBatch`. */
export function findCachedPrefix(key: string, format: QueryFormat): FieldPrefix | undefined {
  const { length } = key
  if (length === 0 || length > MAX_CACHED_LENGTH) return undefined
  const slot = (61 * length + 17 * key.charCodeAt(0) + key.charCodeAt(length - 1)) & 0xff
  const entry = entries[slot]
  if (entry.key === key && entry.format === format) return entry
  if (--missesUntilAdmission < 0) admitPrefix(slot, key, format)
  return undefined
}

function admitPrefix(slot: number, key: string, format: QueryFormat): void {
  missesUntilAdmission = ADMISSION_INTERVAL
  if (!format.supportsBatch) return
  const { separator, equals } = format.delimiters
  entries[slot] = createPrefix(
    key,
    format,
    separator + escapePart(key, format.config, key) + equals,
  )
}
