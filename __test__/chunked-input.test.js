// WebAssembly reads long input in windows. Where one ends changes no result, and its memory stays small.
'use strict'

const assert = require('node:assert/strict')
const { test } = require('node:test')
const bianma = require('..')
const {
  ROOT,
  hex,
  runInChildProcess,
  join,
  needsAll,
  needsNode,
  needsRealCpu,
} = require('./support')

/** Longer than a window, whatever the operation. */
const LENGTH = 2 ** 20 + 64

/**
 * The result for copies of a fragment is copies of the fragment's result. Each shift of the start puts the
 * ends of the windows at another offset in it.
 */
function assertConvertsCopies(convert, fragment, expected, title) {
  const count = Math.ceil(LENGTH / fragment.length)
  const repeatInput = (value) =>
    typeof value === 'string' ? value.repeat(count) : Buffer.alloc(count * value.length, value)
  const addPrefix = (shift, rest) =>
    typeof rest === 'string' ? 'a'.repeat(shift) + rest : join('a'.repeat(shift), rest)
  for (let shift = 0; shift < fragment.length; shift++) {
    const [actual, expectedCopies] = [
      convert(addPrefix(shift, repeatInput(fragment))),
      addPrefix(shift, repeatInput(expected)),
    ]
    assert.ok(
      typeof expectedCopies === 'string'
        ? actual === expectedCopies
        : expectedCopies.equals(actual),
      `${title}, ${shift}`,
    )
  }
}

test('charsets', needsRealCpu, () => {
  const forms = [
    ['gb18030', '中𠮷.', 'd6d09534b2352e'],
    ['utf-8', '中😀.', 'e4b8adf09f98802e'],
    ['iso-2022-jp', '日.', '1b2442467c1b28422e'],
    ['utf-7-imap', '😀.', '263244336541412d2e'],
  ]
  for (const [label, text, digits] of forms) {
    assertConvertsCopies(
      (bytes) => bianma.decode(bytes, label),
      hex(digits),
      text,
      `decode ${label}`,
    )
    assertConvertsCopies(
      (input) => bianma.encode(input, label),
      text,
      hex(digits),
      `encode ${label}`,
    )
    const toUtf8 = (bytes) => bianma.transcode(bytes, label, 'utf-8')
    assertConvertsCopies(toUtf8, hex(digits), Buffer.from(text), `transcode ${label}`)
  }
})

test('percent-encoding', needsRealCpu, () => {
  const { percentEncode, percentDecode, percentDecodeBytes } = bianma
  const gb = { charset: 'gb18030' }
  assertConvertsCopies(bianma.encodeURIComponent, '😀 ', encodeURIComponent('😀 '), 'encode')
  assertConvertsCopies(
    (text) => percentEncode(text, { keepEscapes: true }),
    '%41%4 ',
    '%41%254%20',
    'keep',
  )
  assertConvertsCopies(
    (bytes) => percentEncode(bytes, { keepEscapes: true }),
    Buffer.from('%41%'),
    '%41%25',
    'bytes',
  )
  assertConvertsCopies(
    (text) => percentEncode(text, { charset: 'iso-2022-jp' }),
    '日日.',
    '%1B%24BF%7CF%7C%1B(B.',
    'shifts',
  )
  assertConvertsCopies(bianma.decodeURI, '%F0%9F%98%80%2F😀', '😀%2F😀', 'decode')
  assertConvertsCopies((text) => percentDecode(text, gb), '%954%B25%%D6中', '𠮷%\ufffd中', 'legacy')
  assertConvertsCopies(
    (bytes) => percentDecode(bytes, gb),
    join('%95', '4', hex('b2'), '%35.'),
    '𠮷.',
    'from bytes',
  )
  assertConvertsCopies(
    (text) => percentDecode(text, { charset: 'iso-2022-jp' }),
    '%1B$BF|%1B(B.',
    '日.',
    'modes',
  )
  assertConvertsCopies(percentDecodeBytes, '%FF😀%', join(hex('ff'), '😀%'), 'to bytes')
})

test('references', needsRealCpu, () => {
  assertConvertsCopies(bianma.escapeAstral, '😈&#128520;', '&#128520;&#38;#128520;', 'escape')
  assertConvertsCopies(bianma.unescapeAstral, '&#128520;&#38;#128520;', '😈&#128520;', 'unescape')
})

test('an error in a later window has its offset in the entire input', () => {
  const start = 'a'.repeat(3 * LENGTH)
  const calls = [
    () => bianma.decode(join(start, hex('ff')), 'gbk', { fatal: true }),
    () => bianma.transcode(join(start, '😀'), 'utf-8', 'gbk', { fatal: true }),
    () => bianma.percentEncode(`${start}\ud800`, { fatal: true }),
    () => bianma.percentDecode(`${start}%FF`, { fatal: true }),
    () => bianma.percentDecode(`${start}%`, { fatal: true }),
  ]
  for (const call of calls) assert.throws(call, { offset: start.length })

  const decoder = bianma.getDecoder('gbk', { fatal: true })
  assert.throws(() => decoder.write(join(hex('ff'), start, hex('d6'))), { offset: 0 })
  assert.equal(decoder.write(hex('d0')), '中')
})

test(
  'linear memory stays under 64 MB for 200 MB of input',
  needsAll(needsNode, needsRealCpu),
  () => {
    const sizes = runInChildProcess(
      (_, root) => {
        // A second copy, loaded while instances are being watched.
        const memories = []
        WebAssembly.Instance = class extends WebAssembly.Instance {
          constructor(...args) {
            super(...args)
            memories.push(this.exports.memory)
          }
        }
        for (const file of Object.keys(require.cache)) delete require.cache[file]
        const library = require(root)
        const bytes = Buffer.alloc(2e8, library.encode('图书馆 hours&%41', 'gbk'))
        const text = library.decode(bytes, 'gbk')
        library.encode(text, 'gbk')
        library.transcode(bytes, 'gbk', 'utf-8')
        library.percentDecode(bytes, { charset: 'gbk' })
        library.percentDecodeBytes(text)
        library.encodeURI(text.slice(0, 1e8))
        library.escapeAstral(text)
        library.decodeHtml(bytes)
        library.parseQuery(Buffer.alloc(2e8, 'a=%41'))
        library.buildQuery({ a: text.slice(0, 1e8) })
        return memories.map(({ buffer }) => buffer.byteLength)
      },
      { args: [ROOT], env: { BIANMA_ENGINE: 'wasm' } },
    )
    assert.ok(sizes.length === 1 && sizes[0] < 64e6, `${sizes}`)
  },
)
