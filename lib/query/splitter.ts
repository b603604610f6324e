// Finds the keys and values of a query. It decodes nothing.

/** Up to this length, a loop is faster than `indexOf`. */
const MAX_SCANNED_LENGTH = 8

export class Delimiters {
  /** Ends a field. */
  readonly separator: string
  /** Ends a key. */
  readonly equals: string
  readonly separatorCode: number
  readonly equalsCode: number
  /** Whether each is one code unit. */
  readonly areSingleUnits: boolean

  constructor(separator: string, equals: string) {
    this.separator = separator
    this.equals = equals
    this.separatorCode = separator.charCodeAt(0)
    this.equalsCode = equals.charCodeAt(0)
    this.areSingleUnits = separator.length === 1 && equals.length === 1
  }
}

export const FORM_DELIMITERS: Delimiters = new Delimiters('&', '=')

/** Returns the index of `character` from `start`, or the length of `text`. */
export function findOrEnd(text: string, character: string, start: number): number {
  const index = text.indexOf(character, start)
  return index < 0 ? text.length : index
}

/**
 * A 64-bit hash of the last key that `findKeyEnd` scanned, and the union of its code units. With 7
 * bits for each unit, it identifies an ASCII key of up to 9. A second scan would cost a tenth of a parse.
 */
export const keyHash: { low: number; high: number; allBits: number } = {
  low: 0,
  high: 0,
  allBits: 0,
}

/** Returns the end of the key at `start`. Each delimiter must be one code unit. */
export function findKeyEnd(query: string, start: number, delimiters: Delimiters): number {
  const { separatorCode, equalsCode } = delimiters
  let low = 0
  let high = 0
  let allBits = 0
  let end = start
  for (; end < query.length; end++) {
    const code = query.charCodeAt(end)
    if (code === separatorCode || code === equalsCode) break
    const carry = high >>> 25
    high = (high << 7) | (low >>> 25)
    low = (low << 7) ^ code ^ carry
    allBits |= code
  }
  keyHash.low = low
  keyHash.high = high
  keyHash.allBits = allBits
  return end
}

/** Returns the end of the field whose key ends at `keyEnd`. They are equal if it has no `=`. */
export function findFieldEnd(query: string, keyEnd: number, delimiters: Delimiters): number {
  if (query.length - keyEnd > MAX_SCANNED_LENGTH)
    return findOrEnd(query, delimiters.separator, keyEnd)
  let end = keyEnd
  while (end < query.length && query.charCodeAt(end) !== delimiters.separatorCode) end++
  return end
}

export interface FieldSpan {
  keyEnd: number
  /** Equal to `end` if the field has no value. */
  valueStart: number
  end: number
}

/**
 * Returns the field at `start`, for delimiters of any length. Like `node:querystring`, it never
 * backtracks, so a code unit that ends a partial match cannot start another match of that delimiter.
 * @param partialMatches receives a 1 at each code unit that matched part of a delimiter
 */
export function findField(
  query: string,
  start: number,
  { separator, equals }: Delimiters,
  partialMatches: Uint8Array,
): FieldSpan {
  let separatorIndex = 0
  let equalsIndex = 0
  let valueStart = -1
  let end = query.length
  for (let index = start; index < query.length; index++) {
    const code = query.charCodeAt(index)
    if (code === separator.charCodeAt(separatorIndex)) {
      if (++separatorIndex === separator.length) {
        end = index + 1 - separator.length
        break
      }
    } else {
      separatorIndex = 0
      if (valueStart >= 0) continue
      equalsIndex = code === equals.charCodeAt(equalsIndex) ? equalsIndex + 1 : 0
      if (equalsIndex === 0) continue
      if (equalsIndex === equals.length) valueStart = index + 1
    }
    partialMatches[index] = 1
  }
  return valueStart < 0
    ? { keyEnd: end, valueStart: end, end }
    : { keyEnd: valueStart - equals.length, valueStart, end }
}
