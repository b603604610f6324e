// The import rules of lib/. Type imports count too.
'use strict'

const assert = require('node:assert/strict')
const fs = require('node:fs')
const path = require('node:path')
const { test } = require('node:test')
const { ROOT } = require('./support')

/** The top-level names in lib/, lowest layer first. A name imports only from itself and earlier layers. */
const LAYERS = [
  ['generated', 'runtime'],
  ['errors'],
  ['byte-builder'],
  ['string-builder'],
  ['strings', 'validate'],
  ['engine'],
  ['astral', 'charset'],
  ['detect'],
  ['percent', 'repair'],
  ['query'],
  ['php', 'url'],
  ['compat', 'index', 'internals'],
  ['bundle', 'cli'],
]

const files = fs
  .readdirSync(path.join(ROOT, 'lib'), { recursive: true })
  .map((name) => path.posix.join('lib', ...name.split(path.sep)))
  .filter((file) => file.endsWith('.ts'))

/** Every import. `target` is a path from the root, or the name of a package or built-in module. */
const imports = files.flatMap((file) => {
  const code = fs.readFileSync(path.join(ROOT, file), 'utf8').replace(/^\s*(\/\/|\/?\*).*/gm, '')
  const pattern =
    /^(?:import|export) (type )?[^'=]*?\bfrom '(.+?)'|^import '(.+?)'|\bimport\('(.+?)'\)/gm
  return Array.from(code.matchAll(pattern), ([, typeKeyword, named, bare, inline]) => {
    const specifier = named ?? bare ?? inline
    const target = specifier.startsWith('.') ? path.posix.join(file, '..', specifier) : specifier
    return { file, target, isTypeOnly: Boolean(typeKeyword ?? inline) }
  })
})

const getTopLevelName = (file) =>
  file.split('/')[1].replace(/\.ts$/, '').replace('node-streams', 'charset')
const getLayer = (file) => LAYERS.findIndex((names) => names.includes(getTopLevelName(file)))

function assertNoImport(isForbidden) {
  assert.deepEqual(
    imports.filter(isForbidden).map(({ file, target }) => `${file} → ${target}`),
    [],
  )
}

test('every top-level name has a layer', () => {
  assert.deepEqual(new Set(files.map(getTopLevelName)), new Set(LAYERS.flat()))
})

test('imports go to a lower layer', () => {
  assertNoImport(
    ({ file, target }) =>
      target.startsWith('lib/') &&
      getTopLevelName(file) !== getTopLevelName(target) &&
      getLayer(target) >= getLayer(file),
  )
})

test('only lib/engine imports the protocol', () => {
  assertNoImport(
    ({ file, target }) =>
      target === 'lib/engine/protocol.ts' && !/^lib\/(engine\/|internals)/.test(file),
  )
})

test("only the command line imports Node's modules or packages", () => {
  assertNoImport(
    ({ file, target, isTypeOnly }) =>
      !isTypeOnly && !target.startsWith('lib/') && !file.startsWith('lib/cli/'),
  )
})

test('there is no import cycle between files', () => {
  const importsByFile = Map.groupBy(imports, ({ file }) => file)
  const visited = new Set()
  function visitFile(file, stack) {
    assert.ok(!stack.includes(file), [...stack, file].join(' → '))
    if (visited.has(file)) return
    for (const { target } of importsByFile.get(file) ?? []) visitFile(target, [...stack, file])
    visited.add(file)
  }
  for (const file of files) visitFile(file, [])
})
