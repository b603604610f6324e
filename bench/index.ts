// npm run bench -- [PATTERN] [--all] [--growth] [--list] [--verbose] [--pages DIRECTORY] [--runs N] [--write]
// docs/performance.md describes the options and the method.

import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { parseArgs } from 'node:util'
import {
  type CallCase,
  type Case,
  type Context,
  type ProcessCase,
  getTitle,
  isDefaultCase,
} from './case.ts'
import { GROWTH_CASE_NAMES, measureGrowth } from './growth.ts'
import { internals } from './library.ts'
import { measureCalls, warmUp } from './measure.ts'
import {
  HEADER,
  type Row,
  formatDuration,
  formatRatio,
  formatRow,
  getPublishedTitles,
  missesTarget,
  writeReport,
} from './report.ts'
import { loadPages, setSeed } from './texts.ts'

const SHARED_PAGES = path.join(import.meta.dirname, '..', '..', 'shared', 'data', 'pages')

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    all: { type: 'boolean' },
    growth: { type: 'boolean' },
    list: { type: 'boolean' },
    verbose: { type: 'boolean' },
    pages: { type: 'string' },
    runs: { type: 'string' },
    write: { type: 'boolean' },
    // The output of a child process of --runs.
    json: { type: 'boolean' },
  },
})
const pattern = new RegExp(positionals[0] ?? '', 'i')
const pagesDirectory = options.pages ?? (fs.existsSync(SHARED_PAGES) ? SHARED_PAGES : undefined)
const machine = `${os.cpus()[0].model}, ${os.cpus().length} cores, ${os.type()}, Node ${process.versions.node}, SIMD level ${internals.host.simdLevel}`

// With this set, a child process parses certificates for about 30 ms before it runs any script.
delete process.env.NODE_EXTRA_CA_CERTS

async function loadCases(context: Context): Promise<Case[]> {
  const cases: Case[] = []
  for (const file of fs.globSync('cases/*.ts', { cwd: import.meta.dirname }).sort()) {
    const { createCases } = await import(new URL(file, import.meta.url).href)
    setSeed(1)
    cases.push(...createCases(context))
  }
  // Child processes come last, so that their page cache writes do not disturb the timing of calls.
  return cases.sort((a, b) => Number('measure' in a) - Number('measure' in b))
}

function selectCases(cases: Case[]): Case[] {
  if (options.write) {
    const published = getPublishedTitles()
    const missing = [...published.difference(new Set(cases.map(getTitle)))]
    if (missing.length > 0)
      throw new Error(`Published rows that do not exist:\n${missing.join('\n')}`)
    return cases.filter((item) => isDefaultCase(item) || published.has(getTitle(item)))
  }
  const selected = cases.filter(
    (item) =>
      (options.all || isDefaultCase(item)) && pattern.test(`${item.section}: ${getTitle(item)}`),
  )
  if (selected.length === 0)
    throw new Error(`No row matches ${pattern}; --all includes the extended rows`)
  return selected
}

/** Seeds the generator, so that a row's inputs do not depend on which other rows run. */
function createInputs(item: CallCase): Record<string, unknown[]> {
  setSeed(1)
  return item.createInputs()
}

/** A server meets every kind of input, so no function is timed while optimized for only one. */
async function warmUpCases(cases: Case[], selected: Case[]): Promise<void> {
  const selectedNames = new Set(selected.map(({ name }) => name))
  for (const item of cases) {
    if ('measure' in item || !isDefaultCase(item) || !selectedNames.has(item.name)) continue
    const inputs = createInputs(item)
    for (const run of [item.run, ...Object.values(item.peers)]) await warmUp(run, inputs)
  }
}

async function runCallCase(item: CallCase): Promise<Row> {
  const { time, peerTime, peer, kinds } = await measureCalls(item, createInputs(item))
  for (const { kind, times } of options.verbose ? kinds : []) {
    const entries = Object.entries(times).map(([name, value]) => `${name} ${formatDuration(value)}`)
    console.error(`    ${kind}: ${entries.join(', ')}`)
  }
  return {
    title: getTitle(item),
    target: item.target,
    value: formatDuration(time),
    peerValue: formatDuration(peerTime),
    ratio: peerTime / time,
    peer,
    worstKind: kinds.toSorted((a, b) => a.ratio - b.ratio)[0],
  }
}

function runProcessCase(item: ProcessCase): Row {
  using directory = fs.mkdtempDisposableSync(path.join(os.tmpdir(), 'bianma-bench-'))
  const values = item.measure(directory.path)
  const [value, peerValue] = values.map((number) => `${number.toFixed(1)} ${item.unit}`)
  return {
    title: getTitle(item),
    target: item.target,
    value,
    peerValue,
    ratio: values[1] / values[0],
    peer: item.peer,
  }
}

/** Repeats this command in child processes, and returns each row's median run by ratio. */
function runRepeatedly(runCount: number): Row[] {
  const args = [import.meta.filename, '--json', ...process.argv.slice(2)]
  const runs = Array.from({ length: runCount }, (): Row[] =>
    JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' })),
  )
  return runs[0].map(
    (_, index) =>
      runs.map((rows) => rows[index]).sort((a, b) => a.ratio - b.ratio)[(runCount - 1) >> 1],
  )
}

function printGrowth(): void {
  for (const name of GROWTH_CASE_NAMES.filter((candidate) => pattern.test(candidate))) {
    const [first, repeated, memory] = Object.values(measureGrowth(name)).map(formatRatio)
    console.log(
      `${name.padEnd(50)}10x the input: first call ${first}, repeated ${repeated}, memory ${memory}`,
    )
  }
}

async function runBenchmark(): Promise<void> {
  if (loadPages(pagesDirectory, 'gbk').length === 0) {
    throw new Error(`${pagesDirectory} needs a directory of pages for each encoding, including gbk`)
  }
  const cases = await loadCases({ pagesDirectory })
  const selected = selectCases(cases)
  if (options.list) {
    for (const item of selected) console.log(`${item.section}: ${getTitle(item)}`)
    return
  }
  if (!options.json) console.log(`${machine}; pages: ${pagesDirectory ?? 'generated'}\n${HEADER}`)

  let rows: Row[] = []
  if (!options.json && (options.write || options.runs)) {
    const runCount = Number(options.runs ?? 3)
    rows = runRepeatedly(runCount)
    console.log(rows.map(formatRow).join('\n'))
    if (options.write)
      await writeReport(
        `Measured on ${machine}. Runs, of which each figure is the median: ${runCount}.`,
        rows,
      )
  } else {
    await warmUpCases(cases, selected)
    for (const item of selected) {
      const row = 'measure' in item ? runProcessCase(item) : await runCallCase(item)
      if (!options.json) console.log(formatRow(row))
      rows.push(row)
    }
  }
  const summary = `${rows.length} rows, ${rows.filter(missesTarget).length} below target, in ${Math.round(process.uptime())} s`
  console.log(options.json ? JSON.stringify(rows) : summary)
}

if (options.growth) printGrowth()
else await runBenchmark()
