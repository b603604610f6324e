// Bindings of the detection operations.

import type { Charset } from './charset.ts'
import { host, takeString, throwEngineError } from './index.ts'
import { detect } from './protocol.ts'

/** The evidence that determined an encoding. */
export type EncodingSource = 'bom' | 'header' | 'meta' | 'xml' | 'css' | 'detected' | 'default'

/** One decoding of the input. */
export interface RankedEncoding {
  /** The WHATWG name in lower case or, if there is none, a label that `decode` accepts. */
  encoding: string
  /** The probability that the decoded text is right, from 0 to 1. */
  confidence: number
}

/** A set of the model's languages, as two 32-bit words. */
export type LanguageSet = readonly [low: number, high: number]

export const NO_LANGUAGES: LanguageSet = [0, 0]

/** What is known about an input besides its bytes. */
export interface Hints {
  /** A result of {@link parseContentType}. */
  contentType: number
  /** The last label of the host, of at most 63 ASCII characters, or the empty string. */
  domain: string
  /** A result of {@link findDetectedEncoding}, or zero. */
  defaultEncoding: number
  /** Empty if any encoding may be chosen. */
  candidates: readonly Charset[]
  strongLanguages: LanguageSet
  weakLanguages: LanguageSet
  strict: boolean
}

/** The most likely encoding, even of data that is not text. */
export interface SniffResult extends RankedEncoding {
  source: EncodingSource
}

/** What a stream does with its buffer while the encoding is undetermined. */
export interface BufferingPlan {
  /** The length of the prefix that may be output as ASCII. */
  asciiLength: number
  /** The range to remove from the buffer. */
  discardStart: number
  discardEnd: number
  /** The buffer length, after that removal, at which the next call is due. */
  nextSniffLength: number
  /** The `prefixFacts` argument of that call. */
  prefixFacts: number
}

const { operations } = host
const { STRICT, CONFIDENCE_SHIFT, CERTAIN, slots } = detect
const { STRONG_LANGUAGES, WEAK_LANGUAGES, DEFAULT_ENCODING, DOMAIN, DOMAIN_LENGTH } = slots
const { CHARSETS, CHARSET_COUNT, RANKING, SOURCE, IS_TEXT } = slots
const MAX_CHARSET_COUNT = 2 * slots.CHARSETS_WORDS

const SOURCES: Record<number, EncodingSource> = {
  [detect.SOURCE_BOM]: 'bom',
  [detect.SOURCE_HEADER]: 'header',
  [detect.SOURCE_META]: 'meta',
  [detect.SOURCE_XML]: 'xml',
  [detect.SOURCE_CSS]: 'css',
  [detect.SOURCE_DETECTED]: 'detected',
  [detect.SOURCE_DEFAULT]: 'default',
}

/** Indexed by encoding number. */
const encodingNames: string[] = []

export function getDetectedName(number: number): string {
  return (encodingNames[number] ??=
    takeString(operations.getDetectedName(number)) ?? throwEngineError())
}

export const getEncodingSource = (number: number): EncodingSource => SOURCES[number]

function readRankedEncoding(index: number): RankedEncoding {
  const entry = host.sharedWords[RANKING + index]
  const encoding = getDetectedName(entry & ((1 << CONFIDENCE_SHIFT) - 1))
  return { encoding, confidence: (entry >> CONFIDENCE_SHIFT) / CERTAIN }
}

/** Reads the ranking of `count` entries that an operation set. It is empty for binary data. */
export function readRanking(count: number): RankedEncoding[] {
  const ranking: RankedEncoding[] = []
  if (host.sharedWords[IS_TEXT] === 0) return ranking
  for (let index = 0; index < count; index++) ranking.push(readRankedEncoding(index))
  return ranking
}

/** Reads the best entry of the ranking that an operation set. */
export function readSniffResult(): SniffResult {
  const { encoding, confidence } = readRankedEncoding(0)
  return { encoding, source: SOURCES[host.sharedWords[SOURCE]], confidence }
}

