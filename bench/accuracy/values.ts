// Detection on real short values: names, places, products and emoticons.

import fs from 'node:fs'
import path from 'node:path'
import { bianma } from '../library.ts'
import { iconv } from '../peers.ts'
import {
  type Case,
  type Row,
  addWrongLabel,
  createConfidenceRow,
  printDetectionTable,
} from './detectors.ts'
import { DATA_DIRECTORY, readManifest } from './documents.ts'
import { NON_ASCII, resetSeed, withText } from './excerpts.ts'

/** Returns each non-ASCII value in each charset of its list that can encode it, and in UTF-8. */
function loadValues(): Case[] {
  return readManifest('values').flatMap(([name, language, charsets]) => {
    const lines = fs.readFileSync(path.join(DATA_DIRECTORY, 'values', name), 'utf8').split('\n')
    const texts = lines.filter((text) => text.search(NON_ASCII) >= 0)
    return [...charsets.split(','), 'utf-8'].flatMap((encoding) =>
      texts
        .map((text) => ({ name, encoding, text, bytes: iconv.encode(text, encoding), language }))
        .filter(({ text, bytes }) => iconv.decode(bytes, encoding) === text),
    )
  })
}

function parseQueryValue({ bytes }: Case): string {
  const query = `q=${bytes.toString('hex').replace(/../g, '%$&')}`
  return String(bianma.parseQuery(query, { charset: ['utf-8', 'gbk'] }).q)
}

function createRows(): Row[] {
  resetSeed()
  const withLanguage = loadValues()
  const values = withLanguage.map((value) => ({ ...value, language: undefined }))
  const isLegacy = ({ encoding }: Case) => encoding !== 'utf-8'
  const legacy = values.filter(isLegacy)
  const utf8 = values.filter((value) => !isLegacy(value))
  const addRightLabel = (value: Case) => ({ ...value, label: value.encoding })
  const toJson = (value: Case) => withText(value, `{"name":"${value.text}"}`)
  const gbkPairs = legacy
    .filter(({ name, encoding }) => name.startsWith('zh') && encoding === 'gbk')
    .map((value) => withText(value, value.text.slice(0, 2)))
  return [
    {
      title: 'a right label, bare and in JSON',
      target: 99.999,
      cases: [...values, ...values.map(toJson)].map(addRightLabel),
    },
    {
      title: "`['utf-8', 'gbk']`: two GBK characters",
      target: 99.9,
      cases: gbkPairs,
      decode: parseQueryValue,
    },
    {
      title: "`['utf-8', 'gbk']`: any value in UTF-8",
      target: 99.99,
      cases: utf8,
      decode: parseQueryValue,
    },
    { title: 'undeclared, in a legacy charset', target: 96, cases: legacy },
    {
      title: 'undeclared Chinese names',
      target: 97,
      cases: legacy.filter(({ name }) => /^zh.*names/.test(name)),
    },
    {
      title: 'undeclared Japanese names in EUC-JP',
      target: 85,
      cases: legacy.filter(({ encoding }) => encoding === 'euc-jp'),
    },
    { title: 'undeclared, in UTF-8', target: 99.9, cases: utf8 },
    {
      title: 'undeclared, with `language`',
      target: 99.5,
      cases: withLanguage.filter((value) => isLegacy(value) && value.language),
    },
    createConfidenceRow('undeclared', 99.8, legacy),
    createConfidenceRow(
      'one label in ten wrong',
      99,
      legacy.map((value, index) =>
        index % 10 === 0 ? addWrongLabel(value) : addRightLabel(value),
      ),
    ),
  ]
}

export function printTables(): void {
  printDetectionTable('short values', createRows())
}
