// Each `run` is converted to a string and runs in a child process. Huge inputs are made from bytes,
// which keeps them outside the heap.
'use strict'

const heap = 24

/** A case whose label is 40 MB long. */
const createLongLabelCase = (name, expected = 'RangeError ERR_UNKNOWN_ENCODING') => ({
  title: 'a huge label',
  heap,
  run: `(bianma) => bianma.${name}(Buffer.alloc(4e7, 'aB-').toString('latin1'))`,
  expected,
})

/** A case that collects a stream of 600 chunks. */
const createCollectCase = (stream, chunk, expected) => ({
  title: 'collect',
  heap,
  run: `(bianma) => new Promise((resolve, reject) => {
    const source = require('node:stream').Readable.from(Array(600).fill(${chunk}))
    source.pipe(${stream}).collect((error, output) => (error ? reject(error) : resolve(output.length)))
  })`,
  expected,
})
const BYTES = 'Buffer.alloc(1e5, 0xb0)'
const TEXT = "'中'.repeat(5e4)"

module.exports = {
  decode: [
    {
      title: 'three results larger than the heap, in each kind of encoding',
      heap,
      run: ({ decode }) =>
        ['gbk', 'utf-8', 'utf-16', 'latin1', 'base64', 'hex', 'binary'].map(
          (label) => decode(Buffer.alloc(3e7, 0xb0), label).length,
        ),
      expected: [15e6, 3e7, 15e6, 3e7, 4e7, 6e7, 3e7],
    },
    {
      title: 'UTF-8 that is malformed only at its end',
      heap,
      run: (bianma, root) => {
        const bytes = Buffer.alloc(6e7, 'a').fill(0xff, 6e7 - 1)
        return [bianma, require(`${root}/iconv-lite-0.7.js`)]
          .flatMap((library) => [
            () => library.decode(bytes, 'utf-8'),
            () => library.getDecoder('utf-8').write(bytes),
          ])
          .concat(
            [false, true].map((stream) => () => new bianma.TextDecoder().decode(bytes, { stream })),
          )
          .map((decode) => decode().indexOf('\ufffd'))
      },
      expected: Array(6).fill(6e7 - 1),
    },
  ],
  truncateToByteLength: [
    {
      title: 'a prefix larger than the heap',
      heap,
      run: ({ truncateToByteLength }) =>
        truncateToByteLength(Buffer.alloc(6e7, 0x4e).toString('utf16le'), 5e7 + 1, 'gbk').length,
      expected: 25e6,
    },
  ],
  encode: [
    {
      title: 'eight million replacements from a handler',
      heap,
      run: ({ encode }) =>
        encode(Buffer.alloc(8e6, 0xe9).toString('latin1'), 'sjis', {
          invalidCharHandler: () => 'e',
        }).length,
      expected: 8e6,
    },
    {
      title: 'a BOM, a lone surrogate, and base64 in lines',
      heap,
      run: ({ encode }) => [
        encode(Buffer.alloc(4e7, 0x4e).toString('utf16le'), 'utf-16').length,
        encode(Buffer.alloc(4e7, 0xd8).toString('utf16le'), 'utf-16le').length,
        encode(Buffer.alloc(5e7, 'AAAA\n').toString('latin1'), 'base64').length,
      ],
      expected: [4e7 + 2, 4e7, 3e7],
    },
    {
      title: 'three million characters that are not hex, to a handler',
      heap,
      run: ({ encode }) =>
        encode(Buffer.alloc(3e6, '-').toString('latin1'), 'hex', { invalidCharHandler: () => '00' })
          .length,
      expected: 3e6,
    },
  ],
  transcode: [
    {
      title: 'through text, for a handler',
      heap,
      run: ({ transcode }) =>
        transcode(Buffer.alloc(4e7, `${'中'.repeat(12)}😀`), 'utf-8', 'gbk', {
          invalidCharHandler: () => '?',
        }).length,
      expected: 25e6,
    },
  ],
  encodingExists: [createLongLabelCase('encodingExists', false)],
  getCodec: [createLongLabelCase('getCodec')],
  getEncodings: [
    {
      title: 'many calls',
      heap,
      run: ({ getEncodings }) => Array.from({ length: 5000 }, () => getEncodings().length).at(-1),
      expected: 109,
    },
  ],
  getDecoder: [
    {
      title: 'a huge chunk after a split character',
      heap,
      run: ({ getDecoder }) =>
        ['gbk', 'base64'].map((label) => {
          const decoder = getDecoder(label)
          decoder.write(Buffer.of(0xb0))
          return decoder.write(Buffer.alloc(6e7 - 1, 0xb0)).length
        }),
      expected: [3e7, 8e7],
    },
  ],
  getEncoder: [
    {
      title: 'a huge chunk after a split pair',
      heap,
      run: ({ getEncoder }) =>
        [undefined, () => '?'].map((invalidCharHandler) => {
          const encoder = getEncoder('gbk', { invalidCharHandler })
          encoder.write('\ud83d')
          return encoder.write(Buffer.alloc(4e7, 0x4e).toString('utf16le')).length
        }),
      expected: [4e7 + 1, 4e7 + 1],
    },
  ],
  decodeStream: [
    createCollectCase("bianma.decodeStream('gbk')", BYTES, 3e7),
    {
      ...createCollectCase("bianma.decodeStream('utf8')", 'Buffer.alloc(1e6)'),
      title: 'collect, past the longest string',
      expected: 'RangeError ERR_RESULT_TOO_LONG',
    },
  ],
  encodeStream: [createCollectCase("bianma.encodeStream('gbk')", TEXT, 6e7)],
  IconvLiteDecoderStream: [
    createCollectCase("new bianma.IconvLiteDecoderStream(bianma.getDecoder('gbk'))", BYTES, 3e7),
  ],
  IconvLiteEncoderStream: [
    createCollectCase("new bianma.IconvLiteEncoderStream(bianma.getEncoder('gbk'))", TEXT, 6e7),
  ],
  decodeWebStream: [
    {
      title: 'a huge chunk',
      heap,
      run: async ({ decodeWebStream }) => {
        const { readable, writable } = decodeWebStream('gbk')
        writable.getWriter().write(Buffer.alloc(6e7, 0xb0))
        return (await readable.getReader().read()).value.length
      },
      expected: 3e7,
    },
  ],
  encodeWebStream: [
    {
      title: 'a huge chunk',
      heap,
      run: async ({ encodeWebStream }) => {
        const { readable, writable } = encodeWebStream('gbk')
        writable.getWriter().write(Buffer.alloc(6e7, 0x4e).toString('utf16le'))
        return (await readable.getReader().read()).value.length
      },
      expected: 6e7,
    },
  ],
  ...Object.fromEntries(
    [
      ['utf16toEntities', "Buffer.alloc(2e7, '😀', 'utf16le').toString('utf16le')", 45e6],
      ['escapeAstral', "Buffer.alloc(36e6, '&#128520;').toString('latin1')", 52e6],
      ['unescapeAstral', "Buffer.alloc(78e6, '&#38;#128520;').toString('latin1')", 54e6],
    ].map(([name, text, expected]) => [
      name,
      [
        {
          title: 'all references',
          heap,
          run: `(bianma) => bianma.${name}(${text}).length`,
          expected,
        },
      ],
    ]),
  ),
}
