'use strict'

const assert = require('node:assert/strict')
const nodeQuerystring = require('node:querystring')
const { test } = require('node:test')
const querystring = require('bianma/querystring')
const { ANY_TEXT, needsNode, createRandom, range } = require('./support')

const { nextInt, pick, text } = createRandom(15)
const createRecord = (object) => Object.assign(Object.create(null), object)

const SEPARATORS = [
  ...[undefined, null, '', '&', '=', ';', '+', '%', '4', ' ', '中', 1, 12],
  ...['&&', '&amp;', '=>', '==', '+&', '%4', '1x', 'aab', '😀', '\r\n'],
]
const ASCII = [...'ab14x&&==;+% >', '%41', '%2B', '%26', '%E4%B8%AD', '%E4', '&amp;', '__proto__']

/** Returns the result of `call`, or the class and code of its error. */
function captureResult(call) {
  try {
    return call()
  } catch ({ name, code }) {
    return { name, code }
  }
}

function assertMatchesNode(name, ...args) {
  const [actual, expected] = [querystring, nodeQuerystring].map((module) =>
    captureResult(() => module[name](...args)),
  )
  const getKeyOrder = (result) => (typeof result === 'object' ? Object.keys(result) : [])
  assert.deepEqual([args, actual, getKeyOrder(actual)], [args, expected, getKeyOrder(expected)])
}

test('parse matches Node for any separators and options', needsNode, () => {
  const decoders = [
    undefined,
    'no function',
    (part) => `<${part}>`,
    decodeURIComponent,
    nodeQuerystring.unescape.bind(),
  ]
  for (let run = 0; run < 60000; run++) {
    const [sep, eq] = run % 3 ? [pick(SEPARATORS), pick(SEPARATORS)] : []
    const maxKeys = pick([undefined, 0, 1, 2, 3, -1, 1.5, NaN, Infinity, '1'])
    const options = pick([
      undefined,
      null,
      { maxKeys },
      { maxKeys, decodeURIComponent: pick(decoders) },
    ])
    // Non-ASCII text appears only beside valid escapes, where the results are equal.
    const isWide = /[^\0-\x7f]/.test(`${sep}${eq}`) || run % 7 === 0
    const pieces = [
      ...(isWide ? [...'ab&=+中😀', '\ud800', '%20'] : ASCII),
      `${sep ?? '&'}`,
      `${eq ?? '='}`,
    ]
    const query = text(pieces, 14)
    if (!isWide || !/[%124]/.test(`${sep}${eq}`))
      assertMatchesNode('parse', query, sep, eq, options)
  }
  for (const query of [
    undefined,
    null,
    1,
    {},
    Buffer.from('a=1'),
    '?a=1',
    'a&'.repeat(1001),
    `${'&'.repeat(1000)}a`,
    'k'.repeat(2e4),
  ]) {
    assertMatchesNode('decode', query)
  }
})

test('stringify matches Node for any separators, options and values', needsNode, () => {
  const others = [
    0,
    -0,
    -1.5,
    1e21,
    -1e21,
    NaN,
    Infinity,
    2n ** 70n,
    true,
    false,
    null,
    undefined,
    {},
    [[1]],
    new Date(0),
    Symbol(),
    () => {},
    Buffer.of(1),
    Object('a'),
  ]
  const createScalar = () => (nextInt(2) ? text(ANY_TEXT, pick([2, 30])) : pick(others))
  const createValue = () => (nextInt(5) ? createScalar() : range(nextInt(3)).map(createScalar))
  const encoders = [
    undefined,
    1,
    (part) => `<${part}>`,
    (part) => [part.length],
    encodeURIComponent,
  ]
  for (let run = 0; run < 20000; run++) {
    const object = Object.fromEntries(
      range(nextInt(5)).map(() => [
        nextInt(2) ? pick([...'abc']) : text(ANY_TEXT, 2),
        createValue(),
      ]),
    )
    const options = pick([undefined, null, { encodeURIComponent: pick(encoders) }])
    assertMatchesNode(
      'stringify',
      object,
      ...(run % 2 ? [pick(SEPARATORS), pick(SEPARATORS), options] : []),
    )
  }
  const inherits = Object.assign(Object.create({ a: 1 }), { b: Array(2) })
  for (const object of [...others, 'ab', ['a', 'b'], new Map([[1, 2]]), inherits])
    assertMatchesNode('encode', object)
})

test('escape and unescape match Node', needsNode, () => {
  for (let run = 0; run < 10000; run++) {
    assertMatchesNode('escape', text(ANY_TEXT, 20))
    assertMatchesNode('unescape', text(ASCII, 9), pick([undefined, true]))
    // The low bytes of the last three are `%`, `+` and `1`.
    const input = text([...ASCII, ...'é\xff中😀\u0125\u012b\u0131'].slice(0, pick([15, 99])), 9)
    assertMatchesNode('unescapeBuffer', input, pick([undefined, true]))
  }
  const both = { toString: () => 'a b', valueOf: () => 'c d' }
  for (const value of [undefined, null, 1e21, 1n, true, [1, 2], both]) {
    assertMatchesNode('escape', value)
    assertMatchesNode('unescape', value)
  }
  assertMatchesNode('escape', Symbol())
})

test('literal text beside an invalid escape is preserved', () => {
  assert.equal(querystring.unescape('中%41%'), '中A%')
  assert.deepEqual(querystring.parse('a=中%FF'), createRecord({ a: '中\ufffd' }))
  assert.deepEqual(querystring.parse('a::中%FF', '&&', '::'), createRecord({ a: '中\ufffd' }))
})

test('parse stops before long keys would take quadratic time', () => {
  const query = range(100)
    .map((index) => `${'k'.repeat(16400)}${index + 100}=1`)
    .join('&&')
  for (const sep of ['&', '&&']) assert.equal(Object.keys(querystring.parse(query, sep)).length, 64)
})

test('charset', () => {
  const object = createRecord({ 中: ['文 镕', '1'] })
  for (const [sep, eq] of [
    ['&', '='],
    ['||', '::'],
  ]) {
    const query = querystring.stringify(object, sep, eq, { charset: 'gbk' })
    assert.equal(query, `%D6%D0${eq}%CE%C4%20%E9F${sep}%D6%D0${eq}1`)
    assert.deepEqual(querystring.parse(query, sep, eq, { charset: 'gbk' }), object)
    assert.deepEqual(querystring.parse(query, sep, eq, { charset: ['utf-8', 'gbk'] }), object)
  }
  assert.throws(() => querystring.parse('a', null, null, { charset: 'nope' }), {
    code: 'ERR_UNKNOWN_ENCODING',
  })
})

test('escape and unescape can be replaced on the module, as in Node', (t) => {
  const { escape, unescape } = querystring
  t.after(() => Object.assign(querystring, { escape, unescape }))
  querystring.escape = querystring.unescape = (part) => part.toUpperCase()
  assert.equal(querystring.stringify({ a: 'b c' }), 'A=B C')
  assert.deepEqual(querystring.parse('a=b+c'), createRecord({ A: 'B%20C' }))
})

test('every name can be imported', async () => {
  const imported = await import('bianma/querystring')
  for (const name of [
    'parse',
    'stringify',
    'escape',
    'unescape',
    'unescapeBuffer',
    'decode',
    'encode',
  ]) {
    assert.equal(typeof imported[name], 'function')
    assert.equal(imported[name], imported.default[name])
  }
})
