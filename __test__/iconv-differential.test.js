// Every encoding and option against iconv-lite 1.1.0, on valid and malformed input, one-shot and in chunks.
'use strict'

const assert = require('node:assert/strict')
const { test } = require('node:test')
const iconv = require('iconv-lite').default
const bianma = require('..')
const { ANY_TEXT, captureResult, createRandom, range } = require('./support')

// V8's Maglev compiler makes iconv-lite report half of a surrogate pair twice.
if (process.config.variables.v8_enable_maglev) require('node:v8').setFlagsFromString('--no-maglev')

const NAMES = iconv.getEncodings()
const getRunCount = (name) => ('decodeBuf' in iconv.getCodec(name) ? 60 : 1500)
const { nextInt, pick, text, split } = createRandom(2)

const PIECES = [
  ...ANY_TEXT,
  ...'\ufeff\ufffd¥‾−Êê\u0304\u030c\x1b\x0e丂䏰𧉧\ue78d\ue5e5',
  'a longer run of plain ASCII text. ',
]
const BASE_N = [...'0123456789abcdefAF', 'QUJD', '00ff']

function createRandomText(name) {
  if (name === 'binary') return text([...'aé\0ÿ', ...(nextInt(4) ? [] : PIECES)], 12)
  if (name !== 'hex' && name !== 'base64')
    return text(
      range(1 + nextInt(5)).map(() => pick(PIECES)),
      pick([4, 60]),
    )
  return (
    text([...BASE_N, ...(nextInt(3) ? [] : [...'= \n-_+/Łé😀'])], 8) + pick(['', '', '=', '=='])
  )
}

function createRandomBytes(name) {
  const source = name === 'hex' || name === 'base64' || name === 'binary' ? 'utf8' : name
  const order = /^utf(16|32)$/.test(name) ? name + pick(['le', 'be']) : source
  const bytes = [
    ...iconv.encode(createRandomText(source), order, {
      addBOM: nextInt(3) === 0,
      encodeLegacyChars: true,
    }),
  ]
  for (let errorCount = pick([0, 0, 1, 6]); errorCount > 0; errorCount--) {
    bytes.splice(
      nextInt(bytes.length + 1),
      nextInt(2),
      ...range(nextInt(3)).map(() => pick([nextInt(256), pick(bytes) ?? 0])),
    )
  }
  return Buffer.from(bytes)
}

/** Returns a random subset of the options, each with one of its values. */
const pickOptions = (choices) =>
  Object.fromEntries(
    Object.entries(choices)
      .filter(() => nextInt(3) === 0)
      .map(([option, values]) => [option, pick(values)]),
  )

function assertMatchesReference(description, run) {
  const [actual, expected] = [bianma, iconv].map((library) => {
    const calls = []
    return { result: captureResult(() => run(library, calls)), calls }
  })
  // The callbacks before an error are not part of the result.
  if (expected.result?.thrown)
    assert.deepEqual({ ...description, ...actual.result }, { ...description, ...expected.result })
  else assert.deepEqual({ ...description, ...actual }, { ...description, ...expected })
}

test('decoding', () => {
  for (const name of NAMES) {
    for (let run = 0; run < getRunCount(name); run++) {
      const bytes = createRandomBytes(name)
      // The one intended difference, which iconv-api.test.js covers.
      if (name === 'utf16' && bytes[0] === 0xfe && bytes[1] === 0xff) continue
      const options = pickOptions({
        fatal: [true],
        stripBOM: [false, true, 'callback'],
        defaultEncoding: [name === 'utf16' ? 'utf-16be' : 'utf-32be'],
        defaultCharUnicode: ['', '?', '<😀>', '\ufeff', 5],
      })
      const withCallback = (calls) =>
        options.stripBOM === 'callback'
          ? { ...options, stripBOM: () => calls.push('BOM') }
          : options
      const chunks = split(bytes)
      assertMatchesReference({ name, options, bytes }, (library, calls) =>
        library.decode(bytes, name, withCallback(calls)),
      )
      assertMatchesReference({ name, options, chunks }, (library, calls) => {
        const decoder = library.getDecoder(name, withCallback(calls))
        return range(2).map(
          () => chunks.map((chunk) => decoder.write(chunk)).join('') + (decoder.end() ?? ''),
        )
      })
    }
  }
})

test('encoding', () => {
  for (const name of NAMES) {
    for (let run = 0; run < getRunCount(name); run++) {
      const input = createRandomText(name)
      const options = pickOptions({
        addBOM: [true, false, null],
        defaultEncoding: ['utf-32be'],
        defaultCharByte: [0, 0x5c, 0xff, 0x1b, 256, '?'],
        encodeLegacyChars: [true],
        invalidCharHandler: ['', '00', '中', false, undefined, true, 5].map((result) => ({
          result,
        })),
      })
      const withCallback = (calls) => ({
        ...options,
        invalidCharHandler:
          options.invalidCharHandler &&
          ((...args) => calls.push(args) && options.invalidCharHandler.result),
      })
      const chunks = split(input)
      assertMatchesReference({ name, options, input }, (library, calls) =>
        library.encode(input, name, withCallback(calls)),
      )
      assertMatchesReference({ name, options, chunks }, (library, calls) => {
        const encoder = library.getEncoder(name, withCallback(calls))
        const outputs = []
        for (const chunk of chunks) if (!outputs.includes(null)) outputs.push(encoder.write(chunk))
        if (!outputs.includes(null)) outputs.push(encoder.end())
        return outputs.includes(null) ? null : Buffer.concat(outputs.filter(Boolean))
      })
    }
  }
})

test('transcoding equals decoding followed by encoding', () => {
  const names = NAMES.filter((name) => getRunCount(name) > 60).concat('koi8r', 'viscii')
  for (let run = 0; run < 6000; run++) {
    const [from, to] = [pick(names), pick(names)]
    const bytes = Buffer.concat(Array(run % 50 ? 1 : 400).fill(createRandomBytes(from)))
    const options = pickOptions({
      fatal: [true],
      stripBOM: [false],
      addBOM: [true, false],
      defaultCharUnicode: ['', '<>'],
      defaultCharByte: [0x2a],
      encodeLegacyChars: [true],
      invalidCharHandler: [() => '00'],
    })
    assert.deepEqual(
      {
        from,
        to,
        options,
        bytes,
        result: captureResult(() => bianma.transcode(bytes, from, to, options)),
      },
      {
        from,
        to,
        options,
        bytes,
        result: captureResult(() =>
          bianma.encode(bianma.decode(bytes, from, options), to, options),
        ),
      },
    )
  }
})
