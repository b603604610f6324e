// bianma/codecs and bianma/web against iconv-lite 1.1's subpaths.
'use strict'

const assert = require('node:assert/strict')
const { test } = require('node:test')
const codecs = require('bianma/codecs')
const web = require('bianma/web')
const referenceCodecs = require('iconv-lite/codecs')
const referenceWeb = require('iconv-lite/web')
const { needsNode, range } = require('./support')

const SAMPLES = { hex: '00ff', base64: 'QUJD', binary: 'aÿ' }
const ALL_BYTES = Uint8Array.from(range(256))

const pipeChunks = (chunks, stream) =>
  Array.fromAsync(ReadableStream.from(chunks).pipeThrough(stream))

/** The results of each method. `assert.deepEqual` also distinguishes a Buffer from a Uint8Array. */
async function collectResults(codec, text) {
  const bytes = codec.encode(text)
  const [encoder, decoder] = [codec.getEncoder(), codec.getDecoder()]
  const encodedChunks = await pipeChunks([text], codec.encodeWebStream())
  return [
    bytes,
    codec.encode(text, { addBOM: true }),
    codec.decode(ALL_BYTES),
    encoder.write(text),
    decoder.write(bytes) + (decoder.end() ?? ''),
    encodedChunks.map((chunk) => chunk.constructor),
    (await pipeChunks(encodedChunks, codec.decodeWebStream())).join(''),
  ]
}

test('codecs has the same exports, with the same results', async () => {
  assert.deepEqual(Object.keys(codecs).sort(), Object.keys(referenceCodecs).sort())
  for (const [name, reference] of Object.entries(referenceCodecs)) {
    const text = SAMPLES[name] ?? 'aé€я中文한😀'
    assert.deepEqual(Object.keys(codecs[name]), Object.keys(reference))
    assert.deepEqual(
      await collectResults(codecs[name], text),
      await collectResults(reference, text),
      name,
    )
  }
})

// Deno resolves `import()` in a CommonJS file to the CommonJS entry.
test('web has the same exports, except for custom codecs and backends', needsNode, async () => {
  const expected = Object.keys(referenceWeb).filter(
    (name) => !['addEncoding', 'setBackend', '__esModule'].includes(name),
  )
  const module = await import('bianma/web')
  for (const name of expected) {
    assert.equal(typeof module[name], typeof referenceWeb[name], name)
    assert.equal(web[name], module[name], name)
    if (name !== 'default') assert.equal(module.default[name], module[name], name)
  }
  assert.equal(module.default.supportsWebStreams, true)
})

test('web returns plain byte arrays that own their memory', () => {
  for (const text of ['', '中文', '中文'.repeat(20_000)]) {
    const expected = referenceWeb.encode(text, 'gbk')
    for (const bytes of [
      web.encode(text, 'gbk'),
      web.getEncoder('gbk').write(text),
      web.getCodec('gbk').createEncoder().write(text),
    ]) {
      assert.deepEqual(bytes, expected)
      assert.equal(bytes.buffer.byteLength, bytes.length)
    }
  }
  assert.equal(web.encode('😀', 'gbk', { invalidCharHandler: () => true }), null)
})
