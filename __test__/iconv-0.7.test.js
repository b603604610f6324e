// bianma/iconv-lite-0.7 against iconv-lite 0.7.4.
'use strict'

const assert = require('node:assert/strict')
const { Readable, Transform } = require('node:stream')
const { test } = require('node:test')
const entry = require('bianma/iconv-lite-0.7')
const reference = require('iconv-lite-0.7')
const support = require('./support')

const { ANY_TEXT, allCodePoints, hex, needsNode, createRandom, range } = support

reference.getCodec('utf8')
const LABELS = Object.keys(reference.encodings).filter((label) => !label.startsWith('_'))
const NAMES = LABELS.filter((label) => typeof reference.encodings[label] !== 'string')
const isSingleByte = (name) => 'decodeBuf' in reference.getCodec(name)
const MULTI_BYTE = NAMES.filter((name) => 'decodeTables' in reference.getCodec(name))
const UNICODE = NAMES.filter((name) => /^(utf|ucs|cesu)/.test(name))
const BUFFER_ENCODINGS = ['hex', 'base64', 'binary']
const ALL_BYTES = Buffer.from(range(256))

/** Compares strings of any length, and reports only the first difference. */
function assertSameText(actual, expected, description) {
  if (actual === expected) return
  let at = 0
  while (actual[at] === expected[at]) at++
  const getExcerpt = (text) => JSON.stringify(text.slice(Math.max(0, at - 4), at + 8))
  assert.fail(`${description}: at ${at}, ${getExcerpt(actual)} instead of ${getExcerpt(expected)}`)
}

/** Runs `use` on both libraries. */
function assertMatchesReference(use, description) {
  const [actual, expected] = [entry, reference].map((iconv) => use(iconv))
  if (typeof expected === 'string') assertSameText(actual, expected, description)
  else assert.deepEqual(actual, expected, description)
}

const assertEncodesAsReference = (text, name, options) =>
  assertMatchesReference(
    (iconv) => iconv.encode(text, name, { ...options }).toString('latin1'),
    name,
  )

/** A single-byte charset of 0.7's writes `??` for a pair, and U+FFFD as an unassigned byte. */
const removeIncomparable = (text, name) =>
  isSingleByte(name) ? text.replace(/[\ufffd\ud800-\udbff]/g, '') : text

test('the same labels, for the same codecs, and no others', () => {
  assert.deepEqual([LABELS.length, NAMES.length], [414, 102])
  assert.ok(entry.encodingExists('utf8'))
  assert.deepEqual(Object.keys(entry.encodings).sort(), LABELS.toSorted())
  const sample = range(0x500).map((unit) => String.fromCharCode(unit)) + '€中镕①ｱ한'
  for (const label of LABELS) {
    assertMatchesReference(
      (iconv) => NAMES.find((name) => iconv.getCodec(name) === iconv.getCodec(label)),
      label,
    )
    assertMatchesReference((iconv) => Boolean(iconv.getCodec(label).bomAware), label)
    assertEncodesAsReference(sample, label)
  }
  const iconv11 = require('iconv-lite').default
  iconv11.getCodec('utf8')
  const unusual = [
    'ISO_8859-1:1987',
    ' G\0B中K\n',
    '\u212aoi8r',
    1251,
    'constructor',
    '',
    null,
    Symbol(),
  ]
  for (const label of [...Object.keys(iconv11.encodings), ...unusual]) {
    if (!String(label).startsWith('_'))
      assertMatchesReference((iconv) => iconv.encodingExists(label), String(label))
  }
  const { name, message } = captureError(() => reference.decode(ALL_BYTES, 'No-Pe'))
  assert.throws(() => entry.decode(ALL_BYTES, 'No-Pe'), { name, message })
})

function captureError(call) {
  try {
    call()
  } catch (error) {
    return error
  }
}

