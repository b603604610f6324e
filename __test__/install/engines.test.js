// Which engine an installed package chooses.
'use strict'

const assert = require('node:assert/strict')
const fs = require('node:fs')
const path = require('node:path')
const { test } = require('node:test')
const { createDirectApp, createExpressApp } = require('../support/apps.js')
const {
  DEBUG_BUILD_ENV,
  copyToIsolatedDirectory,
  runNode,
  runWithEnv,
  writeFiles,
} = require('../support/project.js')

const OTHER_CPU = '--require=./other-cpu.cjs'

const [direct, express] = [createDirectApp(), createExpressApp()]

for (const [name, app] of [
  ['an app that imports it', direct],
  ['Express, through the override', express],
]) {
  writeFiles(app, {
    'other-cpu.cjs': "Object.defineProperty(process, 'arch', { value: 'riscv64' })",
  })
  const permissions = ['--permission', `--allow-fs-read=${app}`, '--allow-net']

  for (const [condition, flags, engine] of [
    ['by default', [], 'native'],
    ['under --no-addons', ['--no-addons'], 'wasm'],
    ['under --permission', permissions, 'wasm'],
    ['under --permission --allow-addons', [...permissions, '--allow-addons'], 'native'],
    ['on a platform with no binary', [OTHER_CPU], 'wasm'],
  ]) {
    test(`${engine} ${condition}: ${name}`, () =>
      assert.equal(runNode(app, ...flags, 'app.mjs'), engine))
  }
}

test('an engine that is forced does not fall back', () => {
  assert.throws(
    () => runWithEnv({ BIANMA_ENGINE: 'native' }, direct, process.execPath, OTHER_CPU, 'app.mjs'),
    /cannot load its native engine[^]*riscv64/,
  )
})

test('where the addon loads, the WebAssembly is not read', () => {
  const app = copyToIsolatedDirectory(direct)
  writeFiles(app, { 'node_modules/bianma/build/wasm-module.js': 'process.exit(7)' })
  assert.equal(runNode(app, 'app.mjs'), 'native')
  assert.throws(() => runNode(app, '--no-addons', 'app.mjs'), /failed with 7/)
})

test('on a platform with no binary, the package builds its own addon', () => {
  const app = copyToIsolatedDirectory(direct)
  const installed = path.join(app, 'node_modules', 'bianma')
  for (const file of fs.readdirSync(installed, { recursive: true }))
    if (file.endsWith('.node')) fs.rmSync(path.join(installed, file))
  assert.equal(runNode(app, 'app.mjs'), 'wasm')
  runWithEnv(DEBUG_BUILD_ENV, installed, 'npm', 'run', 'build')
  assert.equal(runNode(app, 'app.mjs'), 'native')
})
