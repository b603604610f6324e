'use strict'

const assert = require('node:assert/strict')
const { execFileSync } = require('node:child_process')
const { test } = require('node:test')
const { php, percentDecodeBytes } = require('..')
const { WELL_FORMED, needsProgram, createRandom, range } = require('./support')

const needsPhp = needsProgram('php')
const { nextInt, pick, text } = createRandom(8)

/** Returns the value of a PHP expression in `$x`, for each input. */
function evaluateInPhp(expression, inputs) {
  const program = `
    function deserialize($x) {
      if (!is_array($x)) return $x;
      if (isset($x['float'])) return unpack('E', hex2bin($x['float']))[1];
      $array = [];
      foreach ($x['entries'] as [$key, $value]) $array[$key] = deserialize($value);
      return $array;
    }
    function parse_query($x) { parse_str($x, $result); return $result; }
    $inputs = json_decode(file_get_contents('php://stdin'), true);
    echo json_encode(array_map(fn($x) => ${expression}, $inputs), JSON_THROW_ON_ERROR);`
  // Warnings, such as PHP 8.5's for NAN as a string, must stay out of the JSON.
  const settings = ['-n', '-d', 'display_errors=stderr']
  return JSON.parse(
    execFileSync('php', [...settings, '-r', program], {
      stdio: 'pipe',
      input: JSON.stringify(inputs),
      maxBuffer: Infinity,
    }),
  )
}

/** Returns `value` in the form that `deserialize` above accepts. */
function serializeForPhp(value) {
  if (typeof value === 'number' && !Number.isSafeInteger(value)) {
    const bytes = Buffer.alloc(8)
    bytes.writeDoubleBE(value)
    return { float: bytes.toString('hex') }
  }
  if (typeof value !== 'object' || value === null) return value ?? null
  return {
    entries: (value instanceof Map ? [...value] : Object.entries(value)).map(([key, item]) => [
      key,
      serializeForPhp(item),
    ]),
  }
}

const assertMatches = (inputs, run, expected) =>
  inputs.forEach((input, index) => assert.deepEqual([input, run(input)], [input, expected[index]]))

test("PHP's warnings do not reach its results", needsPhp, () => {
  assert.deepEqual(evaluateInPhp('trigger_error($x, E_USER_WARNING)', ['warning']), [true])
})

test('the encoders cast a scalar as PHP does', needsPhp, () => {
  const scalars = [12345, -7, 1.5, 0.1 + 0.2, 1e25, -1e-7, NaN, -Infinity, true, false]
  for (const name of ['urlencode', 'rawurlencode']) {
    assertMatches(
      scalars,
      php[name],
      evaluateInPhp(`${name}(deserialize($x))`, scalars.map(serializeForPhp)),
    )
    assert.equal(php[name](2n ** 70n), '1180591620717411303424')
    assert.throws(() => php[name](null), { code: 'ERR_INVALID_ARG_TYPE' })
  }
})

test('the encoders and decoders match PHP', needsPhp, () => {
  const texts = [
    String.fromCharCode(...range(256)),
    ...range(2000).map(() => text([...WELL_FORMED, '%2b', '%ff'], 40)),
  ]
  for (const name of ['urlencode', 'rawurlencode'])
    assertMatches(texts, php[name], evaluateInPhp(`${name}($x)`, texts))
  for (const name of ['urldecode', 'rawurldecode']) {
    const bytes = evaluateInPhp(`bin2hex(${name}($x))`, texts).map((digits) =>
      Buffer.from(digits, 'hex'),
    )
    assertMatches(texts, php[name], bytes.map(String))
    assertMatches(
      texts,
      (input) => percentDecodeBytes(input, { plusAsSpace: name === 'urldecode' }),
      bytes,
    )
  }
})

test('http_build_query on nested data', needsPhp, () => {
  const createKey = () =>
    pick([
      text(WELL_FORMED, 3),
      `${nextInt(5) - 1}`,
      '01',
      '9223372036854775807',
      '9223372036854775808',
    ])
  const createEntries = (depth) =>
    range(nextInt(4)).map(() => [createKey(), createValue(depth + 1)])
  const containers = [
    (depth) => Object.fromEntries(createEntries(depth)),
    (depth) => new Map(createEntries(depth)),
    (depth) => createEntries(depth).map((entry) => entry[1]),
  ]
  const createValue = (depth) =>
    depth < 4 && nextInt(3) === 0
      ? pick(containers)(depth)
      : pick([text(WELL_FORMED, 6), nextInt(99) - 9, 1.5, true, false, null, undefined])
  const inputs = range(2000).map(() => pick(containers)(0))
  assertMatches(
    inputs,
    php.http_build_query,
    evaluateInPhp('http_build_query(deserialize($x))', inputs.map(serializeForPhp)),
  )
  assertMatches(
    inputs,
    (input) =>
      php.http_build_query(input, {
        numericPrefix: 'n $&',
        separator: '&amp;',
        encoding: 'rfc3986',
      }),
    evaluateInPhp(
      `http_build_query(deserialize($x), 'n $&', '&amp;', PHP_QUERY_RFC3986)`,
      inputs.map(serializeForPhp),
    ),
  )
})

test('http_build_query on floats', needsPhp, () => {
  const edges = [
    0.1 + 0.2,
    1e-5,
    1e-4,
    2 ** 53,
    1e25,
    NaN,
    Infinity,
    -Infinity,
    5e-324,
    Number.MAX_VALUE,
    99999999999999.9,
    0.00009999999999999999,
  ]
  const numbers = [
    ...edges,
    ...range(3000).map(() => (nextInt(2 ** 32) / 7 - 2 ** 28) * 10 ** (nextInt(50) - 35)),
    ...range(1000).map(() => nextInt(2 ** 30) * 2 ** nextInt(16) + 2 ** -(1 + nextInt(6))),
  ]
  assertMatches(
    numbers,
    (number) => php.http_build_query([number]),
    evaluateInPhp('http_build_query([deserialize($x)])', numbers.map(serializeForPhp)),
  )
})

