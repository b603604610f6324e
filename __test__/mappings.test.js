// Every code of every encoding, against iconv-lite 1.1.0 and the WHATWG indexes.
'use strict'

const assert = require('node:assert/strict')
const fs = require('node:fs')
const path = require('node:path')
const { test } = require('node:test')
const iconv = require('iconv-lite').default
const bianma = require('..')
const {
  ROOT,
  allCodePoints,
  createRandom,
  needsAll,
  needsData,
  needsLinux,
  needsProgram,
  needsRealCpu,
  range,
  readData,
  readPages,
  sha256,
} = require('./support')

const NAMES = iconv.getEncodings()
const MULTI_BYTE = ['gbk', 'gb18030', 'cp936', 'big5', 'cp950', 'shiftjis', 'eucjp', 'cp949']

function assertDecodesAsReference(bytes, name) {
  const [actual, expected] = [bianma.decode(bytes, name), iconv.decode(bytes, name)]
  if (actual === expected) return
  const offset = range(actual.length + 1).find((index) => actual[index] !== expected[index])
  assert.equal(
    actual.slice(offset, offset + 9),
    expected.slice(offset, offset + 9),
    `${name} at unit ${offset}`,
  )
}

function assertFilesAreCurrent(files) {
  for (const [file, content] of Object.entries(files)) {
    assert.equal(fs.readFileSync(path.join(ROOT, file), 'utf8'), content)
  }
}

test('the tables from iconv-lite are current', needsRealCpu, () => {
  assertFilesAreCurrent(require('../scripts/generate-tables.ts').generateFromPackages())
})

test('the tables from glibc are current', needsAll(needsLinux, needsProgram('iconv')), () => {
  assertFilesAreCurrent(require('../scripts/generate-tables.ts').generateFromGlibc())
})

test("iconv-lite's 104 encodings and 466 labels, and EBCDIC", () => {
  const labels = Object.keys(iconv.encodings).filter((label) => !label.startsWith('_'))
  assert.deepEqual([NAMES.length, labels.length], [104, 466])
  const ebcdicNames = ['cp037', 'cp273', 'cp500', 'cp1047', 'cp1140']
  assert.deepEqual(bianma.getEncodings(), [...NAMES, ...ebcdicNames].sort())
  for (const label of labels) {
    const name = NAMES.find((known) => iconv.getCodec(known) === iconv.getCodec(label))
    for (const variant of [label, ` ${[...label.toUpperCase()].join('-')}:1987\n`]) {
      assert.equal(bianma.getCodec(variant), bianma.getCodec(name), variant)
    }
  }
  const unusual = [
    '',
    'utf8\0',
    'utf8\u00a0',
    'utf8\v',
    '\u212aoi8r',
    'utf\t8',
    '_utf8',
    '_dbcs',
    '__proto__',
    'constructor',
  ]
  const replacement = [
    'replacement',
    'hz-gb-2312',
    'iso-2022-kr',
    'csiso2022kr',
    'iso-2022-cn',
    'iso-2022-cn-ext',
  ]
  for (const label of [
    ...unusual,
    ...replacement,
    1251,
    1,
    null,
    undefined,
    {},
    ['gbk'],
    Symbol(),
  ]) {
    assert.equal(bianma.encodingExists(label), iconv.encodingExists(label), String(label))
  }
})

test('every one- and two-byte sequence', () => {
  const pairs = range(0x10000).map((code) => [code >> 8, code & 0xff])
  const [spaced, packed] = [pairs.flatMap((pair) => [...pair, 0x20]), pairs.flat()].map((bytes) =>
    Buffer.from(bytes),
  )
  for (const name of NAMES)
    for (const bytes of [spaced, packed]) assertDecodesAsReference(bytes, name)
  for (const name of MULTI_BYTE)
    for (const pair of pairs.slice(0x8000)) assertDecodesAsReference(Buffer.from(pair), name)
  assertDecodesAsReference(Buffer.from(pairs.flatMap((pair) => [0x8f, ...pair, 0x20])), 'eucjp')
  assertDecodesAsReference(
    Buffer.from(pairs.flatMap((pair) => [0x1b, 0x24, 0x42, ...pair])),
    'iso2022jp',
  )
})

test('transcoding to UTF-8 matches decoding, for every code and mix of runs', () => {
  const { nextInt, pick } = createRandom(23)
  const allPairs = Buffer.from(range(0x8000).flatMap((code) => [0x80 + (code >> 8), code, 0x20]))
  for (const name of MULTI_BYTE) {
    const createRun = () =>
      pick(['中文', '日', 'a', ' ', '\0', 'ｱ€', '𠮷', '<p>']).repeat(nextInt(pick([3, 40])))
    const texts = range(300).map(() => range(nextInt(12)).map(createRun).join(''))
    const inputs = texts.map((text) => iconv.encode(text, name))
    for (const bytes of [allPairs, ...inputs, ...inputs.map((input) => input.subarray(1, -1))]) {
      assertDecodesAsReference(bytes, name)
      const expected = Buffer.from(iconv.decode(bytes, name))
      assert.ok(bianma.transcode(bytes, name, 'utf-8').equals(expected), name)
    }
    for (const [index, text] of texts.entries()) {
      assert.deepEqual(bianma.encode(text, name), inputs[index])
    }
  }
})

