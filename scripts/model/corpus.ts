// Splits the sources into the text that is counted and the text that is held out for fitting.

import { LANGUAGES, type Language } from './languages.ts'
import * as sources from './sources.ts'
import type { DictionaryEntry } from './sources.ts'

export interface Split<T> {
  training: T[]
  heldOut: T[]
}

export interface LanguageCorpus {
  language: Language
  /** The language's index in `LANGUAGES`. */
  index: number
  prose: Split<string>
  names: Split<string>
}

export interface Corpus {
  languages: LanguageCorpus[]
  chineseWords: Split<DictionaryEntry>
  japaneseWords: Split<DictionaryEntry>
  koreanWords: Split<string>
  emoticons: Split<string>
  /** Paragraphs in languages that the model lacks. None is counted. */
  outOfModelText: string[]
}

/** Marks a line of the sources that was itself decoded wrongly. */
const MOJIBAKE = /[\x80-\x9f\ufffd]|[ÂÃ][\xa0-\xbf]|â€/
/** More would outweigh a language's prose. */
const MAX_TOWN_COUNT = 1000
/** A word more common than this is never held out, since the model would be worse without it. */
const MAX_HELD_OUT_COUNT = 10

/** Holds out every `period`th of `items`, if it is eligible. */
function split<T>(
  items: T[],
  period: number,
  isEligible: (item: T) => boolean = () => true,
): Split<T> {
  const { training = [], heldOut = [] } = Object.groupBy(items, (item, index) =>
    index % period === period - 1 && isEligible(item) ? 'heldOut' : 'training',
  )
  return { training, heldOut }
}

function loadLanguage(language: Language, index: number, towns: string[]): LanguageCorpus {
  const { lingua, udhr, script } = language
  const locale = language.code.replace('-visual', '')
  const normalize = (lines: string[]) =>
    lines.filter((line) => !MOJIBAKE.test(line)).map((line) => line.normalize())
  const prose = split(normalize(lingua ? sources.readWebText(lingua, 'sentences') : []), 5)
  const otherProse = [
    ...(lingua && script !== 'cjk' ? sources.readWebText(lingua, 'word-pairs') : []),
    ...sources.readUdhrParagraphs(udhr),
    ...(locale === 'zh-Hant' ? sources.readUdhrParagraphs('yue') : []),
    ...sources.readEmojiNames(locale),
  ]
  prose.training.push(...normalize(otherProse))
  const step = Math.ceil(towns.length / MAX_TOWN_COUNT)
  const names = [
    ...towns.filter((_, townIndex) => townIndex % step === 0),
    // In Latin script these are mostly foreign spellings.
    ...(script === 'latin' ? [] : sources.readCountryNames(locale)),
  ]
  return { language, index, prose, names: split(normalize(names), 5) }
}

export function loadCorpus(): Corpus {
  const towns = sources.readTownNames()
  const isRare = ({ count }: DictionaryEntry) => count <= MAX_HELD_OUT_COUNT
  const modelledCodes = new Set(LANGUAGES.map(({ udhr }) => udhr.slice(0, 3)))
  return {
    languages: LANGUAGES.map((language, index) =>
      loadLanguage(language, index, towns.get(language.country ?? '') ?? []),
    ),
    chineseWords: split(sources.readChineseDictionary(), 25, isRare),
    japaneseWords: split(sources.readJapaneseDictionary(), 25, isRare),
    koreanWords: split(sources.readSinoKoreanWords(), 25),
    emoticons: split(sources.readEmoticons(), 4),
    outOfModelText: sources
      .listUdhrCodes()
      .filter((code) => !modelledCodes.has(code.slice(0, 3)))
      .flatMap((code) => sources.readUdhrParagraphs(code).slice(0, 10)),
  }
}
