'use strict'

const assert = require('node:assert/strict')
const { test } = require('node:test')
const { utf16toEntities, escapeAstral, unescapeAstral } = require('..')
const { ANY_TEXT, allCodePoints, createRandom } = require('./support')

const escapeByRecipe = (text) =>
  text.replace(/[\u{10000}-\u{10ffff}]/gu, (character) => `&#${character.codePointAt(0)};`)

test('every code point', () => {
  for (const text of allCodePoints(0x8000)) {
    assert.ok(
      utf16toEntities(text) === escapeByRecipe(text) && escapeAstral(text) === escapeByRecipe(text),
    )
    assert.ok(unescapeAstral(escapeByRecipe(text)) === text)
  }
})

test('text that looks like a reference survives the round trip', () => {
  assert.equal(escapeAstral('😈 &#128520;'), '&#128520; &#38;#128520;')
  const { text } = createRandom(3)
  for (let run = 0; run < 20000; run++) {
    const input = text(
      run % 2 ? ANY_TEXT : ['&', '#38;', '#128520;', '#', '65536', ';', '😈', '\ud83d'],
      40,
    )
    assert.equal(utf16toEntities(input), escapeByRecipe(input))
    assert.equal(unescapeAstral(escapeAstral(input)), input)
    assert.doesNotMatch(escapeAstral(input), /[\u{10000}-\u{10ffff}]/u)
  }
})

test('other references are unchanged', () => {
  const text = '<b>&amp; &#38; &#60; &#65535; &#1114112; &#0128520; &#x1F608; &#128520'
  assert.deepEqual([escapeAstral(text), unescapeAstral(text)], [text, text])
})

test('only strings are accepted', () => {
  for (const convert of [utf16toEntities, escapeAstral, unescapeAstral]) {
    assert.throws(() => convert(5), { name: 'TypeError', code: 'ERR_INVALID_ARG_TYPE' })
  }
})
