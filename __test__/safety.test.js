// Nothing that a caller does may crash the process or corrupt another call.
'use strict'

const assert = require('node:assert/strict')
const { once } = require('node:events')
const { test } = require('node:test')
const vm = require('node:vm')
const { Worker } = require('node:worker_threads')
const bianma = require('..')
const { ROOT, hex, runInChildProcess, range } = require('./support')

const TEXT = '中文 text 😀 '.repeat(20)
const GB18030 = bianma.encode(TEXT, 'gb18030')

/** Every function that reads bytes. */
const BYTE_READERS = [
  (bytes) => bianma.decode(bytes, 'gbk'),
  (bytes) => bianma.decode(bytes, 'utf-8'),
  (bytes) => bianma.decode(bytes, 'utf-16'),
  (bytes) => bianma.decode(bytes, 'utf-32'),
  (bytes) => bianma.decode(bytes, 'base64'),
  (bytes) => bianma.getDecoder('gbk').write(bytes),
  (bytes) => bianma.transcode(bytes, 'gbk', 'utf-8'),
  bianma.percentEncode,
  bianma.percentDecode,
  bianma.percentDecodeBytes,
  bianma.parseQuery,
  bianma.php.parse_str,
  bianma.decodeHtml,
  bianma.detectEncoding,
]

const assertReadsAs = (bytes, expected) =>
  BYTE_READERS.forEach((read) => assert.deepEqual(read(bytes), read(expected), `${read}`))
const detachBuffer = (buffer) => structuredClone(buffer, { transfer: [buffer] })

function startWorker(main, workerData) {
  const threads = "require('node:worker_threads')"
  return new Worker(`(${main})(require(${JSON.stringify(ROOT)}), ${threads})`, {
    eval: true,
    workerData,
  })
}

test('a detached buffer is empty', () => {
  const { buffer } = new Uint8Array(GB18030)
  const inputs = [
    buffer,
    new Uint8Array(buffer),
    new DataView(buffer),
    new Uint16Array(buffer, 2, 4),
  ]
  detachBuffer(buffer)
  for (const input of inputs) assertReadsAs(input, hex(''))
})

test('a resizable buffer is read at its current length', () => {
  const buffer = new ArrayBuffer(GB18030.length, { maxByteLength: 1 << 20 })
  const [tracking, fixed, view] = [
    new Uint8Array(buffer),
    new Uint8Array(buffer, 100, 100),
    new DataView(buffer, 100, 100),
  ]
  tracking.set(GB18030)
  buffer.resize(99)
  for (const input of [buffer, tracking]) assertReadsAs(input, GB18030.subarray(0, 99))
  for (const outOfBounds of [fixed, view]) assertReadsAs(outOfBounds, hex(''))
})

test('views at odd offsets, and from another realm', () => {
  for (const offset of range(9)) {
    const view = new Uint8Array(new SharedArrayBuffer(GB18030.length + 9), offset, GB18030.length)
    view.set(GB18030)
    assertReadsAs(view, GB18030)
    assertReadsAs(Buffer.concat([Buffer.alloc(offset), GB18030]).subarray(offset), GB18030)
  }
  const foreign = vm.runInNewContext('Uint8Array.from(bytes)', { bytes: GB18030 })
  for (const input of [foreign, foreign.buffer]) assertReadsAs(input, GB18030)
})

test('shared memory that another thread is writing', async () => {
  const shared = new Uint8Array(new SharedArrayBuffer(4096)).fill(0xb0)
  const writer = startWorker((_, { workerData, parentPort }) => {
    parentPort.postMessage('writing')
    for (let iteration = 0; ; iteration++)
      workerData.fill([0xb0, 0x25, 0xe4, 0x61][iteration % 4], (iteration * 7) % 4096)
  }, shared)
  await once(writer, 'message')
  for (let run = 0; run < 60; run++) {
    BYTE_READERS.forEach((read) => read(shared))
    assert.match(bianma.decode(shared, 'windows-1252'), /^[°%äa]{4096}$/)
    assert.match(bianma.percentEncode(shared), /^(%B0|%25|%E4|a){4096}$/)
  }
  await writer.terminate()
})

