// Next with no configuration. One build holds every kind of route, because a build is slow.
'use strict'

const assert = require('node:assert/strict')
const { spawn } = require('node:child_process')
const fs = require('node:fs')
const path = require('node:path')
const { test } = require('node:test')
const { devDependencies } = require('../../package.json')
const { OVERRIDES } = require('../support/apps.js')
const { getFirstLog, needsChromium } = require('../support/browser.js')
const { ENV, runNode, createProject, runCommand, writeFiles } = require('../support/project.js')

const NEXT = 'node_modules/next/dist/bin/next'
const SMOKE = "import * as bianma from 'bianma'; import smoke from '../../smoke.cjs';"

const app = createProject(
  {
    dependencies: {
      bianma: OVERRIDES.bianma,
      express: devDependencies.express,
      next: '16.5.3',
      react: '19.3.1',
      'react-dom': '19.3.1',
    },
    overrides: OVERRIDES,
  },
  'support/smoke.cjs',
  'install/fixtures/express-server.mjs',
)
writeFiles(app, {
  'app/layout.js': 'export default ({ children }) => <html><body>{children}</body></html>',
  'app/direct/route.js': `${SMOKE} export const GET = async () => new Response(await smoke(bianma))`,
  'app/express/route.js': `import check from '../../express-server.mjs'
    export const GET = async () => new Response(await check())`,
  'app/client/page.js': `'use client'
    ${SMOKE} import { useEffect } from 'react'
    export default function Page() {
      useEffect(() => void smoke(bianma).then(console.log), [])
      return bianma.percentEncode('中', { charset: 'gbk' })
    }`,
  'pages/api/external.js': `${SMOKE} export default async (_, response) => response.end(await smoke(bianma))`,
})
runCommand(app, 'npm', 'install', '--ignore-scripts')
runNode(app, NEXT, 'build')

/** Starts the built app for the length of the test, and returns its URL. */
function startApp(t) {
  const args = [NEXT, 'start', '--hostname=127.0.0.1', '--port=0']
  const server = spawn(process.execPath, args, { cwd: app, env: ENV, stdio: ['ignore', 'pipe', 2] })
  t.after(() => server.kill())
  return new Promise((resolve, reject) => {
    let output = ''
    server.on('exit', () => reject(new Error(output)))
    server.stdout.on('data', (chunk) => {
      output += chunk
      if (output.includes('Ready')) resolve(/http:\/\/127\.0\.0\.1:\d+/.exec(output)[0])
    })
  })
}

const fetchText = async (url) => (await fetch(url)).text()

test('the Pages Router leaves it external, which keeps the addon', async (t) => {
  assert.equal(await fetchText(`${await startApp(t)}/api/external`), 'native')
})

// Next bundles the route's own imports, and leaves Express in node_modules.
test('Express, through the override', async (t) => {
  assert.equal(await fetchText(`${await startApp(t)}/express`), 'wasm')
})

test('the App Router runs from its bundles alone', async (t) => {
  fs.rmSync(path.join(app, 'node_modules', 'bianma'), { recursive: true })
  const url = await startApp(t)
  await t.test('a route', async () => assert.equal(await fetchText(`${url}/direct`), 'wasm'))
  await t.test('a client component', needsChromium, async () => {
    assert.match(await fetchText(`${url}/client`), /%D6%D0/)
    assert.equal(await getFirstLog(`${url}/client`), 'wasm')
  })
})
