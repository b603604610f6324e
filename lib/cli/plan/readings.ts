// The texts that an input may be, each with its likelihood.
//
// The detector's model can miss a short text altogether, such as a rare name or an emoticon. So every
// valid reading of one also has an out-of-model likelihood, from the characters of the other files.

import { Buffer } from 'node:buffer'
import { type EncodingInfo, getEncoding } from '../../charset/encodings.ts'
import { decode, encode } from '../../index.ts'
import { getBaseShare, getLabel } from './base-shares.ts'
import type { Inspection } from './inspect.ts'

const MAX_SHORT_SAMPLE_LENGTH = 32
/** The out-of-model likelihood of a text of typical characters, and its bounds for any text. */
const OUT_OF_MODEL_LIKELIHOOD = 0.02
const MIN_OUT_OF_MODEL_LIKELIHOOD = 0.001
const MAX_OUT_OF_MODEL_LIKELIHOOD = 1.5
const MAX_RISK_FACTOR = 20
/** The probability of a non-ASCII byte: in a typical character, and in one that no other file has. */
const TYPICAL_BYTE_PROBABILITY = 1 / 30
const UNSEEN_BYTE_PROBABILITY = 1 / 60
/** Smooths the character frequencies of a small run. */
const UNSEEN_CHARACTER_COUNT = 50
/** The characters of a text are counted if the detector has this confidence in it. */
const MIN_COUNTED_CONFIDENCE = 0.9
const INVALID_CHARACTER = /[\ufffd\p{Cc}\p{Co}]/u

/** A file's contents or its name. */
export type Evidence = Pick<Inspection, 'path' | 'kind' | 'ranking' | 'sample' | 'isHinted'>

/** One distinct text of an input. */
export interface Reading {
  label: string
  text: string
  /** Relative to that of the input in any encoding. */
  likelihood: number
  /** The indices of the run's encodings that give this text, and the sum of their base shares. */
  encodingIndices: number[]
  baseShare: number
}

/** Whether a valid reading that the detector rejects may still be right. */
export function isShort({ sample, isHinted }: Evidence): boolean {
  return sample !== '' && sample.length <= MAX_SHORT_SAMPLE_LENGTH && !isHinted
}

function getNonAsciiCharacters(text: string): Set<string> {
  return new Set(text.match(/\P{ASCII}/gu))
}

function getCountedCharacters({ ranking: [best], sample }: Evidence): Set<string> {
  if (best.confidence < MIN_COUNTED_CONFIDENCE) return new Set()
  return getNonAsciiCharacters(decode(Buffer.from(sample, 'latin1'), best.encoding))
}

export class ReadingModel {
  readonly #encodings: EncodingInfo[]
  /** Each short text is another chance of an error, so a run of many needs more evidence for each. */
  readonly #riskFactor: number
  /** The number of texts that have each character. */
  readonly #counts = new Map<string, number>()
  #totalCount = UNSEEN_CHARACTER_COUNT

  /** `items` are the distinct texts of the run. */
  constructor(encodings: EncodingInfo[], items: Evidence[]) {
    this.#encodings = encodings
    this.#riskFactor = Math.min(Math.sqrt(items.filter(isShort).length), MAX_RISK_FACTOR)
    for (const character of items.values().flatMap(getCountedCharacters)) {
      this.#counts.set(character, (this.#counts.get(character) ?? 0) + 1)
      this.#totalCount++
    }
  }

  #getOutOfModelLikelihood({ label, text }: Reading, ownCharacters: Set<string>): number {
    // Nearly any bytes are common letters of an alphabet, so their frequencies are no evidence.
    const isAlphabet = getEncoding(label).family === 'single-byte'
    let likelihood = OUT_OF_MODEL_LIKELIHOOD
    for (const character of getNonAsciiCharacters(text)) {
      const length = isAlphabet ? 1 : encode(character, label).length
      const count = (this.#counts.get(character) ?? 0) - Number(ownCharacters.has(character))
      const frequency = isAlphabet ? 0 : Math.max(0, count) / this.#totalCount
      const probability = frequency + UNSEEN_BYTE_PROBABILITY ** length
      likelihood *= probability / TYPICAL_BYTE_PROBABILITY ** length
    }
    likelihood = this.#riskFactor * Math.max(likelihood, MIN_OUT_OF_MODEL_LIKELIHOOD)
    return Math.min(likelihood, MAX_OUT_OF_MODEL_LIKELIHOOD)
  }

  /** Returns the entries of the ranking and, for a short sample, the run's other valid readings. */
  listReadings(item: Evidence): Reading[] {
    const bytes = Buffer.from(item.sample, 'latin1')
    const createReading = (label: string, text = decode(bytes, label)): Reading => {
      return { label, text, likelihood: 0, encodingIndices: [], baseShare: 0 }
    }
    const ranked = item.ranking.map(({ encoding }) => getEncoding(encoding))
    const readings = item.ranking.map(({ encoding }) => createReading(encoding))
    for (const [index, encoding] of this.#encodings.entries()) {
      let reading: Reading | undefined = readings[ranked.indexOf(encoding)]
      // A ranking lists each text once, under the most likely of the encodings that give it.
      if (reading === undefined && item.sample !== '') {
        const text = decode(bytes, encoding.name)
        reading = readings.find((each) => each.text === text)
        if (reading === undefined && isShort(item) && !INVALID_CHARACTER.test(text)) {
          reading = createReading(getLabel(encoding), text)
          readings.push(reading)
        }
      }
      if (reading === undefined) continue
      reading.encodingIndices.push(index)
      reading.baseShare += getBaseShare(encoding)
    }
    const ownCharacters = isShort(item) ? getCountedCharacters(item) : undefined
    for (const [index, reading] of readings.entries()) {
      reading.baseShare ||= getBaseShare(ranked[index])
      reading.likelihood = (item.ranking[index]?.confidence ?? 0) / reading.baseShare
      if (ownCharacters && !INVALID_CHARACTER.test(reading.text)) {
        reading.likelihood += this.#getOutOfModelLikelihood(reading, ownCharacters)
      }
    }
    return readings
  }
}