test('every character has the same bytes', () => {
  const [basic, ...astral] = allCodePoints(0x10000)
  for (const name of NAMES) {
    assertEncodesAsReference(removeIncomparable(basic, name), name)
    if (isSingleByte(name) || BUFFER_ENCODINGS.includes(name)) continue
    // No table but GB18030 has anything past plane 2, and UTF-7 sees only units.
    const planes = /^(gb18030|utf8|utf32le)$/.test(name) ? astral : astral.slice(0, 2)
    for (const plane of planes) assertEncodesAsReference(plane, name)
    if (name === 'gb18030' || UNICODE.includes(name)) {
      const bytes = reference.encode(basic + planes.at(-1), name)
      assertMatchesReference((iconv) => iconv.decode(bytes, name), name)
    }
  }
})

test('the two ways in which a single-byte charset may differ', () => {
  assert.equal(`${entry.encode('a😀\ufffd', 'windows-1252')}`, 'a??')
})

test('every byte has the same text, alone and together', () => {
  for (const name of NAMES) {
    assertMatchesReference(
      (iconv) => range(256).map((byte) => iconv.decode(Buffer.of(byte), name)),
      name,
    )
    if (isSingleByte(name) || BUFFER_ENCODINGS.includes(name))
      assertMatchesReference((iconv) => iconv.decode(ALL_BYTES, name), name)
  }
})

test('every code of a multi-byte charset has the same text, and so has every malformed one', () => {
  const createLines = (count, bytes) =>
    Buffer.from(range(count).flatMap((index) => [...bytes(index), 10]))
  const pairs = createLines(0x8000, (index) => [0x80 + (index >> 8), index & 255])
  for (const name of MULTI_BYTE) assertMatchesReference((iconv) => iconv.decode(pairs, name), name)
  const triples = createLines(0x8000, (index) => [0x8f, 0x80 + (index >> 8), index & 255])
  assertMatchesReference((iconv) => iconv.decode(triples, 'eucjp'), 'eucjp')
  const fours = createLines(39_420, (index) =>
    [index / 12_600, (index / 1260) % 10, (index / 10) % 126, index % 10].map(
      (digit, position) => Math.floor(digit) + (position % 2 ? 0x30 : 0x81),
    ),
  )
  for (const name of ['gb18030', 'gbk'])
    assertMatchesReference((iconv) => iconv.decode(fours, name), name)
})

test('random bytes, split anywhere', () => {
  const { nextInt, pick, split } = createRandom(7)
  const createChunk = () =>
    nextInt(9) ? Buffer.of(nextInt(256)) : hex(pick(['8135f437', '8135', '8f', '00']))
  // 0.7 returns an arbitrary character for a four-byte code that GB18030 leaves unassigned.
  const unassigned = /[\x84-\x8f\xe3-\xfe]\d[\x81-\xfe]\d/
  for (const name of [
    ...MULTI_BYTE,
    'utf8',
    'ucs2',
    'utf16be',
    'utf16',
    'utf32',
    ...BUFFER_ENCODINGS,
  ]) {
    for (let round = 0; round < 150; round++) {
      const bytes = Buffer.concat(range(nextInt(pick([5, 40, 300]))).map(createChunk))
      if (name === 'gb18030' && unassigned.test(bytes.toString('latin1'))) continue
      const chunks = split(bytes)
      const description = `${name} ${bytes.toString('hex')}`
      assertMatchesReference((iconv) => iconv.decode(bytes, name), description)
      assertMatchesReference((iconv) => {
        const decoder = iconv.getDecoder(name)
        return chunks.map((chunk) => decoder.write(chunk)).join('') + (decoder.end() ?? '')
      }, description)
    }
  }
})

