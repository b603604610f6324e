// Makes the cases on which the weights are fitted, from the text that is held out.

import { createRequire } from 'node:module'
import { SPELLINGS } from './alphabets.ts'
import type { Corpus, LanguageCorpus } from './corpus.ts'
import type { DictionaryEntry } from './sources.ts'

const iconv = createRequire(import.meta.url)('iconv-lite').default

const CASE_COUNT = 36_000

/** Languages, and their legacy encodings. An encoding is repeated to make it more frequent. */
const ENCODINGS = {
  zh: 'gbk',
  'zh-Hant': 'big5 big5 big5 gbk',
  ja: 'shift_jis shift_jis euc-jp',
  ko: 'euc-kr',
  'ru bg': 'windows-1251 windows-1251 windows-1251 windows-1251 windows-1251 koi8-r ibm866',
  'uk sr mk be': 'windows-1251',
  el: 'windows-1253 iso-8859-7',
  he: 'windows-1255',
  'ar fa ur': 'windows-1256',
  th: 'windows-874',
  tr: 'windows-1254',
  vi: 'windows-1258',
  eo: 'iso-8859-3',
  'pl cs sk hu sl hr ro': 'windows-1250 windows-1250 iso-8859-2',
  'lt lv et': 'windows-1257 windows-1257 windows-1257 iso-8859-13',
  'en de fr es pt it nl da no sv fi is ga ca sq': `${'windows-1252 '.repeat(30)}macintosh cp850`,
}
const ALL_ENCODINGS = [...new Set(Object.values(ENCODINGS).join(' ').split(' '))]
/** Where a short value is found. */
const TEMPLATES = [
  '%',
  '%',
  '%',
  '%',
  '{"name":"%"}',
  '/** @author % */',
  '<td>%</td>',
  '17,%,2.5',
  '%.pdf',
]

let seed = 1

function getRandom(): number {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0
  return seed / 2 ** 32
}

function pick<T>(items: readonly T[]): T {
  return items[Math.floor(getRandom() * items.length)]
}

function pickWeighted<T>(items: readonly (readonly [weight: number, item: T])[]): T {
  let remainder = getRandom() * items.reduce((sum, [weight]) => sum + weight, 0)
  return (items.find(([weight]) => (remainder -= weight) < 0) ?? items[0])[1]
}

/** Returns a part of `text` with `count` non-ASCII characters, which may split a word. */
function cutExcerpt(text: string, count: number): string {
  const pattern = new RegExp(
    `[\\0-\\x7f]{0,8}(?:[^\\0-\\x7f][\\0-\\x7f]*){${count - 1}}[^\\0-\\x7f][\\0-\\x7f]{0,8}`,
    'u',
  )
  return pattern.exec(text.slice(getRandom() * text.length * 0.7))?.[0] ?? ''
}

/** Returns a function that picks a word whose tag matches `pattern`. */
function createWordPicker(entries: DictionaryEntry[], pattern: RegExp): () => string {
  const matches = entries.filter(({ tag }) => pattern.test(tag))
  return () => pick(matches).word
}

/** Returns a function that picks a name or search term in a language. */
function createNamePicker(corpus: Corpus): (language: LanguageCorpus) => string {
  const pickChinese = createWordPicker(corpus.chineseWords.heldOut, /^n/)
  const [pickSurname, pickGivenName, pickNoun] = [/人名,姓/, /人名,名/, /./].map((pattern) =>
    createWordPicker(corpus.japaneseWords.heldOut, pattern),
  )
  return ({ language, prose, names }) => {
    if (language.code === 'zh') return pickChinese()
    if (language.code === 'ja')
      return getRandom() < 0.6 ? pickSurname() + pickGivenName() : pickNoun()
    if (language.code === 'ko' && getRandom() < 0.5) return pick(corpus.koreanWords.heldOut)
    if (language.code === 'zh-Hant') return cutExcerpt(pick(prose.heldOut), pick([2, 3, 3, 4]))
    if (names.heldOut.length > 0 && getRandom() < 0.3) return pick(names.heldOut)
    const words = pick(prose.heldOut).match(/[\p{L}\p{M}]+/gu) ?? ['']
    const capitalized = words.slice(1).filter((word) => /^\p{Lu}/u.test(word))
    return pick(capitalized.length > 0 ? capitalized : words).slice(0, 14)
  }
}

/** Returns the hints of a case: a header's label, a `language` option, a weak hint, and candidates. */
function pickHints(language: string, encoding: string, legacyEncoding: string): string[] {
  const wrongLabel = pick([
    'windows-1252',
    'utf-8',
    pick(['gbk', 'big5', 'shift_jis', 'euc-kr', pick(ALL_ENCODINGS)]),
  ])
  const otherLanguage = pick(['en', 'en', 'zh-CN', 'ja', 'ru'])
  return pickWeighted([
    [50, ['', '', '', '']],
    [25, [getRandom() < 0.15 ? wrongLabel : encoding, '', '', '']],
    [6, ['', getRandom() < 0.005 ? otherLanguage : language, '', '']],
    [6, ['', '', getRandom() < 0.3 ? otherLanguage : language, '']],
    [
      13,
      ['', '', '', `utf-8 ${encoding === 'utf-8' && getRandom() < 0.15 ? 'gbk' : legacyEncoding}`],
    ],
  ])
}

/** Returns lines of tab-separated fields: the bytes in hexadecimal, their encoding, and the hints. */
export function createCases(corpus: Corpus): string[] {
  const languages = Object.entries(ENCODINGS).flatMap(([codes, encodings]) =>
    corpus.languages
      .filter(({ language }) => codes.split(' ').includes(language.code))
      .map((each) => [each.language.weight, { ...each, encodings: encodings.split(' ') }] as const),
  )
  const pickName = createNamePicker(corpus)
  const cases = []
  while (cases.length < CASE_COUNT) {
    const source = pickWeighted(languages)
    const { language, prose, encodings } = source
    const pickExcerpt = () => cutExcerpt(pick(prose.heldOut), pick([1, 2, 2, 3, 4, 4, 8]))
    const createText = pickWeighted<() => string>([
      [45, () => pick(TEMPLATES).replace('%', () => pickName(source))],
      [45, pickExcerpt],
      [3, () => pickExcerpt().toUpperCase()],
      [3, () => `${pick(prose.heldOut)}\n${pick(prose.heldOut)}`],
      [0.7, () => pick(corpus.emoticons.heldOut)],
      [2, () => cutExcerpt(pick(corpus.outOfModelText), pick([1, 2, 4, 8]))],
    ])
    const legacyEncoding = pick(encodings)
    const encoding = getRandom() < 0.4 ? 'utf-8' : legacyEncoding
    const respell = encoding !== 'utf-8' && language.script !== 'cjk' && SPELLINGS[language.code]
    const original = createText()
    const text = (respell && respell(original).at(-1)) || original
    const bytes: Buffer = iconv.encode(text, encoding)

    if (/[^\0-\x7f]/.test(text) && iconv.decode(bytes, encoding) === text) {
      const tag = language.code === 'zh' ? 'zh-CN' : language.code
      cases.push(
        [bytes.toString('hex'), encoding, ...pickHints(tag, encoding, legacyEncoding)].join('\t'),
      )
    }
  }
  return cases
}
