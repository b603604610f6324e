// Cloudflare's runtime, which compiles no WebAssembly from bytes. wrangler bundles, and sends nothing.
'use strict'

const assert = require('node:assert/strict')
const fs = require('node:fs')
const path = require('node:path')
const { test } = require('node:test')
const { resolveTool } = require('../../scripts/tools.ts')
const { createDirectApp } = require('../support/apps.js')
const {
  copyToIsolatedDirectory,
  runCommand,
  runWithEnv,
  writeFiles,
} = require('../support/project.js')

const WRANGLER = resolveTool('wrangler', 'bin/wrangler.js')
const WORKERD = resolveTool('wrangler', '../@cloudflare/workerd-linux-64/bin/workerd')

const app = createDirectApp()
// `workerd test` calls this handler, and fails if it throws.
writeFiles(app, {
  'worker.mjs': `import check from './check.mjs'
    export default { test: async () => console.log(await check()) }`,
})

for (const [date, flags] of [
  ['2024-09-23', []],
  ['2024-09-23', ['nodejs_compat']],
  ['2026-12-01', []],
]) {
  test(`compatibility date ${date}, flags [${flags}]`, () => {
    const out = fs.mkdtempSync(path.join(app, 'out-'))
    const settings = { main: 'worker.mjs', compatibility_date: date, compatibility_flags: flags }
    writeFiles(app, { 'wrangler.json': JSON.stringify({ name: 'app', ...settings }) })
    const bundle = [WRANGLER, 'deploy', '--dry-run', `--outdir=${out}`]
    runWithEnv({ XDG_CONFIG_HOME: app }, app, process.execPath, ...bundle)

    const directory = copyToIsolatedDirectory(out)
    const wasm = fs.readdirSync(directory).find((name) => name.endsWith('.wasm'))
    writeFiles(directory, {
      'config.capnp': `using Workerd = import "/workerd/workerd.capnp";
        const config :Workerd.Config = (services = [(name = "app", worker = (
          modules = [
            (name = "worker.js", esModule = embed "worker.js"),
            (name = "${wasm}", wasm = embed "${wasm}"),
          ],
          compatibilityDate = "${date}",
          compatibilityFlags = ${JSON.stringify(flags)},
        ))]);`,
    })
    assert.equal(runCommand(directory, WORKERD, 'test', 'config.capnp'), 'wasm')
  })
}
