'use strict'

const assert = require('node:assert/strict')
const { once } = require('node:events')
const { test } = require('node:test')
const { gzipSync } = require('node:zlib')
const { decodeHtml, decodeHtmlStream, decodeResponse, encode } = require('..')
const { splitIntoChunks, hex, join, needsData, readPages, startServer } = require('./support')

const TEXT = '<title>编码与解码</title><p>网页常常没有说明自己的编码,或者说错了。'
const GBK = encode(TEXT, 'gbk')

async function assertStreamMatches(bytes, size, options) {
  const stream = decodeHtmlStream(options)
  const [events, parts] = [[], []]
  stream.on('encoding', (...event) => events.push([...event, /^[\0-\x7f]*$/.test(parts.join(''))]))
  stream.on('data', (part) => parts.push(part))
  for (const chunk of splitIntoChunks(bytes, size)) stream.write(chunk)
  await once(stream.end(), 'end')
  const { text, encoding, source } = decodeHtml(bytes, options)
  assert.deepEqual(events, [[encoding, source, true]])
  assert.ok(parts.join('') === text, `in chunks of ${size}`)
}

test('the stream outputs the text of decodeHtml, at every chunk size', async () => {
  const pages = [
    GBK,
    join('\ufeff', TEXT),
    encode(TEXT, 'utf-16be'),
    encode('日本語です', 'iso-2022-jp'),
    join(''),
    join('<meta charset=hz-gb-2312>'),
  ]
  for (const page of pages) {
    for (let size = 1; size <= page.length + 1; size++) {
      for (const options of [{}, { strict: true }, { contentType: 'text/html;charset=utf-8' }])
        await assertStreamMatches(page, size, options)
    }
  }
})

test('the stream, on the real pages', needsData, async () => {
  for (const [index, { bytes }] of readPages().entries()) {
    await assertStreamMatches(
      bytes,
      [7, 1000, 4096, 65536][index % 4],
      index % 3 ? {} : { contentType: 'text/html;charset=latin1' },
    )
  }
})

test('the stream, when the first non-ASCII byte comes very late', async () => {
  for (const gap of [1000, 131068, 131077, 300000, 3e6]) {
    for (const start of ['', '<meta charset=utf-8>', join(hex('a9'))]) {
      // Beyond its buffer limit, a stream decides on the start of the page.
      if (gap > 1e6 && start[0] === 0xa9) continue
      for (const size of [999, 65536])
        await assertStreamMatches(join(start, 'a'.repeat(gap), '<meta charset=gbk>', GBK), size)
    }
  }
  assert.ok(decodeHtml(join(hex('a9'), 'a'.repeat(3e6), GBK)).text.endsWith(TEXT))
  await assertStreamMatches(join('a'.repeat(2 ** 18), '\ufeff', TEXT), 2 ** 16)
})

test('the stream, on NULs or UTF-16 beside a long run of ASCII', async () => {
  const options = { contentType: 'text/html; charset=utf-8' }
  const start = '<!DOCTYPE html><html><head><meta charset=utf-8><title>'
  const utf16 = encode('Annual report of the company, 年度报告', 'utf-16le')
  for (const rowCount of [3000, 9000, 30_000]) {
    const rows = '<p>plain words</p>\n'.repeat(rowCount)
    const page = join(start, encode('Annual report of the company', 'utf-16le'), '</title>', rows)
    assert.equal(decodeHtml(page, options).encoding, 'utf-8')
    await assertStreamMatches(page, 4096, options)
    await assertStreamMatches(join(rows, Buffer.alloc(5e5, utf16)), 4096)
  }
})

test('the stream, after thousands of unknown labels', async () => {
  const labels = '<meta charset=bogus>'.repeat(6500)
  await assertStreamMatches(join(labels, Buffer.alloc(3e6, 'a'), GBK), 65536)
  await assertStreamMatches(join(Buffer.alloc(8192, GBK), labels, Buffer.alloc(8e5, 'a')), 65536)
})

test('the stream buffers less than 1 MiB', () => {
  for (const start of ['', '©', GBK]) {
    const stream = decodeHtmlStream()
    let bufferedLength = 0
    stream.write(Buffer.from(start))
    for (let chunk = 0; chunk < 200; chunk++) {
      stream.write(Buffer.alloc(16384, 'a'))
      bufferedLength += 16384 - (stream.read()?.length ?? 0)
      assert.ok(bufferedLength < 2 ** 20)
    }
  }
})

test('decodeResponse', async (t) => {
  let infiniteClosed
  const routes = {
    '/gzip': (response) =>
      response
        .writeHead(200, { 'content-encoding': 'gzip', 'content-type': 'text/html; charset=GBK' })
        .end(gzipSync(GBK)),
    '/moved': (response) => response.writeHead(302, { location: '/gzip' }).end(),
    '/empty': (response) => response.writeHead(204).end(),
    '/broken': (response) =>
      response.writeHead(200, { 'content-length': 999 }).write(GBK, () => response.destroy()),
    '/infinite': (response) => {
      infiniteClosed = once(response, 'close')
      response.write(Buffer.alloc(5000))
    },
  }
  const origin = await startServer(t, (request, response) => routes[request.url](response))
  const fetchPage = async (route, options) => decodeResponse(await fetch(origin + route), options)

  const page = { text: TEXT, encoding: 'gbk', source: 'header', confidence: 1, malformed: false }
  assert.deepEqual(
    [await fetchPage('/gzip'), await fetchPage('/moved', { maxBytes: GBK.length })],
    [page, page],
  )
  assert.equal((await fetchPage('/empty')).text, '')
  await assert.rejects(fetchPage('/broken'), TypeError)
  await assert.rejects(fetchPage('/infinite', { maxBytes: 4999 }), {
    name: 'RangeError',
    code: 'ERR_BODY_TOO_LARGE',
  })
  await infiniteClosed

  const response = new Response(GBK)
  assert.equal((await decodeResponse(response)).text, TEXT)
  await assert.rejects(decodeResponse(response), { code: 'ERR_BODY_USED' })
  await assert.rejects(decodeResponse(GBK), { code: 'ERR_INVALID_ARG_TYPE' })
})

test('Content-Language is a weak prior', async () => {
  const decode = (bytes, tags, options) =>
    decodeResponse(new Response(bytes, { headers: { 'content-language': tags } }), options)
  // These bytes are 刘磊 in GBK, and 증자 in EUC-KR.
  const name = hex('c1f5c0da')
  const [korean, unhinted] = [await decode(name, 'en, ko-KR'), await decode(name, '')]
  assert.equal(korean.text, '증자')
  assert.ok(unhinted.text !== korean.text || unhinted.confidence < korean.confidence)
  assert.equal((await decode(name, 'ko', { language: 'zh' })).text, '刘磊')
  for (const tags of ['ko', '*;?']) assert.equal((await decode(GBK, tags)).text, TEXT)
})
