// decodeText on files that mix UTF-8 with a legacy encoding, and on unmixed files.

import { bianma } from '../library.ts'
import { iconv } from '../peers.ts'
import { nextInt, setSeed } from '../texts.ts'
import { type Document, loadRealDocuments, loadTranslations } from './documents.ts'
import { checkText, getPercentage, printHeader, printRow } from './table.ts'

const UTF8_PERCENTAGES = [5, 50, 90]
const MIN_LINE_COUNT = 10
const NON_ASCII = /[^\0-\x7f]/

/** A line with a non-ASCII character, and its decoding. */
interface DecodedLine {
  name: string
  expected: string
  actual: string
}

/** Returns the bytes of `line`, given a function that encodes it in the legacy encoding. */
type LineEncoder = (line: string, encodeLegacy: (text: string) => Uint8Array) => Uint8Array

function decodeMixedLines(documents: Document[], encodeLine: LineEncoder): DecodedLine[] {
  setSeed(21)
  return documents.flatMap(({ name, encoding, text }) => {
    const encodeLegacy = (part: string): Uint8Array => iconv.encode(part, encoding)
    const isUsable = (line: string): boolean =>
      !line.includes('\ufffd') && iconv.decode(encodeLegacy(line), encoding) === line
    const lines = text.split(/(?<=\n)/).filter(isUsable)
    const nonAsciiLines = lines.filter((line) => NON_ASCII.test(line))
    if (encoding.startsWith('utf') || nonAsciiLines.length < MIN_LINE_COUNT) return []
    const bytes = Buffer.concat(lines.map((line) => encodeLine(line, encodeLegacy)))
    const actualLines = bianma.decodeText(bytes).text.split(/(?<=\n)/)
    return lines
      .map((expected, row) => ({ name: `${name} ${encoding}`, expected, actual: actualLines[row] }))
      .filter(({ expected }) => NON_ASCII.test(expected))
  })
}

/** Writes a random word of `line` in UTF-8, in one line of five. */
function encodeOneWordInUtf8(...[line, encodeLegacy]: Parameters<LineEncoder>): Uint8Array {
  const parts = line.split(/([\p{L}\p{M}]+|[^\0-\x7f]+)/u)
  const indices = [...parts.keys()].filter((index) => /\p{L}/u.test(parts[index]))
  if (indices.length === 0 || nextInt(5) > 0) return encodeLegacy(line)
  const index = indices[nextInt(indices.length)]
  const [before, after] = [parts.slice(0, index).join(''), parts.slice(index + 1).join('')]
  return Buffer.concat([encodeLegacy(before), Buffer.from(parts[index]), encodeLegacy(after)])
}

function printLineRow(title: string, lines: DecodedLine[], target: number | ''): void {
  const isRight = ({ name, expected, actual }: DecodedLine): boolean =>
    checkText(title, name, expected, actual ?? '')
  printRow([title, lines.length, getPercentage(lines, isRight), target])
}

function printTable(source: string, documents: Document[]): void {
  if (documents.length === 0) return
  printHeader([`Right text of decodeText, %: ${source}`, 'Cases', 'bianma', 'Target'])
  for (const percentage of UTF8_PERCENTAGES) {
    const lines = decodeMixedLines(documents, (line, encodeLegacy) =>
      nextInt(100) < percentage ? Buffer.from(line) : encodeLegacy(line),
    )
    printLineRow(`non-ASCII lines of files that are ${percentage}% UTF-8`, lines, 99.9)
  }
  const lines = decodeMixedLines(documents, encodeOneWordInUtf8)
  printLineRow('non-ASCII lines, of which a fifth have one word in UTF-8', lines, '')
  const title = 'whole unmixed files'
  const isRight = ({ name, encoding, bytes, text }: Document): boolean =>
    checkText(title, `${name} ${encoding}`, text, bianma.decodeText(bytes).text)
  printRow([title, documents.length, getPercentage(documents, isRight), 99.8])
}

export function printTables(): void {
  printTable('real pages and texts', loadRealDocuments())
  printTable('translations', loadTranslations())
}