test("every one of GB18030's four-byte sequences", () => {
  const bytes = Buffer.alloc(4 * 126 * 10 * 126 * 10)
  for (let pointer = 0; pointer < bytes.length / 4; pointer++) {
    const digits = [pointer / 12600, (pointer / 1260) % 10, (pointer / 10) % 126, pointer % 10]
    bytes.set([0x81 + digits[0], 0x30 + digits[1], 0x81 + digits[2], 0x30 + digits[3]], 4 * pointer)
  }
  for (const name of ['gb18030', 'gbk']) assertDecodesAsReference(bytes, name)
})

test('every code point, in every encoding', needsRealCpu, () => {
  const planes = [...allCodePoints(0x10000, ' '), ...allCodePoints(0x10000)]
  const all = planes.join('')
  for (const name of NAMES.filter((name) => !['hex', 'base64', 'binary'].includes(name))) {
    const isSingleByte = 'decodeBuf' in iconv.getCodec(name)
    for (const encodeLegacyChars of isSingleByte ? [false] : [false, true]) {
      const [actual, expected] = [bianma, iconv].map((library) =>
        library.encode(all, name, { encodeLegacyChars }),
      )
      if (actual.equals(expected)) continue
      const offset = actual.findIndex((byte, index) => byte !== expected[index])
      assert.deepEqual(
        actual.subarray(offset, offset + 9),
        expected.subarray(offset, offset + 9),
        `${name}, legacy ${encodeLegacyChars}, at ${offset}`,
      )
      assert.equal(actual.length, expected.length, name)
    }
  }
})

test('the WHATWG indexes', needsData, () => {
  const indexes = JSON.parse(readData('standards/whatwg-encoding/indexes.json'))
  const createLayout = (width, lead, trail) => (pointer) => [
    lead(Math.floor(pointer / width)),
    trail(pointer % width),
  ]
  const startAt = (first) => (offset) => first + offset
  const skipDelete = (gap) => (offset) => offset + (offset < 0x3f ? 0x40 : gap)
  const euc = createLayout(94, startAt(0xa1), startAt(0xa1))
  const layouts = [
    ['gb18030', 'gb18030', createLayout(190, startAt(0x81), skipDelete(0x41))],
    ['big5', 'big5', createLayout(157, startAt(0x81), skipDelete(0x62))],
    ['euc-kr', 'euc-kr', createLayout(190, startAt(0x81), startAt(0x41))],
    [
      'jis0208',
      'shift_jis',
      createLayout(188, (row) => row + (row < 0x1f ? 0x81 : 0xc1), skipDelete(0x41)),
    ],
    ['jis0208', 'euc-jp', (pointer) => pointer < 94 * 94 && euc(pointer)],
    ['jis0212', 'euc-jp', (pointer) => [0x8f, ...euc(pointer)]],
    ...Object.keys(indexes)
      .filter((name) => indexes[name].length === 128)
      .map((name) => [name, name, (pointer) => [0x80 + pointer]]),
  ]
  assert.equal(layouts.length, 6 + 27)
  for (const [index, label, getBytes] of layouts) {
    indexes[index].forEach((point, pointer) => {
      if (point === null || !getBytes(pointer)) return
      assert.equal(
        bianma.decode(Buffer.from(getBytes(pointer)), label),
        String.fromCodePoint(point),
        `${label} ${pointer}`,
      )
    })
  }
})

test('the WHATWG labels', needsData, () => {
  const encodings = JSON.parse(readData('standards/whatwg-encoding/encodings.json')).flatMap(
    (group) => group.encodings,
  )
  const bytes = Buffer.from(range(256))
  for (const { name, labels } of encodings) {
    for (const label of labels) {
      if (name === 'replacement') assert.equal(bianma.encodingExists(label), false)
      else assert.equal(bianma.decode(bytes, label), iconv.decode(bytes, name), label)
    }
  }
})

test('the real pages, round trip', needsData, () => {
  for (const { file, encoding, hash, bytes } of [...readPages(), ...readPages('pages-malformed')]) {
    const text = bianma.decode(bytes, encoding)
    assert.equal(sha256(text), hash, file)
    assert.ok(bianma.encode(text, encoding).equals(iconv.encode(text, encoding)), file)
    assert.equal(sha256(bianma.transcode(bytes, encoding, 'utf-8')), hash, file)
  }
})
