// Inputs that V8 stores inefficiently, for percent-encoding, queries, URLs and PHP. A huge string
// created from a Buffer is outside the heap, so only what a call allocates counts.
'use strict'

/**
 * Returns a case in which `call` receives the package, `repeat(pattern, length, start?)` and the
 * querystring entry. `call` is serialized, so it cannot capture variables.
 */
const createCase = (title, heap, expected, call) => ({
  title,
  heap,
  expected,
  run: new Function(
    'bianma',
    'root',
    `const repeat = (pattern, length, start = '') => {
      const encoding = /[^\\0-\\xff]/.test(pattern) ? 'utf16le' : 'latin1'
      const bytes = Buffer.alloc((encoding === 'latin1' ? 1 : 2) * (start.length + length))
      return bytes.fill(pattern, bytes.write(start, encoding), encoding).toString(encoding)
    }
    return (${call})(bianma, repeat, require(root + '/querystring.js'))`,
  ),
})

const TOO_MANY = 'RangeError ERR_TOO_MANY_FIELDS'
const KEY_TOO_LONG = 'RangeError ERR_KEY_TOO_LONG'
const TOO_LONG = 'RangeError ERR_INVALID_ARG_VALUE'

const createEncodeCases = (name) => [
  createCase(
    'a huge result',
    16,
    36e6,
    `(bianma, repeat, querystring) => ${name}(repeat('é', 6e6)).length`,
  ),
]
const createDecodeCases = (name) => [
  createCase(
    'a huge result',
    16,
    2e7,
    `(bianma, repeat, querystring) => ${name}(repeat('%41aaa', 3e7)).length`,
  ),
]

