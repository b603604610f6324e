// The package that replaces iconv-lite 0.4 to 0.7, since an override cannot name a subpath.
// It only forwards to bianma, so a project has one copy of the binaries.
// `node scripts/override-package.ts [DIRECTORY]` packs it by itself.

import { execSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import bianma from '../package.json' with { type: 'json' }

const ENTRY = `${bianma.name}/iconv-lite-0.7`

const manifest = {
  name: `${bianma.name}-iconv-lite`,
  // The version whose results it reproduces, for the dependents and peer ranges that read it.
  version: '0.7.4',
  description: `iconv-lite 0.7 on ${bianma.name}'s engine, for a package manager's overrides`,
  license: bianma.license,
  type: 'commonjs',
  // iconv-lite's layout, and like it no `exports`, because dependents name these files.
  main: 'lib/index.js',
  types: 'lib/index.d.ts',
  engines: bianma.engines,
  // Open-ended, because this version is published once.
  dependencies: { [bianma.name]: `>=${bianma.version}` },
}

const readSource = (file: string): string =>
  fs.readFileSync(path.join(import.meta.dirname, '..', file), 'utf8')

const createFiles = () => ({
  'package.json': `${JSON.stringify(manifest, null, 2)}\n`,
  'README.md': `# ${manifest.name}\n\nThis is \`${ENTRY}\` as a package. docs/iconv-lite.md in ${bianma.name} has the setup.\n`,
  LICENSE: readSource('LICENSE'),
  'lib/index.js': `'use strict'\n\nmodule.exports = require('${ENTRY}')\n`,
  // A copy, because TypeScript 4 does not follow `exports` by default.
  'lib/index.d.ts': readSource('iconv-lite-0.7.d.ts'),
  'encodings/index.js': `'use strict'

// Projects load this to bypass iconv-lite's lazy \`require\`, under Jest or a bundler.
const iconv = require('../lib/index.js')

iconv.encodingExists('utf8')
module.exports = iconv.encodings
`,
})

/** Writes the tarball into `outputDirectory`, and returns its path. */
export function packOverride(outputDirectory: string): string {
  using staging = fs.mkdtempDisposableSync(path.join(os.tmpdir(), `${manifest.name}-`))
  const tarball = `${manifest.name}-${manifest.version}.tgz`
  for (const [file, content] of Object.entries(createFiles())) {
    fs.mkdirSync(path.dirname(path.join(staging.path, file)), { recursive: true })
    fs.writeFileSync(path.join(staging.path, file), content)
  }
  execSync('npm pack --silent --pack-destination .', { cwd: staging.path })
  fs.cpSync(path.join(staging.path, tarball), path.join(outputDirectory, tarball))
  return path.resolve(outputDirectory, tarball)
}

if (import.meta.main) console.log(packOverride(process.argv[2] ?? 'dist'))
