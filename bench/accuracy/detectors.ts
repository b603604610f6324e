// Runs bianma and its peers on rows of detection cases.

import { bianma } from '../library.ts'
import { iconv, jschardet, sniffer } from '../peers.ts'
import type { Document } from './documents.ts'
import { pick } from './excerpts.ts'
import { SKIPS_PEERS, checkText, getPercentage, printHeader, printRow } from './table.ts'

export interface Case extends Document {
  /** The charset of a Content-Type header. */
  label?: string | undefined
  language?: string | undefined
}

export interface Row {
  title: string
  target: number
  cases: Case[]
  /** Replaces `decodeHtml`. The peers have no counterpart of it, so they are not run. */
  decode?: (item: Case) => string
}

const RELATED_LABELS: Record<string, string | undefined> = {
  gbk: 'big5',
  big5: 'gb2312',
  shift_jis: 'euc-jp',
  'euc-jp': 'shift_jis',
  'koi8-r': 'windows-1251',
}

const PEERS: Record<string, (item: Case) => string | undefined> = {
  jschardet({ bytes }) {
    const { encoding } = jschardet.detect(bytes)
    return iconv.encodingExists(encoding) ? iconv.decode(bytes, encoding) : undefined
  },
  'encoding-sniffer': ({ bytes, label }) =>
    iconv.decode(bytes, sniffer.getEncoding(bytes, { transportLayerEncodingLabel: label })),
}

function decodeCase({ bytes, label, language }: Case): { text: string; confidence: number } {
  return bianma.decodeHtml(bytes, { contentType: label && `text/html; charset=${label}`, language })
}

/** Labels `document` with a server's default or a related charset, if that changes its text. */
export function addWrongLabel(document: Document): Case {
  const labels = ['iso-8859-1', 'utf-8', RELATED_LABELS[document.encoding] ?? 'iso-8859-1']
  const label = pick(labels.filter((each) => iconv.decode(document.bytes, each) !== document.text))
  return { ...document, label }
}

/** Returns the row of those `cases` that get a confidence of 0.99 or more. */
export function createConfidenceRow(title: string, target: number, cases: Case[]): Row {
  return {
    title: `${title}, with a confidence of 0.99 or more`,
    target,
    cases: cases.filter((item) => decodeCase(item).confidence >= 0.99),
    decode: (item) => decodeCase(item).text,
  }
}

export function printDetectionTable(source: string, rows: Row[]): void {
  if (rows.every(({ cases }) => cases.length === 0)) {
    return console.log(`\nSkipped, because there are none: ${source}`)
  }
  printHeader([`Right text, %: ${source}`, 'Cases', 'bianma', ...Object.keys(PEERS), 'Target'])
  for (const { title, target, cases, decode } of rows) {
    const isRight = (item: Case) => {
      const name = `${item.name} ${item.encoding} ${item.label ?? ''}`
      return checkText(title, name, item.text, decode ? decode(item) : decodeCase(item).text)
    }
    const peerPercentages = Object.values(PEERS).map((peer) =>
      SKIPS_PEERS || decode ? '' : getPercentage(cases, (item) => peer(item) === item.text),
    )
    const percentage = getPercentage(cases, isRight, cases.length > 20_000 ? 3 : 2)
    printRow([title, cases.length, percentage, ...peerPercentages, target])
  }
}
