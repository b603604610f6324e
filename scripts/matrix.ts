// npm run test:matrix [-- ROWS [FILES]]: tests what `npm run release` built, on other runtimes, CPUs
// and build tools, from a Linux x64 machine. ROWS and FILES are regular expressions that select
// among the titles below and the test files. CONTRIBUTING.md lists the prerequisites.

import fs from 'node:fs'
import path from 'node:path'
import manifest from '../package.json' with { type: 'json' }
import { ROOT, runCommand } from './build.mjs'
import { runJob } from './matrix/jobs.ts'
import * as runtimes from './matrix/runtimes.ts'
import { OFFLINE_ENV } from './tools.ts'

interface Row {
  createRuntime(): runtimes.Runtime
  files: string[]
  cwd: string
  env: NodeJS.ProcessEnv
}

const WORK_DIRECTORY = path.join(ROOT, 'target', 'matrix')
const CHECKOUT_COPY = path.join(WORK_DIRECTORY, manifest.name)

const listTests = (directory: string, pattern = /./): string[] =>
  fs
    .globSync('*.test.js', { cwd: path.join(ROOT, directory) })
    .filter((name) => pattern.test(name))
    .sort()
    .map((name) => `./${directory}/${name}`)

/** The engine is forced, so that a binary that does not load fails instead of falling back. */
const createRow = (
  createRuntime: Row['createRuntime'],
  pattern?: RegExp,
  engine = 'native',
): Row => ({
  createRuntime,
  files: listTests('__test__', pattern),
  cwd: CHECKOUT_COPY,
  env: { BIANMA_ENGINE: engine },
})

const SMOKE = /^smoke\./
/** Excludes what a process or a server does around the conversions, which is the same on any CPU. */
const CONVERSIONS = /^(?!cli|docs|recipes|servers|layers|without-node|heap|memory)/
/** Also excludes the APIs that are JavaScript around operations that the other files test. */
const ENGINE = new RegExp(
  `${CONVERSIONS.source}(?!form-data|iconv-0|iconv-subpaths|php|query-formats|querystring|url)`,
)
/** Loading, threads and allocation, which are all that depends on the C library. */
const C_LIBRARY = /^(smoke|safety|results)\./

/** The rows with the longest files come first, so that no core is idle at the end. */
const ROWS: Record<string, Row> = {
  Tools: {
    createRuntime: runtimes.createNode,
    files: listTests('__test__/tools'),
    cwd: ROOT,
    env: { BIANMA_TARBALL: path.join(ROOT, 'dist', `${manifest.name}-${manifest.version}.tgz`) },
  },
  'arm64 Rust': {
    createRuntime: runtimes.createArm64Cargo,
    files: fs
      .globSync('crates/core/tests/*.rs', { cwd: ROOT })
      .map((file) => path.basename(file, '.rs')),
    cwd: ROOT,
    env: {},
  },
  'arm64 glibc': createRow(runtimes.createArm64Node, ENGINE),
  'arm64 musl': createRow(() => runtimes.createMuslBun('aarch64'), C_LIBRARY),
  Node: createRow(runtimes.createNode),
  'Node, WebAssembly': createRow(runtimes.createNode, CONVERSIONS, 'wasm'),
  Bun: createRow(runtimes.createBun),
  'Bun, WebAssembly': createRow(runtimes.createBun, CONVERSIONS, 'wasm'),
  Deno: createRow(runtimes.createDeno),
  // The tests of examples need junctions, which Wine lacks. V8's heap is the same on any system.
  Windows: createRow(runtimes.createWindowsNode, /^(?!docs|recipes|servers|heap)/),
  'x64 musl': createRow(() => runtimes.createMuslBun('x86_64'), C_LIBRARY),
  'CPU without AVX2': createRow(() => runtimes.createNodeOnCpu('Nehalem'), SMOKE),
  'CPU without SSE4.2': createRow(() => runtimes.createNodeOnCpu('core2duo'), SMOKE),
}

/** Copies the checkout without its local build of the addon, which would be loaded first. */
function copyCheckout(): void {
  fs.rmSync(WORK_DIRECTORY, { recursive: true, force: true })
  const sources = runCommand('git', [
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
  ])
  for (const file of [...sources.split('\0'), 'prebuilds', 'build']) {
    if (file === '' || !fs.existsSync(path.join(ROOT, file))) continue
    fs.cpSync(path.join(ROOT, file), path.join(CHECKOUT_COPY, file), {
      recursive: true,
      filter: (source) => file !== 'build' || !source.endsWith('.node'),
    })
  }
  fs.symlinkSync(path.join(ROOT, 'node_modules'), path.join(CHECKOUT_COPY, 'node_modules'))
  fs.symlinkSync(path.join(ROOT, '..', 'shared'), path.join(WORK_DIRECTORY, 'shared'))
}

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0)

/** Returns whether every file passed. */
async function runRow(title: string, row: Row): Promise<boolean> {
  const runtime = row.createRuntime()
  const env = { ...process.env, ...OFFLINE_ENV, NO_COLOR: '1', ...row.env, ...runtime.env }
  const logDirectory = path.join(WORK_DIRECTORY, 'logs', title.replace(/\W+/g, '-'))
  const results = await Promise.all(
    row.files.map(async (file) => {
      const logFile = path.join(logDirectory, `${path.basename(file)}.log`)
      const result = await runJob({
        command: [...runtime.command, file],
        cwd: row.cwd,
        env,
        logFile,
      })
      if (!result.succeeded) console.log(`${title} failed: ${path.relative(ROOT, logFile)}`)
      return result
    }),
  )
  const [passedCount, skippedCount] = [runtime.passedPattern, runtime.skippedPattern].map(
    (pattern) =>
      sum(
        results.flatMap(({ output }) => [...output.matchAll(pattern)].map(([, count]) => +count)),
      ),
  )
  const succeeded = passedCount > 0 && results.every((result) => result.succeeded)
  const seconds = Math.round(sum(results.map((result) => result.seconds)))
  const totals = `${passedCount} passed, ${skippedCount} skipped, ${seconds} s of one core`
  console.log(`${succeeded ? 'ok    ' : 'FAILED'}  ${title.padEnd(22)}${totals}`)
  return succeeded
}

const [titlePattern, filePattern] = [2, 3].map(
  (index) => new RegExp(process.argv[index] ?? '', 'i'),
)
const selectedRows = Object.entries(ROWS)
  .map(([title, row]) => ({
    title,
    ...row,
    files: row.files.filter((file) => filePattern.test(file)),
  }))
  .filter((row) => titlePattern.test(row.title) && row.files.length > 0)
if (selectedRows.length === 0)
  throw new Error(`No row matches; the rows are: ${Object.keys(ROWS).join('; ')}`)
copyCheckout()
const results = await Promise.all(selectedRows.map((row) => runRow(row.title, row)))
console.log(
  `The logs, which name each skipped test, are in ${path.relative(ROOT, WORK_DIRECTORY)}/logs`,
)
process.exitCode = results.every(Boolean) ? 0 : 1
