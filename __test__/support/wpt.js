// The subset of web-platform-tests' harness that its encoding tests use.
'use strict'

const assert = require('node:assert/strict')
const { readData } = require('.')

const WPT_DIRECTORY = 'standards/wpt-encoding'

const HELPERS = {
  setup: (prepare) => prepare(),
  subsetTest: (define, ...rest) => define(...rest),
  step_timeout: setTimeout,
  format_value: JSON.stringify,
  assert_equals: assert.equal,
  assert_not_equals: assert.notEqual,
  assert_true: (value, message) => assert.equal(value, true, message),
  assert_false: (value, message) => assert.equal(value, false, message),
  assert_array_equals: (actual, expected) => assert.deepEqual([...actual], [...expected]),
  assert_throws_js: (Class, call) => assert.throws(call, (error) => error.constructor === Class),
  promise_rejects_js: (_, Class, promise) =>
    assert.rejects(promise, (error) => error.constructor === Class),
  createBuffer: (kind, length) => new globalThis[kind](length),
  readableStreamFromArray: (chunks) =>
    new ReadableStream({
      start(controller) {
        for (const chunk of chunks) controller.enqueue(chunk)
        controller.close()
      },
    }),
  async readableStreamToArray(stream) {
    const chunks = []
    await stream.pipeTo(new WritableStream({ write: (chunk) => void chunks.push(chunk) }))
    return chunks
  },
}

/** Returns the tests that `file` defines, as `{ run, name }`. `classes` replace the global ones. */
function loadWptTests(file, classes) {
  const tests = []
  const define = (run, name) => tests.push({ run, name })
  const scope = {
    ...HELPERS,
    ...classes,
    self: { TextEncoderStream, ...classes },
    test: define,
    promise_test: define,
    encodings_table: JSON.parse(readData('standards/whatwg-encoding/encodings.json')),
  }
  const source = readData(`${WPT_DIRECTORY}/${file}`, 'utf8')
  // A relative script is the test's own data. `HELPERS` replaces the other scripts.
  const data = [...source.matchAll(/^\/\/ META: script=\.\/(.*)/gm)].map(([, name]) =>
    readData(`${WPT_DIRECTORY}/${file}/../${name}`, 'utf8'),
  )
  new Function(
    ...Object.keys(scope),
    [...data, source].join('\n').replace(/^(import .*|export )/gm, ''),
  )(...Object.values(scope))
  return tests
}

module.exports = { WPT_DIRECTORY, loadWptTests }
