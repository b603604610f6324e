// Bayesian model averaging over the encodings of a run.
//
// A hypothesis says which encoding dominates, and by how much. The other files follow the counts of
// the whole run, smoothed with the detector's own prior. Every hypothesis is scored exactly. EM alone
// would turn three files that each slightly favor a wrong encoding into certainty.

import type { EncodingInfo } from '../../charset/encodings.ts'
import { getBaseShare } from './base-shares.ts'

/** The share of the files that are not in the dominant encoding, and its prior. */
const MINORITY_SHARES = [
  { share: 1 / 1000, prior: 0.5 },
  { share: 1 / 100, prior: 0.15 },
  { share: 1 / 15, prior: 0.08 },
  { share: 1 / 3, prior: 0.07 },
]
const NO_MAJORITY_PRIOR = 0.2
/** The weight of the detector's prior among the counts, in files. */
const BASE_COUNT = 8
const COUNT_ITERATIONS = 5
/** The factor by which the locale raises the prior of its encodings. */
const LOCALE_ODDS = 300
/** The probability that a directory is unrelated to the rest of the run. */
const UNRELATED_DIRECTORY_PRIOR = 0.002

/** One distinct text. */
export interface Observation {
  directory: string
  /** For each of the mixture's encodings, relative to the likelihood under the detector's prior. */
  likelihoods: Float32Array
}

/** The distribution of a file's encoding. */
export interface Shares {
  /** The share of the files that follow the detector's prior. */
  base: number
  /** What each of the mixture's encodings has besides that. */
  encodings: Float64Array
}

interface Hypothesis {
  prior: number
  /** The index of an encoding. */
  dominant: number
  /** The share for each counted file, and what the dominant encoding has besides that. */
  countShare: number
  dominantShare: number
}

/** Sums of multiples of a power of two are exact, so they do not depend on the order of the files. */
export function quantize(value: number): number {
  return Math.round(value * 2 ** 16) / 2 ** 16
}

function getDotProduct(weights: Float64Array, likelihoods: Float32Array): number {
  return weights.reduce((sum, weight, index) => sum + weight * likelihoods[index], 0)
}

/** Estimates by EM the number of files in each encoding, less one, so that none supports itself. */
function estimateCounts(observations: Observation[], encodings: EncodingInfo[]): Float64Array {
  let counts = new Float64Array(encodings.length)
  for (let iteration = 0; iteration < COUNT_ITERATIONS; iteration++) {
    const weights = counts.map((count, i) => count + BASE_COUNT * getBaseShare(encodings[i]))
    const sums = new Float64Array(encodings.length)
    for (const { likelihoods } of observations) {
      const total = getDotProduct(weights, likelihoods)
      for (let index = 0; total > 0 && index < sums.length; index++) {
        sums[index] += quantize((weights[index] * likelihoods[index]) / total)
      }
    }
    counts = sums.map((sum) => Math.max(0, sum - 1))
  }
  return counts
}

function createHypotheses(
  counts: Float64Array,
  encodings: EncodingInfo[],
  localeEncodings: EncodingInfo[],
): Hypothesis[] {
  const total = counts.reduce((sum, count) => sum + count, BASE_COUNT)
  const hypotheses = encodings.flatMap((encoding, dominant) => {
    const odds = getBaseShare(encoding) * (localeEncodings.includes(encoding) ? LOCALE_ODDS : 1)
    return MINORITY_SHARES.map(({ share, prior }) => {
      const countShare = share / (total - counts[dominant])
      const dominantShare = 1 - share - countShare * counts[dominant]
      return { prior: odds * prior, dominant, countShare, dominantShare }
    })
  })
  const noMajority = { dominant: 0, countShare: 1 / total, dominantShare: 0 }
  return [...hypotheses, { prior: NO_MAJORITY_PRIOR, ...noMajority }]
}

/** Returns `priors` multiplied by the likelihoods, and normalized. */
function getPosterior(priors: Float64Array, logLikelihoods: Float64Array): Float64Array {
  const max = logLikelihoods.reduce((left, right) => Math.max(left, right))
  const weights = priors.map((prior, index) => prior * Math.exp(logLikelihoods[index] - max))
  const sum = weights.reduce((left, right) => left + right)
  return weights.map((weight) => weight / sum)
}

export class Mixture {
  readonly #counts: Float64Array
  readonly #hypotheses: Hypothesis[]
  readonly #priors: Float64Array
  /** Log-likelihoods by hypothesis. */
  readonly #runTotal: Float64Array
  readonly #directoryTotals = new Map<string, Float64Array>()

  constructor(
    encodings: EncodingInfo[],
    localeEncodings: EncodingInfo[],
    observations: Observation[],
  ) {
    this.#counts = estimateCounts(observations, encodings)
    this.#hypotheses = createHypotheses(this.#counts, encodings, localeEncodings)
    this.#runTotal = new Float64Array(this.#hypotheses.length)
    const priors = Float64Array.from(this.#hypotheses, ({ prior }) => prior)
    this.#priors = getPosterior(priors, this.#runTotal)
    for (const observation of observations) {
      const directoryTotal = this.#directoryTotals.getOrInsertComputed(
        observation.directory,
        () => new Float64Array(priors.length),
      )
      this.#getLogLikelihoods(observation).forEach((logLikelihood, index) => {
        this.#runTotal[index] += logLikelihood
        directoryTotal[index] += logLikelihood
      })
    }
  }

  #getLogLikelihoods({ likelihoods }: Observation): number[] {
    const counted = BASE_COUNT + getDotProduct(this.#counts, likelihoods)
    return this.#hypotheses.map(({ dominant, countShare, dominantShare }) =>
      quantize(Math.log(countShare * counted + dominantShare * likelihoods[dominant])),
    )
  }

  /** Predicts a file in `directory` from every observation except `own`, which is the file's. */
  predict(directory: string, own: Observation | undefined): Shares {
    const inside = this.#directoryTotals.get(directory)?.slice() ?? this.#runTotal.map(() => 0)
    const outside = this.#runTotal.map((total, index) => total - inside[index])
    if (own) {
      const ownTotal = own.directory === directory ? inside : outside
      this.#getLogLikelihoods(own).forEach((value, index) => (ownTotal[index] -= value))
    }
    const directoryPriors = getPosterior(this.#priors, outside).map(
      (probability, index) => probability + UNRELATED_DIRECTORY_PRIOR * this.#priors[index],
    )
    let countShare = 0
    const dominantShares = new Float64Array(this.#counts.length)
    getPosterior(directoryPriors, inside).forEach((probability, index) => {
      const hypothesis = this.#hypotheses[index]
      countShare += probability * hypothesis.countShare
      dominantShares[hypothesis.dominant] += probability * hypothesis.dominantShare
    })
    const encodings = dominantShares.map((share, index) => share + countShare * this.#counts[index])
    return { base: countShare * BASE_COUNT, encodings }
  }
}
