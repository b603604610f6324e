// Pages in headless Chromium.
'use strict'

const fs = require('node:fs')
const path = require('node:path')
const { chromium } = require('playwright-core')
const { needsProgram, startServer } = require('.')

const PROGRAM = process.env.BIANMA_CHROMIUM ?? 'chromium'
const needsChromium = needsProgram(PROGRAM)

const executablePath = process.env.PATH.split(path.delimiter)
  .map((directory) => path.resolve(directory, PROGRAM))
  .find((file) => fs.existsSync(file))

/** Returns the first message that a page or its worker logs. An uncaught error rejects. */
async function getFirstLog(url) {
  const args = ['--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1']
  const browser = await chromium.launch({ executablePath, args })
  try {
    const page = await browser.newPage()
    const [message] = await Promise.all([
      Promise.race([
        page.waitForEvent('console', {
          predicate: (entry) => entry.type() === 'log',
          timeout: 12e4,
        }),
        new Promise((_, reject) => page.on('pageerror', reject)),
      ]),
      page.goto(url),
    ])
    return message.text()
  } finally {
    await browser.close()
  }
}

/** Serves `directory` with `headers`, and returns the first message that its index.html logs. */
async function getFirstLogOfDirectory(t, directory, headers = {}) {
  const url = await startServer(t, (request, response) => {
    const file = path.join(directory, request.url)
    if (!fs.existsSync(file)) return response.writeHead(404).end()
    const type = file.endsWith('.html') ? 'text/html' : 'text/javascript'
    response
      .writeHead(200, { 'content-type': `${type}; charset=utf-8`, ...headers })
      .end(fs.readFileSync(file))
  })
  return getFirstLog(`${url}/index.html`)
}

module.exports = { needsChromium, getFirstLog, getFirstLogOfDirectory }
