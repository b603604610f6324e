// Counts letter bigrams. crates/core/src/detect/model/tables.rs describes the layout of the result.

import type { LanguageCorpus } from './corpus.ts'
import { Counts, getCharacterRange, toCost } from './counts.ts'

export const ASCII_LETTERS: string[] = [...'abcdefghijklmnopqrstuvwxyz']
/** The word boundary, and the contexts that stand for accented letters. */
const [BOUNDARY, VOWEL, CONSONANT, SAME_LETTER] = [' ', 'V', 'C', '=']
const MAX_LETTER_COST = 52
/** Vowel points are rare in the sources, but frequent in the texts that have them. */
const MAX_VOWEL_POINT_COST = 24

/** Converts to lower case, except for the Turkish İ, whose lower case is ASCII. */
function foldCase(text: string): string {
  return text
    .replace(/[^İ]+/g, (part) => part.toLowerCase())
    .replaceAll('ș', 'ş')
    .replaceAll('ț', 'ţ')
}

const HALFWIDTH_FORMS = new Map(
  Array.from(getCharacterRange(0xff66, 0xff9f), (kana) => [kana.normalize('NFKC'), kana]),
)

/** By language: the spellings of a line that are counted. The last is that of legacy charsets. */
export const SPELLINGS: Record<string, ((line: string) => string[]) | undefined> = {
  // windows-1258 has tones as combining marks, except on a few vowels.
  vi: (line) => [
    line,
    line.replace(/[^\0-\x7fàáèéíóùúÀÁÈÉÍÓÙÚ]/g, (letter) => {
      const [tone = ''] = letter.normalize('NFD').match(/[\u0300\u0301\u0303\u0309\u0323]/) ?? []
      return letter.normalize('NFD').replace(tone, '').normalize() + tone
    }),
  ],
  // One line in eight stands for upper-case text, where Greek has no accents and one sigma.
  el: (line) => [
    line.length % 8 ? line : line.normalize('NFD').replace(/\p{M}/gu, '').replaceAll('ς', 'σ'),
  ],
  tr: (line) => [line.length % 8 ? line : line.replaceAll('i', 'İ')],
  'he-visual': (line) => [[...line].reverse().join('')],
  // windows-1256 has only the Arabic form of this letter.
  fa: (line) => [line, line.replaceAll('ی', 'ي')],
  ur: (line) => [line, line.replaceAll('ی', 'ي')],
  // Halfwidth katakana also stands for hiragana.
  ja: (line) => [
    [...line.normalize('NFD')]
      .map((kana) => (/[ぁ-ゖ]/.test(kana) ? String.fromCharCode(kana.charCodeAt(0) + 0x60) : kana))
      .map((kana) => HALFWIDTH_FORMS.get(kana) ?? ' ')
      .join(''),
  ],
}

/** The lower-case letters of each script. Latin also has those that its languages list. */
export const ALPHABETS: Record<string, string> = {
  latin: getCharacterRange(0xdf, 0x17e).replace(/[÷\p{Lu}]/gu, '') + 'ẁẃẅỳ',
  cyrillic: getCharacterRange(0x430, 0x45f) + 'ґғқңүұһәөҳҷӣӯ',
  greek: 'ΐ' + getCharacterRange(0x3ac, 0x3ce),
  hebrew:
    getCharacterRange(0x5d0, 0x5ea) +
    getCharacterRange(0x5b0, 0x5bc) +
    '\u05c1\u05c2\u05be\u05f3\u05f4',
  arabic: getCharacterRange(0x621, 0x63a) + getCharacterRange(0x640, 0x652) + 'پچژگکیٹڈڑںھہے\u200c',
  thai: getCharacterRange(0xe01, 0xe3a) + getCharacterRange(0xe40, 0xe4e),
  kana: getCharacterRange(0xff66, 0xff9f),
}

export interface LetterCosts {
  letter: string
  /** The index of the context that it gives the next letter. */
  context: number
  unigramCost: number
  rows: number[][]
}

export interface AlphabetCosts {
  contextCount: number
  letters: LetterCosts[]
  countsByLanguage: Counts[]
  pooledCounts: Counts
}

function getLatinContext(letter: string): string {
  if (letter <= 'z') return letter
  return /[aeiouyæøœı]|\p{M}/iu.test(letter.normalize('NFD')[0]) ? VOWEL : CONSONANT
}

/**
 * The keys of the result: `ab` for `b` in the context `a`; `a>b` for `b` after the letter `a`; `a*`
 * and `*b` for their sums; `^a` for words that start with `a`, and `^a$` for the word `a`.
 */
function countBigrams({ language, prose, names }: LanguageCorpus, script: string): Counts {
  const isLatin = script === 'latin'
  const alphabet = new Set(isLatin ? [...ASCII_LETTERS, ...language.letters] : ALPHABETS[script])
  const lines = [...prose.training, ...names.training]
  const words = new Counts()
  for (const line of lines.flatMap(SPELLINGS[language.code] ?? ((each) => [each]))) {
    for (const word of foldCase(line).match(/(?:\p{L}|\p{M}|[\u05be\u05f3\u05f4\u200c])+/gu) ??
      []) {
      words.add(word)
    }
  }
  const counts = new Counts()
  for (const [word, count] of words) {
    // Skips foreign names.
    if (![...word].every((letter) => alphabet.has(letter))) continue
    counts.add(`^${word[0]}`, count)
    if (word.length === 1) counts.add(`^${word}$`, count)
    let previous = BOUNDARY
    for (const letter of word + BOUNDARY) {
      const context = isLatin ? getLatinContext(previous) : previous
      const isDoubled = isLatin && letter === previous && letter > 'z'
      const bigram = (isDoubled ? SAME_LETTER : context) + letter
      for (const key of [bigram, `${previous}>${letter}`, `${context}*`, `*${letter}`, '**']) {
        counts.add(key, count)
      }
      if (isLatin && previous > 'z') counts.add(`${SAME_LETTER}*`, 0.3 * count)
      previous = letter
    }
  }
  return counts
}