test('random text, with options, split anywhere', () => {
  const { pick, text, split } = createRandom(8)
  const pieces = [...ANY_TEXT, '\ufeff', 'Ê', '\u0304', '\ue7c7', '鷗', '\u3000', 'ab==', '0f']
  for (const name of [...MULTI_BYTE, ...UNICODE, ...BUFFER_ENCODINGS, 'armscii8', 'cp1252']) {
    for (let round = 0; round < 100; round++) {
      // In Big5, 0.7 swaps this letter with a lone surrogate after it.
      const input = removeIncomparable(text(pieces, pick([4, 90, 400])), name).replace(
        /Ê\p{Cs}+/gu,
        'Ê',
      )
      const chunks = split(input)
      const options = {
        addBOM: pick([undefined, null, true, false]),
        stripBOM: pick([undefined, false, 0]),
        defaultEncoding: pick([undefined, name.startsWith('utf32') ? 'utf-32be' : 'UTF-16BE']),
      }
      const description = `${name} ${JSON.stringify([chunks, options])}`
      const bytes = reference.encode(input, name, { ...options })
      assertMatchesReference((iconv) => iconv.encode(input, name, { ...options }), description)
      assertMatchesReference((iconv) => iconv.decode(bytes, name, options), description)
      const encodeInChunks = (iconv) => {
        const encoder = iconv.getEncoder(name, { ...options })
        return Buffer.concat([
          ...chunks.map((chunk) => encoder.write(chunk)),
          encoder.end() ?? hex(''),
        ])
      }
      // 0.7 can overflow its buffer for a long code in a short chunk, and then drops bytes.
      if (MULTI_BYTE.includes(name))
        assert.deepEqual(
          encodeInChunks(entry),
          reference.encode(`${input}.`, name).subarray(0, -1),
          description,
        )
      else assertMatchesReference(encodeInChunks, description)
    }
  }
})

test('huge input returns the same results', () => {
  for (const text of ['a-b.'.repeat(300_000), `\ufeff${'中\ud800a'.repeat(400_000)}`]) {
    for (const name of ['utf8', 'ucs2', 'utf16', 'gbk', 'armscii8']) {
      const bytes = Buffer.concat([reference.encode(text, name), hex('41')])
      assert.ok(entry.encode(text, name).equals(bytes.subarray(0, -1)), name)
      assertMatchesReference((iconv) => iconv.decode(bytes, name), name)
    }
  }
})

test('the same arguments are accepted', (t) => {
  const warn = t.mock.method(console, 'error', () => {})
  for (const use of [
    (iconv) => iconv.decode('\xd6\u01d0', 'gbk'),
    (iconv) => iconv.fromEncoding([0xd6, 0xd0], 'gbk'),
    (iconv) => iconv.decode(Uint16Array.of(65, 66), 'utf8'),
    (iconv) => iconv.decode(Uint8Array.of(65).buffer, 'utf8', null),
    (iconv) => iconv.getDecoder('utf8').write('hé'),
    (iconv) =>
      [null, undefined, 0, 12, Buffer.from('é')].map((text) => iconv.toEncoding(text, 'l1')),
    (iconv) => iconv.encode('中', 'binary'),
    (iconv) => iconv.encode('YW\nJj_-Zg', 'base64'),
    (iconv) => ['latin1', 'gbk', 'utf8', 'utf16be'].map((name) => iconv.getDecoder(name).end()),
    (iconv) => ['latin1', 'gbk', 'utf8', 'base64'].map((name) => iconv.getEncoder(name).end()),
    (iconv) => captureError(() => iconv.decode(null, 'gbk')).name,
    (iconv) => iconv._canonicalizeEncoding('ISO_8859-5:1988'),
    (iconv) => Object.keys(iconv).sort(),
    (iconv) => {
      let calls = 0
      return [iconv.decode(hex('efbbbf41'), 'utf8', { stripBOM: () => calls++ }), calls]
    },
    (iconv) => {
      const codec = iconv.getCodec('utf8')
      const bytes = new codec.encoder({ addBOM: true }, codec).write('\ufeffa')
      return new codec.decoder({}, codec).write(bytes)
    },
  ]) {
    assertMatchesReference(use, String(use))
  }
  assert.equal(warn.mock.callCount(), 2, 'each library warns once')
})

test('a decoder keeps its state after end, as mysql2 uses it', () => {
  for (const [name, ...values] of [
    ['utf16', '00610062', '4e2d6587'],
    ['cesu8', 'efbbbf41', 'efbbbf42'],
    ['gbk', 'd6', 'd6d0', '41'],
    ['utf7', '2b414745', '4147'],
  ]) {
    assertMatchesReference((iconv) => {
      const decoder = iconv.getDecoder(name)
      return values.map((value) => decoder.write(hex(value)) + (decoder.end() || ''))
    }, name)
  }
})