test('getters and toString may call back, or detach the input', () => {
  const callLibrary = () =>
    bianma.decodeURI(bianma.buildQuery({ a: TEXT }, { dialect: 'php' })) +
    bianma.getDecoder('utf-8').write(hex('e4'))
  const withToString = (value) => ({ toString: () => callLibrary() && value })
  const withGetter = (object, key, value) =>
    Object.defineProperty(object, key, { enumerable: true, get: () => callLibrary() && value })
  assert.equal(bianma.encodeURI(withToString('/ 中文')), '/%20%E4%B8%AD%E6%96%87')
  assert.equal(bianma.decodeURI(withToString('%2F%41')), '%2FA')
  assert.equal(bianma.buildQuery(withGetter({ x: '中' }, 'y', '*')), 'x=%E4%B8%AD&y=*')
  assert.equal(bianma.php.http_build_query({ x: withGetter({}, 'y', '*') }), 'x%5By%5D=%2A')
  assert.equal(bianma.decode(GB18030, withToString('gbk'), withGetter({}, 'fatal', true)), TEXT)
  assert.deepEqual(
    bianma.transcode(hex('fffe6100'), 'utf-16', 'utf-8', { stripBOM: callLibrary }),
    hex('61'),
  )
  const decoder = bianma.getDecoder('utf-8', { stripBOM: callLibrary })
  assert.equal(decoder.write(hex('efbbbf61e4b8')) + decoder.write(hex('ad')), 'a中')

  const bytes = new Uint8Array(GB18030)
  assert.equal(bianma.decode(bytes, { toString: () => detachBuffer(bytes.buffer) && 'gbk' }), '')
})

test('four workers at once', async () => {
  const results = range(4).map(async (index) => {
    const worker = startWorker(({ decode, encode, encodeURI }, { workerData, parentPort }) => {
      let mismatchCount = 0
      for (let run = 0; run < 3000; run++) {
        const text = `${workerData}${run}中文`.repeat(run % 50)
        const label = ['gbk', 'big5', 'shift_jis', 'euc-kr'][run % 4]
        mismatchCount +=
          decode(encode(text, label), label) !== text ||
          encodeURI(text) !== globalThis.encodeURI(text)
      }
      parentPort.postMessage(mismatchCount)
    }, index)
    return (await once(worker, 'message'))[0]
  })
  assert.deepEqual(await Promise.all(results), [0, 0, 0, 0])
})

test('a worker that is terminated in the middle of a call', async () => {
  for (const delay of [0, 3, 11, 29]) {
    const worker = startWorker(({ decode, encodeURIComponent, transcode }, { parentPort }) => {
      const bytes = Buffer.alloc(8e6, 0xb0)
      parentPort.postMessage('started')
      for (;;) encodeURIComponent(decode(transcode(bytes, 'gbk', 'utf-8'), 'utf-8'))
    })
    await once(worker, 'message')
    await new Promise((resolve) => setTimeout(resolve, delay))
    assert.equal(await worker.terminate(), 1)
    assert.equal(bianma.decode(GB18030, 'gbk'), TEXT)
  }
})

test('a panic in Rust, which traps in WebAssembly, is an error, and later calls are correct', () => {
  const results = runInChildProcess(
    (library, root) => {
      const { host, throwEngineError } = require(`${root}/build/bianma-lib.js`).internals
      const callAfterPanic = (call) => {
        try {
          return host.operations.triggerPanic() ?? throwEngineError()
        } catch ({ code }) {
          return [code, call()]
        }
      }
      // Without recovery, these would start with the output that the panic left behind.
      return [
        callAfterPanic(() => library.encode('中', 'gbk').toString('hex')),
        callAfterPanic(() => library.percentEncode('中', { charset: 'gbk' })),
      ]
    },
    { args: [ROOT] },
  )
  assert.deepEqual(results, [
    ['ERR_INTERNAL_ASSERTION', 'd6d0'],
    ['ERR_INTERNAL_ASSERTION', '%D6%D0'],
  ])
})

