// What the bundlers' tests run, here on the checkout. The matrix runs it on older CPUs.
'use strict'

const assert = require('node:assert/strict')
const { test } = require('node:test')
const runSmokeTest = require('./support/smoke.cjs')

test('the main features work on the selected engine', async () => {
  assert.equal(await runSmokeTest(require('..')), process.env.BIANMA_ENGINE ?? 'native')
})
