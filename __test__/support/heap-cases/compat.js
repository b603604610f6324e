// TextDecoder and bianma/iconv-lite-0.7. charsets.js explains the form.
'use strict'

const heap = 24

/** A case whose `use` gets the 0.7 entry, and text and bytes that are larger than the heap. */
const createEntryCase = (title, use, expected) => [
  {
    title,
    heap,
    run: `(_, root) => (${use})(require(root + '/iconv-lite-0.7.js'), {
      bytes: Buffer.alloc(3e7, 0xb0),
      latin1: () => Buffer.alloc(3e7 + 1, 'aB').toString('latin1'),
      wide: () => Buffer.alloc(3e7, 0x4e).toString('utf16le'),
      collect: (stream, chunk) => new Promise((resolve, reject) =>
        stream.end(chunk).collect((error, output) => (error ? reject(error) : resolve(output.length)))),
    })`,
    expected,
  },
]

const ICONV_0_7 = {
  decode: createEntryCase(
    'bytes, and a string of them',
    (iconv, { bytes, latin1 }) => {
      iconv.skipDecodeWarning = true
      const lengths = ['gbk', 'utf16', 'hex'].map((label) => iconv.decode(bytes, label).length)
      return [...lengths, iconv.decode(latin1(), 'latin1').length]
    },
    [15e6, 15e6, 6e7, 3e7 + 1],
  ),
  encode: createEntryCase(
    'text, and base64 that is truncated',
    (iconv, { latin1, wide }) => [
      iconv.encode(wide(), 'utf16').length,
      iconv.encode(latin1(), 'base64').length,
    ],
    [3e7 + 2, 225e5],
  ),
  encodingExists: createEntryCase(
    'a huge label',
    (iconv, { latin1 }) => iconv.encodingExists(latin1()),
    false,
  ),
  getCodec: createEntryCase(
    'a huge label',
    (iconv, { latin1 }) => iconv.getCodec(latin1()),
    'Error ERR_UNKNOWN_ENCODING',
  ),
  _canonicalizeEncoding: createEntryCase(
    'a huge label',
    (iconv, { latin1 }) => iconv._canonicalizeEncoding(latin1()).length,
    1000,
  ),
  getDecoder: createEntryCase(
    'a huge string as a chunk',
    (iconv, { wide }) => iconv.getDecoder('utf8').write(wide()).length,
    15e6,
  ),
  getEncoder: createEntryCase(
    'a huge chunk after a split pair',
    (iconv, { wide }) => {
      const encoder = iconv.getEncoder('gbk')
      encoder.write('\ud83d')
      return encoder.write(wide()).length
    },
    3e7 + 1,
  ),
  decodeStream: createEntryCase(
    'collect',
    (iconv, { bytes, collect }) => collect(iconv.decodeStream('gbk'), bytes),
    15e6,
  ),
  encodeStream: createEntryCase(
    'collect',
    (iconv, { wide, collect }) => collect(iconv.encodeStream('gbk'), wide()),
    3e7,
  ),
  enableStreamingAPI: createEntryCase(
    'many calls',
    (iconv) => {
      for (let call = 0; call < 1e6; call++) iconv.enableStreamingAPI(require('node:stream'))
      return iconv.supportsStreams
    },
    true,
  ),
}

/** A case for a function of bianma/web that encodes text larger than the heap to GBK. */
const createWebCase = (getBytes) => [
  {
    title: 'huge text',
    heap,
    run: `async (_, root) => {
      const web = require('node:module').createRequire(root + '/')('bianma/web')
      return (await (${getBytes})(web, Buffer.alloc(6e7, 0x4e).toString('utf16le'))).length
    }`,
    expected: 6e7,
  },
]

module.exports = {
  'web.encode': createWebCase((web, text) => web.encode(text, 'gbk')),
  'web.getEncoder': createWebCase((web, text) => web.getEncoder('gbk').write(text)),
  'web.getCodec': createWebCase((web, text) => web.getCodec('gbk').createEncoder().write(text)),
  'web.encodeWebStream': createWebCase(async (web, text) => {
    const { readable, writable } = web.encodeWebStream('gbk')
    writable.getWriter().write(text)
    return (await readable.getReader().read()).value
  }),
  TextDecoder: [
    {
      title: 'results larger than the heap, one-shot and as a chunk',
      heap,
      run: ({ TextDecoder }) =>
        [false, true].flatMap((stream) =>
          ['utf-8', 'gbk'].map((label) => {
            const bytes = Buffer.alloc(45e6, '\ufeff中')
            return (
              new TextDecoder(label, { fatal: label === 'utf-8' }).decode(bytes, { stream })
                .length > 14e6
            )
          }),
        ),
      expected: [true, true, true, true],
    },
    {
      title: 'huge input after an error, which is discarded',
      heap,
      run: ({ TextDecoder }) => {
        const decoder = new TextDecoder('gbk', { fatal: true })
        try {
          decoder.decode(Buffer.alloc(3e7 + 1, 0xb0).fill(0xff, 0, 1), { stream: true })
        } catch {
          return decoder.decode(Buffer.alloc(3e7, 0xb0)).length
        }
      },
      expected: 15e6,
    },
    {
      title: 'a huge label',
      heap,
      run: ({ TextDecoder }) => new TextDecoder(Buffer.alloc(4e7, 'aB ').toString('latin1')),
      expected: 'RangeError ERR_ENCODING_NOT_SUPPORTED',
    },
  ],
  TextDecoderStream: [
    {
      title: 'a huge chunk',
      heap,
      run: async ({ TextDecoderStream }) => {
        const { readable, writable } = new TextDecoderStream('gbk')
        writable.getWriter().write(Buffer.alloc(6e7, 0xb0))
        return (await readable.getReader().read()).value.length
      },
      expected: 3e7,
    },
  ],
  ...Object.fromEntries(
    Object.entries(ICONV_0_7).map(([name, cases]) => [`iconv-lite-0.7.${name}`, cases]),
  ),
}
