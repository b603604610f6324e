// The options and value types of the functions that write a query.
'use strict'

const assert = require('node:assert/strict')
const { test } = require('node:test')
const vm = require('node:vm')
const qs = require('qs')
const bianma = require('..')
const querystring = require('bianma/querystring')
const { WELL_FORMED, createRandom, range } = require('./support')

const { buildQuery, buildUrl, php, setQuery } = bianma
const { nextInt, pick, text } = createRandom(24)
const ARRAY_FORMATS = ['repeat', 'brackets', 'indices', 'comma']

function createLeaf() {
  const date = new Date(nextInt(2 ** 32) * 1000)
  return pick([
    text(WELL_FORMED, pick([3, 30])),
    'a,b',
    'word',
    nextInt(99) - 9,
    1.5,
    2n,
    true,
    null,
    undefined,
    date,
  ])
}

function createObject(depth, arrayFormat) {
  const createKey = () => pick(['a', 'b', 'c d', text(WELL_FORMED, 3)])
  return Object.fromEntries(
    range(nextInt(5)).map(() => [createKey(), createValue(depth, arrayFormat)]),
  )
}

function createValue(depth, arrayFormat) {
  const kind = nextInt(4)
  if (kind === 0 && depth > 0) return createObject(depth - 1, arrayFormat)
  if (kind !== 1) return createLeaf()
  const hasOnlyLeaves = depth === 0 || arrayFormat === 'comma'
  return range(nextInt(4)).map(() =>
    hasOnlyLeaves ? createLeaf() : createValue(depth - 1, arrayFormat),
  )
}

test('arrayFormat and nested match qs.stringify', () => {
  for (let run = 0; run < 12000; run++) {
    const arrayFormat = pick(ARRAY_FORMATS)
    const nested = pick([undefined, 'brackets', 'dots'])
    const data = createObject(nested ? 3 : 0, arrayFormat)
    const expected = qs.stringify(data, { arrayFormat, allowDots: nested === 'dots' })
    const options = { arrayFormat, nested, dialect: 'rfc3986' }
    assert.equal(buildQuery(data, options), expected)
    assert.equal(buildQuery(Object.entries(data), options), expected)

    const getKey = (field) => decodeURIComponent(field.split('=')[0])
    const sorted = expected
      .split('&')
      .sort((a, b) => (getKey(a) < getKey(b) ? -1 : +(getKey(a) > getKey(b))))
    assert.equal(buildQuery(data, { ...options, sort: true }), sorted.join('&'))
  }
})

test('nested keys follow the dialect and charset', () => {
  const data = { 中: new Map([['文 ', [Buffer.of(0xff), '😀']]]) }
  const options = { nested: 'brackets', arrayFormat: 'indices', charset: 'gbk' }
  assert.equal(
    buildQuery(data, options),
    '%D6%D0%5B%CE%C4+%5D%5B0%5D=%FF&%D6%D0%5B%CE%C4+%5D%5B1%5D=%26%23128512%3B',
  )
  assert.equal(
    buildQuery({ a: { b: '/' } }, { nested: 'brackets', dialect: 'dotnet' }),
    'a%5bb%5d=%2f',
  )
  assert.equal(
    buildQuery(
      { b: ['1,2', 3], a: ',' },
      { arrayFormat: 'comma', dialect: 'uri', sort: 'escaped' },
    ),
    'a=%2C&b=1%2C2,3',
  )
})

test('data that a format cannot represent throws', () => {
  for (const arrayFormat of ARRAY_FORMATS) {
    for (const a of [{ b: 1 }, [[1]], [{ b: 1 }]]) {
      assert.throws(() => buildQuery({ a }, { arrayFormat }), {
        name: 'TypeError',
        message: /'a.*nested option/,
      })
    }
  }
  assert.throws(
    () => buildQuery({ a: [{}] }, { arrayFormat: 'comma', nested: 'dots' }),
    /'a'.*comma/,
  )
  assert.throws(() => buildQuery({ a: { b: new Set() } }, { nested: 'dots' }), /'a\.b'/)
  assert.throws(() => buildQuery({}, { arrayFormat: 'csv' }), { message: /^arrayFormat/ })
  assert.throws(() => buildQuery({}, { nested: true }), { message: /^nested/ })
})

test('nested data has the limits of php.http_build_query', () => {
  const cycle = { a: [] }
  cycle.a.push(cycle)
  const nest = (depth, wrap) => range(depth).reduce(wrap, 1)
  for (const arrayFormat of ['repeat', 'brackets', 'indices']) {
    const build = (data) => () => buildQuery(data, { nested: 'dots', arrayFormat })
    assert.throws(build(cycle), { code: 'ERR_CYCLIC_DATA' })
    assert.equal(build(nest(512, (a) => ({ a })))(), `${'a.'.repeat(511)}a=1`)
    assert.throws(build(nest(513, (a) => ({ a }))), { code: 'ERR_NESTED_TOO_DEEP' })
    assert.throws(build({ a: nest(60, (inner) => [inner, inner]) }), {
      code: 'ERR_TOO_MANY_FIELDS',
    })
  }
})

