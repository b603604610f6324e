'use strict'

const assert = require('node:assert/strict')
const { test } = require('node:test')
const whatwg = require('whatwg-url')
const { buildUrl, resolveUrl, domainToASCII, domainToUnicode } = require('..')
const {
  ANY_TEXT,
  WELL_FORMED,
  needsData,
  captureResult,
  createRandom,
  range,
  readCases,
} = require('./support')
const { RUNTIME_FAILURES } = require('./support/wpt-url-failures.js')

const { pick, text } = createRandom(7)

test('buildUrl', () => {
  const cases = [
    [{ host: '新华网.中国' }, 'https://xn--xkrr14bows.xn--fiqs8s/'],
    [{ protocol: 'HTTP:', host: '::1', port: '80', path: 'a b/50%' }, 'http://[::1]/a%20b/50%25'],
    [
      { protocol: 'redis', password: 'p@:/', host: 'h', port: 0, path: [0] },
      'redis://:p%40%3A%2F@h:0/0',
    ],
    [{ protocol: 'http', host: 'localhost:3000' }, 'http://localhost:3000/'],
    [{ host: '中国:0443', port: 443 }, 'https://xn--fiqs8s/'],
    [{ host: '[0::1]:8080' }, 'https://[::1]:8080/'],
    [{ host: '::1:80' }, 'https://[::1:80]/'],
    [
      { query: { b: 'x y', a: [1] } },
      '/?a%5B%5D=1&b=x%20y',
      { dialect: 'rfc3986', sort: true, arrayFormat: 'brackets' },
    ],
    [{ query: { a: { b: 1 } } }, '/?a.b=1', { nested: 'dots' }],
    [{ protocol: 'file', path: ['a/b', ''] }, 'file:///a%2Fb/'],
    [
      { path: '/中', query: { q: '中' }, fragment: '中#' },
      '/%E4%B8%AD?q=%D6%D0#%E4%B8%AD%23',
      { charset: 'gbk' },
    ],
  ]
  for (const [parts, expected, options] of cases) assert.equal(buildUrl(parts, options), expected)
  assert.equal(domainToUnicode(domainToASCII('新华网.中国')), '新华网.中国')
})

test('buildUrl throws for a part that would alter another or be dropped', () => {
  const hosts = [
    'a/b',
    'a@b',
    'a#b',
    'a?b',
    'a\\b',
    ...['a:', ':80', 'a:b', 'a:65536', 'a:80:80x', 'a:80/', 'a:80@b', 'a:-1', '[::1]:', '[a]:80'],
    'a\nb',
    '%61',
    ...[...'？／＠＃：＼％℀＜\u3000'].map((wide) => `other.test${wide}.example.com`),
    '[::1]/x',
    '',
    ' a',
    undefined,
  ]
  const paths = ['/a/../b', '.', ['..'], ['a', '.'], [null], {}]
  const invalidCases = [
    ...hosts.map((host) => [{ protocol: 'https', host }, /^host/]),
    ...paths.map((path) => [{ host: 'h', path }, /^path/]),
    ...[-1, 65536, 1.5, '80/x'].map((port) => [{ host: 'h', port }, /^port/]),
    [{ host: 'h:80', port: 81 }, /^port/],
    [{ protocol: 'file', host: 'h:80' }, /^protocol/],
    [{ host: 'h', query: 'a=1' }, /^query/],
    [{ protocol: 'https://evil/', host: 'h' }, /^protocol/],
    [{ path: ['', 'evil'] }, /read as a host/],
    [{ host: 'h', pathname: '/a' }, /'pathname'/],
    [{ host: 'h', fragment: '\ud800' }, /fragment/],
  ]
  for (const [parts, message] of invalidCases)
    assert.throws(() => buildUrl(parts), { message, code: /^ERR_/ }, JSON.stringify(parts))
})

