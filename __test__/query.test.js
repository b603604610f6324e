'use strict'

const assert = require('node:assert/strict')
const { test } = require('node:test')
const aws4 = require('aws4')
const whatwg = require('whatwg-url')
const { buildQuery, parseQuery, parseQueryEntries, percentDecode, php, setQuery } = require('..')
const {
  ANY_TEXT,
  WELL_FORMED,
  hex,
  latin1,
  needsData,
  createRandom,
  range,
  readData,
} = require('./support')

const { nextInt, pick, text } = createRandom(6)
const createRecord = (object) => Object.assign(Object.create(null), object)

function parseByStandard(query) {
  const params = new whatwg.URLSearchParams(query)
  const getValues = (key) => (params.getAll(key).length > 1 ? params.getAll(key) : params.get(key))
  return createRecord(Object.fromEntries([...params.keys()].map((key) => [key, getValues(key)])))
}

test('buildQuery matches URLSearchParams', () => {
  for (let run = 0; run < 3000; run++) {
    const pairs = range(run % 1000 ? nextInt(6) : 3000).map(() => [
      text(ANY_TEXT, 3),
      text(ANY_TEXT, 40),
    ])
    const params = new URLSearchParams(pairs)
    assert.equal(buildQuery(pairs), `${params}`)
    params.sort()
    assert.equal(buildQuery(new URLSearchParams(pairs), { sort: true }), `${params}`)
  }
})

test('parseQuery matches the URL Standard, on text and bytes', () => {
  for (let run = 0; run < 5000; run++) {
    const query = run
      ? text([...ANY_TEXT, ...'&&&==', '%EF%BB%BF'], 90)
      : range(3000)
          .map((key) => `${key}=%41`)
          .join('&')
    assert.deepEqual(parseQuery(query), parseByStandard(query))
    assert.deepEqual(parseQuery(Buffer.from(query)), parseByStandard(query))
    assert.deepEqual(parseQueryEntries(query), [...new whatwg.URLSearchParams(query)])
  }
})

test('a long query decodes as its fields do separately', () => {
  const pieces = [...WELL_FORMED.filter((piece) => piece !== '?'), '%D6%D0']
  for (let run = 0; run < 40; run++) {
    const options = { charset: pick(['utf-8', 'gbk', 'windows-1252']) }
    const fields = range(400).map(
      (index) =>
        `${index}${text(pieces, 2)}=${text(pieces, 9)}`.replaceAll('&', '') +
        '+'.repeat(nextInt(99) ? 0 : nextInt(2e4)),
    )
    const pairs = fields.flatMap((field) =>
      Object.entries(parseQuery(field, { ...options, numericReferences: true })),
    )
    assert.deepEqual(
      parseQuery(fields.join('&'), options),
      parseByStandard(`${new URLSearchParams(pairs)}`),
    )
  }
})

test('parseQuery on real URLs', needsData, () => {
  for (const url of readData('urls/wikipedia-zh-ja-ru.txt', 'utf8').trimEnd().split('\n')) {
    assert.deepEqual(parseQuery(new URL(url).search), parseByStandard(new URL(url).search))
  }
})

test('inputs that other packages get wrong', () => {
  assert.equal(
    parseQuery('subject=%B2%E2%CA%D4+%E9F&charset=GBK', { charsetField: 'charset' }).subject,
    '测试 镕',
  )
  assert.deepEqual(parseQuery('p=%A2%E3', { raw: true }).p, hex('a2e3'))
  assert.deepEqual(parseQuery('a=x%E4%B8&b=中%ZZ'), createRecord({ a: 'x\ufffd', b: '中%ZZ' }))
  assert.equal(
    setQuery('http://example.test/s?wd=%D6%D0%CE%C4&pn=1', { pn: 2 }),
    'http://example.test/s?wd=%D6%D0%CE%C4&pn=2',
  )
  assert.equal(
    buildQuery({ key1: '结果1', key2: 'val=ue2', key4: '?val/#ue4', key5: '=&va%lue5' }),
    'key1=%E7%BB%93%E6%9E%9C1&key2=val%3Due2&key4=%3Fval%2F%23ue4&key5=%3D%26va%25lue5',
  )
})

