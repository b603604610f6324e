'use strict'

const assert = require('node:assert/strict')
const fs = require('node:fs')
const { test } = require('node:test')
const { CharacterSet, percentDecode, percentDecodeBytes, percentEncode } = require('..')
const { percentDecodeString } = require('whatwg-url')
const {
  ANY_TEXT,
  WELL_FORMED,
  hex,
  latin1,
  needsData,
  createRandom,
  range,
  readCases,
  readData,
  readTable,
} = require('./support')

const ASCII = range(128).map((code) => String.fromCharCode(code))
const listPunctuation = (isKept) =>
  ASCII.filter((character) => isKept(character) && /[^a-z0-9]/i.test(character)).join('')

test('what each dialect keeps', () => {
  const dialects = {
    component: ["!'()*-._~", '%20'],
    uri: ["!#$&'()*+,-./:;=?@_~", '%20'],
    rfc3986: ['-._~', '%20'],
    form: ['*-._', '+'],
    php: ['-._', '+'],
    java: ['*-._', '+'],
    dotnet: ['!()*-._', '+'],
  }
  for (const [dialect, expected] of Object.entries(dialects)) {
    const kept = listPunctuation((character) => percentEncode(character, { dialect }) === character)
    assert.deepEqual([kept, percentEncode(' ', { dialect })], expected)
  }
})

test('inputs that other packages get wrong', () => {
  assert.equal(percentDecode('%CA%D6%BB%FA', { charset: ['utf-8', 'gbk'] }), '手机')
  assert.equal(
    percentEncode('iPhone 手机', { charset: 'gbk', dialect: 'form' }),
    'iPhone+%CA%D6%BB%FA',
  )
  assert.equal(percentEncode('logs-*', { dialect: 'rfc3986' }), 'logs-%2A')
  assert.equal(percentEncode('镕', { charset: 'gbk' }), '%E9F')
})

test("the java dialect returns URLEncoder's recorded results", () => {
  const rows = fs
    .readFileSync(require.resolve('./support/java-urlencoder.tsv'), 'utf8')
    .trimEnd()
    .split('\n')
  assert.equal(rows.length, 9)
  for (const [charset, text, expected] of rows.map((row) => row.split('\t'))) {
    assert.equal(percentEncode(text, { dialect: 'java', charset }), expected)
    assert.equal(percentDecode(expected, { charset, plusAsSpace: true }), text)
  }
})

test('an unmappable character is written as a browser writes it', () => {
  assert.equal(percentEncode('😀', { charset: 'gbk', dialect: 'uri' }), '%26%23128512%3B')
  assert.equal(percentEncode('日😀', { charset: 'iso-2022-jp' }), '%1B%24BF%7C%1B(B%26%23128512%3B')
  assert.deepEqual(
    ['utf-8', 'gbk', 'gb18030', 'utf-16'].map((charset) => percentEncode('\ud800', { charset })),
    ['%EF%BF%BD', '%26%2365533%3B', '%841%A47', '%EF%BF%BD'],
  )
  for (const options of [
    {},
    { charset: 'gbk' },
    { charset: 'gbk', dialect: 'java' },
    { keepEscapes: true },
  ]) {
    const expected = { name: 'URIError', code: 'ERR_UNMAPPABLE_CHARACTER', offset: 4 }
    assert.throws(() => percentEncode('%41中\udc00', { ...options, fatal: true }), expected)
  }
})

test('lowercase, keepEscapes, allowed and bytes', () => {
  assert.equal(percentEncode('É%2F', { lowercase: true, keepEscapes: true }), '%c3%89%2F')
  assert.equal(percentEncode('50% %4g %41%', { keepEscapes: true }), '50%25%20%254g%20%41%25')
  assert.equal(
    percentEncode('a/b é', { allowed: CharacterSet.of('/ '), dialect: 'form' }),
    '%61/%62 %C3%A9',
  )
  assert.equal(percentEncode(hex('ff2061'), { dialect: 'php', charset: 'gbk' }), '%FF+a')
  assert.deepEqual(percentDecodeBytes('%ff+中%', { plusAsSpace: true }), hex('ff20e4b8ad25'))
  assert.equal(percentDecode(latin1('\xd6%D0'), { charset: 'gbk' }), '中')
})

test('stateful and other charsets round-trip at any length', () => {
  const { text } = createRandom(4)
  // In ISO-2022-JP, チ is the bytes of `%A`.
  const samples = {
    'iso-2022-jp': 'a 日本チ亜¥~&',
    gb18030: 'a+中😀ß',
    shift_jis: '表ｱ=a',
    'koi8-r': 'я ?',
  }
  for (const [charset, characters] of Object.entries(samples)) {
    for (let run = 0; run < 300; run++) {
      const input = text([...characters], run % 50 ? 40 : 20000)
      for (const options of [{}, { dialect: 'java' }, { keepEscapes: true }]) {
        const plusAsSpace = 'dialect' in options
        assert.equal(
          percentDecode(percentEncode(input, { ...options, charset }), {
            charset,
            plusAsSpace,
            fatal: true,
          }),
          input,
        )
      }
    }
  }
})

