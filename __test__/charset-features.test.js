// What the charset functions add to iconv-lite: fatal encoding, truncation and EBCDIC.
'use strict'

const assert = require('node:assert/strict')
const { execFileSync, spawnSync } = require('node:child_process')
const { once } = require('node:events')
const { Readable } = require('node:stream')
const { buffer } = require('node:stream/consumers')
const { test } = require('node:test')
const iconv = require('iconv-lite').default
const bianma = require('..')
const support = require('./support')

const { ANY_TEXT, allCodePoints, createRandom, hex, join, range, splitIntoChunks } = support
const { decode, encode, getEncoder, transcode, truncateToByteLength } = bianma
const needsGlibcIconv = support.needsAll(support.needsLinux, support.needsProgram('iconv'))
const FATAL = { fatal: true }
const EBCDIC_PAGES = ['037', '273', '500', '1047', '1140']

const createUnmappableError = (offset) => ({
  name: 'TypeError',
  code: 'ERR_UNMAPPABLE_CHARACTER',
  offset,
})

test('fatal: encode throws with the offset from the first chunk, at every length', () => {
  const cases = [
    ['gbk', '𠮷'],
    ['gbk', '한'],
    ['windows-1252', '中'],
    ['iso-2022-jp', '\x1b'],
    ['cp037', '€'],
    ...['utf-8', 'utf-16', 'utf-16le', 'utf-16be', 'utf-32', 'gb18030'].flatMap((label) => [
      [label, '\ud83d'],
      [label, '\ude00'],
    ]),
  ]
  for (const [label, character] of cases) {
    for (const offset of [0, 3, 70, 5000, 1_100_000]) {
      const prefix = 'a'.repeat(offset)
      assert.ok(encode(prefix, label, FATAL).equals(encode(prefix, label)))
      for (const options of [FATAL, { fatal: true, invalidCharHandler() {} }]) {
        const expected = createUnmappableError(offset)
        assert.throws(() => encode(prefix + character, label, options), expected)
        const encoder = getEncoder(label, options)
        const chunks = splitIntoChunks(prefix + character, 1 + (offset >> 2))
        assert.throws(() => [chunks.map((chunk) => encoder.write(chunk)), encoder.end()], expected)
      }
    }
  }
})

test('fatal: a question mark, a split pair and a replaced character are not errors', () => {
  assert.deepEqual(encode('?', 'gbk', FATAL), hex('3f'))
  assert.deepEqual(encode('한', 'gbk', { fatal: true, invalidCharHandler: () => '_' }), hex('5f'))
  assert.deepEqual(encode('𠮷', 'gbk', { fatal: true, encodeLegacyChars: true }), hex('9534b235'))
  const encoder = getEncoder('utf-8', FATAL)
  assert.deepEqual(join(encoder.write('\ud83d'), encoder.write('\ude00')), Buffer.from('😀'))
})

test('fatal: a write that throws is discarded, and the output stays decodable', () => {
  for (const label of ['iso-2022-jp', 'utf-16', 'shift_jis']) {
    const encoder = getEncoder(label, FATAL)
    assert.throws(() => encoder.write('\udc00'), TypeError)
    const first = encoder.write('日')
    assert.throws(() => encoder.write('a\udc00'), TypeError)
    assert.equal(decode(join(first, encoder.write('b本'), encoder.end() ?? ''), label), '日b本')
  }
})

test('fatal: the streams report the error', async () => {
  const [error] = await once(bianma.encodeStream('gbk', FATAL).end('中한'), 'error')
  assert.deepEqual([error.code, error.offset], ['ERR_UNMAPPABLE_CHARACTER', 1])
  const source = Readable.toWeb(Readable.from(['中', '한']))
  const output = source.pipeThrough(bianma.encodeWebStream('gbk', FATAL))
  await assert.rejects(buffer(output), createUnmappableError(1))
})

test('the documented handler writes a reference for every unmappable character', () => {
  const invalidCharHandler = (char) => `&#${char.codePointAt(0)};`
  assert.equal(
    decode(encode('中한😀', 'gbk', { invalidCharHandler }), 'gbk'),
    '中&#54620;&#128512;',
  )
})

test('truncateToByteLength returns the longest prefix that iconv-lite encodes within the limit', () => {
  const { pick, text } = createRandom(24)
  const pieces = [...ANY_TEXT, '日本', '¥', 'Ê', '\u0304']
  const labels = 'gbk gb18030 big5 euc-jp iso-2022-jp cp1252 utf8 utf16 utf32 cesu8 utf7 utf7imap'
  for (const label of labels.split(' ')) {
    for (let round = 0; round < 25; round++) {
      const characters = [...text(pieces, pick([4, 50]))]
      const options = { addBOM: pick([undefined, true]), encodeLegacyChars: pick([false, true]) }
      const prefixes = range(characters.length + 1).map((count) =>
        characters.slice(0, count).join(''),
      )
      const lengths = prefixes.map((prefix) => iconv.encode(prefix, label, options).length)
      for (const limit of range(lengths.at(-1) + 2)) {
        assert.equal(
          truncateToByteLength(prefixes.at(-1), limit, label, options),
          prefixes[lengths.findLastIndex((length) => length <= limit)] ?? '',
          JSON.stringify([prefixes.at(-1), limit, label, options]),
        )
      }
    }
  }
})

