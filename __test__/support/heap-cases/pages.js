'use strict'

const heap = 24
const PAGE = "Buffer.alloc(4.8e7, bianma.encode('图书馆开放时间。', 'gbk'))"

module.exports = {
  decodeHtml: [
    {
      title: 'a page larger than the heap',
      heap,
      run: `(bianma) => bianma.decodeHtml(${PAGE}).text.length`,
      expected: 2.4e7,
    },
    {
      title: 'a huge header and URL',
      heap,
      run: ({ decodeHtml }) => {
        const huge = Buffer.alloc(12e7, 'https://example.cn/').toString('latin1')
        const { encoding } = decodeHtml(Buffer.of(0x61), { url: huge })
        try {
          return decodeHtml(Buffer.of(0x61), { contentType: huge })
        } catch (error) {
          return `${encoding} ${error.name}`
        }
      },
      expected: 'utf-8 RangeError',
    },
  ],
  decodeResponse: [
    {
      title: 'a body larger than the heap',
      heap,
      run: `async (bianma) => (await bianma.decodeResponse(new Response(${PAGE}))).text.length`,
      expected: 2.4e7,
    },
    {
      title: 'a body in half a million chunks',
      heap,
      run: async ({ decodeResponse }) => {
        let remainingCount = 5e5
        const pull = (stream) =>
          remainingCount-- > 0 ? stream.enqueue(Uint8Array.of(0x61)) : stream.close()
        return (await decodeResponse(new Response(new ReadableStream({ pull })))).text.length
      },
      expected: 5e5,
    },
  ],
  decodeHtmlStream: [
    {
      title: 'buffered bytes, one at a time',
      heap,
      run: async ({ decodeHtmlStream }) => {
        const stream = decodeHtmlStream()
        const whole = require('node:util').promisify(stream.collect).call(stream)
        for (let index = 0; index < 4e5; index++) {
          if (!stream.write(Buffer.of(index === 9 ? 0xe9 : 0x61))) {
            await require('node:events').once(stream, 'drain')
          }
          if (index % 1000 === 0) await new Promise(setImmediate)
        }
        stream.end()
        return (await whole).length
      },
      expected: 4e5,
    },
  ],
  decodeText: [
    {
      title: 'a mixed file larger than the heap',
      heap,
      run: ({ decodeText, encode }) => {
        const lines = Buffer.concat([
          encode('图书馆开放时间。\n', 'gbk'),
          Buffer.from('新增日志\n'),
        ])
        return decodeText(Buffer.alloc(4.8e7, lines)).text.length
      },
      expected: 2.24e7,
    },
  ],
  decodeTextStream: [
    {
      title: 'a file larger than the heap, after an ambiguous line',
      heap,
      run: async ({ decodeTextStream }) => {
        const stream = decodeTextStream()
        const whole = require('node:util').promisify(stream.collect).call(stream)
        stream.write(Buffer.of(0xe0, 0x0a))
        stream.end(Buffer.alloc(4.8e7, 'a\n'))
        return (await whole).length
      },
      expected: 4.8e7 + 2,
    },
  ],
  detectEncoding: [
    {
      title: 'a huge page',
      heap,
      run: `(bianma) => bianma.detectEncoding(${PAGE})`,
      expected: 'gbk',
    },
  ],
  rankEncodings: [
    {
      title: 'a huge page',
      heap,
      run: `(bianma) => bianma.rankEncodings(${PAGE})[0].encoding`,
      expected: 'gbk',
    },
  ],
  repairText: [
    {
      title: 'very long mojibake',
      heap,
      run: ({ repairText }) =>
        repairText(Buffer.alloc(4.8e7, '图书馆开放时间。').toString('latin1')).length,
      expected: 1.6e7,
    },
  ],
}