/** Returns `successes / trials` with additive smoothing towards `prior`. */
function estimateProbability(successes: number, trials: number, prior: number): number {
  return Math.min(1, (successes + 0.6) / (trials + 0.6 / prior))
}

/**
 * Returns the probabilities of `letter`: anywhere, in each of `contexts`, as a whole word, and of
 * each of `successors` after it. `pooledRow`, the same for all languages together, is the prior.
 */
function estimateRow(
  counts: Counts,
  letter: string,
  contexts: string[],
  successors: string[],
  pooledRow?: number[],
): number[] {
  const getShare = (each: string) => (counts.getCount(`*${each}`) + 1) / counts.getCount('**')
  const priors = pooledRow?.map((value, index) =>
    index <= contexts.length ? (value * getShare(letter)) / pooledRow[0] : value,
  ) ?? [0, ...contexts.map(() => getShare(letter)), 0.05, ...successors.map(getShare)]
  const startCount = counts.getCount(`^${letter}`)
  const wholeWordCount = counts.getCount(`^${letter}$`)
  const samples = [
    ...contexts.map((context) => [
      counts.getCount(context + letter),
      counts.getCount(`${context}*`),
    ]),
    [wholeWordCount, startCount],
    ...successors.map((next) => {
      const [successes, trials] = [
        counts.getCount(`${letter}>${next}`),
        counts.getCount(`*${letter}`),
      ]
      return next === BOUNDARY
        ? [successes - wholeWordCount, trials - startCount]
        : [successes, trials]
    }),
  ]
  const estimates = samples.map(([successes, trials], index) =>
    estimateProbability(successes, trials, priors[index + 1]),
  )
  return [getShare(letter), ...estimates]
}

/** Returns the sum of `countsByLanguage`, each scaled by the weight of its language. */
function poolCounts(corpora: LanguageCorpus[], countsByLanguage: Counts[]): Counts {
  const pooled = new Counts()
  const weights = corpora.map(({ language }) => language.weight ** 0.7)
  const size = countsByLanguage.reduce((sum, counts) => sum + counts.getCount('**'), 0)
  const scale = Math.min(size, 1e6) / weights.reduce((sum, weight) => sum + weight)
  for (const [index, counts] of countsByLanguage.entries()) {
    const factor = (scale * weights[index]) / counts.getCount('**')
    for (const [key, count] of counts) pooled.add(key, count * factor)
  }
  return pooled
}

export function countAlphabet(script: string, corpora: LanguageCorpus[]): AlphabetCosts {
  const isLatin = script === 'latin'
  const listedLetters = corpora.map(({ language }) => language.letters).join('')
  const alphabet = [...new Set(ALPHABETS[script] + listedLetters)]
  const contexts = isLatin
    ? [BOUNDARY, ...ASCII_LETTERS, VOWEL, CONSONANT, SAME_LETTER]
    : [BOUNDARY, ...alphabet]
  const successors = isLatin ? [BOUNDARY, ...ASCII_LETTERS] : [BOUNDARY]
  const countsByLanguage = corpora.map((corpus) => countBigrams(corpus, script))
  const pooledCounts = poolCounts(corpora, countsByLanguage)

  const letters = alphabet.map((letter) => {
    const isVowelPoint = /hebrew|arabic/.test(script) && /\p{M}|[\u05be\u05f3\u05f4]/u.test(letter)
    const toCappedCost = (probability: number, column: number) =>
      Math.min(
        toCost(probability),
        isVowelPoint && column !== 1 ? MAX_VOWEL_POINT_COST : MAX_LETTER_COST,
      )
    const pooledRow = estimateRow(pooledCounts, letter, contexts, successors)
    const languageRows = corpora.flatMap(({ language, index }, corpusIndex) => {
      const counts = countsByLanguage[corpusIndex]
      const hasLetter = isLatin
        ? language.letters.includes(letter)
        : corpora.length < 3 || counts.getCount(`*${letter}`) > 2
      if (!hasLetter) return []
      return [
        [index, ...estimateRow(counts, letter, contexts, successors, pooledRow).map(toCappedCost)],
      ]
    })
    const rows = [[0, ...pooledRow.map(toCappedCost)], ...languageRows]
    return {
      letter,
      context: contexts.indexOf(isLatin ? getLatinContext(letter) : letter),
      // Only the minimum of the rows' unigram costs is stored.
      unigramCost: Math.min(...rows.map((row) => row[1])),
      rows: rows.map((row) => row.toSpliced(1, 1)),
    }
  })
  return { contextCount: contexts.length, letters, countsByLanguage, pooledCounts }
}

/** Returns a row for each bigram of ASCII letters and boundaries, with its cost in each language. */
export function getAsciiBigramCosts({ countsByLanguage, pooledCounts }: AlphabetCosts): number[][] {
  const symbols = [BOUNDARY, ...ASCII_LETTERS]
  return symbols.flatMap((first) =>
    symbols.map((second) => {
      const estimate = (counts: Counts, prior: number) =>
        estimateProbability(counts.getCount(first + second), counts.getCount(`${first}*`), prior)
      const prior = estimate(pooledCounts, 0.01) / 2
      return countsByLanguage.map((counts) => toCost(estimate(counts, prior)))
    }),
  )
}