test('buildUrl appends to a base', () => {
  const cases = [
    [{ base: 'https://h/v1', path: ['users', 7] }, 'https://h/v1/users/7'],
    [{ base: 'https://h/v1/', path: '/users' }, 'https://h/v1/users'],
    [{ base: 'https://h/v1', path: 'users/' }, 'https://h/v1/users/'],
    [{ base: 'https://h/v1' }, 'https://h/v1'],
    [{ base: 'https://h/v1', path: [] }, 'https://h/v1'],
    [{ base: 'HTTP://中国:80/%D6', path: '%D6' }, 'http://xn--fiqs8s/%D6/%25D6'],
    [
      { base: new URL('https://u:p@h:8/?k=%D6#f'), path: 'a', query: { k: 1 } },
      'https://u:p@h:8/a?k=%D6&k=1#f',
    ],
    [{ base: 'https://h/?k=1&#f', query: { q: 2 }, fragment: 'g' }, 'https://h/?k=1&q=2#g'],
    [{ base: 'https://h/?k=1' }, 'https://h/?k=1'],
    [{ base: 'https://h', path: '//other.test/' }, 'https://h//other.test/'],
    [{ base: 'https://h/v1', path: '%2e%2e\\..' }, 'https://h/v1/%252e%252e%5C..'],
    [{ base: 'redis://h', path: [0] }, 'redis://h/0'],
    [{ base: 'file:///', path: 'a' }, 'file:///a'],
  ]
  for (const [parts, expected] of cases) assert.equal(buildUrl(parts), expected)
  for (const base of ['', '/v1', 'localhost:3000', 'x:/', 'mailto:a@h', 'blob:https://h/', 1]) {
    assert.throws(() => buildUrl({ base, path: '//other.test' }), {
      name: 'TypeError',
      message: /^base/,
    })
  }
  for (const name of ['protocol', 'username', 'password', 'host', 'port']) {
    assert.throws(() => buildUrl({ base: 'https://h', [name]: '1' }), {
      message: RegExp(`^${name}`),
    })
  }
})

test("no path changes the origin of a base or leaves the base's path", () => {
  const pieces = [...'/\\.?#@:;|\t\n aC', '..', '//', '%2e', '%2E%2e', '%2f', '．', '。']
  const bases = [
    'https://h',
    'https://h/v1',
    'http://u@h:8/a/b/',
    'x://h',
    'x://',
    'x://h/v1',
    'file:///v1',
  ]
  let builtCount = 0
  for (let run = 0; run < 10000; run++) {
    const base = new whatwg.URL(pick(bases))
    const path = run % 2 ? text(pieces, 6) : range(3).map(() => text(pieces, 3))
    const segments = Array.isArray(path) ? path : path.split('/')
    const build = () => buildUrl({ base: base.href, path })
    if (segments.includes('.') || segments.includes('..')) {
      assert.throws(build, { code: 'ERR_INVALID_URL', message: /^path/ })
      continue
    }
    const url = new whatwg.URL(build())
    const suffix = Array.isArray(path) ? `/${path.join('/')}` : path && path.replace(/^\/?/, '/')
    assert.deepEqual(
      [
        url.protocol,
        url.username,
        url.host,
        decodeURIComponent(url.pathname),
        url.search,
        url.hash,
      ],
      [
        base.protocol,
        base.username,
        base.host,
        suffix ? base.pathname.replace(/\/$/, '') + suffix : base.pathname,
        '',
        '',
      ],
    )
    builtCount++
  }
  assert.ok(builtCount > 5000)
})

test('the domain functions validate what they map', () => {
  const cases = {
    'a？.com': '',
    'a＠b': '',
    'A.com/x': 'a.com',
    '0x7f.1': '127.0.0.1',
    '[0::1]': '[::1]',
    A: 'a',
    'a.1': '',
    '': '',
  }
  for (const [domain, expected] of Object.entries(cases)) {
    assert.deepEqual([domainToASCII(domain), domainToUnicode(domain)], [expected, expected], domain)
  }
})

test('a host that would take Punycode too long throws', () => {
  const host = '中'.repeat(4097)
  for (const call of [
    () => domainToASCII(host),
    () => domainToUnicode(host),
    () => buildUrl({ host }),
    () => resolveUrl(` HT\tTP:\\u@${host}/`),
    () => resolveUrl(`//${host}`, 'http://h/'),
    () => resolveUrl('/', `http://${host}`),
  ]) {
    assert.throws(call, { name: 'RangeError', message: /at most 4096/ })
  }
  for (const href of [host, `/${host}`, `//${host}@h/`, `data:,${host}`]) {
    assert.equal(resolveUrl(href, 'http://h/'), new URL(href, 'http://h/').href)
  }
})

test('every part of buildUrl round-trips through the URL parser', () => {
  for (let run = 0; run < 5000; run++) {
    const [username, password, key, value, fragment, ...path] = range(7).map(() =>
      text(WELL_FORMED, 6),
    )
    const parts = {
      protocol: pick(['http', 'ws', 'x-y']),
      username,
      password,
      host: 'h',
      path,
      query: [[key, value]],
      fragment,
    }
    if (path.includes('.') || path.includes('..')) continue
    const url = new whatwg.URL(buildUrl(parts))
    assert.deepEqual(
      [url.username, url.password, url.hash.slice(1), ...url.pathname.slice(1).split('/')].map(
        decodeURIComponent,
      ),
      [username, password, fragment, ...path],
    )
    assert.deepEqual([url.host, ...url.searchParams], ['h', [key, value]])

    const host = `a${text(ANY_TEXT, 2)}b`
    const built = captureResult(() => buildUrl({ host }))
    if (built.thrown) assert.equal(built.thrown, 'TypeError')
    else assert.equal(domainToUnicode(new URL(built).host), host.toLowerCase().normalize('NFKC'))
  }
})

