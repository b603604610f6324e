// The Crawlee recipe of docs/scraping.md. This test needs the npm registry.
'use strict'

const assert = require('node:assert/strict')
const { test } = require('node:test')
const { devDependencies } = require('../../package.json')
const { createProject, runCommand } = require('../support/project.js')
const {
  assertCompiles,
  assertRejects,
  assertSucceeds,
  linkPackages,
  readRecipes,
} = require('../support/examples.js')
const { startSite } = require('../support/gbk-site.js')

const code = readRecipes('docs/scraping.md').get('Crawlee')
const { cheerio, '@types/node': types } = devDependencies
const directory = createProject({
  dependencies: { '@crawlee/http': '3.18.1', cheerio, '@types/node': types },
})
runCommand(directory, 'npm', 'install', '--ignore-scripts')
linkPackages(directory)

test('crawls a GBK site, whatever its header says', async (t) => {
  for (const type of ['text/html', 'text/html; charset=gbk']) {
    const { origin } = await startSite(t, { 'content-type': type })
    await assertSucceeds(directory, code, `${origin}/moved`)
  }
})

test('follows a raw Location', async (t) => {
  const { origin } = await startSite(t)
  for (const route of ['/raw-gbk', '/raw-utf8'])
    await assertSucceeds(directory, code, origin + route)
})

test('stays on its host', async (t) => {
  const { origin, requests } = await startSite(t)
  await assertSucceeds(directory, code, `${origin}/portal`)
  assert.ok(!requests.includes('/elsewhere'))
})

test('rejects when the connection drops', async (t) => {
  const { origin } = await startSite(t)
  for (const route of ['/dropped', '/reset']) await assertRejects(directory, code, origin + route)
})

test('compiles under --strict', () => assertCompiles(directory, [{ location: 'crawlee', code }]))
