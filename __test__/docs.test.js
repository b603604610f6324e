// Runs and type-checks the examples in the docs. recipes.test.js and servers.test.js run the recipes.
'use strict'

const assert = require('node:assert/strict')
const fs = require('node:fs')
const path = require('node:path')
const { test } = require('node:test')
const bianma = require('..')
const { ROOT, needsNode, startServer } = require('./support')
const {
  DOCUMENTS,
  assertCompiles,
  assertSucceeds,
  createLinkedProject,
  readExamples,
} = require('./support/examples.js')

const PAGE = bianma.encode(
  '<title>编码与解码</title><a href="/s?wd=中文">网页常常没有说明自己的编码。</a>',
  'gbk',
)

const readFile = (file) => fs.readFileSync(path.join(ROOT, file), 'utf8')
const project = createLinkedProject()
const examples = DOCUMENTS.flatMap(readExamples)

for (const { location, code } of examples.filter(({ isRecipe }) => !isRecipe)) {
  test(location, async (t) => {
    await assertSucceeds(project, code, await startServer(t, (_, response) => response.end(PAGE)))
  })
}

const typingsExamples = [...readFile('index.d.ts').matchAll(/@example (.*) \/\/ (.*)/g)]
const typingsModule = [
  `import { ${Object.keys(bianma).filter((name) => name !== 'default')} } from 'bianma';`,
  ...typingsExamples.map(([, call, expected]) => `${call} // => ${expected}`),
].join('\n')

test('the examples in index.d.ts', async () => {
  assert.ok(typingsExamples.length > 5)
  await assertSucceeds(project, typingsModule)
})

test('every example and recipe compiles under --strict', needsNode, async () => {
  // install/crawlee.test.js installs Crawlee, and compiles its recipe.
  const installed = examples.filter(({ heading }) => heading !== 'Crawlee')
  await assertCompiles(project, [...installed, { location: 'index.d.ts', code: typingsModule }])
})

test('docs/encodings.md names every encoding', () => {
  const text = readFile('docs/encodings.md')
  assert.deepEqual(
    bianma.getEncodings().filter((name) => !text.includes(`\`${name}\``)),
    [],
  )
})

test('docs/limits.md names every error code', () => {
  const codes = fs
    .readdirSync(path.join(ROOT, 'lib'), { recursive: true })
    .filter((name) => name.endsWith('.ts') && !name.startsWith('cli'))
    .flatMap((name) => readFile(`lib/${name}`).match(/\bERR_[A-Z_]+/g) ?? [])
  const text = readFile('docs/limits.md')
  assert.deepEqual(
    [...new Set(codes)].filter((code) => !text.includes(code)),
    [],
  )
})
