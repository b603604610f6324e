// Counts Chinese, Japanese and Korean characters, in prose and in names.
// crates/core/src/detect/model/cjk.rs reads the result.

import type { Corpus } from './corpus.ts'
import {
  Counts,
  type Frequencies,
  getCharacterRange,
  getRepertoire,
  interpolate,
  toCost,
  toUniform,
} from './counts.ts'
import { type DictionaryEntry, readCharacterShares, readChineseVariants } from './sources.ts'

/** The unigram distributions of one language, and its most informative bigrams. */
interface LanguageModel {
  prose: Counts
  /** The first character of a name, which is often a surname. */
  nameStart: Counts
  nameRest: Counts
  bigrams: string[]
}

export interface CjkTables {
  han: number[][]
  hangul: number[][]
  phonetic: number[][]
  fullwidth: number[][]
  bigram_filter: number[][]
}

const HAN = getCharacterRange(0x4e00, 0x9fff)
const HANGUL = getCharacterRange(0xac00, 0xd7a3)
/** CJK punctuation, kana, Bopomofo and Hangul jamo. */
const PHONETIC = getCharacterRange(0x3000, 0x318f)
const FULLWIDTH = getCharacterRange(0xff00, 0xff65)
const KANA = getCharacterRange(0x3041, 0x3093) + getCharacterRange(0x30a1, 0x30fe)
const BOPOMOFO = getCharacterRange(0x3105, 0x3129)
const JAMO = getCharacterRange(0x3131, 0x3163)

const FILTER_BITS_PER_BIGRAM = 10.2
const FILTER_BITS_PER_ROW = 6
const FILTER_MULTIPLIERS = [0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f]

function countMatches(texts: Frequencies, pattern: RegExp): Counts {
  const counts = new Counts()
  for (const [text, count] of texts) {
    for (const match of text.matchAll(pattern)) counts.add(match[1], count)
  }
  return counts
}

const countCharacters = (texts: Frequencies) => countMatches(texts, /([\u3000-\uffef])/g)
const countBigrams = (texts: Frequencies) => countMatches(texts, /(?=([\u3000-\uffef]{2}))/g)

function convertVariants(texts: Frequencies, variants: Map<string, string>): Counts {
  const converted = new Counts()
  for (const [text, count] of texts) {
    converted.add(Array.from(text, (each) => variants.get(each) ?? each).join(''), count)
  }
  return converted
}

/**
 * Returns the words whose tag matches `pattern`. The default `exponent` flattens their counts,
 * because a list of names has far more rare ones than running text has.
 */
function selectWords(
  entries: DictionaryEntry[],
  pattern: RegExp,
  exponent = 0.3,
): [string, number][] {
  return entries
    .filter(({ tag }) => pattern.test(tag))
    .map(({ word, count }) => [word, count ** exponent])
}

/** Returns the `count` bigrams that contribute most to the mutual information of `bigrams`. */
function selectBigrams(bigrams: Counts, count: number): string[] {
  const probabilities = interpolate([1, bigrams])
  const unigrams = interpolate([1, countCharacters(bigrams)])
  const scored = Array.from(probabilities, ([bigram, probability]) => {
    const ratio = probability / unigrams.getCount(bigram[0]) / unigrams.getCount(bigram[1])
    // The filter cannot convey more than its false positive rate allows.
    return { bigram, gain: probability * Math.min(4, Math.log(ratio)) }
  })
  return scored
    .sort((a, b) => b.gain - a.gain)
    .slice(0, count)
    .map(({ bigram }) => bigram)
}

/**
 * `backoff` lists repertoires with the probability mass that each gets in prose, so that an unseen
 * character costs less if the language's charsets have it. Names get twice that mass.
 */
function buildLanguageModel(
  proseCharacters: Counts,
  names: Counts,
  backoff: [mass: number, repertoire: Iterable<string>][],
  bigrams: string[],
): LanguageModel {
  const parts: typeof backoff = [
    ...backoff,
    [0.0015, PHONETIC.slice(0, 0x20)],
    [0.009, FULLWIDTH],
    [0.0002, PHONETIC],
  ]
  const getBackoff = (factor: number) =>
    parts.map(([mass, repertoire]): [number, Frequencies] => [factor * mass, toUniform(repertoire)])
  const start = countMatches(names, /^([\u3000-\uffef])/g)
  const rest = countMatches(names, /(?<=.)([\u3000-\uffef])/g)
  return {
    prose: interpolate([0.98, proseCharacters], ...getBackoff(1)),
    nameStart: interpolate([0.8, start], [0.12, rest], [0.05, proseCharacters], ...getBackoff(2)),
    nameRest: interpolate(
      [0.63, rest],
      // Given names use more rare characters than a dictionary's names do.
      [0.25, Array.from(rest, ([character, count]) => [character, Math.sqrt(count)] as const)],
      [0.04, start],
      [0.05, proseCharacters],
      ...getBackoff(2),
    ),
    bigrams,
  }
}

