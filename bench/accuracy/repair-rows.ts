// The rows of the repair table: seeded cases, made from good text.

import type { RepairOptions } from '../../lib/index.ts'
import type { Document } from './documents.ts'
import { createExcerpts, pick, resetSeed } from './excerpts.ts'
import {
  type Garbler,
  collapseSpaces,
  createGarbler,
  garble,
  garbleAlternateWords,
  loseBytes,
  replaceNoBreakSpaces,
  truncateLastByte,
} from './repair-damage.ts'
import { DECEPTIVE_TEXTS, EVERYDAY_TEXTS } from './repair-texts.ts'

export interface RepairCase {
  input: string
  expected: string
}

export interface RepairRow {
  title: string
  cases: RepairCase[]
  /** In percent. */
  target?: number | undefined
  options?: RepairOptions | undefined
  /** Whether an unchanged input counts as right. */
  acceptsUnchanged?: boolean | undefined
}

const WESTERN = ['latin1', 'windows-1252', 'cp437']
const OTHER_CODE_PAGES = [
  ...[1250, 1251, 1253, 1254, 1255, 1256, 1257, 1258, 874].map((number) => `windows-${number}`),
  ...[2, 4, 5, 7, 9, 13, 15].map((number) => `iso-8859-${number}`),
  ...['macintosh', 'cp850', 'cp866', 'koi8-r'],
]

const fromUtf8 = (decodings: string[]): Garbler[] =>
  decodings.map((decodedAs) => createGarbler('utf-8', decodedAs))

const createCases = (texts: string[], garblers: Garbler[]): RepairCase[] =>
  texts.flatMap((expected) =>
    garblers.flatMap((garbler) => {
      const input = garbler(expected)
      return input === undefined || input === expected ? [] : [{ input, expected }]
    }),
  )

const createGoodCases = (texts: string[]): RepairCase[] =>
  texts.map((text) => ({ input: text, expected: text }))

const toCase = ([input, expected]: [string, string]): RepairCase => ({ input, expected })

const createExcerptTexts = (documents: Document[], length: number, count: number): string[] =>
  createExcerpts(documents, length, count).map(({ text }) => text)

/** One row for each kind of damage to UTF-8 that was decoded as windows-1252. */
function createDamageRows(texts: string[]): RepairRow[] {
  const nested = [
    createGarbler('utf-8', 'windows-1252', 'windows-1252'),
    createGarbler('utf-8', 'latin1', 'latin1', 'latin1'),
    createGarbler('utf-8', 'windows-1252', 'macintosh'),
  ]
  const lossy = ['\ufffd', '?'].flatMap((marker) =>
    texts.map((text) => toCase(loseBytes(text, marker))),
  )
  const mixed = [0, 1].flatMap((parity) =>
    createCases(texts, [(text) => garbleAlternateWords(text, parity)]),
  )
  return [
    { title: 'decoded wrongly two or three times', cases: createCases(texts, nested) },
    {
      title: 'A0 became a space',
      cases: createCases(texts, [replaceNoBreakSpaces, collapseSpaces]),
    },
    {
      title: 'bytes became U+FFFD or ?',
      cases: lossy.filter(({ expected }) => expected.includes('\ufffd')),
    },
    {
      title: 'the last byte is missing',
      cases: texts
        .map(truncateLastByte)
        .map(toCase)
        .filter(({ input, expected }) => input !== expected),
    },
    { title: 'every second word is good', cases: mixed },
  ]
}

