// Once the package has loaded, nothing depends on the module loader or on a file.
'use strict'

const assert = require('node:assert/strict')
const { test } = require('node:test')
const {
  ROOT,
  runInChildProcess,
  needsAll,
  needsLinux,
  needsNode,
  needsRealCpu,
} = require('./support')

test('with no file descriptor free, each first call works', needsAll(needsNode, needsLinux), () => {
  const results = runInChildProcess(
    async (library, root) => {
      const [legacy, querystring] = ['iconv-lite-0.7', 'querystring'].map((name) =>
        require(`${root}/${name}.js`),
      )
      const [fs, Module] = [require('node:fs'), require('node:module')]
      const { text } = require('node:stream/consumers')
      const bytes = Buffer.from('d6d0cec4', 'hex')
      const headers = { 'content-type': 'text/plain; charset=gbk' }
      const response = new Response(bytes, { headers })
      // Node opens it on first use.
      process.stdout.write('')
      Module._load = process.getBuiltinModule = null
      try {
        for (;;) fs.openSync('/dev/null')
      } catch ({ code }) {
        if (code !== 'EMFILE') throw code
      }
      const gbk = { charset: 'gb2312' }
      const invalidCharHandler = () => '00'
      return [
        library.decode(bytes, 'gb2312'),
        library.decode(library.encode('中文', 'x-sjis', { invalidCharHandler }), 'ms932'),
        library.decode(library.encode('e4b8ade69687', 'hex'), 'utf8'),
        library.transcode(bytes, 'gb2312', 'utf8').toString(),
        await text(library.decodeStream('gbk').end(bytes)),
        await text(library.decodeHtmlStream({ defaultEncoding: 'gbk' }).end(bytes)),
        (await library.decodeResponse(response)).text,
        library.repairText('ä¸\xadæ–‡'),
        new library.TextDecoder('gbk').decode(bytes),
        library.parseQuery(library.buildQuery({ a: '中文' }, gbk), gbk).a,
        library.php.parse_str(library.php.http_build_query({ a: ['中文'] })).a[0],
        library
          .decodeURI(
            library.resolveUrl(library.setQuery(library.buildUrl({ host: 'h' }), { a: '中文' })),
          )
          .slice(-2),
        legacy.decode(legacy.encode('中文', 'eucjp'), 'eucjp'),
        querystring.parse(querystring.stringify({ a: '中文' })).a,
        library.getEncodings().length,
      ]
    },
    { args: [ROOT], prefix: ['sh', '-c', 'ulimit -n 100 && exec "$@"', 'sh'] },
  )
  assert.deepEqual(results, [...Array(14).fill('中文'), require('..').getEncodings().length])
})

test('loading it a hundred times leaves memory flat', needsAll(needsNode, needsRealCpu), () => {
  const growth = runInChildProcess(
    async (_, root) => {
      const bytes = Buffer.alloc(2e6, 0xb0)
      const measureRss = async (loads) => {
        for (let load = 0; load < loads; load++) {
          for (const file of Object.keys(require.cache)) delete require.cache[file]
          // A parent of its own, which would otherwise list every copy.
          const { decode, encode } = require('node:module').createRequire(`${root}/`)(root)
          encode(decode(bytes, 'gbk'), 'utf-8')
          globalThis.gc()
          await new Promise(setImmediate)
        }
        return process.memoryUsage.rss()
      }
      const early = await measureRss(10)
      return (await measureRss(100)) - early
    },
    { args: [ROOT], flags: ['--expose-gc'] },
  )
  assert.ok(growth < 6e7, `grew by ${growth}`)
})

test('BIANMA_ENGINE forces an engine, and where the addon loads no WebAssembly is read', () => {
  const load = (engine) =>
    runInChildProcess(
      ({ engine }) => [engine, Object.keys(require.cache).some((file) => /wasm-module/.test(file))],
      { env: { BIANMA_ENGINE: engine } },
    )
  assert.deepEqual(['', 'native', 'wasm'].map(load), [
    ['native', false],
    ['native', false],
    ['wasm', true],
  ])
  assert.throws(() => load('gpu'), /BIANMA_ENGINE must be native or wasm/)
})
