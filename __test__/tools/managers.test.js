// The commands that docs/install.md gives for npm 12, pnpm and Deno.
'use strict'

const assert = require('node:assert/strict')
const { test } = require('node:test')
const { resolveTool } = require('../../scripts/tools.ts')
const { createDirectApp } = require('../support/apps.js')
const { GIT_URL, runSmokeTest, createGitProject } = require('../support/git.js')
const {
  DEBUG_BUILD_ENV,
  runCommand,
  runWithEnv,
  getTarball,
  writeFiles,
} = require('../support/project.js')

const runNpm = (directory, ...args) =>
  runWithEnv(
    DEBUG_BUILD_ENV,
    directory,
    process.execPath,
    resolveTool('npm', 'bin/npm-cli.js'),
    ...args,
  )
const runPnpm = (directory, ...args) =>
  runWithEnv(DEBUG_BUILD_ENV, directory, resolveTool('pnpm', 'pnpm'), ...args)

for (const [name, manager] of Object.entries({ 'npm 12': runNpm, pnpm: runPnpm })) {
  test(`${name} installs the tarball, and needs no permission`, () => {
    const directory = createGitProject()
    manager(directory, 'add', getTarball())
    assert.deepEqual(
      [runSmokeTest(directory), runSmokeTest(directory, '--no-addons')],
      ['native', 'wasm'],
    )
  })
}

test('npm 12 builds a git URL with --allow-git', () => {
  const directory = createGitProject()
  assert.throws(() => runNpm(directory, 'install', GIT_URL), /EALLOWGIT/)
  runNpm(directory, 'install', '--allow-git=root', GIT_URL)
  assert.equal(runSmokeTest(directory), 'native')
})

test('pnpm builds a git URL that allowBuilds names', () => {
  const directory = createGitProject()
  assert.throws(() => runPnpm(directory, 'add', GIT_URL), /GIT_DEP_PREPARE_NOT_ALLOWED/)
  writeFiles(directory, { 'pnpm-workspace.yaml': `allowBuilds:\n  bianma@${GIT_URL}: true\n` })
  runPnpm(directory, 'add', GIT_URL)
  assert.equal(runSmokeTest(directory), 'native')
})

test('Deno uses the addon if permitted, and otherwise the WebAssembly', () => {
  const app = createDirectApp()
  const runDeno = (...flags) =>
    runCommand(app, resolveTool('deno', 'deno'), 'run', ...flags, 'app.mjs')
  assert.equal(runDeno('--allow-read', '--allow-ffi'), 'native')
  assert.equal(runDeno('--allow-read'), 'wasm')
})
