'use strict'

const assert = require('node:assert/strict')
const { test } = require('node:test')
const bianma = require('..')
const { ANY_TEXT, allCodePoints, captureResult, createRandom, range } = require('./support')

const formatEscape = (byte) => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`
const ORACLES = {
  encodeURIComponent,
  encodeURI,
  decodeURIComponent,
  decodeURI,
  phpUrlencode: (value) =>
    encodeURIComponent(value)
      .replace(/[!'()*]/g, (character) => formatEscape(character.charCodeAt(0)))
      .replaceAll('%20', '+'),
  phpUrldecode: (value) => decodeURIComponent(`${value}`.replaceAll('+', ' ')),
}
const ENCODERS = ['encodeURIComponent', 'encodeURI', 'phpUrlencode']
const DECODERS = ['decodeURIComponent', 'decodeURI', 'phpUrldecode']

function assertMatchesOracle(value, names = Object.keys(ORACLES)) {
  for (const name of names) {
    const [actual, expected] = [bianma, ORACLES].map((library) =>
      captureResult(() => library[name](value)),
    )
    if (actual !== expected)
      assert.deepEqual({ name, value, result: actual }, { name, value, result: expected })
  }
}

test('every code point, in long and short strings', () => {
  for (const size of [0x800, 3]) {
    for (const text of allCodePoints(size)) {
      assertMatchesOracle(text, size === 3 ? ['encodeURIComponent'] : undefined)
      if (text.isWellFormed())
        assertMatchesOracle(encodeURIComponent(text), size === 3 ? ['decodeURI'] : DECODERS)
    }
  }
})

test('every lone surrogate', () => {
  for (const unit of range(0x800)) {
    const lone = String.fromCharCode(0xd800 + unit)
    for (const text of [lone, `${'中'.repeat(unit % 70)}${lone}%41`]) assertMatchesOracle(text)
  }
})

test('every pair of escapes, and every kind of malformed escape', () => {
  for (const first of range(256)) {
    for (const second of range(256))
      assertMatchesOracle(formatEscape(first) + formatEscape(second), ['decodeURI'])
    for (const second of [0x7f, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0]) {
      for (const rest of ['%80', '%BF%80', '%80%41'])
        assertMatchesOracle(
          `long enough for vectors ${formatEscape(first)}${formatEscape(second)}${rest}`,
          DECODERS,
        )
    }
  }
  for (const text of [
    '%',
    '%4',
    '%G1',
    '%1G',
    '%%41',
    '%E4%B8',
    '%E4%B8中',
    '%E4%B8%',
    '%Ł1',
    '%4Ł',
    '%2f%2F%3b',
  ]) {
    assertMatchesOracle(text)
  }
})

test('an edge case at every position', () => {
  for (const fragment of [
    '😀',
    '\ud83d',
    '\ude00',
    'é',
    ' ',
    '%F0%9F%98%80',
    '%2f',
    '%E4%B8',
    '%',
    '+',
    'ĥ',
  ]) {
    for (const filler of ['a', '中', '%20']) {
      for (const before of [...range(140), ...range(12).map((step) => 8186 + step)]) {
        for (const after of [0, 70])
          assertMatchesOracle(filler.repeat(before) + fragment + filler.repeat(after))
      }
    }
  }
})

test('every short length, after a longer value has left its units in the engine', () => {
  for (const length of range(135)) {
    for (const filler of ['a', ' ', 'é', '中']) {
      for (const last of ['a', '/', 'é', '中', '😀', '\ud83d']) {
        bianma.encodeURIComponent('😀 '.repeat(40))
        assertMatchesOracle(filler.repeat(length) + last, ENCODERS)
        assertMatchesOracle(`aé${filler.repeat(length)}${last}a`, ENCODERS)
      }
    }
  }
})

test('every short length of escaped text, after a longer value has left its units', () => {
  for (const length of range(45)) {
    for (const last of [
      '%41',
      '%2F',
      '+',
      '%C3%A9',
      '%E4%B8%AD',
      '%F0%9F%98%80',
      '中',
      '%',
      '%4',
      '%E4%B8',
    ]) {
      bianma.decodeURIComponent('%41'.repeat(12))
      assertMatchesOracle('a'.repeat(length) + last, DECODERS)
      assertMatchesOracle(`%20${'1'.repeat(length)}${last}`, DECODERS)
    }
  }
})

test('a result does not depend on the calls before it', () => {
  const { pick, text } = createRandom(2)
  for (let run = 0; run < 20000; run++) {
    const value = text(
      pick([
        ['a', '1'],
        ['a', ' ', '/', '~'],
        ['中', 'é', '%2F'],
      ]),
      20,
    )
    assertMatchesOracle(value, [pick([...ENCODERS, ...DECODERS])])
  }
})

test('random text, as flat, sliced and concatenated strings', () => {
  const { text } = createRandom(1)
  for (let run = 0; run < 3000; run++) {
    const [a, b] = [text(ANY_TEXT, 30), text([...'ab é%2'], 60)]
    for (const value of [a, b, a + b, (b + a).slice(3), encodeURI(a.toWellFormed()) + a])
      assertMatchesOracle(value)
  }
})

test('arguments are coerced as by the globals', () => {
  const objects = [
    { toString: () => 'a b', valueOf: () => 1 },
    Object.create(null),
    [1, ' '],
    new Date(0),
  ]
  for (const value of [undefined, null, -0, 1e21, 5n, true, Symbol(), ' a ', ...objects])
    assertMatchesOracle(value)
  assert.equal(bianma.encodeURIComponent(), 'undefined')
  assert.deepEqual(['a b', 'é'].map(bianma.encodeURIComponent), ['a%20b', '%C3%A9'])
})

test('they look like the globals', () => {
  for (const name of Object.keys(ORACLES)) {
    assert.deepEqual([bianma[name].name, bianma[name].length], [name, 1])
    assert.throws(() => new bianma[name]('a'), TypeError)
  }
  for (const call of [() => bianma.encodeURI('\ud800'), () => bianma.phpUrldecode('%')]) {
    assert.throws(
      call,
      (error) =>
        error instanceof URIError && error.message === 'URI malformed' && !('code' in error),
    )
  }
})

test('they keep 71, 82 and 66 characters', () => {
  const ascii = range(128).map((code) => String.fromCharCode(code))
  assert.deepEqual(
    ENCODERS.map(
      (name) => ascii.filter((character) => bianma[name](character) === character).length,
    ),
    [71, 82, 66],
  )
})

test('round trips between dialects', () => {
  const texts = ['你好 world', 'a b', 'a+b', 'x=1&y=2', '50%']
  const countRoundTrips = (encode, decode) =>
    texts.filter((text) => bianma[decode](bianma[encode](text)) === text).length
  assert.deepEqual(
    ENCODERS.flatMap((encode) => DECODERS.map((decode) => countRoundTrips(encode, decode))),
    [5, 3, 5, 5, 5, 4, 3, 1, 5],
  )
  assert.equal(bianma.phpUrlencode('你好 world'), '%E4%BD%A0%E5%A5%BD+world')
  assert.equal(bianma.phpUrlencode(bianma.phpUrlencode('a b!')), 'a%2Bb%2521')
})
