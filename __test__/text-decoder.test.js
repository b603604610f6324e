'use strict'

const assert = require('node:assert/strict')
const fs = require('node:fs')
const path = require('node:path')
const { test } = require('node:test')
const exodus = require('@exodus/bytes/encoding.js')
const bianma = require('..')
const { ROOT, hex, needsData, createRandom, range, readData } = require('./support')
const { WPT_DIRECTORY, loadWptTests } = require('./support/wpt.js')

const { TextDecoder, TextDecoderStream } = bianma
const STREAM = { stream: true }
const INVALID = { name: 'TypeError', code: 'ERR_ENCODING_INVALID_ENCODED_DATA' }
const listStandardNames = () =>
  JSON.parse(readData('standards/whatwg-encoding/encodings.json'))
    .flatMap(({ encodings }) => encodings.map(({ name }) => name))
    .filter((name) => name !== 'replacement')

test('web-platform-tests', needsData, async (t) => {
  const files = fs
    .readdirSync(path.join(ROOT, '..', 'shared', 'data', WPT_DIRECTORY), { recursive: true })
    .filter((file) => file.endsWith('.any.js'))
  const failures = []
  let count = 0
  for (const file of files) {
    for (const { run, name } of loadWptTests(file, { TextDecoder, TextDecoderStream })) {
      // Those are the runtime's own.
      if (name?.includes('TextEncoderStream')) continue
      count++
      await (async () => run({}))().catch((error) => failures.push(`${file}: ${name}: ${error}`))
    }
  }
  t.diagnostic(`${count} tests in ${files.length} files`)
  assert.deepEqual(failures, [])
  assert.ok(files.length >= 27 && count >= 733)
})

test('any bytes, split anywhere, decode as in @exodus/bytes', needsData, () => {
  const { nextInt, pick, split } = createRandom(15)
  const pieces = ['efbbbf', 'fffe', 'feff', '1b2442', '1b284a', '1b2842', '8130', 'd83d', '3dd8']
  const createChunk = () => (nextInt(4) === 0 ? hex(pick(pieces)) : Buffer.of(nextInt(256)))
  for (const name of listStandardNames()) {
    for (let round = 0; round < 60; round++) {
      const bytes = Buffer.concat(range(nextInt(pick([6, 150]))).map(createChunk))
      const options = { ignoreBOM: nextInt(2) === 0 }
      const expected = new exodus.TextDecoder(name, options).decode(bytes)
      const decoder = new TextDecoder(name, options)
      const parts = split(bytes).map((chunk) => decoder.decode(chunk, STREAM))
      assert.equal(parts.join('') + decoder.decode(), expected, `${name} ${bytes.toString('hex')}`)
      assert.equal(decoder.decode(bytes), expected)
    }
  }
})

test("labels are the standard's alone", () => {
  for (const label of ['cp936', 'shiftjis', 'utf-32', 'hex', 'g b k', '\u212aoi8-r', '', null]) {
    assert.throws(() => new TextDecoder(label), {
      name: 'RangeError',
      code: 'ERR_ENCODING_NOT_SUPPORTED',
    })
  }
  assert.equal(new TextDecoder(866).encoding, 'ibm866')
  assert.equal(new TextDecoder(`${' '.repeat(500)}GBK`).encoding, 'gbk')
  assert.equal(new TextDecoder('utf-16').decode(hex('feff4100')), '\ufffeA')
})

test('a fatal decoder resets after an error', () => {
  const japanese = new TextDecoder('iso-2022-jp', { fatal: true })
  assert.equal(japanese.decode(hex('1b284a7e'), STREAM), '‾')
  assert.throws(() => japanese.decode(hex('ff'), STREAM), INVALID)
  assert.equal(japanese.decode(hex('7e')), '~')

  const decoder = new TextDecoder('utf-8', { fatal: true })
  assert.equal(decoder.decode(hex('efbbbf41'), STREAM), 'A')
  // Neither the bytes after the error nor an incomplete character are kept.
  assert.throws(() => decoder.decode(hex('41ff42ff43e4'), STREAM), INVALID)
  assert.equal(decoder.decode(hex('efbbbfefbbbf44'), STREAM), '\ufeffD')
  assert.throws(() => decoder.decode(hex('ff41'), STREAM), INVALID)
  assert.equal(decoder.decode(), '')
  assert.equal(decoder.decode(hex('efbfbd'), STREAM), '\ufffd')

  const chinese = new TextDecoder('gb18030', { fatal: true })
  assert.equal(chinese.decode(hex('84319533'), STREAM), '\ufeff')
})

