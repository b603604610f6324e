// Where there is no Node, results are the same, with plain `Uint8Array`s for Buffers.
'use strict'

const assert = require('node:assert/strict')
const fs = require('node:fs')
const { createRequire } = require('node:module')
const path = require('node:path')
const { test } = require('node:test')
const bianma = require('..')
const { ANY_TEXT, ROOT, splitIntoChunks, captureResult, createRandom, range } = require('./support')

/** Loads a copy of the package that sees none of Node's globals, as a bundler would. */
function loadWithoutNode(file, modules = new Map()) {
  if (modules.has(file)) return modules.get(file).exports
  const module = { exports: {} }
  modules.set(file, module)
  const globals = { SharedArrayBuffer }
  const { resolve } = createRequire(file)
  const source = fs.readFileSync(file, 'utf8')
  const run = new Function('module, exports, require, globalThis, process, Buffer', source)
  run(module, module.exports, (name) => loadWithoutNode(resolve(name), modules), globals)
  return module.exports
}

const webInstance = loadWithoutNode(path.join(ROOT, 'index.js'))
const { nextInt, pick, text, split } = createRandom(13)

function toPlainBytes(result) {
  return result instanceof Uint8Array ? new Uint8Array(result) : result
}

function assertMatchesNode(call) {
  assert.deepEqual(
    captureResult(() => call(webInstance)),
    toPlainBytes(captureResult(() => call(bianma))),
    `${call}`,
  )
}

test('it runs on WebAssembly, and reports what requires Node', () => {
  assert.deepEqual([webInstance.engine, webInstance.supportsStreams], ['wasm', false])
  const calls = [
    () => webInstance.decodeStream('gbk'),
    () => webInstance.encodeStream('gbk'),
    () => webInstance.decodeHtmlStream(),
    () => webInstance.domainToUnicode('xn--fsq.test'),
  ]
  for (const call of calls)
    assert.throws(call, { code: 'ERR_NEEDS_NODE', message: /requires Node/ })
})

test('every encoding, on short and long input', () => {
  for (const name of bianma.getEncodings()) {
    for (const maxLength of [3, 40, 9000]) {
      const [sample, bytes] = [
        text(ANY_TEXT, maxLength),
        Uint8Array.from(range(maxLength), () => nextInt(256)),
      ]
      assertMatchesNode((library) => library.encode(sample, name))
      assertMatchesNode((library) =>
        library.encode(sample, name, { invalidCharHandler: () => '00' }),
      )
      assertMatchesNode((library) => library.decode(bytes, name))
      assertMatchesNode((library) => library.decode(bianma.encode(sample, name), name))
      assertMatchesNode((library) => library.transcode(bytes, name, 'utf-8'))
    }
  }
})

test('hex, base64 and binary accept and reject the same text', () => {
  for (const name of ['hex', 'base64', 'binary']) {
    for (let run = 0; run < 2000; run++) {
      const sample = text(pick([[...'0aF'], [...'Qw+/= \n'], [...'A=-_gé中']]), 9)
      const parts = split(sample)
      assertMatchesNode((library) => library.encode(sample, name))
      assertMatchesNode((library) => {
        const encoder = library.getEncoder(name)
        return [...parts.map((part) => encoder.write(part)), encoder.end() ?? []].flatMap(
          (bytes) => [...bytes],
        )
      })
    }
    assertMatchesNode((library) => {
      const decoder = library.getDecoder(name)
      return (
        splitIntoChunks(Uint8Array.from(range(256)), 7).map((chunk) => decoder.write(chunk)) +
        decoder.end()
      )
    })
  }
})

test('URLs, queries and pages', () => {
  const hosts = ['例子.测试', 'EXAMPLE.test', 'a', 'b', 'a b', 'xn--', '0x7f.1', '[::1]', '']
  for (const host of hosts) assertMatchesNode((library) => library.domainToASCII(host))
  for (let run = 0; run < 300; run++) {
    const [sample, charset] = [text(ANY_TEXT, pick([5, 200])), pick(['utf-8', 'gbk'])]
    const page = bianma.encode(sample, charset)
    assertMatchesNode((library) => library.percentEncode(sample, { charset }))
    assertMatchesNode((library) => library.percentDecode(sample, { charset }))
    assertMatchesNode((library) => library.percentDecodeBytes(sample))
    assertMatchesNode((library) => library.parseQuery(page, { charset }))
    assertMatchesNode((library) => library.php.parse_str(sample))
    assertMatchesNode((library) =>
      library.buildUrl({ host: hosts[run % 9], path: [sample], query: { sample } }),
    )
    assertMatchesNode((library) => library.resolveUrl(sample, 'http://a.test/', { charset }))
    assertMatchesNode((library) => library.decodeHtml(page))
    assertMatchesNode((library) => library.escapeAstral(sample))
  }
})

test('a result of many chunks', () => {
  const sample = '中\ud800a'.repeat(5e5)
  assert.ok(webInstance.decode(webInstance.encode(sample, 'cesu-8'), 'cesu-8') === sample)
  const replaced = webInstance.encode(sample, 'gbk', { invalidCharHandler: () => '-' })
  assert.ok(webInstance.decode(replaced, 'gbk') === '中-a'.repeat(5e5))
})
