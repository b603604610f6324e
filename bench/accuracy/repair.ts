// repairText against ftfy. docs/repair.md describes the cases.

import fs from 'node:fs'
import path from 'node:path'
import { runFtfy } from '../ftfy.ts'
import { bianma } from '../library.ts'
import { DATA_DIRECTORY, loadRealDocuments, loadTranslations, readManifest } from './documents.ts'
import {
  type RepairCase,
  type RepairRow,
  createDocumentRows,
  createExampleRows,
  createValueRows,
} from './repair-rows.ts'
import { SKIPS_PEERS, checkText, getPercentage, printHeader, printRow } from './table.ts'

function loadValues(namePattern: RegExp): string[] {
  return readManifest('values')
    .filter(([name]) => namePattern.test(name))
    .flatMap(([name]) =>
      fs.readFileSync(path.join(DATA_DIRECTORY, 'values', name), 'utf8').split('\n'),
    )
    .filter((value) => value !== '')
}

function printRepairRow({ title, cases, target, options, acceptsUnchanged }: RepairRow): void {
  const isAccepted = ({ input }: RepairCase, actual: string) => acceptsUnchanged && actual === input
  const ownPercentage = getPercentage(cases, (item) => {
    const actual = bianma.repairText(item.input, options)
    return (
      isAccepted(item, actual) ||
      checkText(title, JSON.stringify(item.input), item.expected, actual)
    )
  })
  // ftfy has no options.
  const peerResults = SKIPS_PEERS || options ? [] : runFtfy(cases.map(({ input }) => input)).results
  const peerPercentage = getPercentage(
    [...peerResults.entries()],
    ([index, actual]) => isAccepted(cases[index], actual) || actual === cases[index].expected,
  )
  printRow([title, cases.length, ownPercentage, peerPercentage, target ?? ''])
}

function printTable(source: string, rows: RepairRow[]): void {
  if (rows.every(({ cases }) => cases.length === 0)) {
    return console.log(`\nSkipped repair, because there are no ${source}`)
  }
  printHeader([`Repair, % right: ${source}`, 'Cases', 'bianma', 'ftfy', 'Target'])
  rows.forEach(printRepairRow)
}

export function printTables(): void {
  printTable('real pages and texts', createDocumentRows(loadRealDocuments()))
  printTable('translations', createDocumentRows(loadTranslations()))
  const chineseNames = loadValues(/^zh-(historical-names|companies|townships)/)
  printTable('real short values', createValueRows(loadValues(/./), chineseNames))
  printTable('model-labelled texts', createExampleRows())
}
