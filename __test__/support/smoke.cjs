// Exercises the main features of an installed or bundled package. It imports nothing, so that it runs anywhere.
'use strict'

function assertEqual(actual, expected) {
  if (actual !== expected)
    throw new Error(`Expected ${`${expected}`.slice(0, 200)}, got ${`${actual}`.slice(0, 200)}`)
}

function captureError(call) {
  try {
    call()
  } catch (error) {
    return error
  }
  throw new Error(`${call} did not throw`)
}

const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('')

/** Resolves with the name of the engine that passed. */
module.exports = async function runSmokeTest(bianma) {
  const text = '编码 a+b 😀 '.repeat(200)
  const bytes = bianma.encode(text, 'gb18030')
  assertEqual(toHex(bytes.subarray(0, 4)), 'b1e0c2eb')
  for (const input of [bytes, new Uint8Array(bytes), new Uint8Array(bytes).buffer]) {
    assertEqual(bianma.decode(input, 'gbk'), text)
  }
  for (let length = 0; length < 600; length++) {
    assertEqual(bianma.encodeURIComponent('中'.repeat(length)), '%E4%B8%AD'.repeat(length))
    assertEqual(toHex(bianma.encode('镕'.repeat(length), 'gbk')), 'e946'.repeat(length))
  }
  for (const label of ['utf-8', 'utf-16le']) {
    const longText = text.repeat(1200)
    assertEqual(bianma.decode(bianma.encode(`\ufeff${longText}`, label), label), longText)
  }
  for (const label of bianma.getEncodings().filter((name) => !/^(hex|base64)/.test(name))) {
    assertEqual(bianma.decode(bianma.encode('plain 123', label), label), 'plain 123')
  }
  assertEqual(bianma.decode(Uint8Array.of(0xfb, 0xff), 'base64'), '+/8=')
  assertEqual(toHex(bianma.encode('+/8=', 'base64')), 'fbff')
  assertEqual(bianma.decodeURIComponent(encodeURIComponent(text.repeat(999))), text.repeat(999))
  assertEqual(bianma.percentEncode('\ud800 '), '%EF%BF%BD%20')
  assertEqual(bianma.decodeURI('\ud800%41'), '\ud800A')
  assertEqual(bianma.parseQuery('a=%D6%D0', { charset: 'gbk' }).a, '中')
  assertEqual(
    bianma.php.http_build_query({ a: [1], b: new Map([[2, 3]]) }),
    'a%5B0%5D=1&b%5B2%5D=3',
  )
  assertEqual(
    bianma.buildUrl({ host: '新华网.中国', query: { q: '中' } }, { charset: 'gbk' }),
    'https://xn--xkrr14bows.xn--fiqs8s/?q=%D6%D0',
  )
  assertEqual(bianma.setQuery(new URL('http://h/?a=1'), { a: 2 }), 'http://h/?a=2')
  assertEqual(bianma.resolveUrl('?q=中', 'http://h/', { charset: 'gbk' }), 'http://h/?q=%D6%D0')
  assertEqual(bianma.unescapeAstral(bianma.escapeAstral(text)), text)
  assertEqual(bianma.decodeHtml(bytes).text, text)

  // Results and errors have to belong to the caller's realm.
  assertEqual(captureError(() => bianma.decodeURI('%')) instanceof URIError, true)
  assertEqual(captureError(() => bianma.decode(bytes, 'nope')) instanceof RangeError, true)
  assertEqual(
    captureError(() => bianma.decode(bytes, 'utf-8', { fatal: true })) instanceof TypeError,
    true,
  )

  // jsdom has neither responses nor web streams.
  if (globalThis.Response) {
    assertEqual((await bianma.decodeResponse(new Response(bytes))).text, text)
    const reader = new Response(bytes).body.pipeThrough(bianma.decodeWebStream('gbk')).getReader()
    let decoded = ''
    for (let part; !(part = await reader.read()).done;) decoded += part.value
    assertEqual(decoded, text)
  }

  if (globalThis.process?.versions?.node) {
    assertEqual(globalThis.Buffer.isBuffer(bytes), true)
    const stream = bianma.decodeStream('gbk').end(bytes)
    assertEqual(
      await new Promise((resolve) => stream.collect((_, decoded) => resolve(decoded))),
      text,
    )
  } else {
    assertEqual(bytes.constructor, Uint8Array)
    assertEqual(/Node/.test(captureError(() => bianma.decodeStream('gbk')).message), true)
  }
  return bianma.engine
}