test('the settings are applied', (t) => {
  const applySettings = (defaultCharUnicode, defaultCharSingleByte) => {
    for (const iconv of [entry, reference]) {
      Object.assign(iconv, { defaultCharUnicode, defaultCharSingleByte, _codecDataCache: {} })
    }
  }
  t.after(() => applySettings('\ufffd', '?'))
  for (const settings of [
    ['#', '_'],
    ['<>', ' !'],
  ]) {
    applySettings(...settings)
    for (const name of ['latin1', 'cp1252', 'cp950', 'utf8', 'cesu8', 'utf32le']) {
      assertMatchesReference((iconv) => iconv.encode('a한\udc00', name), name)
      assertMatchesReference((iconv) => iconv.decode(hex('4181ff41'), name), name)
    }
  }
})

test('an alias can be added, and a custom codec is rejected', (t) => {
  entry.encodingExists('utf8')
  Object.assign(entry.encodings, { mine: 'gb2312', loop: 'loop', table: { type: '_sbcs' } })
  t.after(() => ['mine', 'loop', 'table'].forEach((label) => delete entry.encodings[label]))
  assert.equal(entry.decode(hex('d6d0'), 'Mine'), '中')
  assert.deepEqual(['loop', 'table'].map(entry.encodingExists), [false, false])
  assert.throws(() => entry.encode('a', 'table'), /only aliases/)
})

test('streams', async () => {
  const collectStream = (stream, ...chunks) =>
    new Promise((resolve) =>
      Readable.from(chunks)
        .pipe(stream)
        .collect((error, output) => resolve(error ? 'an error' : output)),
    )
  for (const use of [
    (iconv) => collectStream(iconv.decodeStream('gbk'), hex('d6'), hex('d0d6')),
    (iconv) => collectStream(iconv.decodeStream('latin1'), 'é'),
    (iconv) => collectStream(iconv.decodeStream('utf16'), hex('00'), hex('61')),
    (iconv) => collectStream(iconv.decodeStream('utf8')),
    (iconv) => collectStream(iconv.encodeStream('eucjp'), '鷗', 'é'),
    (iconv) => collectStream(iconv.encodeStream('gbk'), hex('41')),
    (iconv) => collectStream(new iconv.IconvLiteEncoderStream(iconv.getEncoder('utf16')), 'a'),
  ]) {
    assert.deepEqual(await use(entry), await use(reference), String(use))
  }
  assert.ok(entry.decodeStream('gbk') instanceof entry.IconvLiteDecoderStream)
  assert.ok(entry.encodeStream('gbk') instanceof Transform)
})

test('in a bundle, where there is no Node', needsNode, async () => {
  const { text: code } = require('esbuild').buildSync({
    entryPoints: [require.resolve('bianma/iconv-lite-0.7')],
    bundle: true,
    write: false,
    globalName: 'iconv',
  }).outputFiles[0]
  const load = (globals) =>
    require('node:vm').runInNewContext(`${code}; iconv`, { TextDecoder, atob, btoa, ...globals })

  const bare = load({})
  for (const [text, name] of [
    ['鷗é', 'eucjp'],
    ['中', 'binary'],
    ['41f', 'hex'],
    ['41x42', 'hex'],
    ['YW\nJj_-Zg=YQ', 'base64'],
  ]) {
    const bytes = reference.encode(text, name)
    assert.deepEqual([...bare.encode(text, name)], [...bytes], name)
    assert.equal(bare.decode(bytes, name), reference.decode(bytes, name))
  }
  assert.equal(bare.supportsStreams, false)
  assert.throws(() => bare.decodeStream('gbk'), { code: 'ERR_NEEDS_NODE' })

  const withPolyfills = load({ Buffer })
  assert.equal(withPolyfills.encode('中', 'gbk').toString('hex'), 'd6d0')
  withPolyfills.enableStreamingAPI({ Transform })
  const stream = withPolyfills.encodeStream('gbk').end('中')
  const output = await new Promise((resolve) => stream.collect((_, bytes) => resolve(bytes)))
  assert.deepEqual([withPolyfills.supportsStreams, output.toString('hex')], [true, 'd6d0'])
})
