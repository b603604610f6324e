// Jest gives each test file a realm and a module loader of its own, and tears both down afterwards.
'use strict'

const assert = require('node:assert/strict')
const fs = require('node:fs')
const path = require('node:path')
const { test } = require('node:test')
const { resolveTool } = require('../../scripts/tools.ts')
const { createDirectApp } = require('../support/apps.js')
const { runWithEnv, writeFiles } = require('../support/project.js')

const app = createDirectApp()
const SMOKE = `test('smoke', async () => {
  expect(await require('./smoke.cjs')(require('bianma'))).toBe(process.env.BIANMA_ENGINE)
}, 60000)`
writeFiles(app, {
  // Two, because the second loads the package again over the same copy of the addon.
  'smoke-1.test.js': SMOKE,
  'smoke-2.test.js': SMOKE,
  // As mysql2 does, it loads the package at once and first calls it from a timer.
  'late.test.js': `const bianma = require('bianma')
    const { existsSync, writeFileSync } = require('node:fs')
    const { setTimeout } = require('node:timers')
    function afterTeardown() {
      if (!existsSync('torn-down')) return setTimeout(afterTeardown, 5)
      const bytes = bianma.encode('中文', 'gb2312')
      const results = [bytes[0], bianma.decode(bytes, 'cp936'), bianma.php.urlencode('中')]
      writeFileSync('late.txt', results.join())
    }
    test('late', () => void afterTeardown())`,
  'teardown.js': "module.exports = () => require('node:fs').writeFileSync('torn-down', '')",
})

for (const environment of ['node', 'jsdom']) {
  for (const engine of ['native', 'wasm']) {
    const runJest = (...args) =>
      runWithEnv(
        { BIANMA_ENGINE: engine },
        app,
        process.execPath,
        resolveTool('jest', 'bin/jest.js'),
        `--env=${environment}`,
        '--runInBand',
        ...args,
      )

    test(`${environment}, ${engine}: the smoke test`, () => {
      assert.equal(JSON.parse(runJest('--json', 'smoke-')).numPassedTests, 2)
    })

    test(`${environment}, ${engine}: a first call after the teardown`, () => {
      for (const file of ['torn-down', 'late.txt']) fs.rmSync(path.join(app, file), { force: true })
      runJest('--globalTeardown=./teardown.js', 'late')
      assert.equal(fs.readFileSync(path.join(app, 'late.txt'), 'utf8'), '214,中文,%E4%B8%AD')
    })
  }
}