test('truncateToByteLength on long text', () => {
  const text = 'a😀日+'.repeat(300_000)
  for (const label of ['utf-8', 'gbk', 'iso-2022-jp', 'utf-7']) {
    for (const limit of [4095, 4096, 65_537, 1_400_001]) {
      const prefix = truncateToByteLength(text, limit, label)
      const next = String.fromCodePoint(text.codePointAt(prefix.length))
      assert.ok(text.startsWith(prefix) && prefix.isWellFormed())
      assert.ok(encode(prefix, label).length <= limit, `${label} ${limit}`)
      assert.ok(encode(prefix + next, label).length > limit, `${label} ${limit}`)
    }
    for (const limit of [5e6, 2 ** 32, Infinity]) {
      assert.ok(truncateToByteLength(text, limit, label) === text)
    }
  }
})

test('truncateToByteLength validates its arguments', () => {
  for (const [args, code] of [
    [[5, 1, 'gbk'], 'ERR_INVALID_ARG_TYPE'],
    [['a', '1', 'gbk'], 'ERR_INVALID_ARG_TYPE'],
    [['a', 1, 'gbk', 'fatal'], 'ERR_INVALID_ARG_TYPE'],
    ...[-1, 1.5, NaN].map((limit) => [['a', limit, 'gbk'], 'ERR_INVALID_ARG_VALUE']),
    [['a', 1, 'hex'], 'ERR_INVALID_ARG_VALUE'],
    [['a', 100], 'ERR_UNKNOWN_ENCODING'],
  ]) {
    assert.throws(() => truncateToByteLength(...args), { code })
  }
})

test("EBCDIC has glibc's mappings, at every length", needsGlibcIconv, () => {
  const bytes = Buffer.from(range(256))
  const [basicPlane] = allCodePoints(0x10000)
  const allText = basicPlane.replace(/[\ud800-\udfff?]/g, '')
  for (const page of EBCDIC_PAGES) {
    const label = `IBM${page}`
    const text = `${execFileSync('iconv', ['-f', label, '-t', 'UTF-8'], { input: bytes })}`
    for (const length of range(257)) {
      assert.equal(decode(bytes.subarray(0, length), label), text.slice(0, length))
      assert.deepEqual(encode(text.slice(0, length), label), bytes.subarray(0, length))
    }
    assert.equal(`${transcode(bytes, label, 'utf-8')}`, text)
    // With -c, iconv omits an unmappable character, for which bianma writes EBCDIC's question mark.
    const { stdout } = spawnSync('iconv', ['-c', '-f', 'UTF-8', '-t', label], { input: allText })
    assert.deepEqual(
      encode(allText, label).filter((byte) => byte !== text.indexOf('?')),
      stdout,
    )
  }
})

test('no shortcut for ASCII applies to EBCDIC', () => {
  for (const length of [1, 20, 200, 2_200_000]) {
    assert.ok(encode('A'.repeat(length), 'cp037').equals(Buffer.alloc(length, 0xc1)))
    assert.ok(decode(Buffer.alloc(length, 0x40), 'cp037') === ' '.repeat(length))
    assert.ok(transcode(Buffer.alloc(length, 'A'), 'gbk', 'cp500').every((byte) => byte === 0xc1))
  }
  assert.equal(decode(encode('中😀', 'ibm-1047', { addBOM: true }), 1047), '??')
  assert.deepEqual(encode('中', 'cp037', { defaultCharByte: 0x3f }), hex('3f'))
})

test('EBCDIC is not a charset of URLs, declarations or the 0.7 entry', () => {
  for (const label of EBCDIC_PAGES.map((page) => `cp${page}`)) {
    const expected = { name: 'RangeError', code: 'ERR_UNKNOWN_ENCODING', message: /EBCDIC/ }
    assert.throws(() => bianma.percentEncode('a', { charset: label }), expected)
    assert.throws(() => bianma.parseQuery('a=%41', { charset: label }), expected)
    const page = `<meta charset=${label}>é`
    const options = { contentType: `text/html; charset=${label}` }
    assert.equal(bianma.decodeHtml(Buffer.from(page), options).text, page)
    assert.equal(require('bianma/iconv-lite-0.7').encodingExists(label), false)
  }
})
