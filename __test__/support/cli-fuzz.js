// Fuzzes the declaration rewriter: `node __test__/support/cli-fuzz.js [SEED] [COUNT]`.
'use strict'

const assert = require('node:assert/strict')
const { load } = require('cheerio')
const { encode } = require('iconv-lite')
const { Splicer, StreamEditFinder, getEncoding, parseSettings } =
  require('../../build/cli.js').internals
const { createRandom } = require('.')

const HTML_TOKENS = [
  '<meta charset=gbk>|<meta charset="gbk"/>|<META CHARSET = \'gbk\' >|<meta | charset=gbk |gbk|表|>|"|\'|=| |\n',
  '<meta http-equiv=content-type content="text/html; charset=gbk">|<meta content="charset=gbk">',
  '<!--|-->|<script>|</script>|<style>|</style>|<title>|</title>|<textarea>|</textarea>|<p a=|<p>',
].flatMap((tokens) => tokens.split('|'))
const OTHER_TOKENS = [
  '<?xml version="1.0"| encoding="gbk"|?>|<?php |<%|%>|<%--|--%>|<%@ page| pageEncoding="gbk"|\r\n|\r',
  '@charset "gbk";|#!/bin/python\n|# |coding: gbk |-*- | vim: |set |fenc=gbk |:|<![CDATA[|]]>|\0|\ufeff',
].flatMap((tokens) => tokens.split('|'))
const ALL_TOKENS = [...HTML_TOKENS, ...OTHER_TOKENS]
const settings = parseSettings({})

function rewrite(chunks, fileName, charset) {
  const splicer = new Splicer([])
  const finder = new StreamEditFinder(fileName, settings, splicer.edits)
  const pushChunk = (chunk, last) => splicer.push(finder.push(chunk, getEncoding(charset), last))
  return Buffer.concat([
    ...chunks.map((chunk) => pushChunk(chunk, false)),
    pushChunk(Buffer.of(), true),
  ])
}

/** Returns the serialized document, with the labels that parse5 finds in its elements replaced. */
function parseHtml(html, newLabel) {
  const $ = load(html)
  for (const { attribs } of $('meta')) {
    if (/^gbk(?:$|[\s/])/.test(attribs.charset?.trim()))
      attribs.charset = attribs.charset.replace('gbk', newLabel)
    if (attribs['http-equiv'] === 'content-type' && attribs.content) {
      attribs.content = attribs.content.replace('gbk', newLabel)
    }
  }
  return $.html()
}

/** Returns the number of inputs that were changed. */
function fuzzDeclarations(seed, inputCount) {
  const { pick, text: generateText, split } = createRandom(seed)
  let changedCount = 0
  for (let index = 0; index < inputCount; index++) {
    const html = `<!doctype html>${generateText(HTML_TOKENS, 10)}`
    // The script states that `<!--<script>` enters are not implemented by the tokenizer.
    if (!/<script>.*<!--.*<script>/s.test(html)) {
      const rewritten = `${rewrite([Buffer.from(html)], 'a.html', 'utf-8')}`
      assert.equal(parseHtml(rewritten, 'gbk'), parseHtml(html, 'utf-8'), html)
    }

    const text = generateText(ALL_TOKENS, 12)
    const fileName = pick(['-', 'a.html', 'a.jsp', 'a.py', 'a.rb', 'a.xml', 'a.txt'])
    const output = `${rewrite([Buffer.from(text)], fileName, 'utf-8')}`
    const context = `${fileName}: ${JSON.stringify(text)}`
    assert.equal(output.replaceAll('utf-8', 'gbk'), text, context)
    assert.equal(`${rewrite([Buffer.from(output)], fileName, 'utf-8')}`, output, context)
    const charset = pick(['utf-8', 'utf-16le', 'utf-32be'])
    const actual = rewrite(split(encode(text, charset)), fileName, charset)
    assert.deepEqual(actual, encode(output, charset), `${charset} ${context}`)
    if (output !== text) changedCount++
  }
  return changedCount
}

if (require.main === module) {
  const [seed = Date.now() >>> 0, inputCount = 1e5] = process.argv.slice(2).map(Number)
  console.log(`seed ${seed}`)
  console.log(`${fuzzDeclarations(seed, inputCount)} of ${inputCount} inputs had a declaration`)
}

module.exports = { fuzzDeclarations }
