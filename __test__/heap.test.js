// No export ends the process by filling V8's heap. Each has its worst inputs in support/heap-cases,
// and runs them under a cap far below their size.
'use strict'

const assert = require('node:assert/strict')
const fs = require('node:fs')
const path = require('node:path')
const { test } = require('node:test')
const { exports: entries } = require('../package.json')
const {
  ROOT,
  runInChildProcess,
  needsAll,
  needsExternalStrings,
  needsRealCpu,
  needsV8,
} = require('./support')

const directory = path.join(__dirname, 'support', 'heap-cases')
const table = fs
  .readdirSync(directory)
  .flatMap((file) => Object.entries(require(`${directory}/${file}`)))

/** Returns the names of each public function, which may have several. */
function listPublicFunctions() {
  const names = new Map()
  const add = (prefix, object) => {
    for (const [key, value] of Object.entries(object)) {
      if (typeof value === 'function') names.set(value, [...(names.get(value) ?? []), prefix + key])
      else if (key === 'php') add('php.', value)
    }
  }
  for (const [entry, target] of Object.entries(entries)) {
    const file = path.join(ROOT, target.default?.default ?? target)
    if (file.endsWith('.js')) add(entry === '.' ? '' : `${entry.slice(2)}.`, require(file))
  }
  return [...names.values()]
}

test('every export has a case', () => {
  const covered = new Set(table.filter(([, cases]) => cases.length > 0).map(([name]) => name))
  const missing = listPublicFunctions().filter((names) => !names.some((name) => covered.has(name)))
  assert.deepEqual(missing.flat(), [])
})

for (const [name, cases] of table) {
  for (const { title, heap, run, expected } of cases) {
    test(`${name}: ${title}`, needsAll(needsV8, needsExternalStrings, needsRealCpu), () => {
      const main = `async (...args) => {
        try {
          return await (${run})(...args)
        } catch ({ name, code }) {
          return name + ' ' + code
        }
      }`
      const flags = [`--max-old-space-size=${heap}`]
      assert.deepEqual(runInChildProcess(main, { args: [ROOT], flags }), expected)
    })
  }
}
