// The command line of `npm run accuracy`, and its Markdown output.

import { parseArgs } from 'node:util'

const { values: options, positionals } = parseArgs({
  options: { misses: { type: 'string' }, 'skip-peers': { type: 'boolean' } },
  allowPositionals: true,
})

export const SUITE_NAMES: string[] = positionals
export const SKIPS_PEERS: boolean = options['skip-peers'] ?? false

export function printRow(cells: (string | number)[]): void {
  console.log(`| ${cells.join(' | ')} |`)
}

export function printHeader(titles: string[]): void {
  console.log()
  printRow(titles)
  printRow(titles.map((_, index) => (index === 0 ? '---' : '--:')))
}

/** Returns the percentage of `cases` that satisfy `isRight`, rounded down. */
export function getPercentage<T>(cases: T[], isRight: (item: T) => boolean, digits = 2): string {
  if (cases.length === 0) return ''
  const scale = 10 ** digits
  return String(Math.floor((cases.filter(isRight).length * 100 * scale) / cases.length) / scale)
}

/** Returns whether the texts are equal. If not, and `--misses` matches `title`, prints both. */
export function checkText(title: string, name: string, expected: string, actual: string): boolean {
  if (expected !== actual && options.misses && new RegExp(options.misses).test(title)) {
    let start = 0
    while (expected[start + 10] === actual[start + 10] && start + 40 < expected.length) start++
    const excerpts = [expected, actual].map((text) => JSON.stringify(text.slice(start, start + 40)))
    console.error(name, ...excerpts)
  }
  return expected === actual
}
