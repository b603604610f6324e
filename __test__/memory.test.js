// Limits, and the release of memory. Each case runs in a process of its own.
'use strict'

const assert = require('node:assert/strict')
const { test } = require('node:test')
const { engine } = require('..')
const support = require('./support')

const { runInChildProcess, needsAll, needsExternalStrings, needsLinux, needsRealCpu } = support
// A small young generation, which V8 would otherwise grow under load.
const flags = ['--expose-gc', '--max-semi-space-size=2']

test(
  "a result above V8's maximum string length is a RangeError, without the memory for it",
  needsAll(needsExternalStrings, needsRealCpu),
  () => {
    const { errors, growth } = runInChildProcess(
      (library) => {
        const [text, bytes] = [
          Buffer.alloc(1.2e8, 0x4e).toString('utf16le'),
          Buffer.alloc(1e6, 0xff),
        ]
        const before = process.memoryUsage.rss()
        const calls = [
          () => library.encodeURIComponent(text),
          () => library.percentEncode(text, { charset: 'koi8-r' }),
          () => library.decode(bytes, 'gbk', { defaultCharUnicode: '?'.repeat(600) }),
          () => library.transcode(bytes, 'gbk', 'utf-32', { defaultCharUnicode: '?'.repeat(1100) }),
          // Untouched zeros take no memory.
          () => library.decode(Buffer.alloc(2 ** 29), 'gbk'),
          () => library.decode(Buffer.alloc(2 ** 29), 'iso646jp'),
          () => library.decode(Buffer.alloc(2 ** 29), 'hex'),
          () => library.percentEncode(Buffer.alloc(2e8)),
          () => library.parseQuery(Buffer.alloc(2 ** 29)),
        ]
        const errors = calls.map((call) => {
          try {
            return call().length
          } catch ({ name, code }) {
            return `${name} ${code}`
          }
        })
        return { errors, growth: process.resourceUsage().maxRSS * 1024 - before }
      },
      { flags: ['--max-old-space-size=64'] },
    )
    assert.deepEqual(errors, Array(9).fill('RangeError ERR_RESULT_TOO_LONG'))
    assert.ok(growth < 2e8, `grew by ${growth}`)
  },
)

test(
  'under a memory cap, a result that does not fit is an error',
  needsAll(needsLinux, needsRealCpu),
  () => {
    const result = runInChildProcess(
      ({ decode }) => {
        const bytes = Buffer.alloc(1e6, 0xff)
        const codes = [500, 600].map((length) => {
          try {
            return decode(bytes, 'gbk', { defaultCharUnicode: '中'.repeat(length) }).length
          } catch ({ name, code }) {
            return `${name} ${code}`
          }
        })
        return [...codes, decode(Buffer.of(0xd6, 0xd0), 'gbk')]
      },
      // Node 26 itself reserves over 500 MB of this limit.
      { prefix: ['sh', '-c', 'ulimit -d 1000000 && exec "$@"', 'sh'] },
    )
    assert.deepEqual(result, [
      'RangeError ERR_OUT_OF_MEMORY',
      'RangeError ERR_RESULT_TOO_LONG',
      '中',
    ])
  },
)

test('the memory of one very large call is released', needsRealCpu, () => {
  const growth = runInChildProcess(
    async ({ decode, encode, encodeURIComponent }) => {
      const before = process.memoryUsage.rss()
      const convert = () =>
        encodeURIComponent(decode(encode(decode(Buffer.alloc(8e7, 0xb0), 'gbk'), 'utf-8'), 'utf-8'))
          .length
      convert()
      for (let iteration = 0; iteration < 5; iteration++) {
        globalThis.gc()
        await new Promise((resolve) => setTimeout(resolve, 50))
      }
      return process.memoryUsage.rss() - before
    },
    { flags },
  )
  // The call takes some 800 MB. On WebAssembly, linear memory and malloc's heap stay as they grew.
  assert.ok(growth < 2e7 + (engine === 'wasm' ? 64e6 : 0), `kept ${growth}`)
})

test('ten million mixed calls in one loop leave memory flat', needsRealCpu, () => {
  const [early, late] = runInChildProcess(
    (library) => {
      const bytes = library.encode('a=中文&b=1', 'gbk')
      const calls = [
        (run) => library.encodeURIComponent(`中 ${run}`),
        (run) => library.decodeURIComponent(`%E4%B8%AD${run}`),
        (run) => library.encode(`中${run}`, 'gbk'),
        (run) => library.encodingExists(`gbk:${1000 + (run % 9000)}`),
        (run) => library.buildQuery({ run }),
        () => library.decode(bytes, 'gbk'),
        () => library.getDecoder('gbk').write(bytes.subarray(0, 3)),
        () => library.transcode(bytes, 'gbk', 'utf-8'),
        () => library.parseQuery(bytes, { charset: 'gbk' }),
        () => library.decodeHtml(bytes, { contentType: 'text/html;charset=gbk' }),
      ]
      return [2e6, 8e6].map((count) => {
        for (let run = 0; run < count; run++) calls[run % 10](run)
        globalThis.gc()
        return process.memoryUsage.rss()
      })
    },
    { flags },
  )
  assert.ok(late - early < 3e7, `grew from ${early} to ${late}`)
})

test('streaming 1 GB leaves memory flat', needsRealCpu, () => {
  const { length, growth } = runInChildProcess(async ({ decodeStream, encodeStream }) => {
    const before = process.memoryUsage.rss()
    const source = require('node:stream').Readable.from(
      Array(2 ** 14).fill(Buffer.alloc(2 ** 16, '<p>\xd6\xd0\xce\xc4.', 'latin1')),
    )
    let length = 0
    for await (const chunk of source.pipe(decodeStream('gbk')).pipe(encodeStream('gbk')))
      length += chunk.length
    return { length, growth: process.resourceUsage().maxRSS * 1024 - before }
  })
  assert.equal(length, 2 ** 30)
  assert.ok(growth < 2e8, `grew by ${growth}`)
})
