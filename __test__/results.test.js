// A result leaves the addon by a path that depends on its size. Every path returns the same value.
'use strict'

const assert = require('node:assert/strict')
const { test } = require('node:test')
const bianma = require('..')
const {
  ROOT,
  hex,
  runInChildProcess,
  join,
  captureResult,
  createRandom,
  range,
} = require('./support')

test('short Buffers never overlap each other or those of Node, and are aligned', () => {
  const { nextInt, pick } = createRandom(11)
  const factories = [
    (text) => bianma.encode(text, 'utf-8'),
    (text) => bianma.getEncoder('gbk').write(text),
    (text) => bianma.transcode(Buffer.from(text), 'utf-8', 'big5'),
    (text) => bianma.percentDecodeBytes(text),
    (text) => Buffer.from(text),
  ]
  const results = range(5000).map((index) => {
    const text = `${index} `.repeat(2500).slice(0, nextInt(pick([9, 40, 600, 5000])))
    return { text, bytes: pick(factories)(text) }
  })
  for (const { text, bytes } of results) {
    assert.equal(bytes.toString(), text)
    assert.equal(bytes.constructor, Buffer)
    assert.equal(bytes.byteOffset % 8, 0)
  }
})

test('retained short Buffers use about as much memory as those of Buffer.from', () => {
  const getRetainedSize = (create) => {
    const buffers = new Set(range(1e5).map(() => create().buffer))
    return [...buffers].reduce((sum, { byteLength }) => sum + byteLength, 0)
  }
  const text = 'a'.repeat(32)
  const expected = getRetainedSize(() => Buffer.from(text))
  const actual = getRetainedSize(() => bianma.encode(text, 'gbk'))
  assert.ok(actual < 1.2 * expected, `${actual} bytes, against ${expected}`)
})

test('transferring one short Buffer leaves the others intact', () => {
  const [first, second] = range(4)
    .map((index) => bianma.encode(`中${index}`, 'gbk'))
    .slice(2)
  captureResult(() => structuredClone(first, { transfer: [first.buffer] }))
  assert.deepEqual([second, bianma.encode('文', 'gbk')], [hex('d6d033'), hex('cec4')])
})

test('with Buffer.poolSize at zero, no result shares its memory', () => {
  const sizes = runInChildProcess(({ encode }) => {
    Buffer.poolSize = 0
    return ['中', '中文', '中'].map((text) => encode(text, 'gbk').buffer.byteLength)
  })
  assert.deepEqual(sizes, [2, 4, 2])
})

test('results on either side of the length at which they move outside the heap', () => {
  for (const length of [2 ** 20 - 1, 2 ** 20, 2 ** 21 + 1]) {
    for (const character of ['a', 'é', '中']) {
      const text = character.repeat(length)
      assert.ok(bianma.decode(bianma.encode(text, 'gb18030'), 'gbk') === text)
      assert.ok(bianma.getDecoder('utf-8').write(Buffer.from(text)) === text)
      assert.ok(bianma.encodeURIComponent(text) === encodeURIComponent(text))
      assert.ok(bianma.decodeURIComponent(`%20${text}`) === ` ${text}`)
      assert.ok(bianma.unescapeAstral(bianma.escapeAstral(`😀${text}`)) === `😀${text}`)
      assert.ok(bianma.parseQuery(bianma.buildQuery({ text })).text === text)
    }
  }
  assert.ok(bianma.encode('\\'.repeat(2 ** 20), 'iso646jp').equals(Buffer.alloc(2 ** 20, '?')))
})

test('text on either side of the length from which Buffer may write it', () => {
  const characters = [
    ['a', '61', '6100'],
    ['é', 'c3a9', 'e900'],
    ['中', 'e4b8ad', '2d4e'],
    ['😀', 'f09f9880', '3dd800de'],
    ['\ud800', 'efbfbd', 'fdff'],
    ['\udc00', 'efbfbd', 'fdff'],
  ]
  for (const count of [125, 126, 127, 128, 5000]) {
    for (const [character, utf8, utf16le] of characters) {
      const text = 'ÿ'.repeat(count) + character
      assert.deepEqual(bianma.encode(text, 'utf-8'), hex('c3bf'.repeat(count) + utf8))
      assert.deepEqual(bianma.encode(text, 'utf-16le'), hex('ff00'.repeat(count) + utf16le))
    }
  }
})

test('long UTF-8 and UTF-16, with and without a BOM or malformed bytes', () => {
  const text = '中a😀'.repeat(2 ** 20)
  const forms = [
    ['utf-8', (input) => Buffer.from(input), hex('ff')],
    ['utf-16le', (input) => Buffer.from(input, 'utf16le'), hex('00dc')],
    ['utf-16be', (input) => Buffer.from(input, 'utf16le').swap16(), hex('dc00')],
  ]
  for (const [label, encodeByBuffer, malformedBytes] of forms) {
    assert.ok(bianma.encode(`${text}\ud800`, label).equals(encodeByBuffer(`${text}\ufffd`)), label)
    // At an odd address, and with a second U+FEFF that is text.
    const withBom = join('.', encodeByBuffer(`\ufeff\ufeff${text}`)).subarray(1)
    const malformed = join(withBom, malformedBytes)
    let stripped = 0
    const stripBOM = () => stripped++
    assert.ok(bianma.decode(encodeByBuffer(text), label, { stripBOM }) === text, label)
    assert.ok(bianma.decode(withBom, label, { stripBOM }) === `\ufeff${text}`, label)
    assert.equal(stripped, 1)
    assert.ok(bianma.decode(withBom, label, { stripBOM: false }) === `\ufeff\ufeff${text}`, label)
    assert.ok(bianma.decode(malformed, label) === `\ufeff${text}\ufffd`, label)
    assert.ok(bianma.decode(withBom.subarray(0, -1), label).endsWith('a\ufffd'), label)
    assert.throws(() => bianma.decode(malformed, label, { fatal: true }), {
      offset: withBom.length,
    })
    const malformedFlags = [withBom, malformed].map((page) => bianma.decodeHtml(page).malformed)
    assert.deepEqual(malformedFlags, [false, true])
  }
})

test('a lone surrogate in the middle of a UTF-16 page counts as malformed', () => {
  const page = bianma.decodeHtml(Buffer.from(`\ufeff<p>\udc00${'a'.repeat(99)}`, 'utf16le'))
  assert.deepEqual([page.text.slice(0, 5), page.malformed], ['<p>\ufffda', true])
})

test('two copies of the package over one addon, as in Jest, keep their Buffers apart', () => {
  const corruptCount = runInChildProcess(
    (first, root) => {
      first.encode('', 'utf8')
      for (const file of Object.keys(require.cache)) {
        if (file.endsWith('.js')) delete require.cache[file]
      }
      const copies = [first, require(root), require(root)]
      return Array.from({ length: 9000 }, (_, index) =>
        copies[index % 3].encode(`${index}`, 'utf8'),
      ).filter((bytes, index) => `${bytes}` !== `${index}`).length
    },
    { args: [ROOT] },
  )
  assert.equal(corruptCount, 0)
})
