// Installs the last commit from a git URL, which builds it. __test__/tools has npm 12 and pnpm.
'use strict'

const assert = require('node:assert/strict')
const fs = require('node:fs')
const path = require('node:path')
const { test } = require('node:test')
const { GIT_URL, runSmokeTest, createGitProject } = require('../support/git.js')
const { DEBUG_BUILD_ENV, runCommand, runWithEnv } = require('../support/project.js')

test('with Rust, it has both engines', () => {
  const directory = createGitProject()
  runCommand(directory, 'npm', 'install', '--allow-git=root', GIT_URL)
  assert.deepEqual(
    [runSmokeTest(directory), runSmokeTest(directory, '--no-addons')],
    ['native', 'wasm'],
  )
})

test("without Rust's WebAssembly target, it still has the addon", () => {
  const directory = createGitProject()
  const rustc = runCommand(directory, 'sh', '-c', 'command -v rustc')
  // As with a Linux distribution's Rust: the target is not there, and nothing can add it.
  for (const [name, script] of [
    ['rustup', 'exit 1'],
    ['rustc', `case "$*" in *wasm32*) echo /missing ;; *) exec '${rustc}' "$@" ;; esac`],
  ]) {
    fs.writeFileSync(path.join(directory, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 })
  }
  const env = { ...DEBUG_BUILD_ENV, PATH: `${directory}${path.delimiter}${process.env.PATH}` }
  runWithEnv(env, directory, 'npm', 'install', '--allow-git=root', GIT_URL)
  assert.equal(runSmokeTest(directory), 'native')
  assert.throws(() => runSmokeTest(directory, '--no-addons'), /cannot load either engine/)
})
