// The commands whose operand is a text: `encode`, `decode`, `repair` and `inspect`.

import fs from 'node:fs'
import { formatCodePoint } from '../../errors.ts'
import { type Dialect, decode, encode, getDecoder } from '../../index.ts'
import { percentDecode, percentEncode, repairText } from '../../index.ts'
import { DIALECTS, toDialect } from '../../percent/dialects.ts'
import { StringBuilder } from '../../string-builder.ts'
import { addErrorContext, createUsageError } from '../errors.ts'
import { readChunks } from '../input.ts'
import type { Options } from '../options.ts'
import { STANDARD_STREAM, encodePath, getDisplayName, getStats, toNativePath } from '../paths.ts'
import { parseRepairHints } from '../settings.ts'
import { printOutput } from '../terminal.ts'

/** The number of characters of `inspect`'s table that are printed at a time. */
const TABLE_BATCH_LENGTH = 16 * 1024
const COLUMN_TITLES = ['Code point', 'Plane', 'UTF-8', 'UTF-16', 'UTF-32', 'GBK', 'Character']
const COLUMN_WIDTHS = [10, 5, 11, 9, 8, 5, 0]

/** Yields the operand, or else standard input without its BOM and its final line ending. */
async function* readTextChunks(operand: string | undefined, fatal = true): AsyncGenerator<string> {
  if (operand !== undefined) {
    return yield decode(encodePath(operand), 'utf-8', { fatal, stripBOM: false })
  }
  const decoder = getDecoder('utf-8', { fatal })
  let lineEnding = ''
  try {
    for await (const chunk of readChunks(STANDARD_STREAM)) {
      const text = lineEnding + decoder.write(chunk)
      lineEnding = /\r?\n$|\r$/.exec(text.slice(-2))?.[0] ?? ''
      yield text.slice(0, text.length - lineEnding.length)
    }
    yield (lineEnding + (decoder.end() ?? '')).replace(/\r?\n$/, '')
  } catch (error) {
    throw addErrorContext(getDisplayName(STANDARD_STREAM), error)
  }
}

async function readText(operand: string | undefined, fatal = true): Promise<string> {
  const builder = new StringBuilder()
  for await (const chunk of readTextChunks(operand, fatal)) builder.add(chunk)
  return builder.toString()
}

async function printLine(line: string): Promise<void> {
  // Concatenation would copy a long line into the heap.
  await printOutput(line)
  await printOutput('\n')
}

export async function runEncode([operand]: string[], options: Options): Promise<void> {
  const encodeOptions = { dialect: options.dialect as Dialect, charset: options.charset }
  // Reports invalid usage before it waits for input.
  percentEncode('', encodeOptions)
  await printLine(percentEncode(await readText(operand), encodeOptions))
}

export async function runDecode([operand]: string[], options: Options): Promise<void> {
  const plusAsSpace = toDialect(options.dialect, DIALECTS.component).spaceAsPlus
  const decodeOptions = { charset: options.charset, plusAsSpace, fatal: !options.replace }
  percentDecode('', decodeOptions)
  await printLine(percentDecode(await readText(operand, decodeOptions.fatal), decodeOptions))
}

function isRegularFile(operand: string): boolean {
  return fs.existsSync(toNativePath(operand)) && getStats(operand).isFile()
}

export async function runRepair([operand]: string[], options: Options): Promise<void> {
  const hints = parseRepairHints(options)
  const text = await readText(operand)
  const repaired = repairText(text, hints)
  // A file name that is itself mojibake is a valid operand.
  if (repaired === operand && isRegularFile(operand)) {
    const command = `bianma convert --repair --in-place ${operand}`
    throw createUsageError(
      `repair accepts text, not a file; to repair its contents, use: ${command}`,
    )
  }
  await printLine(repaired)
}

function formatCodeUnits(character: string, label: string, unitSize: number): string {
  const bytes = encode(character, label, { invalidCharHandler: () => true })
  const digits = bytes?.toString('hex').toUpperCase()
  return digits?.match(new RegExp(`.{${2 * unitSize}}`, 'g'))?.join(' ') ?? '-'
}

function formatRow(cells: string[]): string {
  const row = cells.map((cell, column) => cell.padEnd(COLUMN_WIDTHS[column])).join('  ')
  return `${row.trimEnd()}\n`
}

function describeCharacter(character: string): string[] {
  const codePoint = character.codePointAt(0)!
  return [
    formatCodePoint(codePoint),
    `${codePoint >> 16}`,
    formatCodeUnits(character, 'utf-8', 1),
    formatCodeUnits(character, 'utf-16be', 2),
    formatCodeUnits(character, 'utf-32be', 4),
    formatCodeUnits(character, 'gbk', 1),
    // Last, because its width on a terminal is unknown. A terminal would interpret a control.
    /[\p{C}\p{Zl}\p{Zp}]/u.test(character) ? '' : character,
  ]
}

export async function runInspect([operand]: string[]): Promise<void> {
  let table = formatRow(COLUMN_TITLES)
  for await (const chunk of readTextChunks(operand)) {
    for (const character of chunk) {
      table += formatRow(describeCharacter(character))
      if (table.length < TABLE_BATCH_LENGTH) continue
      await printOutput(table)
      table = ''
    }
  }
  await printOutput(table)
}