module.exports = {
  encodeURIComponent: createEncodeCases('bianma.encodeURIComponent'),
  encodeURI: createEncodeCases('bianma.encodeURI'),
  phpUrlencode: createEncodeCases('bianma.phpUrlencode'),
  percentEncode: createEncodeCases('bianma.percentEncode'),
  'php.urlencode': createEncodeCases('bianma.php.urlencode'),
  'php.rawurlencode': createEncodeCases('bianma.php.rawurlencode'),
  'querystring.escape': [
    ...createEncodeCases('querystring.escape'),
    createCase(
      'a million lone surrogates',
      16,
      12e6,
      (_, repeat, { escape }) => escape(repeat('\ud800a', 2e6)).length,
    ),
  ],
  decodeURIComponent: createDecodeCases('bianma.decodeURIComponent'),
  decodeURI: createDecodeCases('bianma.decodeURI'),
  phpUrldecode: createDecodeCases('bianma.phpUrldecode'),
  percentDecodeBytes: createDecodeCases('bianma.percentDecodeBytes'),
  'php.urldecode': createDecodeCases('bianma.php.urldecode'),
  'php.rawurldecode': createDecodeCases('bianma.php.rawurldecode'),
  'querystring.unescape': createDecodeCases('querystring.unescape'),
  'querystring.unescapeBuffer': [
    ...createDecodeCases('querystring.unescapeBuffer'),
    createCase(
      'millions of wide characters',
      32,
      4e6,
      (_, repeat, { unescapeBuffer }) => unescapeBuffer(repeat('中a', 4e6)).length,
    ),
  ],
  percentDecode: [
    ...createDecodeCases('bianma.percentDecode'),
    createCase(
      'a list of charsets, and literal text',
      16,
      6e6,
      ({ percentDecode }, repeat) =>
        percentDecode(repeat('中%D6%D0a', 16e6), { charset: ['utf-8', 'gbk'] }).length,
    ),
    createCase(
      'millions of units and references',
      16,
      12e6,
      ({ percentDecode }, repeat) =>
        percentDecode(repeat('%u4E2D&#20013;aaaa', 36e6), {
          unicodeEscapes: true,
          numericReferences: true,
        }).length,
    ),
  ],
  CharacterSet: [
    createCase('a huge list', 16, true, ({ CharacterSet }, repeat) =>
      CharacterSet.of(repeat('ab', 3e7)).has('b'),
    ),
  ],

  parseQuery: [
    createCase('no request outlives its call', 32, 100, ({ parseQuery, buildQuery }) => {
      for (let request = 0; request < 100; request++) {
        const start = `a_key_of_some_length_${request}=1&`
        const query = start.repeat(300) + 'v='.padEnd(1e6, 'v')
        parseQuery(query)
        const key = query.slice(0, start.length - 3)
        for (let run = 0; run < 300; run++) buildQuery({ [key]: query.slice(0, 20) })
      }
      return 100
    }),
    createCase(
      'a value of 100 MB, three times',
      64,
      [1e8 - 2, 1e8 - 2, 1e8 - 2],
      ({ parseQuery }, repeat) => {
        const query = repeat('b', 1e8 - 3, 'a=%41')
        return [1, 2, 3].map(() => parseQuery(query).a.length)
      },
    ),
    createCase(
      'huge bytes, with a charset field',
      16,
      2e7,
      ({ parseQuery }) =>
        parseQuery(Buffer.alloc(4e7 + 2, 0xb0).fill('a=', 0, 2), {
          charset: 'gbk',
          charsetField: 'cs',
        }).a.length,
    ),
    createCase(
      'a huge value with lone surrogates',
      16,
      2e7,
      ({ parseQuery }, repeat) => parseQuery(repeat('\ud800a', 2e7, 'a=')).a.length,
    ),
    createCase('a huge key', 16, KEY_TOO_LONG, ({ parseQuery }, repeat) =>
      parseQuery(repeat('k', 4e7)),
    ),
    createCase('nothing but separators', 16, {}, ({ parseQuery }, repeat) =>
      parseQuery(repeat('&', 4e7)),
    ),
    createCase(
      'many results with a sparse integer key',
      32,
      2e4,
      ({ parseQuery }) => Array.from({ length: 2e4 }, () => parseQuery('1023=')).length,
    ),
    createCase('more fields than an array can hold', 256, TOO_MANY, ({ parseQuery }, repeat) =>
      parseQuery(repeat('a&', 2e7), { maxKeys: Infinity }),
    ),
  ],
  parseQueryEntries: [
    createCase(
      'a huge value',
      16,
      4e7,
      ({ parseQueryEntries }, repeat) => parseQueryEntries(repeat('+', 4e7, 'a='))[0][1].length,
    ),
    createCase('millions of fields', 16, TOO_MANY, ({ parseQueryEntries }, repeat) =>
      parseQueryEntries(repeat('a&', 4e7), { raw: true }),
    ),
  ],
  'querystring.parse': [
    createCase(
      'ten million fields, up to the field limit',
      128,
      8e6,
      (_, __, { parse }) => parse('a&'.repeat(1e7), null, null, { maxKeys: 0 }).a.length,
    ),
    createCase(
      'a huge value',
      16,
      4e7,
      (_, repeat, { parse }) => parse(repeat('+', 4e7, 'a=')).a.length,
    ),
    createCase('a huge key', 16, { a: '1' }, (_, repeat, { parse }) =>
      parse(repeat('k', 4e7, 'a=1&')),
    ),
    createCase(
      'millions of spaces, with a long separator',
      16,
      4e6,
      (_, repeat, { parse }) => parse(repeat('+a', 4e6, 'a='), '&&').a.length,
    ),
  ],
  'php.parse_str': [
    createCase(
      'sparse integer keys at every level',
      64,
      `${'{"1023":'.repeat(64)}""${'}'.repeat(64)}`,
      ({ php }) => {
        const fields = Array.from({ length: 1000 }, (_, key) => `k${key}${'[1023]'.repeat(64)}=`)
        return JSON.stringify(php.parse_str(fields.join('&')).k999)
      },
    ),
    createCase(
      'many results with sparse integer keys',
      64,
      1e4,
      ({ php }) =>
        Array.from({ length: 1e4 }, (_, index) =>
          php.parse_str(['1023=', '1023[]=', 'a[]=&a[1023]='][index % 3]),
        ).length,
    ),
    createCase(
      'a value of 100 MB, three times',
      64,
      [1e8 - 2, 1e8 - 2, 1e8 - 2],
      ({ php }, repeat) => {
        const query = repeat('b', 1e8 - 3, 'a=%41')
        return [1, 2, 3].map(() => php.parse_str(query).a.length)
      },
    ),
    createCase('a huge name', 16, KEY_TOO_LONG, ({ php }, repeat) =>
      php.parse_str(repeat('a.', 4e7)),
    ),
  ],

  encodeFormData: [
    createCase(
      'a huge value with a million line breaks',
      32,
      true,
      ({ encodeFormData }, repeat) => {
        const form = new FormData()
        form.append('a', repeat('中文中文中文中\n', 8e6))
        return encodeFormData(form, { charset: 'gbk' }).body.size > 16e6
      },
    ),
  ],
  buildQuery: [
    createCase(
      'a query that is too long in total is rejected in little memory',
      64,
      [Array(16).fill('ERR_RESULT_TOO_LONG'), true],
      ({ buildQuery, setQuery, php }, _, { stringify }) => {
        const writers = [
          buildQuery,
          stringify,
          php.http_build_query,
          (data) => buildQuery(Object.entries(data)),
          (data) => buildQuery(data, { sort: true }),
          (data) => buildQuery(data, { sort: 'escaped' }),
          (data) => buildQuery(data, { arrayFormat: 'comma' }),
          (data) => setQuery('/', data),
        ]
        const codes = [4000, 400].flatMap((length) =>
          writers.map((write) => {
            try {
              return write({ a: Array(8e7 / length).fill('中'.repeat(length)) }).length
            } catch ({ code }) {
              return code
            }
          }),
        )
        return [codes, process.resourceUsage().maxRSS < 500e3]
      },
    ),
    createCase(
      'huge values',
      16,
      8e7 + 5,
      ({ buildQuery }, repeat) => buildQuery({ a: repeat('a', 4e7), b: repeat(' ', 4e7) }).length,
    ),
    createCase(
      'a huge array',
      48,
      8e6 - 1,
      ({ buildQuery }) => buildQuery({ a: Array(2e6).fill(1) }).length,
    ),
    createCase('a huge sparse array', 16, TOO_MANY, ({ buildQuery }) =>
      buildQuery({ a: Array(2 ** 32 - 1) }),
    ),
    createCase('pairs from an infinite generator', 16, TOO_MANY, ({ buildQuery }) =>
      buildQuery(
        (function* () {
          for (;;) yield ['a', 'b']
        })(),
      ),
    ),
  ],
  'querystring.stringify': [
    createCase(
      'a huge array, with a long separator',
      32,
      5e6 - 2,
      (_, __, { stringify }) => stringify({ a: Array(1e6).fill(1) }, '&&').length,
    ),
    createCase('a huge sparse array', 16, TOO_MANY, (_, __, { stringify }) =>
      stringify({ a: Array(2 ** 32 - 1) }),
    ),
  ],
  'php.http_build_query': [
    createCase('a huge array, with a prefix and a separator', 32, 1e6, ({ php }) => {
      const query = php.http_build_query(Array(1e6).fill(1), { numericPrefix: 'n', separator: ';' })
      return Number(query.slice(query.lastIndexOf('n') + 1, -2)) + 1
    }),
    createCase('data that doubles at every level', 16, TOO_MANY, ({ php }) =>
      php.http_build_query(
        Array(60)
          .fill()
          .reduce((inner) => ({ a: inner, b: inner }), 1),
      ),
    ),
    createCase('a huge key at every level', 16, KEY_TOO_LONG, ({ php }) =>
      php.http_build_query(
        Array(500)
          .fill('k'.repeat(1e6))
          .reduce((inner, key) => ({ [key]: inner }), 1),
      ),
    ),
  ],

  setQuery: [
    createCase(
      'nothing but separators',
      16,
      14e7 + 4,
      ({ setQuery }, repeat) => setQuery(repeat('&', 14e7, '?'), { a: 1 }).length,
    ),
    createCase(
      'a million fields to remove',
      16,
      2e6,
      ({ setQuery }, repeat) => setQuery(repeat('&a&b', 4e6, '?a'), { a: undefined }).length,
    ),
    createCase(
      'a huge key in the URL',
      16,
      4e7 + 5,
      ({ setQuery }, repeat) => setQuery(repeat('+', 4e7, '?'), { a: 1 }).length,
    ),
    createCase('changes from an infinite generator', 64, TOO_MANY, ({ setQuery }) =>
      setQuery(
        '',
        (function* () {
          for (let key = 0; ; key++) yield [key, 'b']
        })(),
      ),
    ),
  ],
  buildUrl: [
    createCase('huge parts', 16, 4e7 + 16, ({ buildUrl }, repeat) => {
      const text = repeat('a', 1e7)
      return buildUrl({ host: 'h', password: text, path: text, query: { q: text }, fragment: text })
        .length
    }),
    createCase(
      'millions of segments',
      48,
      4e6,
      ({ buildUrl }) => buildUrl({ path: Array(2e6).fill('a') }).length,
    ),
    createCase('a huge host', 16, TOO_LONG, ({ buildUrl }, repeat) =>
      buildUrl({ host: repeat('A', 4e7) }),
    ),
  ],
  resolveUrl: [
    createCase('a huge link', 16, TOO_LONG, ({ resolveUrl }, repeat) =>
      resolveUrl(repeat('a', 4e7), 'http://h/'),
    ),
    createCase('a link that escapes to a huge one', 16, TOO_LONG, ({ resolveUrl }, repeat) =>
      resolveUrl('a', repeat('中', 4e6, 'http://h/')),
    ),
    createCase(
      'millions of line breaks',
      32,
      2e6 + 10,
      ({ resolveUrl }, repeat) =>
        resolveUrl(repeat('\na', 4e6, '?'), 'http://h/', { charset: 'gbk' }).length,
    ),
  ],
  domainToASCII: [
    createCase('a huge name', 16, TOO_LONG, ({ domainToASCII }, repeat) =>
      domainToASCII(repeat('中', 2e7)),
    ),
  ],
  domainToUnicode: [
    createCase('a huge name', 16, TOO_LONG, ({ domainToUnicode }, repeat) =>
      domainToUnicode(repeat('a', 4e7, 'xn--')),
    ),
  ],
}