export function createDocumentRows(allDocuments: Document[]): RepairRow[] {
  resetSeed()
  // Some sources contain mojibake of their own.
  const documents = allDocuments.filter(({ text }) => !/[ÃÂ][\x80-\xbf]|â€|[\x80-\x9f]/.test(text))
  const createLegacyCases = (source: string, decodings: string[], length = 8): RepairCase[] =>
    createCases(
      createExcerptTexts(
        documents.filter(({ encoding }) => encoding === source),
        length,
        20,
      ),
      decodings.map((decodedAs) => createGarbler(source, decodedAs)),
    )
  const createMixedCases = (source: string): RepairCase[] => {
    const others = createExcerptTexts(documents, 16, 1)
    return createLegacyCases(source, ['windows-1252'], 24).map(({ input, expected }) => {
      const [good, other] = [pick(others), pick(others)]
      return {
        input: [good, input, garble(other, 'utf-8', 'latin1')].join('\n'),
        expected: [good, expected, other].join('\n'),
      }
    })
  }
  const excerpts = createExcerptTexts(documents, 8, 2)
  return [
    {
      title: 'UTF-8 as Latin-1, windows-1252 or cp437',
      target: 98,
      cases: createCases(excerpts, fromUtf8(WESTERN)),
    },
    {
      title: 'the same, one character',
      cases: createCases(createExcerptTexts(documents, 1, 2), fromUtf8(WESTERN)),
    },
    {
      title: 'UTF-8 as 20 other code pages',
      cases: createCases(createExcerptTexts(documents, 8, 1), fromUtf8(OTHER_CODE_PAGES)),
    },
    {
      title: 'UTF-8 as GBK',
      target: 98,
      cases: createCases(createExcerptTexts(documents, 8, 4), fromUtf8(['gbk'])),
    },
    ...createDamageRows(excerpts),
    ...['gbk', 'shift_jis', 'windows-1251'].map((source) => ({
      title: `${source} as Latin-1, windows-1252 or cp437`,
      target: 98,
      cases: createLegacyCases(source, WESTERN),
    })),
    {
      title: 'six other legacy encodings as windows-1252',
      cases: ['big5', 'euc-jp', 'euc-kr', 'koi8-r', 'windows-1253', 'windows-1255'].flatMap(
        (source) => createLegacyCases(source, ['windows-1252']),
      ),
    },
    {
      title: 'Big5 or Shift_JIS as GBK',
      target: 95,
      cases: ['big5', 'shift_jis'].flatMap((source) => createLegacyCases(source, ['gbk'])),
    },
    { title: 'EUC-KR as GBK', cases: createLegacyCases('euc-kr', ['gbk']) },
    {
      title: 'GBK as Big5, Shift_JIS or cp866',
      cases: createLegacyCases('gbk', ['big5', 'shift_jis', 'cp866']),
    },
    {
      title: 'a good line and two kinds of mojibake',
      cases: ['gbk', 'windows-1251'].flatMap(createMixedCases),
    },
    {
      title: 'good text of 1 to 64 characters is kept',
      target: 99.9,
      cases: createGoodCases(
        [1, 2, 3, 4, 8, 64].flatMap((length) => createExcerptTexts(documents, length, 5)),
      ),
    },
  ]
}

/** `chineseNames` is a subset of `values`. */
export function createValueRows(values: string[], chineseNames: string[]): RepairRow[] {
  const cases = createCases(chineseNames, [createGarbler('gbk', 'latin1')])
  return [
    { title: 'Chinese names as Latin-1: right', cases },
    { title: 'the same: right or unchanged', target: 99.7, cases, acceptsUnchanged: true },
    {
      title: 'the same: right, with `language`',
      target: 98,
      cases,
      options: { language: 'zh-CN' },
    },
    { title: 'UTF-8 as windows-1252', cases: createCases(values, fromUtf8(['windows-1252'])) },
    { title: 'good values are kept', target: 99.98, cases: createGoodCases(values) },
  ]
}

export function createExampleRows(): RepairRow[] {
  const texts = [...EVERYDAY_TEXTS, ...DECEPTIVE_TEXTS]
  return [
    {
      title: 'UTF-8 as Latin-1 or windows-1252',
      cases: createCases(texts, fromUtf8(['latin1', 'windows-1252'])),
    },
    {
      title: 'UTF-8 as Mac Roman, cp437, windows-1250 or 1251',
      cases: createCases(
        EVERYDAY_TEXTS,
        fromUtf8(['macintosh', 'cp437', 'windows-1250', 'windows-1251']),
      ),
    },
    {
      title: 'CESU-8, and windows-1252 as Latin-1',
      cases: [
        ...createCases(
          texts.filter((text) => /[^\0-\uffff]/u.test(text)),
          [createGarbler('cesu-8', 'latin1')],
        ),
        ...createCases(EVERYDAY_TEXTS, [createGarbler('windows-1252', 'latin1')]),
      ],
    },
    ...createDamageRows(EVERYDAY_TEXTS),
    { title: 'everyday text is kept', cases: createGoodCases(EVERYDAY_TEXTS) },
    { title: 'text that resembles mojibake is kept', cases: createGoodCases(DECEPTIVE_TEXTS) },
  ]
}