test('a Date or URL is a value, from any realm', () => {
  const redirect = new URL('https://example.test/cb?a=1#b')
  for (const at of [new Date(0), vm.runInNewContext('new Date(0)')]) {
    const expected = `${new URLSearchParams({ at: '1970-01-01T00:00:00.000Z', redirect })}`
    assert.equal(buildQuery({ at, redirect: [redirect] }), expected)
    assert.equal(setQuery('/', { at, redirect }), `/?${expected}`)
    assert.equal(buildUrl({ query: { at, redirect } }, { nested: 'dots' }), `/?${expected}`)
  }
  assert.throws(() => buildQuery({ at: new Date(NaN) }), {
    name: 'RangeError',
    code: 'ERR_INVALID_ARG_VALUE',
    message: /'at'.*Invalid Date/,
  })
})

test(
  'a Temporal value is written in its string form',
  { skip: !globalThis.Temporal && 'needs Temporal' },
  () => {
    const values = [
      Temporal.Instant.from('2026-01-02T03:04:05Z'),
      Temporal.PlainDate.from('2026-01-02'),
      Temporal.ZonedDateTime.from('2026-01-02T03:04+08:00[Asia/Shanghai]'),
      Temporal.Duration.from('P1DT2H'),
    ]
    const expected = `${new URLSearchParams(values.map((value) => ['t', value]))}`
    assert.equal(buildQuery({ t: values }), expected)
    assert.equal(buildQuery({ t: values }, { nested: 'brackets' }), expected)
  },
)

test('fatal throws for an unmappable character, and names its field', () => {
  const writers = [
    buildQuery,
    (data, options) => buildQuery(new Map(Object.entries(data)), options),
    (data, options) => buildQuery(data, { ...options, sort: true }),
    (data, options) => buildQuery(data, { ...options, sort: 'escaped' }),
    (data, options) => setQuery('/', data, options),
    (query, options) => buildUrl({ query }, options),
    php.http_build_query,
  ]
  const error = { name: 'URIError', code: 'ERR_UNMAPPABLE_CHARACTER', offset: 1 }
  // Enough runs for the keys to be cached.
  for (let run = 0; run < 3000; run++) {
    const write = pick(writers)
    const options = { charset: 'gbk', fatal: true }
    const valid = Object.fromEntries(range(nextInt(8)).map((index) => [`k${index}`, '中']))
    const name = `中𠮷${'x'.repeat(pick([0, 20, 2e4]))}`
    assert.equal(write(valid, options), write(valid, { charset: 'gbk' }))
    assert.throws(() => write({ ...valid, name, z: 1 }, options), {
      ...error,
      message: /U\+20BB7.*'name'/,
    })
    assert.throws(() => write({ ...valid, a𠮷: 1 }, options), { ...error, message: /'a𠮷'/ })
    assert.throws(() => write({ name: 'a\ud800' }, { fatal: true }), error)
  }
  assert.throws(
    () => php.http_build_query({ a: { b: ['x𠮷'] } }, { charset: 'gbk', fatal: true }),
    /'a\[b\]\[0\]'/,
  )
  for (const encode of [php.urlencode, php.rawurlencode]) {
    assert.throws(() => encode('a𠮷', { charset: 'gbk', fatal: true }), error)
    assert.equal(encode('𠮷', { charset: 'gbk' }), '%26%23134071%3B')
  }
  assert.throws(() => buildQuery({}, { fatal: 1 }), { message: /^fatal/ })
})

test('an encoding option throws a TypeError that names charset', () => {
  const options = { encoding: 'gbk' }
  const calls = [
    () => buildQuery({}, options),
    () => buildUrl({}, options),
    () => setQuery('/', {}, options),
    () => bianma.resolveUrl('http://h/', undefined, options),
    () => bianma.parseQuery('', options),
    () => bianma.parseQueryEntries('', options),
    () => bianma.encodeFormData(new FormData(), options),
    () => php.http_build_query({}, options),
    ...['urlencode', 'rawurlencode', 'urldecode', 'rawurldecode', 'parse_str'].map(
      (name) => () => php[name]('', options),
    ),
    () => querystring.parse('', null, null, options),
    () => querystring.stringify({}, null, null, options),
  ]
  for (const call of calls) assert.throws(call, { name: 'TypeError', message: /charset/ })
})

test('a query that is measured before it is written is unchanged', () => {
  const value = '中'.repeat(4000)
  const pairs = range(500).map((index) => [`k${index}`, value])
  const expected = pairs.map(([key]) => `${key}=${encodeURIComponent(value)}`).join('&')
  assert.ok(expected.length > 2 ** 24)
  for (const params of [pairs, Object.fromEntries(pairs), pairs.values()]) {
    assert.ok(buildQuery(params) === expected)
  }
})
