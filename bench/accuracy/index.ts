// npm run accuracy -- [SUITE...] [--misses PATTERN] [--skip-peers]
// Prints how often the text is right. docs/detection.md describes the cases.

import fs from 'node:fs'
import path from 'node:path'
import { SUITE_NAMES } from './table.ts'

// A suite is a file of this directory that exports `printTables`.
for (const file of fs.globSync('*.ts', { cwd: import.meta.dirname }).sort()) {
  const name = path.basename(file, '.ts')
  if (name !== 'index' && (SUITE_NAMES.length === 0 || SUITE_NAMES.includes(name))) {
    const suite: { printTables?: () => void | Promise<void> } = await import(`./${file}`)
    await suite.printTables?.()
  }
}