test('the getters of a Uint8Array subclass do not run inside an operation', () => {
  class Reentrant extends Uint8Array {}
  for (const name of ['length', 'buffer', 'byteOffset']) {
    Object.defineProperty(Reentrant.prototype, name, {
      get() {
        bianma.encode('other text', 'gbk')
        return Reflect.get(Uint8Array.prototype, name, this)
      },
    })
  }
  // The second is long enough for WebAssembly to read it in windows.
  for (const count of [1, 1 << 19]) {
    const bytes = new Reentrant(Buffer.alloc(3 * count, hex('d6d0ff')))
    assert.equal(bianma.decode(bytes, 'gbk', { defaultCharUnicode: '<>' }), '中<>'.repeat(count))
  }
})

test('a replaced built-in cannot re-enter an operation', () => {
  const results = runInChildProcess(
    ({ encode, percentEncode }) => {
      const input = new Uint8Array(100).fill(0x61)
      const { set } = Uint8Array.prototype
      let innerError
      Uint8Array.prototype.set = function (...args) {
        try {
          encode('other text', 'gbk')
        } catch ({ code }) {
          innerError = code
        }
        return set.apply(this, args)
      }
      return [percentEncode(input), innerError]
    },
    { env: { BIANMA_ENGINE: 'wasm' } },
  )
  assert.deepEqual(results, ['a'.repeat(100), 'ERR_INTERNAL_ASSERTION'])
})

test('BIANMA_SIMD forces each level that the CPU has, and rejects any other', (t) => {
  const { simdLevels } = runInChildProcess(
    (_, root) => ({ simdLevels: require(`${root}/build/bianma-lib.js`).internals.host.simdLevels }),
    { args: [ROOT], env: { BIANMA_ENGINE: 'native' } },
  )
  t.diagnostic(`SIMD levels covered: ${simdLevels.join(', ')}`)
  const runAtLevel = (level) =>
    runInChildProcess(
      ({ decode, encode, encodeURI }, root, text) => [
        require(`${root}/build/bianma-lib.js`).internals.host.simdLevel,
        encodeURI(decode(encode(text, 'gb18030'), 'gbk')),
      ],
      { args: [ROOT, TEXT], env: { BIANMA_SIMD: level, BIANMA_ENGINE: 'native' } },
    )
  for (const level of simdLevels) assert.deepEqual(runAtLevel(level), [level, encodeURI(TEXT)])
  assert.throws(() => runAtLevel('mmx'), /BIANMA_SIMD (must be one of scalar|names no level)/)
})

test('after a fatal error, a decoder stays synchronized for the next chunk', () => {
  const cases = [
    ['iso-2022-jp', '1b284aff', '7e', '‾'],
    ['gbk', 'ff61d6', 'd0', '中'],
    ['utf-16', 'feffdc004e', '2d', '中'],
  ]
  for (const [label, malformed, next, expected] of cases) {
    const decoder = bianma.getDecoder(label, { fatal: true })
    assert.throws(() => decoder.write(hex(malformed)), { code: 'ERR_MALFORMED_BYTES' })
    assert.equal(decoder.write(hex(next)), expected)
  }
})

test('transcode under fatal drops nothing', () => {
  const convert = (invalidCharHandler) =>
    bianma.transcode(Buffer.from('王𠮷'), 'utf8', 'gbk', { fatal: true, invalidCharHandler })
  const code = 'ERR_UNMAPPABLE_CHARACTER'
  assert.throws(() => convert(), { code, offset: 3, message: /gbk cannot encode U\+20BB7/ })
  assert.throws(() => convert(() => {}), { code, message: /gbk cannot encode U\+20BB7/ })
  assert.deepEqual(
    convert(() => '吉'),
    hex('cdf5bcaa'),
  )
})

test('collect calls back once, whatever ends the stream', async () => {
  const endings = [
    [(stream) => stream.end(hex('d6d0')), '中'],
    [(stream) => stream.end(hex('d6')), 'ERR_MALFORMED_BYTES'],
    [(stream) => stream.destroy(), 'ERR_STREAM_PREMATURE_CLOSE'],
  ]
  for (const [end, expected] of endings) {
    const calls = []
    const stream = bianma.decodeStream('gbk', { fatal: true })
    end(stream.collect((error, output) => calls.push(error?.code ?? output)))
    await new Promise((resolve) => stream.on('close', () => setImmediate(resolve)))
    assert.deepEqual(calls, [expected])
  }
})