test('resolveUrl matches the URL Standard in any charset', () => {
  assert.equal(
    resolveUrl('/中?q=中文', 'http://example.test/', { charset: 'gbk' }),
    'http://example.test/%E4%B8%AD?q=%D6%D0%CE%C4',
  )
  assert.throws(() => resolveUrl('/a'), {
    name: 'TypeError',
    code: 'ERR_INVALID_URL',
    message: /^href/,
  })
  for (let run = 0; run < 5000; run++) {
    const charset = pick([
      'utf-8',
      'gbk',
      'gb18030',
      'big5',
      'shift_jis',
      'iso-2022-jp',
      'windows-1252',
      'utf-16le',
    ])
    const base = pick(['http://h/a/b?c=%D6#d', 'ws://h/', 'file:///a', 'x://h/'])
    const href =
      pick(['', ' 中', '/p', '//g/', 'https://g/', '#']) +
      pick(['?', '?', '']) +
      text([...ANY_TEXT.filter((piece) => !'/\\:.'.includes(piece)), '\x0e', '¥'], 9)
    const standard = whatwg.parseURL(href.toWellFormed(), {
      baseURL: whatwg.parseURL(base),
      encoding: charset === 'utf-16le' ? 'utf-8' : charset,
    })
    assert.equal(
      resolveUrl(href, base, { charset }),
      whatwg.serializeURL(standard),
      JSON.stringify([href, base, charset]),
    )
  }
})

test('resolveUrl escapes bytes as they are, whatever the charset', () => {
  const location = Buffer.from(' /\xd6\xd0?q=\xce\xc4%41\x1b#\xff', 'latin1')
  for (const charset of ['utf-8', 'big5', 'iso-2022-jp']) {
    assert.equal(
      resolveUrl(location, 'http://h/', { charset }),
      'http://h/%D6%D0?q=%CE%C4%41%1B#%FF',
    )
  }
  assert.equal(resolveUrl(new Uint8Array(Buffer.from('http://中国/')).buffer), 'http://xn--fiqs8s/')
  assert.throws(() => resolveUrl(1, 'http://h/'), { code: 'ERR_INVALID_ARG_TYPE' })
})

test('a page that could not be decoded has UTF-8 queries', () => {
  assert.equal(
    resolveUrl('?q=中', 'http://h/', { charset: 'replacement' }),
    'http://h/?q=%E4%B8%AD',
  )
})

/**
 * The functions use the runtime's parser. A case may fail only if that parser fails it too, and only
 * if it is a known failure of this runtime.
 */
function assertOnlyRuntimeFails(t, cases, knownFailures, runActual, runBuiltin) {
  const passes = (run, item) => {
    const result = captureResult(() => run(item))
    return (result.thrown ? null : result || null) === item.expected
  }
  const failures = cases.filter((item) => !passes(runActual, item))
  assert.deepEqual(
    failures.filter((item) => passes(runBuiltin, item)),
    [],
  )
  const unknown = failures
    .map(({ index }) => index)
    .filter((index) => !knownFailures.includes(index))
  assert.deepEqual(unknown, [], `not in RUNTIME_FAILURES: ${unknown}`)
  t.diagnostic(`${failures.length} of ${cases.length} fail in the runtime's own parser`)
}

test("WPT's URL cases", needsData, (t) => {
  const cases = ['urltestdata', 'urltestdata-javascript-only'].flatMap((name) =>
    readCases(`standards/wpt-url/${name}.json`),
  )
  assertOnlyRuntimeFails(
    t,
    cases.map(({ input, base, href }, index) => ({
      index,
      input,
      base: base ?? undefined,
      expected: href ?? null,
    })),
    RUNTIME_FAILURES.urltestdata,
    // The legacy path runs too wherever the charset makes no difference.
    ({ input, base }) =>
      resolveUrl(input, base, { charset: /[^\0-\x7f]/.test(input) ? 'utf-8' : 'gbk' }),
    ({ input, base }) => new URL(input, base).href,
  )
})

test("WPT's toascii cases", needsData, (t) => {
  assertOnlyRuntimeFails(
    t,
    readCases('standards/wpt-url/toascii.json').map(({ input, output }, index) => ({
      index,
      input,
      expected: output,
    })),
    RUNTIME_FAILURES.toascii,
    ({ input }) => buildUrl({ host: input }).slice('https://'.length, -1),
    ({ input }) => new URL(`https://${input}/x`).host,
  )
})