test('decoding agrees with the URL Standard', () => {
  const { text } = createRandom(5)
  for (let run = 0; run < 5000; run++) {
    const input = text([...ANY_TEXT, '%B8', '%F0%9F', '%EF%BB%BF'], 30).toWellFormed()
    const bytes = Buffer.from(percentDecodeString(input))
    assert.deepEqual([percentDecodeBytes(input), percentDecode(input)], [bytes, bytes.toString()])
  }
})

test('literal text stays, and a list of charsets falls back to its first', () => {
  assert.equal(percentDecode('文%D6%D0\ud800 50%', { charset: 'gbk' }), '文中\ud800 50%')
  assert.equal(percentDecode('%E4%B8%AD50%', { charset: ['utf-8', 'gbk'] }), '中50%')
  assert.equal(percentDecode('%FF%E4%B8%AD', { charset: ['utf-8', 'gbk'] }), '\ufffd中')
})

test('fatal decoding names the offset', () => {
  const fatal = true
  assert.throws(() => percentDecode('中%41%4', { fatal }), {
    name: 'URIError',
    code: 'ERR_MALFORMED_ESCAPE',
    offset: 4,
  })
  assert.throws(() => percentDecode('中a%41%E4', { fatal }), {
    name: 'URIError',
    code: 'ERR_MALFORMED_BYTES',
    offset: 5,
  })
  assert.throws(() => percentDecode('%FF', { fatal, charset: ['utf-8', 'gbk'] }), URIError)
})

test('fatal decoding reports the first error, however far apart two are', () => {
  for (const distance of [0, 100, 3e6]) {
    const filler = 'a'.repeat(distance)
    for (const [input, code] of [
      [`%FF${filler}%`, 'ERR_MALFORMED_BYTES'],
      [`%-${filler}%FF`, 'ERR_MALFORMED_ESCAPE'],
    ]) {
      assert.throws(() => percentDecode(input, { fatal: true }), { code, offset: 0 })
    }
  }
})

test('the dotnet dialect writes lower-case digits, unless lowercase is false', () => {
  const dialect = 'dotnet'
  assert.equal(percentEncode("a b/中~'", { dialect }), 'a+b%2f%e4%b8%ad%7e%27')
  assert.equal(percentEncode('中😀', { dialect, charset: 'gbk' }), '%d6%d0%26%23128512%3b')
  assert.equal(percentEncode('/', { dialect, lowercase: false }), '%2F')
})

test('an encoding option is rejected, with a message that names charset', () => {
  for (const convert of [percentEncode, percentDecode]) {
    const expected = { name: 'TypeError', message: /charset/ }
    assert.throws(() => convert('中', { encoding: 'gbk' }), expected)
  }
})

test('more character sets than the engine caches, used in rotation', () => {
  const sets = ASCII.map((character) => CharacterSet.of(character))
  const { nextInt } = createRandom(21)
  for (let run = 0; run < 5000; run++) {
    const [kept, other] = [nextInt(run % 2 ? 20 : 128), nextInt(128)]
    const input = (ASCII[kept] + ASCII[other]).repeat(1 + nextInt(12))
    const expected = [...Buffer.from(input)]
      .map((code) => (code === kept ? ASCII[code] : `%${Buffer.of(code).toString('hex')}`))
      .join('')
    assert.equal(percentEncode(input, { allowed: sets[kept], lowercase: true }), expected)
  }
})

test('invalid arguments name what is allowed', () => {
  const cases = [
    [{ dialect: 'constructor' }, RangeError, /component, uri, rfc3986, form, php, java/],
    [{ charset: 'nope' }, RangeError, /'nope'/],
    [{ charset: 'utf-7' }, RangeError, /UTF-8 or a legacy charset/],
    [{ charset: ['gbk'] }, TypeError, /charset must be a string/],
    [{ allowed: 'abc' }, TypeError, /CharacterSet/],
    [{ lowercase: 'yes' }, TypeError, /true or false/],
    ['gbk', TypeError, /options must be an object/],
  ]
  for (const [options, { name }, message] of cases)
    assert.throws(() => percentEncode('a', options), { name, message, code: /^ERR_/ })
  assert.throws(() => percentEncode(null), /input must be a string, number, boolean or bytes/)
  assert.throws(() => percentDecode('a', { charset: [] }), RangeError)
})

