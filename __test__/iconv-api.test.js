// What callers of iconv-lite rely on beyond its results, and bianma's extensions.
'use strict'

const assert = require('node:assert/strict')
const { once } = require('node:events')
const { Readable } = require('node:stream')
const { buffer, text } = require('node:stream/consumers')
const { test } = require('node:test')
const { promisify } = require('node:util')
const iconv = require('iconv-lite').default
const bianma = require('..')
const { splitIntoChunks, hex, join, range } = require('./support')

const { decode, encode, getDecoder, getEncoder, getCodec, transcode } = bianma
const SAMPLE = 'a中文😀𠮷 ｱÊ\u0304+&é'

test('inputs that other packages get wrong', () => {
  assert.equal(decode(hex('9534b235'), 'gbk'), '𠮷')
  assert.equal(decode(hex('8035'), 'windows-1252'), '€5')
  assert.throws(() => decode(hex('41ff'), 'utf-8', { fatal: true }), TypeError)
  assert.equal(decode(hex('1b2442467c4b5c1b2842'), 'iso-2022-jp'), '日本')
  assert.deepEqual(
    encode('赞😀', 'gbk', { invalidCharHandler: (char) => `&#${char.codePointAt(0)};` }),
    join(hex('d4de'), '&#128512;'),
  )
})

test('utf-16 obeys a big-endian BOM, but a BOM never switches a named encoding', () => {
  assert.equal(decode(hex('feff0061'), 'utf-16'), 'a')
  const decoder = getDecoder('utf-16')
  for (const bytes of ['feff0061', 'fffe6100', '6100']) {
    assert.equal(
      splitIntoChunks(hex(bytes), 1)
        .map((byte) => decoder.write(byte))
        .join('') + decoder.end(),
      'a',
    )
  }
  assert.deepEqual(transcode(hex('feff0061'), 'utf-16', 'utf-8'), hex('61'))
  assert.equal(decode(hex('feff0061'), 'utf-16le'), '\ufffe\u6100')
  assert.equal(decode(hex('efbbbf61'), 'gbk'), '锘縜')
})

test('every way to import it returns the same functions', async () => {
  const module = await import('../index.js')
  for (const name of Object.keys(bianma).filter((name) => name !== 'default')) {
    assert.deepEqual(
      [module[name], module.default[name], bianma.default[name]],
      Array(3).fill(bianma[name]),
      name,
    )
  }
})

test('what code written for 0.4 to 0.7 expects', () => {
  assert.throws(() => getDecoder('nope'), {
    name: 'RangeError',
    message: /^Encoding not recognized: /,
  })
  assert.deepEqual(
    [Buffer.from('中'), 12, null, undefined].map((value) => encode(value, 'gbk').toString('hex')),
    ['d6d0', '3132', '', ''],
  )
  assert.equal(getCodec('GB2312'), getCodec('gbk'))
  assert.equal(new Set(['gbk', 'utf-16', 'utf-32'].map((name) => getCodec(name).decoder)).size, 3)
  assert.equal(new (getCodec('gbk').decoder)().write(hex('d6d0')), '中')
  const encoder = getEncoder('iso-2022-jp')
  for (let use = 0; use < 2; use++)
    assert.deepEqual(join(encoder.write('日'), encoder.end()), hex('1b2442467c1b2842'))
})

test('any kind of bytes, and nothing else', () => {
  const { buffer: memory } = Uint8Array.of(0, 0, 0xd6, 0xd0)
  for (const bytes of [
    memory.slice(2),
    new DataView(memory, 2),
    new Uint16Array(memory, 2),
    new Int8Array(memory, 2),
  ]) {
    assert.equal(decode(bytes, 'gbk'), '中')
  }
  for (const value of ['text', [1], null, undefined, 5, Object.create(Uint8Array.prototype)]) {
    assert.throws(() => decode(value, 'gbk'), { name: 'TypeError', code: 'ERR_INVALID_ARG_TYPE' })
  }
})

test('fatal errors carry the offset from the first chunk', () => {
  const cases = [
    ['gbk', 'd6d061ff', 3],
    ['gb18030', '618130ff', 1],
    ['utf-8', 'efbbbf61e4b8', 4],
    ['utf-16', 'fffe610000dc', 4],
    ['utf-32le', '6100000000001100', 4],
    ['windows-1253', '6161aa', 2],
    ['iso-2022-jp', '1b2442467c80', 5],
    ['utf-7', '616280', 2],
  ]
  for (const [name, digits, offset] of cases) {
    const expected = {
      name: 'TypeError',
      code: 'ERR_MALFORMED_BYTES',
      offset,
      message: new RegExp(`offset ${offset}$`),
    }
    assert.throws(() => decode(hex(digits), name, { fatal: true }), expected)
    assert.throws(() => transcode(hex(digits), name, 'utf-8', { fatal: true }), expected)
    for (const size of [1, 2, 3]) {
      const decoder = getDecoder(name, { fatal: true })
      assert.throws(
        () =>
          splitIntoChunks(hex(digits), size).map((chunk) => decoder.write(chunk)) + decoder.end(),
        expected,
      )
    }
  }
})

