// Bundles lib/ into build/, and generates the CommonJS and ES module entries over that one copy.

import fs from 'node:fs'
import path from 'node:path'
import { type Plugin, build } from 'rolldown'
import { minifySync } from 'rolldown/utils'
import { ENTRIES, type Entry, getBundleFile, listExports } from './entries.ts'

const ROOT = path.join(import.meta.dirname, '..')
const OUTPUT_DIRECTORY = path.join(ROOT, 'build')

/** Parsing is half of the load time. Function and class names stay, so stack traces remain readable. */
const minifyLibrary: Plugin = {
  name: 'minify-library',
  renderChunk(code, { name }) {
    if (name === 'cli') return null
    const mangle = { toplevel: false, keepNames: true }
    // Lines stay, because Node prints that of an uncaught error.
    const codegen = { removeWhitespace: false }
    return minifySync(`${name}.js`, code, { compress: false, mangle, codegen }).code
  },
}

function writeEntry(entry: Entry): void {
  const { names, hasDefault } = listExports(entry)
  const file = path.join(OUTPUT_DIRECTORY, entry.name)
  const commonJs = [
    `'use strict'`,
    `module.exports = require('./${getBundleFile(entry)}').${entry.bundleExport}`,
    // Node finds the names for `import { name }` of a CommonJS file in this unreachable assignment.
    `0 && (module.exports = { ${names.join(', ')} })`,
  ]
  const esModule = [
    `import entry from './${entry.name}.js'`,
    `export const { ${names.join(', ')} } = entry`,
  ]
  if (hasDefault) esModule.push('export default entry.default')
  else if (entry.objectName) esModule.push('export default entry')
  fs.writeFileSync(`${file}.js`, `${commonJs.join('\n')}\n`)
  fs.writeFileSync(`${file}.mjs`, `${esModule.join('\n')}\n`)
}

export async function bundleLibrary(): Promise<void> {
  await build({
    cwd: ROOT,
    input: {
      'bianma-lib': 'lib/bundle.ts',
      'bianma-compat': 'lib/compat/bundle.ts',
      cli: 'lib/cli/index.ts',
    },
    platform: 'node',
    external: ['#wasm-module'],
    plugins: [minifyLibrary],
    preserveEntrySignatures: 'allow-extension',
    output: {
      dir: OUTPUT_DIRECTORY,
      format: 'cjs',
      strict: true,
      comments: false,
      // Only the other roots' own code is outside the shared chunk.
      codeSplitting: { groups: [{ name: 'bianma-lib', test: /lib[\\/]bundle\.ts$/ }] },
    },
  })
  for (const entry of ENTRIES) writeEntry(entry)
}