test('CharacterSet', () => {
  const extras = {
    User: ';',
    Password: ';',
    Host: ';:[]',
    Path: '/:@',
    Query: '/:;?@',
    Fragment: '/:;?@',
  }
  for (const [part, extra] of Object.entries(extras)) {
    const set = CharacterSet[`url${part}Allowed`]
    assert.equal(
      listPunctuation((character) => set.has(character)),
      [...`!$&'()*+,-.=_~${extra}`].sort().join(''),
    )
  }
  const set = CharacterSet.of('abb')
  const listMembers = (characterSet) =>
    ASCII.filter((character) => characterSet.has(character)).join('')
  assert.deepEqual([set.with('ac'), set.without('bz'), set].map(listMembers), ['abc', 'a', 'ab'])
  assert.equal(listMembers(set.inverted()).length, 126)
  assert.equal(
    percentEncode(`${'\0\x7f'.repeat(40)}aé`, { allowed: set.inverted() }),
    `${'\0\x7f'.repeat(40)}%61%C3%A9`,
  )
  assert.deepEqual(
    [set.inverted().has('é'), set.has('ab'), Object.isFrozen(set)],
    [false, false, true],
  )
  assert.throws(() => CharacterSet.of('é'), RangeError)
  assert.throws(() => new CharacterSet(), TypeError)
})

test("WPT's percent-encoding cases", needsData, () => {
  const allowed = CharacterSet.of(`${ASCII.slice(0, 0x21).join('')}\x7f"#'<>`).inverted()
  for (const { input, output } of readCases('standards/wpt-url/percent-encoding.json')) {
    for (const [charset, expected] of Object.entries(output))
      assert.equal(percentEncode(input, { allowed, charset }), expected)
  }
})

test('real URLs and query values', needsData, () => {
  for (const row of readTable('urls/legacy-values.tsv')) {
    const options = { charset: row.page_encoding, plusAsSpace: row.part === 'query' }
    assert.equal(percentDecode(row.percent_encoded, options), row.decoded_by_python)
  }
  for (const url of ['web-ascii', 'wikipedia-zh-ja-ru'].flatMap((name) =>
    readData(`urls/${name}.txt`, 'utf8').split('\n'),
  )) {
    assert.equal(percentEncode(url), encodeURIComponent(url))
    assert.equal(percentDecode(url), Buffer.from(percentDecodeString(url)).toString())
  }
})

test('percentEncode stringifies a scalar as buildQuery does', () => {
  const scalars = [1700000000, -1.5, 1e21, 2n ** 70n, true]
  assert.deepEqual(
    scalars.map((value) => percentEncode(value)),
    scalars.map(encodeURIComponent),
  )
  assert.throws(() => percentEncode(null), { code: 'ERR_INVALID_ARG_TYPE' })
})

test('of a list of charsets, the most likely one is used', () => {
  const charset = ['utf-8', 'gbk']
  assert.equal(percentDecode('%CD%BC%C6%AC', { charset }), '图片')
  assert.equal(percentDecode(Buffer.from('%CD%BC%C6%AC'), { charset }), '图片')
  assert.equal(percentDecode('下载中文的%CD%BC%C6%AC', { charset }), '下载中文的图片')
  assert.equal(percentDecode('%E5%9B%BE%E7%89%87', { charset: charset.toReversed() }), '图片')
  assert.equal(percentDecode('caf%C3%A9', { charset }), 'café')
})

test('unicodeEscapes reverses escape()', () => {
  const options = { charset: 'cp28591', unicodeEscapes: true, fatal: true }
  const { text } = createRandom(14)
  for (let run = 0; run < 2000; run++) {
    const original = run ? text(WELL_FORMED, 40) : 'é😀中a'.repeat(2e5)
    assert.ok(percentDecode(escape(original), options) === original, original.slice(0, 99))
  }
  const decodeUnits = (input, fatal) => percentDecode(input, { unicodeEscapes: true, fatal })
  assert.equal(
    decodeUnits('%25u0041%u00250%u4e2%E4%u4e2d%uD83D%u0041%uDE00'),
    '%u0041%0%u4e2\ufffd中\ufffdA\ufffd',
  )
  assert.throws(() => decodeUnits('%u0041%uD83D', true), { code: 'ERR_MALFORMED_BYTES', offset: 6 })
  assert.throws(() => decodeUnits('%u0041%u4', true), { code: 'ERR_MALFORMED_ESCAPE', offset: 6 })
  assert.equal(percentDecode('%u4E2D'), '%u4E2D')
})

test('numericReferences reverses what a browser writes for an unmappable character', () => {
  const options = { charset: 'shift_jis', numericReferences: true }
  for (const original of ['表😀한é', '😀é'.repeat(2e5)]) {
    assert.ok(percentDecode(percentEncode(original, options), options) === original)
  }
  const literal = '&#; &#0; &#55357; &#1114112; &#x41; &#65 &amp; &#99999999999;'
  assert.equal(percentDecode(`${literal}&#38;#65;`, options), `${literal}&#65;`)
})
