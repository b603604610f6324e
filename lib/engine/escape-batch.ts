// The input of `escapeFields`: records of a prefix and a value, which accumulate in the shared state.

import { host, takeString } from './index.ts'
import { type EscapeConfig, loadConfig, throwEscapeError } from './percent.ts'
import { percent, query } from './protocol.ts'

const { escapeFields } = host.operations
const { MAX_COPIED_LENGTH } = percent
const { MAX_RECORD_WORDS, SKIPS_SEPARATOR, VALUE_INTEGER, VALUE_ARGUMENT } = query
const { RECORDS, RECORDS_LENGTH } = query.slots
const MAX_ARGUMENT_COUNT = 6
/** The words of a header and of the longest copied value, and one for a prefix's padding. */
const RECORD_OVERHEAD = 2 + MAX_COPIED_LENGTH / 2

/** 1 for each code that every dialect keeps. V8 reads a constant table faster than a dialect's. */
const UNRESERVED = new Uint8Array(0x80).fill(1, 0x30, 0x3a).fill(1, 0x41, 0x5b).fill(1, 0x61, 0x7b)
for (const character of '-._') UNRESERVED[character.charCodeAt(0)] = 1

export const isUnreservedUnit = (unit: number): boolean => unit < 0x80 && UNRESERVED[unit] === 1

/** ASCII that starts with a separator, with four characters in each word. */
export interface PackedPrefix {
  length: number
  /** At least four. */
  words: number[]
}

export function packPrefix(text: string): PackedPrefix {
  const words = Array.from({ length: Math.max(4, (text.length + 3) >> 2) }, () => 0)
  for (let index = 0; index < text.length; index++) {
    words[index >> 2] |= text.charCodeAt(index) << (8 * (index & 3))
  }
  return { length: text.length, words }
}

/** After `hasCapacity`, a record is written as its prefix, and then with an `end` method. */
class EscapeBatch {
  /** Whether a serializer owns the batch. A getter may start a second one. */
  isLocked = false
  /** The number of words in complete records. */
  length = 0
  private argumentCount = 0
  /** The first unit of the current record's header. */
  private prefixLength = 0
  private texts: string[] | undefined = undefined

  /** Whether `recordCount` more records fit, whose prefixes have a total of `prefixLength`. */
  hasCapacity(recordCount: number, prefixLength: number): boolean {
    return (
      this.length + (prefixLength >> 2) + recordCount * RECORD_OVERHEAD <= MAX_RECORD_WORDS &&
      this.argumentCount < MAX_ARGUMENT_COUNT - recordCount + 1
    )
  }

  /** Appends an ASCII character to the prefix. */
  appendCode(code: number): void {
    host.sharedBytes[this.getPrefixEnd()] = code
    this.prefixLength++
  }

  appendAscii(text: string): void {
    for (let index = 0; index < text.length; index++) this.appendCode(text.charCodeAt(index))
  }

  /** Appends `text` to the prefix if it is short and has nothing to escape. Returns whether it did. */
  appendUnreserved(text: string): boolean {
    if (text.length > MAX_COPIED_LENGTH) return false
    const start = this.getPrefixEnd()
    for (let index = 0; index < text.length; index++) {
      const unit = text.charCodeAt(index)
      if (!isUnreservedUnit(unit)) return false
      host.sharedBytes[start + index] = unit
    }
    this.prefixLength += text.length
    return true
  }

  /** Sets the entire prefix. */
  setPrefix({ length, words }: PackedPrefix, skipsSeparator: boolean): void {
    const { sharedWords } = host
    const start = RECORDS + this.length + 1
    sharedWords[start] = words[0]
    sharedWords[start + 1] = words[1]
    sharedWords[start + 2] = words[2]
    sharedWords[start + 3] = words[3]
    for (let index = 4; index < words.length; index++) sharedWords[start + index] = words[index]
    this.prefixLength = skipsSeparator ? length | SKIPS_SEPARATOR : length
  }

  /** `integer` is from 0 to 2 ** 31 - 1. */
  endInteger(integer: number): void {
    host.sharedWords[this.endRecord(VALUE_INTEGER, 1)] = integer
  }

  /** `text` has at most `MAX_ARGUMENT_LENGTH` units. */
  endText(text: string): void {
    const { length } = text
    if (length > MAX_COPIED_LENGTH) return this.endArgument(text)
    const start = 2 * this.endRecord(length, (length + 1) >> 1)
    const units = host.sharedUnits
    for (let index = 0; index < length; index++) units[(start + index) | 0] = text.charCodeAt(index)
  }

  /** Returns the escaped text, and clears the batch. */
  take(config: EscapeConfig): string {
    const { texts } = this
    loadConfig(config)
    host.sharedWords[RECORDS_LENGTH] = this.length
    this.clear()
    const result =
      texts === undefined
        ? escapeFields()
        : escapeFields(texts[0], texts[1], texts[2], texts[3], texts[4], texts[5])
    return takeString(result) ?? throwEscapeError(config)
  }

  clear(): void {
    this.length = this.argumentCount = this.prefixLength = 0
    this.texts = undefined
  }

  private getPrefixEnd(): number {
    return 4 * (RECORDS + this.length + 1) + this.prefixLength
  }

  private endArgument(text: string): void {
    this.endRecord(VALUE_ARGUMENT, 0)
    this.texts ??= ['', '', '', '', '', '']
    this.texts[this.argumentCount++] = text
  }

  /** Writes the header, and returns the index of the value's first word. */
  private endRecord(value: number, wordCount: number): number {
    const { length, prefixLength } = this
    host.sharedWords[RECORDS + length] = prefixLength | (value << 16)
    const valueStart = length + 1 + (((prefixLength & ~SKIPS_SEPARATOR) + 3) >> 2)
    this.length = valueStart + wordCount
    this.prefixLength = 0
    return RECORDS + valueStart
  }
}

export const escapeBatch: EscapeBatch = new EscapeBatch()