test("Web IDL's rules for arguments", () => {
  const decoder = new TextDecoder(undefined, null)
  for (const input of [null, 'a', 1, [65], {}])
    assert.throws(() => decoder.decode(input), TypeError)
  for (const options of [true, 'fatal', 1]) {
    assert.throws(() => decoder.decode(hex('41'), options), TypeError)
    assert.throws(() => new TextDecoder('nope', options), TypeError)
    assert.throws(() => new TextDecoderStream('utf-8', options), TypeError)
  }
  assert.throws(() => new TextDecoder(Symbol()), TypeError)
  assert.throws(() => TextDecoder.prototype.decode.call({}), TypeError)
  assert.equal(decoder.decode(Uint16Array.of(0x4241), null), 'AB')
  assert.equal(decoder.decode(hex('e4'), { stream: 1 }), '')
  assert.equal(decoder.decode(undefined, STREAM), '')
  assert.equal(decoder.decode(hex('b8ad')), '中')

  const order = []
  const label = { toString: () => (order.push('label'), 'gbk'), valueOf: () => 'big5' }
  const spy = new Proxy(() => {}, { get: (_, name) => void order.push(name) })
  assert.equal(new TextDecoder(label, spy).encoding, 'gbk')
  assert.deepEqual(order, ['label', 'fatal', 'ignoreBOM'])

  const memory = Uint8Array.of(65).buffer
  const detaching = {
    get stream() {
      return !structuredClone(memory, { transfer: [memory] })
    },
  }
  assert.equal(decoder.decode(memory, detaching), '')
})

test('the classes look like the globals', () => {
  for (const Class of [TextDecoder, TextDecoderStream]) {
    const own = Class === TextDecoder ? ['decode'] : ['readable', 'writable']
    assert.deepEqual(Object.keys(Class.prototype), ['encoding', 'fatal', 'ignoreBOM', ...own])
    assert.equal(Class.name, Class === TextDecoder ? 'TextDecoder' : 'TextDecoderStream')
    assert.deepEqual([`${new Class()}`, Class.length], [`[object ${Class.name}]`, 0])
    assert.throws(() => (new Class().fatal = true), TypeError)
  }
})

test('a fatal stream fails at malformed bytes, and at an incomplete character', async () => {
  for (const bytes of ['41ff41', '41e4b8']) {
    const stream = new Blob([hex(bytes)]).stream()
    const text = stream.pipeThrough(new TextDecoderStream('utf-8', { fatal: true }))
    await assert.rejects(text.pipeTo(new WritableStream()), INVALID)
  }
})

test('huge input keeps the rules on BOMs and errors', () => {
  for (const label of ['utf-8', 'utf-16le']) {
    const text = '中a'.repeat(600_000)
    const bytes = Buffer.from(`\ufeff${text}`, label)
    const malformed = Buffer.concat([bytes, hex('00dc')])
    assert.ok(new TextDecoder(label, { fatal: true }).decode(bytes) === text)
    assert.ok(new TextDecoder(label, { ignoreBOM: true }).decode(bytes) === `\ufeff${text}`)
    assert.equal(new TextDecoder(label).decode(malformed).at(-1), '\ufffd')
    assert.throws(() => new TextDecoder(label, { fatal: true }).decode(malformed), INVALID)
    const decoder = new TextDecoder(label)
    const start = decoder.decode(bytes.subarray(0, -3), STREAM)
    assert.ok(start + decoder.decode(bytes.subarray(-3)) === text)
    assert.ok(decoder.decode(bytes, STREAM) === text)
    assert.ok(decoder.decode(bytes, STREAM) === `\ufeff${text}`)
  }
})