test('parse_str', needsPhp, () => {
  const pieces = [
    ...'aab01[[]]. +=&&_中',
    '[]',
    '[0]',
    '[1]',
    '[-5]',
    '[a]',
    '%5B',
    '%5D',
    '%00',
    '%09',
    '%2',
    '[9223372036854775807]',
    '[-9223372036854775808]',
    '__proto__',
    '_Host-',
    '[__Host-]',
  ]
  const queries = ['a=1\0&b=2', '?a=1', ...range(20000).map(() => text(pieces, 24))].filter(
    (query) => !/%2[0-9ab]/.test(query),
  )
  // Fields that share the start of their names.
  const ends = [
    'a]',
    'b]',
    ']',
    '0]',
    '7]',
    ' ]',
    'b][c]',
    'b]x',
    'b',
    'b%00]',
    '__Host-]',
    'b[c]',
    'b]]',
  ]
  for (let run = 0; run < 10000; run++) {
    const start = pick([
      'a[',
      'a[b][',
      'a[][',
      'a[0][',
      'a[ ][',
      'a.b[',
      ' a[',
      'a[b]c[',
      '__Host-[',
    ])
    const createName = () => (nextInt(9) ? start + pick(ends) : pick(['a', 'a[b]', 'a[]']))
    queries.push(
      range(5)
        .map((index) => `${createName()}=${index}`)
        .join('&'),
    )
  }
  const expected = evaluateInPhp('parse_query($x)', queries).map((result) => ({ ...result }))
  assertMatches(queries, (query) => JSON.parse(JSON.stringify(php.parse_str(query))), expected)
})

test('inputs that other packages get wrong, and charsets', () => {
  assert.equal(php.urldecode('%E4%B8%AD50%'), '中50%')
  assert.equal(php.urlencode('a ~*('), 'a+%7E%2A%28')
  assert.equal(
    php.http_build_query({ 中: ['文', 2n ** 70n] }, { charset: 'gbk' }),
    '%D6%D0%5B0%5D=%CE%C4&%D6%D0%5B1%5D=1180591620717411303424',
  )
  // The second byte of 乕 is a bracket.
  assert.deepEqual({ ...php.parse_str('%81%5B[]=%CE%C4', { charset: 'gbk' }) }, { 乕: ['文'] })
})

test('hostile input results in a clear error or a small object', () => {
  const parsed = php.parse_str(
    '__proto__[x]=1&constructor[prototype][y]=2&a[999999999]=3&a[]=4&b[]=5&b[length]=6',
  )
  assert.equal(
    JSON.stringify(parsed),
    '{"__proto__":{"x":"1"},"constructor":{"prototype":{"y":"2"}},"a":{"999999999":"3","1000000000":"4"},"b":{"0":"5","length":"6"}}',
  )
  assert.deepEqual([parsed, parsed.a, parsed.constructor].map(Object.getPrototypeOf), [
    null,
    null,
    null,
  ])
  assert.deepEqual([{}.x, {}.y], [undefined, undefined])

  assert.equal(php.parse_str('a[]&'.repeat(1000)).a.length, 1000)
  assert.equal(php.parse_str(`a${'[]'.repeat(64)}=1`).a.flat(63)[0], '1')
  assert.throws(() => php.parse_str('a&'.repeat(1001)), { name: 'RangeError', message: /maxVars/ })
  assert.throws(() => php.parse_str(`a${'[]'.repeat(65)}=1`), {
    name: 'RangeError',
    message: /maxDepth/,
  })

  const cycle = { a: [] }
  cycle.a.push(cycle)
  assert.throws(() => php.http_build_query(cycle), { name: 'TypeError', code: 'ERR_CYCLIC_DATA' })
  assert.throws(() => php.http_build_query(range(1e5).reduce((inner) => [inner], [1])), {
    code: 'ERR_NESTED_TOO_DEEP',
  })
  assert.equal(
    php.http_build_query({ a: Object.assign([], { 999999999: 1 }) }),
    'a%5B999999999%5D=1',
  )
  assert.throws(() => php.http_build_query({ at: new Date() }), {
    name: 'TypeError',
    message: /'at'/,
  })
  assert.throws(() => php.http_build_query({}, { encoding: 'x' }), /rfc1738 or rfc3986/)
})

test('parse_str reads no query as an empty one', () => {
  for (const query of [null, undefined]) assert.deepEqual({ ...php.parse_str(query) }, {})
})

test('data with shared containers is written in full, up to the field limit', () => {
  const createDoublingData = (times, leaf) => range(times).reduce((inner) => [inner, inner], leaf)
  assert.equal(php.http_build_query(createDoublingData(16, 1)).split('&').length, 2 ** 16)
  for (const leaf of [1, null, []]) {
    assert.throws(() => php.http_build_query(createDoublingData(60, leaf)), {
      code: 'ERR_TOO_MANY_FIELDS',
    })
  }
  const cycle = range(1e5)
  cycle.push(cycle)
  assert.throws(() => php.http_build_query(cycle), { code: 'ERR_CYCLIC_DATA' })
  assert.equal(php.http_build_query(Object.assign([1], { 2: 3, 4: 5 })), '0=1&2=3&4=5')
  const long = 'k'.repeat(16384)
  assert.throws(() => php.http_build_query({ [long]: [1] }), { code: 'ERR_KEY_TOO_LONG' })
  assert.throws(() => php.parse_str(`a[${long}]=1`), { code: 'ERR_KEY_TOO_LONG' })
})