test('value types', () => {
  assert.equal(
    buildQuery({ a: [1, null, undefined, 2n], b: undefined, c: null, d: true, e: [] }),
    'a=1&a=&a=2&c=&d=true',
  )
  assert.equal(buildQuery(new Map([[1, 'a b']]), { dialect: 'rfc3986' }), '1=a%20b')
  assert.equal(buildQuery({ a: 1, b: 2 }, { sort: (a, b) => b.localeCompare(a) }), 'b=2&a=1')
  for (const value of [{}, [[1]], new Map(), new Set(), Symbol(), () => {}]) {
    assert.throws(() => buildQuery({ a: value }), {
      name: 'TypeError',
      message: /'a'.*php\.http_build_query/,
    })
  }
  for (const params of [
    'a=1',
    null,
    ['ab'],
    [['a']],
    new URL('http://h/?a=1'),
    Promise.resolve({}),
  ])
    assert.throws(() => buildQuery(params), { code: 'ERR_INVALID_ARG_TYPE' })
})

test('a value stays in its field in every dialect and charset', () => {
  const charsets = {
    'utf-8': WELL_FORMED,
    gb18030: WELL_FORMED,
    'iso-2022-jp': [...'&=+#% 日本Ζ十ａ'],
  }
  for (const [charset, pieces] of Object.entries(charsets)) {
    for (const dialect of ['component', 'uri', 'rfc3986', 'form', 'php', 'java', 'dotnet']) {
      for (let run = 0; run < 200; run++) {
        const params = createRecord({ [text(pieces, 4)]: text(pieces, 9), last: text(pieces, 9) })
        const query = buildQuery(params, { dialect, charset })
        assert.deepEqual(parseQuery(query, { charset }), params)
        assert.doesNotMatch(query, /#/)
      }
    }
  }
})

test('charsetField and raw', () => {
  const options = { charsetField: 'cs', charset: 'big5' }
  assert.deepEqual(
    parseQuery(latin1('\xd6\xd0=%CE%C4&cs=gb%6B'), options),
    createRecord({ 中: '文', cs: 'gbk' }),
  )
  assert.equal(parseQuery('a=%A4%A4&cs=', options).a, '中')
  assert.throws(() => parseQuery('cs=nope', options), { code: 'ERR_UNKNOWN_ENCODING' })
  assert.deepEqual(
    parseQuery(latin1('%D6%D0=\xff+&cs=gbk&cs'), { ...options, raw: true }),
    createRecord({ 中: hex('ff20'), cs: [latin1('gbk'), hex('')] }),
  )
})

test('no key is special, and no field is dropped', () => {
  const parsed = parseQuery('?__proto__=a&constructor=b&__proto__=c&999999999=d')
  assert.equal(Object.getPrototypeOf(parsed), null)
  assert.deepEqual(Object.entries(parsed), [
    ['999999999', 'd'],
    ['__proto__', ['a', 'c']],
    ['constructor', 'b'],
  ])
  assert.equal(buildQuery(parsed), '999999999=d&__proto__=a&__proto__=c&constructor=b')
  assert.equal(parseQuery('a&&'.repeat(10000)).a.length, 10000)
  assert.equal(parseQuery('a&'.repeat(10001), { maxKeys: Infinity }).a.length, 10001)
  assert.throws(() => parseQuery('a&'.repeat(10001)), {
    name: 'RangeError',
    code: 'ERR_TOO_MANY_FIELDS',
    message: /maxKeys/,
  })
  assert.throws(() => parseQuery('a', { maxKeys: NaN }), { code: 'ERR_INVALID_ARG_VALUE' })
})

test('setQuery', () => {
  const cases = [
    ['/p', { a: 1 }, '/p?a=1'],
    ['/p?#x?y', { a: 1 }, '/p?a=1#x?y'],
    ['/p#x?a=1', { a: undefined }, '/p#x?a=1'],
    ['/p?', {}, '/p?'],
    ['/p?a=1#x', { a: undefined }, '/p#x'],
    [
      'HTTP://H:80/../?a=1&&b&%61=2&c=%zz&',
      { a: ['x y', null], d: 4 },
      'HTTP://H:80/../?a=x+y&a=&&b&c=%zz&d=4',
    ],
    [new URL('http://h/?a+b=1'), new Map([['a b', 2]]), 'http://h/?a+b=2'],
    [
      '?%d6%d0=1&%26%23128512%3B=1',
      { 中: '文', '😀': 2 },
      '?%D6%D0=%CE%C4&%26%23128512%3B=2',
      { charset: 'gbk' },
    ],
  ]
  for (const [url, changes, expected, options] of cases)
    assert.equal(setQuery(url, changes, options), expected)
})

test('setQuery changes no other byte', () => {
  const createTextWithout = (characters) =>
    text(
      ANY_TEXT.filter((piece) => !characters.includes(piece)),
      12,
    )
  for (let run = 0; run < 3000; run++) {
    const [before, after] = [
      `${createTextWithout('?#')}?x${createTextWithout('#')}&`,
      `&y${createTextWithout('#')}#${createTextWithout('')}`,
    ]
    const value = text(WELL_FORMED, 9)
    assert.equal(
      setQuery(`${before}key=old${after}`, { key: value }),
      before + new URLSearchParams({ key: value }) + after,
    )
    assert.equal(setQuery(`${before}key=old${after}`, { key: undefined }), before + after.slice(1))
  }
})

test('no query is an empty query', () => {
  for (const query of [null, undefined, '', '?', hex('')])
    assert.deepEqual(parseQuery(query), createRecord({}))
})

test('a cached key decodes as an uncached one, under all options', () => {
  const keys = [
    'a',
    '%61',
    'Aa',
    'BB',
    'a+b',
    'a%20b',
    'x%5B%5D',
    '%2561',
    '%26%2365%3B',
    '%D6%D0',
    '10',
    '100',
    '%u0041',
    '%7',
    '~',
    '__proto__',
  ]
  const settings = [
    {},
    { charset: 'gbk' },
    { charset: 'iso646jp' },
    { unicodeEscapes: true, numericReferences: true },
    { fatal: true },
  ]
  for (let run = 0; run < 20000; run++) {
    const options = pick(settings)
    const fields = range(1 + nextInt(5)).map(() => pick(keys))
    const parse = () => parseQuery(fields.map((key, index) => `${key}=${index}`).join('&'), options)
    if (options.fatal && fields.some((key) => key === '%7' || /%[uD]/.test(key))) {
      assert.throws(parse, URIError)
      continue
    }
    const decoded = fields.map((key) => percentDecode(key, { ...options, plusAsSpace: true }))
    const pairs = decoded.map((key, index) => [key, index])
    assert.deepEqual(parse(), parseByStandard(`${new URLSearchParams(pairs)}`))
  }
})

test('a cached key is escaped in the dialect and charset of each call', () => {
  const cases = [
    [{}, '%E4%B8%AD+%7E=1'],
    [{ dialect: 'rfc3986' }, '%E4%B8%AD%20~=1'],
    [{ charset: 'gbk' }, '%D6%D0+%7E=1'],
  ]
  for (const [options, expected] of range(300).map(() => pick(cases))) {
    assert.equal(buildQuery({ '中 ~': 1 }, options), expected)
  }
  const options = { charset: 'iso646jp', dialect: 'rfc3986' }
  assert.equal(buildQuery({ a: '~', b: '‾' }, options), 'a=%26%23126%3B&b=~')
})

test('long values keep their order, and too many throw', () => {
  const huge = '中 '.repeat(1e4)
  const params = { a: 1, b: huge, c: huge, d: '文', e: huge, f: '' }
  assert.ok(buildQuery(params) === `${new URLSearchParams(params)}`)
  assert.throws(() => buildQuery({ a: Array(3e4).fill(huge) }), { code: 'ERR_RESULT_TOO_LONG' })
})

test('objects with cached keys match URLSearchParams', () => {
  const keys = [
    ...'abcdefghijklmnopqrst',
    'ab',
    'a b',
    '中',
    'x[]',
    '中'.repeat(20),
    'k'.repeat(30),
  ]
  const createValue = () =>
    pick([
      nextInt(1e4) - 99,
      2 ** 31 - 2 + nextInt(4),
      -0,
      'w'.repeat(nextInt(20)),
      '',
      1.5,
      true,
      undefined,
      [],
      ['a', 2],
      ['a', '中'],
      text(ANY_TEXT, pick([3, 30])),
    ])
  for (let run = 0; run < 8000; run++) {
    const params = Object.fromEntries(
      range(nextInt(pick([4, 40]))).map(() => [pick(keys), createValue()]),
    )
    const pairs = Object.entries(params).flatMap(([key, items = []]) =>
      [items].flat().map((item) => [key, `${item}`.toWellFormed()]),
    )
    assert.equal(buildQuery(params), `${new URLSearchParams(pairs)}`)
  }
})

test('a getter may write a query while another is being written', () => {
  const inner = { x: '文', y: 'z'.repeat(40), z: 1 }
  const params = {
    a: '中',
    b: 'c d',
    get c() {
      assert.throws(() => buildQuery({ ...inner, bad: {} }), TypeError)
      return buildQuery(inner)
    },
    d: 1,
  }
  assert.equal(buildQuery(params), `${new URLSearchParams(params)}`)
})

test('a charset list makes one choice for the whole query', () => {
  const charset = ['utf-8', 'gbk']
  assert.deepEqual(parseQuery('a=%CD%BC%C6%AC', { charset }), createRecord({ a: '图片' }))
  assert.deepEqual(
    parseQuery('a=%C2%A5&b=%D6%D0%CE%C4&c=é', { charset }),
    createRecord({ a: '楼', b: '中文', c: 'é' }),
  )
  assert.deepEqual(
    parseQuery(latin1('a=%C2%A5&b=\xe4\xb8\xad\xe6\x96\x87'), { charset }),
    createRecord({ a: '¥', b: '中文' }),
  )
  assert.equal(parseQuery('a=%A4%A4&cs=big5', { charset, charsetField: 'cs' }).a, '中')
})

test('fatal names the offset in the whole query', () => {
  for (const form of [String, Buffer.from]) {
    const parseStrictly = (query) => () => parseQuery(form(query), { fatal: true })
    assert.throws(parseStrictly('?a=1&b=x%FF'), {
      name: 'URIError',
      code: 'ERR_MALFORMED_BYTES',
      offset: 8,
    })
    assert.throws(parseStrictly('a=1&b%=2'), {
      code: 'ERR_MALFORMED_ESCAPE',
      offset: 5,
      message: /offset 5/,
    })
  }
  assert.throws(() => parseQuery(latin1('a=1&b=\xff'), { fatal: true }), { offset: 6 })
  assert.throws(() => parseQuery('a=1&b=%FF%', { fatal: true, raw: true }), {
    code: 'ERR_MALFORMED_ESCAPE',
    offset: 9,
  })
  assert.deepEqual(parseQuery('b=%FF', { fatal: true, raw: true }).b, hex('ff'))
})

test('unicodeEscapes and numericReferences', () => {
  const query = '%u4E2D=%uD83D%uDE00+%u0026&b=%D6%D0%26%23128512%3B'
  assert.deepEqual(
    parseQuery(query, { charset: 'gbk', unicodeEscapes: true, numericReferences: true }),
    createRecord({ 中: '😀 &', b: '中😀' }),
  )
  assert.deepEqual(
    parseQuery(query, { charset: 'gbk' }),
    createRecord({ '%u4E2D': '%uD83D%uDE00 %u0026', b: '中&#128512;' }),
  )
  assert.equal(
    parseQuery(query, { unicodeEscapes: true, raw: true }).中.toString(),
    '%uD83D%uDE00 %u0026',
  )
})

test('raw values can be written back', () => {
  const query = 'a=%A2%E3+%80&a=&b=%26%FF'
  assert.equal(buildQuery(parseQuery(query, { raw: true })), query)
  const value = new Uint8Array([0xd6, 0x3d]).buffer
  assert.equal(buildQuery({ z: 1, y: value, x: '中' }, { sort: true }), 'x=%E4%B8%AD&y=%D6%3D&z=1')
  assert.equal(setQuery('?a=1&b=2', { a: new DataView(value) }), '?a=%D6%3D&b=2')
})

const SIGNING = { dialect: 'rfc3986', sort: 'escaped' }

test("sort: 'escaped' gives the order of RFC 5849, section 3.4.1.3.2", () => {
  const params = [
    ['b5', '=%3D'],
    ['a3', 'a'],
    ['c@', ''],
    ['a2', 'r b'],
    ['oauth_consumer_key', '9djdj82h48djs9d2'],
    ['oauth_token', 'kkk9d7dh3k39sjv7'],
    ['oauth_signature_method', 'HMAC-SHA1'],
    ['oauth_timestamp', 137131201],
    ['oauth_nonce', '7d8f3e4a'],
    ['c2', ''],
    ['a3', '2 q'],
  ]
  assert.equal(
    buildQuery(params, SIGNING),
    'a2=r%20b&a3=2%20q&a3=a&b5=%3D%253D&c%40=&c2=&oauth_consumer_key=9djdj82h48djs9d2' +
      '&oauth_nonce=7d8f3e4a&oauth_signature_method=HMAC-SHA1&oauth_timestamp=137131201' +
      '&oauth_token=kkk9d7dh3k39sjv7',
  )
})

test("sort: 'escaped' gives the canonical query of aws4", () => {
  for (let run = 0; run < 1000; run++) {
    // aws4 drops an empty key.
    const pairs = range(1 + nextInt(8)).map(() => [
      pick([...'a-中@']) + text(WELL_FORMED, 1),
      text(WELL_FORMED, 3),
    ])
    const request = { service: 'sqs', path: `/?${new URLSearchParams(pairs)}` }
    const signer = new aws4.RequestSigner(request, { accessKeyId: 'a', secretAccessKey: 'b' })
    assert.equal(buildQuery(pairs, SIGNING), signer.canonicalString().split('\n')[2])
  }
})

test('a key that V8 would hash by its length throws', () => {
  const key = 'k'.repeat(16383)
  assert.deepEqual(Object.keys(parseQuery(`${key}=1`)), [key])
  const expectedError = { name: 'RangeError', code: 'ERR_KEY_TOO_LONG' }
  assert.throws(() => parseQuery(`${key}k=1`), expectedError)
  assert.throws(() => setQuery('/', [[`${key}k`, 1]]), expectedError)
})

test('setQuery matches splitting and joining', () => {
  for (let run = 0; run < 20000; run++) {
    const query = text(['a', '%61', 'b', 'c', '=', '&', '&', '&'], 7)
    const changes = { a: pick([undefined, 1, [1, 2]]), b: pick([undefined, 3]) }
    const pending = new Map(
      Object.keys(changes).map((key) => [key, buildQuery({ [key]: changes[key] })]),
    )
    const fields = (query === '' ? [] : query.split('&')).flatMap((field) => {
      const key = decodeURIComponent(field.split('=')[0])
      if (!pending.has(key)) return [field]
      const replacement = pending.get(key)
      pending.set(key, '')
      return replacement || []
    })
    const added = [...pending.values()].filter(Boolean)
    if (added.length > 0 && fields.at(-1) === '') fields.pop()
    const changed = [...fields, ...added].join('&')
    assert.equal(
      setQuery(`/?${query}`, changes),
      changed === '' && query !== '' ? '/' : `/?${changed}`,
      query,
    )
  }
})

const FORM_TYPE = 'application/x-www-form-urlencoded'
const PARSERS = {
  parseQuery,
  parseQueryEntries: (...args) => Object.fromEntries(parseQueryEntries(...args)),
  parse_str: php.parse_str,
}

test('the charset is that of charsetField, else of contentType, else charset', () => {
  const defaults = { charset: ['utf-8', 'gbk'], charsetField: 'cs' }
  const padding = 'x=1&'.repeat(100)
  const cases = [
    ['a=%D0%BB%D0%BB', `${FORM_TYPE}; charset=GBK`, '谢谢'],
    ['a=%D0%BB%D0%BB', `${FORM_TYPE};CHARSET="utf-8"`, 'лл'],
    ['a=Jos%E9', `${FORM_TYPE}; charset=ISO-8859-1`, 'José'],
    ['a=%A4%A4&cs=big5', `${FORM_TYPE}; charset=gbk`, '中'],
    [`a=%A4%A4&${padding}%63s=big5`, `${FORM_TYPE}; charset=gbk`, '中'],
    ['a=%A4%A4&cs=big5', `${FORM_TYPE}; charset=unknown`, '中'],
    ['cs=&a=%A4%A4', `${FORM_TYPE}; charset=big5`, '中'],
    ['a=~&cs=iso646jp', FORM_TYPE, '‾'],
    ...[FORM_TYPE, `${FORM_TYPE}; charset=`, `${FORM_TYPE}; x="; charset=big5"`, '', null].map(
      (contentType) => ['a=%D6%D0%CE%C4', contentType, '中文'],
    ),
  ]
  for (const [name, parse] of Object.entries(PARSERS)) {
    for (const [query, contentType, expected] of cases) {
      for (const input of [query, Buffer.from(query)]) {
        const options = { ...defaults, contentType }
        assert.equal(parse(input, options).a, expected, `${name} ${query} ${contentType}`)
        assert.equal(parse(input, { ...options, fatal: true }).a, expected)
      }
    }
    assert.equal(parse('a=%A4%A4', { contentType: `${FORM_TYPE}; charset=big5` }).a, '中')
    for (const options of [{}, defaults]) {
      assert.throws(() => parse('a=1', { ...options, contentType: `${FORM_TYPE}; charset=nope` }), {
        code: 'ERR_UNKNOWN_ENCODING',
        message: /'nope'/,
      })
    }
    assert.throws(() => parse('a=1', { charset: ['utf-8', 'nope'] }), {
      code: 'ERR_UNKNOWN_ENCODING',
    })
    assert.throws(() => parse('a=1', { charset: [] }), { code: 'ERR_INVALID_ARG_VALUE' })
    assert.throws(() => parse('a=1', { contentType: 1 }), { message: /^contentType/ })
    assert.throws(() => parse('a=1', { contentType: 'a'.repeat(65537) }), RangeError)
  }
})

test('a charset list selects for a query what it selects for percentDecode', () => {
  const pieces = [
    '%D6%D0',
    '%CE%C4',
    '%E4%B8%AD',
    '%C3%A9',
    '%D0%BB',
    '%82%A0',
    '%41',
    '+',
    'a',
    'é',
  ]
  const lists = [
    ['utf-8', 'gbk'],
    ['gbk', 'utf-8'],
    ['utf-8', 'shift_jis', 'windows-1252'],
    ['utf-8', 'iso-2022-jp'],
  ]
  for (let run = 0; run < 2000; run++) {
    const fieldCount = run % 100 ? 1 + nextInt(3) : 2000
    const query = range(fieldCount)
      .map(() => `k=${text(pick([pieces, pieces, ['a', '+']]), 4)}`)
      .join('&')
    const charset = pick(lists)
    const decoded = parseQueryEntries(query, { charset }).map((entry) => entry.join('='))
    assert.equal(decoded.join('&'), percentDecode(query, { charset, plusAsSpace: true }))
  }
})

test('a list that is modified between calls is read again', () => {
  const charset = ['utf-8', 'gbk']
  assert.equal(parseQuery('a=%D6%D0%CE%C4', { charset }).a, '中文')
  charset[1] = 'windows-1252'
  assert.equal(parseQuery('a=%D6%D0%CE%C4', { charset }).a, 'ÖÐÎÄ')
})

test('a URL is parsed as its query', () => {
  const url = new URL('https://example.test/p??a=1&b=%D6%D0#c=2')
  assert.deepEqual(parseQuery(url, { charset: 'gbk' }), createRecord({ '?a': '1', b: '中' }))
  assert.deepEqual(parseQueryEntries(new URL('https://example.test/')), [])
  assert.throws(() => parseQuery({}), { code: 'ERR_INVALID_ARG_TYPE', message: /^query/ })
})

test('parseQueryEntries keeps the order, and under raw returns keys as bytes', () => {
  assert.deepEqual(parseQueryEntries('?b=1&2=x&&b&1=y'), [
    ['b', '1'],
    ['2', 'x'],
    ['b', ''],
    ['1', 'y'],
  ])
  // Enough runs for the key cache to admit `cs`.
  for (let run = 0; run < 600; run++) {
    parseQuery('cs=1')
    assert.deepEqual(
      parseQueryEntries(latin1('%D6%D0+\xff=%A2%E3&cs=gbk'), { raw: true, charsetField: 'cs' }),
      [
        [hex('d6d020ff'), hex('a2e3')],
        [latin1('cs'), latin1('gbk')],
      ],
    )
  }
  assert.throws(() => parseQueryEntries('a&b&c', { maxKeys: 2 }), { code: 'ERR_TOO_MANY_FIELDS' })
  assert.throws(() => parseQueryEntries('a=1&%=', { raw: true, fatal: true }), { offset: 4 })
})