test('a split at any index matches the one-shot result', () => {
  for (const name of bianma.getEncodings().filter((name) => !/hex|base64|binary/.test(name))) {
    const options = { encodeLegacyChars: true }
    const bytes = encode(SAMPLE, name, options)
    for (const at of range(bytes.length)) {
      const decoder = getDecoder(name)
      const parts = [
        decoder.write(bytes.subarray(0, at)),
        decoder.write(bytes.subarray(at)),
        decoder.end(),
      ]
      assert.equal(parts.join(''), decode(bytes, name), `${name} at ${at}`)
      assert.ok(
        parts.every((part) => part.isWellFormed()),
        `${name} at ${at}`,
      )
    }
    for (const at of range(SAMPLE.length)) {
      const encoder = getEncoder(name, options)
      const split = join(
        encoder.write(SAMPLE.slice(0, at)),
        encoder.write(SAMPLE.slice(at)),
        encoder.end() ?? '',
      )
      // UTF-7 closes its run at the end of each write, so the bytes differ for the same text.
      if (name === 'utf7') assert.equal(decode(split, name), SAMPLE)
      else assert.deepEqual(split, bytes, `${name} at ${at}`)
    }
  }
})

test('a handler that throws or calls back corrupts nothing', () => {
  let throws = true
  const encoder = getEncoder('iso-2022-jp', {
    invalidCharHandler(character) {
      if (throws) throw new SyntaxError('from the handler')
      return bianma.encodeURIComponent(
        decode(encode(character.repeat(999), 'gb18030'), 'gbk').slice(0, 2),
      )
    },
  })
  const start = encoder.write('日')
  assert.throws(() => encoder.write('a😀'), SyntaxError)
  throws = false
  assert.equal(
    decode(join(start, encoder.write('本😀日😈')), 'iso-2022-jp'),
    '日本%F0%9F%98%80日%F0%9F%98%88',
  )
})

test('Node and Web streams', async () => {
  const bytes = encode(SAMPLE, 'gb18030')
  for (const size of [1, 3, 100]) {
    const [byteChunks, textChunks] = [splitIntoChunks(bytes, size), splitIntoChunks(SAMPLE, size)]
    const collect = (chunks, stream) =>
      promisify(stream.collect).call(Readable.from(chunks).pipe(stream))
    const pipeThrough = (chunks, stream) =>
      Readable.toWeb(Readable.from(chunks)).pipeThrough(stream)
    assert.equal(await collect(byteChunks, bianma.decodeStream('gbk')), SAMPLE)
    assert.deepEqual(await collect(textChunks, bianma.encodeStream('gb18030')), bytes)
    assert.equal(await text(pipeThrough(byteChunks, bianma.decodeWebStream('gbk'))), SAMPLE)
    assert.deepEqual(
      await buffer(pipeThrough(textChunks, bianma.encodeWebStream('gb18030'))),
      bytes,
    )
  }
  assert.equal(
    await text(bianma.decodeStream('utf-16', { defaultEncoding: 'utf-16be' }).end('0061', 'hex')),
    'a',
  )
})

test('streams report wrong chunks and malformed bytes as errors', async () => {
  const cases = [
    ['decode', 'text', 'ERR_INVALID_ARG_TYPE'],
    ['encode', hex('61'), 'ERR_INVALID_ARG_TYPE'],
    ['decode', hex('d6'), 'ERR_MALFORMED_BYTES'],
  ]
  for (const [direction, chunk, code] of cases) {
    const [error] = await once(
      bianma[`${direction}Stream`]('gbk', { fatal: true }).end(chunk),
      'error',
    )
    assert.equal(error.code, code)
    const source = Readable.toWeb(Readable.from([chunk]))
    await assert.rejects(
      buffer(source.pipeThrough(bianma[`${direction}WebStream`]('gbk', { fatal: true }))),
      { code },
    )
  }
})

test('streams apply back-pressure', async () => {
  const stream = bianma.decodeStream('gbk', { highWaterMark: 1024 })
  const accepted = range(100).map(() => stream.write(Buffer.alloc(512, 'a')))
  assert.ok(accepted.indexOf(false) < 8 && stream.readableLength <= 2048)
  assert.equal((await text(stream.end())).length, 51200)

  const writer = bianma.encodeWebStream('gbk').writable.getWriter()
  writer.write('a')
  await new Promise(setImmediate)
  assert.equal(writer.desiredSize, 0)
})

test('supportsStreams and the stream classes', async () => {
  for (const library of [bianma, iconv]) {
    assert.equal(library.supportsStreams, true)
    assert.ok(library.decodeStream('gbk') instanceof library.IconvLiteDecoderStream)
    assert.ok(library.encodeStream('gbk') instanceof library.IconvLiteEncoderStream)
    assert.ok(!(library.decodeStream('gbk') instanceof library.IconvLiteEncoderStream))
    const decoder = library.getDecoder('gbk')
    const decoding = new library.IconvLiteDecoderStream(decoder)
    const encoding = new library.IconvLiteEncoderStream(library.getEncoder('gbk'), {}, library)
    assert.equal(decoding.conv, decoder)
    assert.deepEqual(await encoding.end('中文').pipe(decoding).toArray(), ['中文'])
  }
})

test('every charset has the characters that a replacement is not checked for', () => {
  const trusted = String.fromCharCode(...range(128)).replace(/[^\w &#;?]/g, '')
  for (const name of bianma.getEncodings().filter((each) => !/hex|base64/.test(each))) {
    assert.equal(decode(encode(trusted, name), name), trusted, name)
  }
})
