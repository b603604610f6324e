// Reweights each file's ranking by the other files of the run and by the locale.

import { Buffer, isUtf8 } from 'node:buffer'
import path from 'node:path'
import { type EncodingInfo, getEncoding } from '../../charset/encodings.ts'
import { type RankedEncoding, decode, encode } from '../../index.ts'
import { COMMON_ENCODINGS, getBaseShare } from './base-shares.ts'
import { extractSample } from './inspect.ts'
import { Mixture, type Observation, quantize } from './mixture.ts'
import { type Evidence, type Reading, ReadingModel, isShort } from './readings.ts'

const MAX_ENCODINGS = 12
/** A run without UTF-8 files lowers the odds of UTF-8 by at most this factor. */
const MIN_UNICODE_ODDS = 1 / 99
/** The run never overrules a file that has this confidence by itself. */
const CLEAR_CONFIDENCE = 0.999
/** ASCII, and the punctuation that UTF-8 text in any language has. */
const NEUTRAL_CHARACTER = /[\p{ASCII}[[\0-\u218f]--\p{L}]]/gv
/** What each byte after the first of a character multiplies the likelihood of a text by. */
const TRAIL_BYTE_LIKELIHOOD = 0.02
/** The likelihood of a text that needs GBK's extensions, relative to one within GB2312. */
const GBK_EXTENSION_LIKELIHOOD = 0.5

function isLegacy({ kind, ranking }: Evidence): boolean {
  return (kind === 'legacy' || kind === 'mixed') && ranking.length > 0
}

function isUncertain(item: Evidence): boolean {
  if (item.ranking.length > 1) return true
  return isLegacy(item) && (isShort(item) || item.ranking[0].confidence < CLEAR_CONFIDENCE)
}

/** Files with the same sample, such as one author's name, are one piece of evidence. */
function deduplicate(items: Evidence[]): Evidence[] {
  const bySample = new Map<string, Evidence>()
  for (const item of items) {
    if (item.path < bySample.getOrInsert(item.sample, item).path) bySample.set(item.sample, item)
  }
  return [...bySample.values()]
}

function selectEncodings(items: Evidence[], localeEncodings: EncodingInfo[]): EncodingInfo[] {
  const counts = new Map<EncodingInfo, number>()
  for (const { encoding: label, confidence } of items.values().flatMap(({ ranking }) => ranking)) {
    const encoding = getEncoding(label)
    if (encoding.isLegacy) counts.set(encoding, (counts.get(encoding) ?? 0) + quantize(confidence))
  }
  const frequent = [...counts]
    .sort(([a, countA], [b, countB]) => countB - countA || a.number - b.number)
    .slice(0, MAX_ENCODINGS)
  return [
    ...new Set([
      ...frequent.map(([encoding]) => encoding),
      ...localeEncodings,
      ...COMMON_ENCODINGS,
    ]),
  ]
}

/** Returns the likelihood that `text`, of a UTF-8 file, was converted from `encoding`. */
function getOriginLikelihood(text: string, { name, family }: EncodingInfo): number {
  const bytes = encode(text, name)
  if (decode(bytes, name) !== text) return 0
  const isExtended = family === 'gb' && bytes.some((byte) => byte < 0xa1)
  const trailByteCount = bytes.length - text.length
  return (isExtended ? GBK_EXTENSION_LIKELIHOOD : 1) * TRAIL_BYTE_LIKELIHOOD ** trailByteCount
}

const getSum = (values: number[]): number => values.reduce((sum, value) => sum + value, 0)
const getBestIndex = (values: number[]): number => values.indexOf(Math.max(...values))

export class RunPrior {
  /** Whether any file or name of the run is legacy text that cannot be UTF-8. */
  readonly hasLegacyText: boolean
  readonly #encodings: EncodingInfo[]
  readonly #model: ReadingModel | undefined
  readonly #observations = new Map<string, Observation>()
  /**
   * Of the legacy files, and of those with the UTF-8 files. These may be what an earlier run
   * converted, so their evidence can lower a confidence, but never raises it.
   */
  readonly #mixtures: Mixture[] = []
  readonly #unicodeOdds: number

