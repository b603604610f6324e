// node scripts/test-released-docs.ts REVISION...: runs the examples and recipes in each revision's
// docs against the current build, with that revision's own tests of them.

import { execFileSync, spawnSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { ROOT } from './build.mjs'

const ARCHIVED_PATHS = ['README.md', 'README.zh-CN.md', 'docs', 'index.d.ts', '__test__']
const TEST_FILES = '__test__/{docs,recipes,servers}.test.js'
/** Compares the old docs with the current encodings and error codes, which is not an example. */
const SKIPPED_TEST = 'names every encoding'

function testRevision(revision: string): boolean {
  using directory = fs.mkdtempDisposableSync(path.join(os.tmpdir(), 'bianma-released-'))
  const cwd = directory.path
  const input = execFileSync('git', ['archive', revision, ...ARCHIVED_PATHS], {
    cwd: ROOT,
    maxBuffer: Infinity,
  })
  execFileSync('tar', ['x'], { cwd, input })
  const examples = fs.readFileSync(path.join(cwd, 'index.d.ts'), 'utf8').match(/@example .*/g) ?? []
  for (const file of fs.globSync(['package.json', '*.js', '*.d.*ts'], { cwd: ROOT })) {
    fs.copyFileSync(path.join(ROOT, file), path.join(cwd, file))
  }
  // The current typings, with the revision's examples in place of their own.
  const typings = fs.readFileSync(path.join(cwd, 'index.d.ts'), 'utf8').replaceAll('@example', '')
  fs.writeFileSync(
    path.join(cwd, 'index.d.ts'),
    typings + examples.map((line) => `// ${line}\n`).join(''),
  )
  for (const name of ['build', 'node_modules'])
    fs.symlinkSync(path.join(ROOT, name), path.join(cwd, name))
  // Those docs predate raw-body 4, so they get the version that body-parser depends on.
  fs.symlinkSync(
    path.join(ROOT, 'node_modules/body-parser/node_modules'),
    path.join(cwd, '__test__/node_modules'),
  )
  console.log(`\nThe docs of ${revision}`)
  const args = ['--test', '--test-reporter=spec', `--test-skip-pattern=${SKIPPED_TEST}`, TEST_FILES]
  return spawnSync(process.execPath, args, { cwd, stdio: 'inherit' }).status === 0
}

const revisions = process.argv.slice(2)
if (revisions.length === 0) throw new Error('Name at least one revision')
process.exitCode = revisions.map(testRevision).every(Boolean) ? 0 : 1