function countChinese(
  words: DictionaryEntry[],
  simplifiedText: Frequencies,
  traditionalText: Frequencies,
): LanguageModel[] {
  const simplifiedVariants = readChineseVariants('TSCharacters')
  const traditionalVariants = readChineseVariants('STCharacters')
  const taiwaneseVariants = readChineseVariants('TWVariants')
  const toSimplified = (texts: Frequencies) => convertVariants(texts, simplifiedVariants)
  const toTraditional = (texts: Frequencies) =>
    convertVariants(convertVariants(texts, traditionalVariants), taiwaneseVariants)

  const runningWords = selectWords(words, /./, 1)
  const wordCharacters = countCharacters(runningWords)
  const news = readCharacterShares('chinese')
  const names = interpolate(
    [0.5, selectWords(words, /^nr/)],
    [0.2, selectWords(words, /^ns/)],
    [0.1, selectWords(words, /^n[tz]/)],
    // Search terms and product names are common nouns.
    [0.2, selectWords(words, /^n$/)],
  )
  const traditionalNames = toTraditional(names)
  const bigrams = interpolate(
    [0.45, countBigrams(runningWords)],
    [0.2, toSimplified(countBigrams(simplifiedText))],
    [0.35, countBigrams(names)],
  )
  const simplified = buildLanguageModel(
    interpolate(
      [0.45, wordCharacters],
      [0.3, toSimplified(news)],
      [0.25, toSimplified(countCharacters(simplifiedText))],
    ),
    // Names keep traditional characters more often than prose does.
    interpolate([0.9, names], [0.1, traditionalNames]),
    [
      [0.003, getRepertoire('gbk', [0xb0, 0xf7])],
      [0.002, HAN],
      [0.002, KANA],
      [0.0003, BOPOMOFO],
    ],
    selectBigrams(bigrams, 24000),
  )
  const traditional = buildLanguageModel(
    interpolate(
      [0.55, news],
      [0.2, toTraditional(wordCharacters)],
      [0.25, toTraditional(countCharacters(traditionalText))],
    ),
    traditionalNames,
    [
      [0.003, getRepertoire('big5', [0xa4, 0xc5])],
      [0.003, HAN],
      [0.002, KANA],
      [0.005, BOPOMOFO],
    ],
    selectBigrams(toTraditional(bigrams), 15000),
  )
  return [simplified, traditional]
}

function countJapanese(words: DictionaryEntry[], text: Frequencies): LanguageModel {
  const givenNames = selectWords(words, /人名,名/)
  const names = interpolate(
    [0.36, selectWords(words, /人名,姓/)],
    [0.06, givenNames],
    // After a surname, the first character of a given name is not the start of the name.
    [0.3, givenNames.map(([word, count]) => [` ${word}`, count])],
    [0.03, selectWords(words, /人名,一般/)],
    [0.12, selectWords(words, /地域/)],
    [0.05, selectWords(words, /^固有名詞,(組織|一般)/)],
    [0.08, selectWords(words, /^(一般|サ変)/)],
  )
  const bigrams = interpolate(
    [0.3, countBigrams(text)],
    [0.15, countBigrams(selectWords(words, /^(一般|サ変)/, 1))],
    [0.55, countBigrams(names)],
  )
  return buildLanguageModel(
    interpolate([0.7, readCharacterShares('japanese')], [0.3, countCharacters(text)]),
    names,
    [
      [0.003, getRepertoire('euc-jp', [0xb0, 0xf4])],
      [0.001, HAN],
      [0.002, KANA],
    ],
    selectBigrams(bigrams, 20000),
  )
}

function countKorean(words: string[], text: Frequencies, placeNames: string[]): LanguageModel {
  const names = interpolate([0.9, toUniform(words)], [0.1, toUniform(placeNames)])
  return buildLanguageModel(
    interpolate([0.7, readCharacterShares('korean')], [0.3, countCharacters(text)]),
    names,
    [
      [0.002, getRepertoire('euc-kr', [0xb0, 0xc8])],
      [0.001, HANGUL],
      [0.0005, KANA],
      [0.015, JAMO],
    ],
    selectBigrams(interpolate([0.75, countBigrams(text)], [0.25, countBigrams(names)]), 8000),
  )
}

/** Returns a Bloom filter of `bigrams`. */
function buildBigramFilter(bigrams: Set<string>): number[][] {
  const rowCount = Math.ceil((bigrams.size * FILTER_BITS_PER_BIGRAM) / FILTER_BITS_PER_ROW)
  const rows = Array.from({ length: rowCount }, () => [0])
  for (const bigram of bigrams) {
    const key = Math.imul(
      (bigram.charCodeAt(0) << 16) ^ bigram.charCodeAt(1),
      FILTER_MULTIPLIERS[0],
    )
    for (const multiplier of FILTER_MULTIPLIERS) {
      const hash = Math.imul(key ^ (key >>> 15), multiplier) >>> 0
      const bit = Math.floor((hash * FILTER_BITS_PER_ROW * rowCount) / 2 ** 32)
      rows[Math.floor(bit / FILTER_BITS_PER_ROW)][0] |= 1 << (bit % FILTER_BITS_PER_ROW)
    }
  }
  return rows
}

/** Returns a row for each of `characters`: its costs in prose, starting a name, and within one. */
function buildTable(characters: string, models: LanguageModel[]): number[][] {
  return Array.from(characters, (character) =>
    (['prose', 'nameStart', 'nameRest'] as const).flatMap((component) =>
      models.map((model) => toCost(model[component].getCount(character))),
    ),
  )
}

export function countCjk(corpus: Corpus): CjkTables {
  const [zh, zhHant, ja, ko] = corpus.languages.slice(-4)
  const [zhText, zhHantText, jaText, koText] = [zh, zhHant, ja, ko].map(({ prose }) =>
    toUniform(prose.training),
  )
  const hanModels = [
    ...countChinese(corpus.chineseWords.training, zhText, zhHantText),
    countJapanese(corpus.japaneseWords.training, jaText),
  ]
  const korean = countKorean(corpus.koreanWords.training, koText, ko.names.training)
  const models = [...hanModels, korean]
  return {
    han: buildTable(HAN, hanModels),
    hangul: buildTable(HANGUL, [korean]),
    phonetic: buildTable(PHONETIC, models),
    fullwidth: buildTable(FULLWIDTH, models),
    bigram_filter: buildBigramFilter(new Set(models.flatMap(({ bigrams }) => bigrams))),
  }
}