  constructor(items: Evidence[], localeEncodings: EncodingInfo[]) {
    const legacyItems = deduplicate(items.filter(isLegacy))
    const utf8Items = deduplicate(
      items.filter(({ kind, ranking }) => kind === 'utf-8' && ranking.length > 0),
    )
    this.hasLegacyText = legacyItems.some(({ sample }) => !isUtf8(Buffer.from(sample, 'latin1')))
    const odds = (utf8Items.length + 1) / Math.max(1, legacyItems.length)
    this.#unicodeOdds = Math.min(1, Math.max(MIN_UNICODE_ODDS, odds))
    this.#encodings = selectEncodings(legacyItems, localeEncodings)
    if (!items.some(isUncertain)) return

    this.#model = new ReadingModel(this.#encodings, legacyItems.concat(utf8Items))
    for (const item of legacyItems) {
      this.#observations.set(item.sample, this.#observe(item, this.#model.listReadings(item)))
    }
    const origins = utf8Items.flatMap((item) => this.#observeOrigin(item))
    for (const extra of origins.length > 0 ? [[], origins] : [[]]) {
      const observations = [...this.#observations.values(), ...extra]
      this.#mixtures.push(new Mixture(this.#encodings, localeEncodings, observations))
    }
  }

  #observe(item: Evidence, readings: Reading[]): Observation {
    const likelihoods = new Float32Array(this.#encodings.length)
    const total = getSum(readings.map(({ likelihood, baseShare }) => likelihood * baseShare))
    for (const { likelihood, encodingIndices } of readings) {
      for (const index of encodingIndices) likelihoods[index] = likelihood / Math.max(1, total)
    }
    return { directory: path.dirname(item.path), likelihoods }
  }

  #observeOrigin({ sample, path: filePath }: Evidence): Observation[] {
    // A sample can end inside a character.
    const text = Buffer.from(sample, 'latin1').toString().replaceAll('\ufffd', '')
    const distinctive = text.replace(NEUTRAL_CHARACTER, '')
    if (distinctive === '') return []
    const values = this.#encodings.map((encoding) => getOriginLikelihood(distinctive, encoding))
    const total = getSum(values.map((value, index) => value * getBaseShare(this.#encodings[index])))
    const likelihoods = Float32Array.from(values, (value) => value / total)
    return total > 0 ? [{ directory: path.dirname(filePath), likelihoods }] : []
  }

  #getPosterior(mixture: Mixture, item: Evidence, readings: Reading[]): number[] {
    const shares = mixture.predict(path.dirname(item.path), this.#observations.get(item.sample))
    // What the run multiplies the detector's prior by.
    const factors = readings.map(
      ({ encodingIndices, baseShare }) =>
        shares.base + getSum(encodingIndices.map((index) => shares.encodings[index])) / baseShare,
    )
    // Any run can contain UTF-8 files, so Unicode competes with the dominant encoding.
    const unicodeFactor = Math.max(...factors) * this.#unicodeOdds
    const weights = readings.map(
      ({ label, likelihood, baseShare }, index) =>
        likelihood * baseShare * (getEncoding(label).isUnicode ? unicodeFactor : factors[index]),
    )
    // The detector reserves some probability for texts that it does not list.
    const unlisted = 1 - getSum(item.ranking.map(({ confidence }) => confidence))
    const total = getSum(weights) + Math.max(0, unlisted) * shares.base
    return weights.map((weight) => weight / total)
  }

  /** Returns the least confident of the posteriors if they agree, and otherwise their mean. */
  reweight(item: Evidence): RankedEncoding[] {
    if (this.#model === undefined || !isUncertain(item)) return item.ranking
    const readings = this.#model.listReadings(item)
    const posteriors = this.#mixtures.map((mixture) => this.#getPosterior(mixture, item, readings))
    const best = getBestIndex(posteriors[0])
    if (best !== 0 && item.ranking[0].confidence >= CLEAR_CONFIDENCE) {
      posteriors.push(readings.map((_, index) => item.ranking[index]?.confidence ?? 0))
    }
    const cautious = posteriors.reduce((left, right) => (right[best] < left[best] ? right : left))
    const getConfidence = (index: number): number =>
      getBestIndex(cautious) === best
        ? cautious[index]
        : getSum(posteriors.map((posterior) => posterior[index])) / posteriors.length
    return readings
      .map(({ label }, index) => ({ encoding: label, confidence: getConfidence(index) }))
      .sort((left, right) => right.confidence - left.confidence)
  }
}

/** Evidence that awaits a decision. */
export interface Subject extends Evidence {
  /** Stores the decision. Returns the label that it chose, or `undefined` if there is none. */
  decide(prior: RunPrior): string | undefined
}

function toConvertedEvidence({ path: filePath, sample }: Evidence, label: string): Evidence {
  const bytes = Buffer.from(decode(Buffer.from(sample, 'latin1'), label))
  return {
    path: filePath,
    kind: 'utf-8',
    ranking: [{ encoding: 'utf-8', confidence: 1 }],
    sample: extractSample(bytes),
    isHinted: false,
  }
}

/**
 * Decides every subject. If `isTargetUtf8`, the ambiguous ones are then decided again as a second
 * run would see them, until that run would have nothing to change.
 */
export function decideSubjects(
  subjects: Subject[],
  localeEncodings: EncodingInfo[],
  isTargetUtf8: boolean,
): void {
  let settled: Evidence[] = []
  for (let pending = subjects; pending.length > 0;) {
    const prior = new RunPrior([...settled, ...pending], localeEncodings)
    const labels = pending.map((subject) => subject.decide(prior))
    const ambiguous = pending.filter(({ ranking }, index) => !labels[index] && ranking.length > 0)
    if (!isTargetUtf8 || ambiguous.length === 0 || labels.every((label) => label === undefined))
      return
    settled = settled.concat(
      pending.flatMap((subject, index) => {
        const label = labels[index]
        return label === undefined || subject.kind === 'wide'
          ? []
          : toConvertedEvidence(subject, label)
      }),
    )
    pending = ambiguous
  }
}
