// With esbuild's default settings, an app runs from its bundle alone. __test__/tools has the slower bundlers.
'use strict'

const assert = require('node:assert/strict')
const fs = require('node:fs')
const path = require('node:path')
const { test } = require('node:test')
const { buildSync } = require('esbuild')
const { createDirectApp, createExpressApp } = require('../support/apps.js')
const { getFirstLogOfDirectory, needsChromium } = require('../support/browser.js')
const { copyToIsolatedDirectory, runNode, writeFiles } = require('../support/project.js')

const MAX_BROWSER_BYTES = 2.5e6
/** Express's own `require` calls need this in an ES module, with iconv-lite too. */
const REQUIRE =
  "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);"

const createPolicy = (sources = '') => ({
  'content-security-policy': `script-src 'self' ${sources}`,
})

const [direct, express] = [createDirectApp(), createExpressApp()]

function bundleApp(app, file, options) {
  const directory = fs.mkdtempSync(path.join(app, 'out-'))
  const { warnings } = buildSync({
    absWorkingDir: app,
    entryPoints: ['app.mjs'],
    bundle: true,
    outfile: path.join(directory, file),
    ...options,
  })
  assert.deepEqual(warnings, [])
  return directory
}

for (const [name, app, banner] of [
  ['an app that imports it', direct],
  ['Express, through the override', express, { js: REQUIRE }],
]) {
  test(`CommonJS for Node: ${name}`, () => {
    assert.equal(
      runNode(copyToIsolatedDirectory(bundleApp(app, 'out.cjs', { platform: 'node' })), 'out.cjs'),
      'wasm',
    )
  })

  test(`an ES module for Node: ${name}`, () => {
    const directory = bundleApp(app, 'out.mjs', { platform: 'node', format: 'esm', banner })
    assert.equal(runNode(copyToIsolatedDirectory(directory), 'out.mjs'), 'wasm')
  })

  test(`marked as external, it keeps the addon: ${name}`, () => {
    const directory = bundleApp(app, 'out.cjs', {
      platform: 'node',
      external: ['bianma', 'iconv-lite'],
    })
    assert.equal(runNode(directory, 'out.cjs'), 'native')
  })
}

test('a browser bundle is small, even before it is minified', (t) => {
  const { size } = fs.statSync(path.join(bundleApp(direct, 'out.js'), 'out.js'))
  t.diagnostic(`${size} bytes`)
  assert.ok(size < MAX_BROWSER_BYTES, `${size} bytes`)
})

test(
  "an unused import is dropped, and the bundle loads under script-src 'self'",
  needsChromium,
  async (t) => {
    const entries = ['', '/codecs', '/web', '/querystring', '/iconv-lite-0.7']
    const imports = entries.map(
      (subpath, index) => `import * as entry${index} from 'bianma${subpath}'`,
    )
    writeFiles(direct, { 'unused.mjs': `${imports.join('\n')}\nconsole.log('loaded')` })
    const directory = bundleApp(direct, 'out.js', { entryPoints: ['unused.mjs'], minify: true })
    assert.equal(
      fs.readFileSync(path.join(directory, 'out.js'), 'utf8'),
      '(()=>{console.log("loaded");})();\n',
    )
    writeFiles(directory, { 'index.html': '<script src="out.js"></script>' })
    assert.equal(await getFirstLogOfDirectory(t, directory, createPolicy()), 'loaded')
  },
)

test("a bundle that uses it needs 'wasm-unsafe-eval', and says so", needsChromium, async (t) => {
  const directory = bundleApp(direct, 'out.js')
  writeFiles(directory, { 'index.html': '<script src="out.js"></script>' })
  await assert.rejects(
    getFirstLogOfDirectory(t, directory, createPolicy()),
    ({ message }) => message.includes("'wasm-unsafe-eval'") && !message.includes('Rust'),
  )
  assert.equal(
    await getFirstLogOfDirectory(t, directory, createPolicy("'wasm-unsafe-eval'")),
    'wasm',
  )
})

for (const [context, page] of [
  ['page', '<script src="out.js"></script>'],
  ['worker', '<script>new Worker("out.js")</script>'],
]) {
  test(`in a ${context} in Chromium`, needsChromium, async (t) => {
    const directory = bundleApp(direct, 'out.js')
    writeFiles(directory, { 'index.html': page })
    assert.equal(await getFirstLogOfDirectory(t, directory), 'wasm')
  })
}
