// With each bundler's default settings, an app runs from its bundle alone.
'use strict'

const assert = require('node:assert/strict')
const fs = require('node:fs')
const path = require('node:path')
const { test } = require('node:test')
const { resolveTool } = require('../../scripts/tools.ts')
const { createDirectApp, createExpressApp } = require('../support/apps.js')
const { getFirstLogOfDirectory, needsChromium } = require('../support/browser.js')
const {
  copyToIsolatedDirectory,
  runNode,
  createProject,
  runCommand,
  writeFiles,
} = require('../support/project.js')

const [direct, express] = [createDirectApp(), createExpressApp()]

function runWebpack(app, target) {
  const flags = ['--mode=production', `--target=${target}`, `--output-path=webpack-${target}`]
  const report = runNode(app, resolveTool('webpack', 'bin/cli.js'), './app.mjs', ...flags)
  assert.doesNotMatch(report, /WARNING in \S*(bianma|iconv-lite)/)
  return copyToIsolatedDirectory(path.join(app, `webpack-${target}`))
}

const runVite = (app, ...args) => runNode(app, resolveTool('vite', 'bin/vite.js'), 'build', ...args)

for (const [name, app] of [
  ['an app that imports it', direct],
  ['Express, through the override', express],
]) {
  test(`webpack for Node: ${name}`, () => {
    assert.equal(runNode(runWebpack(app, 'node'), 'main.js'), 'wasm')
  })

  test(`ncc: ${name}`, () => {
    runNode(app, resolveTool('ncc', 'dist/ncc/cli.js'), 'build', 'app.mjs', '--out', 'ncc')
    assert.equal(runNode(copyToIsolatedDirectory(path.join(app, 'ncc')), 'index.mjs'), 'wasm')
  })

  test(`Vite's SSR with noExternal: ${name}`, () => {
    writeFiles(app, { 'ssr.config.mjs': 'export default { ssr: { noExternal: true } }' })
    runVite(app, '--config=ssr.config.mjs', '--ssr=app.mjs', '--outDir=vite-ssr')
    assert.equal(runNode(copyToIsolatedDirectory(path.join(app, 'vite-ssr')), 'app.mjs'), 'wasm')
  })

  test(`Bun's bundler: ${name}`, () => {
    const bun = resolveTool('bun', 'bin/bun')
    runCommand(app, bun, 'build', '--target=bun', '--outdir=bun', 'app.mjs')
    // It writes the source's own path for __dirname, so the source has to be unreachable.
    const [modules, hidden] = [path.join(app, 'node_modules'), path.join(app, 'hidden')]
    fs.renameSync(modules, hidden)
    try {
      assert.equal(
        runCommand(copyToIsolatedDirectory(path.join(app, 'bun')), bun, '--no-install', 'app.js'),
        'wasm',
      )
    } finally {
      fs.renameSync(hidden, modules)
    }
  })

  test(`traced by nft, it keeps the addon, and the WebAssembly too: ${name}`, async () => {
    const { nodeFileTrace } = require(resolveTool('nft', '.'))
    const { fileList } = await nodeFileTrace([path.join(app, 'app.mjs')], { base: app })
    const traced = createProject({})
    for (const file of fileList) fs.cpSync(path.join(app, file), path.join(traced, file))
    assert.equal(runNode(traced, 'app.mjs'), 'native')
    assert.equal(runNode(traced, '--no-addons', 'app.mjs'), 'wasm')
  })
}

test('webpack for a browser', needsChromium, async (t) => {
  const directory = runWebpack(direct, 'web')
  writeFiles(directory, { 'index.html': '<script src="main.js"></script>' })
  assert.equal(await getFirstLogOfDirectory(t, directory), 'wasm')
})

test('Vite for a browser', needsChromium, async (t) => {
  writeFiles(direct, { 'index.html': '<script type="module" src="/app.mjs"></script>' })
  runVite(direct)
  assert.equal(
    await getFirstLogOfDirectory(t, copyToIsolatedDirectory(path.join(direct, 'dist'))),
    'wasm',
  )
})