function writeCharsets(charsets: readonly Charset[]): void {
  // Only duplicates can make a list longer than the number of charsets.
  const list =
    charsets.length > MAX_CHARSET_COUNT
      ? [...new Map(charsets.map((charset) => [charset.number, charset])).values()]
      : charsets
  const { sharedWords, sharedUnits } = host
  sharedWords[CHARSET_COUNT] = list.length
  for (let index = 0; index < list.length; index++) {
    sharedUnits[2 * CHARSETS + index] = list[index].number
  }
}

/** Writes `hints` to the shared state, and returns the `flags` argument that goes with them. */
export function writeHints(hints: Hints): number {
  const { sharedWords, sharedUnits } = host
  const { domain, strongLanguages, weakLanguages } = hints
  sharedWords[STRONG_LANGUAGES] = strongLanguages[0]
  sharedWords[STRONG_LANGUAGES + 1] = strongLanguages[1]
  sharedWords[WEAK_LANGUAGES] = weakLanguages[0]
  sharedWords[WEAK_LANGUAGES + 1] = weakLanguages[1]
  sharedWords[DEFAULT_ENCODING] = hints.defaultEncoding
  sharedWords[DOMAIN_LENGTH] = domain.length
  for (let index = 0; index < domain.length; index++) {
    sharedUnits[2 * DOMAIN + index] = domain.charCodeAt(index)
  }
  writeCharsets(hints.candidates)
  return hints.contentType | (hints.strict ? STRICT : 0)
}

export const parseContentType = (header: string): number =>
  operations.parseContentType(header) ?? throwEngineError()

/** `tags` are separated by commas. A tag that the model lacks adds nothing. */
export function parseLanguageTags(tags: string): LanguageSet {
  if (operations.parseLanguageTags(tags) === undefined) throwEngineError()
  return [host.sharedWords[STRONG_LANGUAGES], host.sharedWords[STRONG_LANGUAGES + 1]]
}

/** Returns the value of `Hints.defaultEncoding` for `label`. */
export const findDetectedEncoding = (label: string): number =>
  operations.findDetectedEncoding(label) ?? throwEngineError()

/** Selects the encoding of a complete page. */
export function sniffEncoding(page: Uint8Array, hints: Hints): SniffResult {
  if (operations.sniffEncoding(page, writeHints(hints)) === undefined) throwEngineError()
  return readSniffResult()
}

/** Examines the start of a page. `prefixFacts` is zero in the first call. */
export function sniffPrefix(
  prefix: Uint8Array,
  hints: Hints,
  prefixFacts: number,
): SniffResult | BufferingPlan {
  host.sharedWords[slots.PREFIX_FACTS] = prefixFacts
  const count = operations.sniffPrefix(prefix, writeHints(hints)) ?? throwEngineError()
  if (count > 0) return readSniffResult()
  const { sharedWords } = host
  return {
    asciiLength: sharedWords[slots.ASCII_LENGTH] >>> 0,
    discardStart: sharedWords[slots.DISCARD_START] >>> 0,
    discardEnd: sharedWords[slots.DISCARD_END] >>> 0,
    nextSniffLength: sharedWords[slots.NEXT_SNIFF_LENGTH] >>> 0,
    prefixFacts: sharedWords[slots.PREFIX_FACTS],
  }
}

export function detectEncoding(bytes: Uint8Array, hints: Hints): string {
  if (operations.detectEncoding(bytes, writeHints(hints)) === undefined) throwEngineError()
  return readRankedEncoding(0).encoding
}

export const rankEncodings = (bytes: Uint8Array, hints: Hints): RankedEncoding[] =>
  readRanking(operations.detectEncoding(bytes, writeHints(hints)) ?? throwEngineError())

/**
 * Returns the entry of `charsets` that gives the most likely text. An earlier entry has a higher
 * prior, and a legacy one implies its languages.
 */
export function selectCharset<Entry extends Charset>(
  bytes: Uint8Array,
  charsets: readonly Entry[],
): Entry {
  writeCharsets(charsets)
  const selected = operations.selectCharset(bytes) ?? throwEngineError()
  return charsets.find(({ number }) => number === selected) ?? charsets[0]
}
