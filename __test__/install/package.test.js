// Installs the tarball as its users do. The tests of this directory need the npm registry.
'use strict'

const assert = require('node:assert/strict')
const { test } = require('node:test')
const { ROOT } = require('../support')
const {
  runNode,
  createProject,
  runCommand,
  getTarball,
  resolveBin,
} = require('../support/project.js')

const TARBALL = getTarball()

const directory = createProject(
  { dependencies: { bianma: `file:${TARBALL}` } },
  'support/smoke.cjs',
)
runCommand(directory, 'npm', 'install', '--ignore-scripts')

test('it can be required, imported and run', () => {
  const required = "require('./smoke.cjs')(require('bianma')).then(console.log)"
  assert.equal(runNode(directory, '-e', required), 'native')
  const imported = `import all, * as named from 'bianma'
    import smoke from './smoke.cjs'
    console.log(await smoke(all), await smoke(named))`
  assert.equal(runNode(directory, '--input-type=module', '-e', imported), 'native native')
  assert.equal(
    runCommand(directory, 'node_modules/.bin/bianma', 'encode', '--charset', 'gbk', '中文'),
    '%D6%D0%CE%C4',
  )
})

test('import and require share one instance of every entry', () => {
  const script = `import assert from 'node:assert/strict'
    import { createRequire } from 'node:module'
    const require = createRequire(process.cwd() + '/')
    const subpaths = Object.keys(require('bianma/package.json').exports)
    for (const entry of subpaths.slice(0, -1).map((subpath) => 'bianma' + subpath.slice(1))) {
      const [{ default: defaultExport, ...imported }, required] = [await import(entry), require(entry)]
      assert.deepEqual(Object.keys(imported), Object.keys(required).filter((name) => name !== 'default').sort())
      for (const name in imported) assert.equal(imported[name], required[name])
      assert.equal(defaultExport, entry.endsWith('codecs') ? undefined : (required.default ?? required))
      console.log(entry)
    }`
  assert.deepEqual(runNode(directory, '--input-type=module', '-e', script).split('\n'), [
    'bianma',
    ...['codecs', 'web', 'querystring', 'iconv-lite-0.7'].map((name) => `bianma/${name}`),
  ])
})

test('it has no script that a package manager would run or warn about', () => {
  const { scripts } = require(`${directory}/node_modules/bianma/package.json`)
  assert.deepEqual(
    Object.keys(scripts).filter((name) => /^(prepare|(pre|post)?install)$/.test(name)),
    [],
  )
})

test('publint and attw are clean', () => {
  assert.match(runCommand(ROOT, resolveBin('publint'), '--strict', TARBALL), /All good/)
  assert.match(runCommand(ROOT, resolveBin('attw'), TARBALL), /No problems found/)
})
