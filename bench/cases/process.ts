// Start-up time and peak memory, each in a new process.

import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import type { Case, Context } from '../case.ts'
import { measureInterleaved } from '../measure.ts'
import { writeGbkFile } from '../texts.ts'

const ROOT = path.join(import.meta.dirname, '..', '..')
const section = 'Processes'

/**
 * Runs `source` as the program `fileName`, with `LIBRARY` replaced by the name of bianma and then of
 * `peer`, each resolved as an installed package. Returns the median number that each prints.
 */
function runProgram(
  directory: string,
  fileName: string,
  peer: string,
  roundCount: number,
  source: string,
): number[] {
  fs.mkdirSync(path.join(directory, 'node_modules'))
  const packages = { bianma: ROOT, peer: path.join(ROOT, 'node_modules', peer) }
  const contenders = Object.entries(packages).map(([name, packageDirectory]) => {
    fs.symlinkSync(packageDirectory, path.join(directory, 'node_modules', name), 'junction')
    const file = path.join(directory, `${name}-${fileName}`)
    fs.writeFileSync(file, source.replace('LIBRARY', JSON.stringify(name)))
    return () => Number(execFileSync(process.execPath, [file]))
  })
  return measureInterleaved(roundCount, contenders)
}

const createStartupCase = (keyword: string, fileName: string, expression: string): Case => ({
  section,
  name: `${keyword} and a first GBK decode`,
  peer: 'iconv-lite 0.7',
  unit: 'ms',
  target: 1.5,
  measure: (directory) =>
    runProgram(
      directory,
      fileName,
      'iconv-lite-0.7',
      31,
      `const start = process.hrtime.bigint()
      const library = ${expression}
      library.decode(Buffer.from('d6d0cec4', 'hex'), 'gbk')
      const elapsed = Number(process.hrtime.bigint() - start) / 1e6
      console.log(elapsed)`,
    ),
})

export function createCases({ pagesDirectory }: Context): Case[] {
  const createMemoryCase = (name: string, byteLength: number, source: string): Case => ({
    section,
    name: `peak memory, ${name}`,
    peer: 'iconv-lite 1.1',
    unit: 'MB',
    target: 1,
    isExtended: true,
    // Sampled, because the operating system's peak includes the parent process.
    measure: (directory) =>
      runProgram(
        directory,
        'memory.cjs',
        'iconv-lite',
        1,
        `const page = require('fs').readFileSync(${JSON.stringify(writeGbkFile(pagesDirectory, directory, byteLength))})
        const library = require(LIBRARY)
        let peak = 0
        const sample = () => (peak = Math.max(peak, process.memoryUsage.rss() / 1e6))
        process.on('exit', () => console.log(peak))
        ${source}`,
      ),
  })
  return [
    createStartupCase('require', 'startup.cjs', 'require(LIBRARY)'),
    createStartupCase('import', 'startup.mjs', '(await import(LIBRARY)).default'),
    createMemoryCase(
      '1,500 decodes of a 1 MB page in one loop',
      1e6,
      `for (let run = 0; run < 1500; run++) sample(library.decode(page, 'gbk').charCodeAt(run))`,
    ),
    createMemoryCase(
      '1 GB through decodeStream',
      1,
      `require('stream').Readable.from(Array(Math.ceil(1e9 / page.length)).fill(page))
        .pipe(library.decodeStream('gbk'))
        .on('data', sample)`,
    ),
  ]
}
