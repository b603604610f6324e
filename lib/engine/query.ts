// Bindings that decode the keys and values of queries.

import { host, takeString, throwEngineError } from './index.ts'
import { UTF8, type UnescapeConfig, loadConfig, unescapeShort } from './percent.ts'
import { query } from './protocol.ts'

const { decodePart: decodePartOperation } = host.operations
const { CANDIDATES, CANDIDATE_COUNT, SELECTION, HAS_LATER_ESCAPES, PARTS, PART_COUNT } = query.slots

/** The maximum length of a text that is passed to a binding of this file. */
export const MAX_ARGUMENT_LENGTH: number = query.MAX_ARGUMENT_LENGTH
export const MAX_PART_COUNT: number = query.MAX_PART_COUNT
export const MAX_CANDIDATES: number = query.MAX_CANDIDATES

/** Up to `MAX_CANDIDATES` charsets, as `decodePart` accepts them. */
export interface Candidates {
  count: number
  numbers: number
}

export function packCandidates(charsets: readonly { number: number }[]): Candidates {
  const numbers = charsets.reduceRight((word, { number }) => (word << 8) | number, 0)
  return { count: charsets.length, numbers }
}

/** Makes the next `decodePart` that needs a charset select one. */
export function resetSelection(): void {
  host.sharedWords[SELECTION] = 0
}

/** Returns the index of the candidate that was selected since `resetSelection`, or -1. */
export function getSelection(): number {
  return host.sharedWords[SELECTION] - 1
}

/**
 * Decodes a part of `query` in the charset of `config`, or in the most likely of `candidates`. Every
 * charset must be ASCII-compatible, and `config` must have neither `fatal` nor `unicodeEscapes`.
 */
export function decodePart(
  query: string,
  start: number,
  end: number,
  config: UnescapeConfig,
  candidates: Candidates,
): string {
  const part = query.slice(start, end)
  const text =
    candidates.count === 0 && config.charset.number === UTF8 && unescapeShort(part, config)
  if (text) return text
  loadConfig(config)
  host.sharedWords[CANDIDATES] = candidates.numbers
  host.sharedWords[CANDIDATE_COUNT] = candidates.count
  if (candidates.count > 0 && getSelection() < 0) {
    host.sharedWords[HAS_LATER_ESCAPES] = query.includes('%', end) ? 1 : 0
  }
  return takeString(decodePartOperation(part, query)) ?? throwEngineError()
}

/**
 * Decodes parts of `query` in one call. `config` is as for `decodePart`.
 * @param ranges for each of up to `MAX_PART_COUNT` parts: its index in `output`, its start and its
 *   end. They are in order, and span at most `MAX_ARGUMENT_LENGTH`.
 */
export function decodeParts(
  query: string,
  ranges: number[],
  config: UnescapeConfig,
  output: unknown[],
): void {
  const offset = ranges[1]
  let units = host.sharedUnits
  for (let index = 0, unit = 2 * PARTS; index < ranges.length; index += 3) {
    units[unit++] = ranges[index + 1] - offset
    units[unit++] = ranges[index + 2] - offset
  }
  loadConfig(config)
  host.sharedWords[PART_COUNT] = ranges.length / 3
  const text = query.slice(offset, ranges[ranges.length - 1])
  const decoded = takeString(host.operations.decodeParts(text)) ?? throwEngineError()
  units = host.sharedUnits
  for (let index = 0, unit = 2 * PARTS; index < ranges.length; index += 3, unit += 2) {
    output[ranges[index]] = decoded.slice(units[unit], units[unit + 1])
  }
}

/** Returns the `charset` parameter of a `Content-Type` header, or an empty string. */
export function extractCharsetLabel(contentType: string): string {
  return takeString(host.operations.extractCharsetLabel(contentType)) ?? throwEngineError()
}
