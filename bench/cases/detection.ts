// Detection: pages, short replies and mixed text.

import type { CallCase, Case, Contender, Context } from '../case.ts'
import { bianma } from '../library.ts'
import { iconv, jschardet, sniffer } from '../peers.ts'
import { pipeThroughNodeStream } from '../streams.ts'
import { type Script, createText, createTextInputs, loadPages, nextInt, setSeed } from '../texts.ts'

type Inputs<Input = Buffer> = Record<string, Input[]>

interface Reply {
  bytes: Buffer
  label: string
  contentType: string
  url: string
}

const SCRIPTS: Record<string, Script> = {
  gbk: 'chinese',
  big5: 'traditional',
  shift_jis: 'japanese',
  'euc-kr': 'korean',
  'windows-1251': 'russian',
  'windows-1252': 'french',
  'utf-8': 'chinese',
  ascii: 'english',
}
const OTHER_LABELS = ['big5', 'shift_jis', 'euc-jp', 'euc-kr', 'windows-1251', 'koi8-r']
/** `loadPages` cannot generate these. */
const DIRECTORY_LABELS = ['windows-1250', 'windows-1252', 'utf-8']

const removeDeclarations = (page: Buffer): Buffer =>
  Buffer.from(page.toString('latin1').replace(/charset|encoding/gi, 'removed'), 'latin1')

function decodeWithJschardet(bytes: Buffer): string {
  const { encoding } = jschardet.detect(bytes)
  return iconv.decode(bytes, iconv.encodingExists(encoding) ? encoding : 'utf-8')
}

const decodeHtml: Contender = (page) => bianma.decodeHtml(page).text
const decodeText: Contender = (file) => bianma.decodeText(file).text

function createInputsByCharset<Input>(
  length: number,
  prepare: (text: string, label: string) => Input,
): Inputs<Input> {
  return Object.fromEntries(
    Object.entries(SCRIPTS).map(([label, script]) => [
      label,
      createTextInputs([script], length, (text) => prepare(text, label))()[script],
    ]),
  )
}

/** Replies of about 40 bytes, each from a different host. */
function createReplies(): Inputs<Reply> {
  let replyCount = 0
  return createInputsByCharset(10, (text, label) => ({
    bytes: bianma.encode(`{"code":1,"message":"${text}"}`, label),
    label,
    contentType: `application/json; charset=${label}`,
    url: `https://api${replyCount++}.example.com/v1/login`,
  }))
}

/** Eight logs for each charset, in which `utf8Percentage` of the lines are UTF-8 instead. */
function createLogs(lineCount: number, utf8Percentage: number): Inputs {
  setSeed(lineCount)
  const createLine = (label: string): Buffer =>
    bianma.encode(
      `2027-01-08 12:00:${10 + nextInt(50)} INFO ${createText(SCRIPTS[label], 8 + nextInt(50))}\n`,
      nextInt(100) < utf8Percentage ? 'utf-8' : label,
    )
  const createLog = (label: string): Buffer =>
    Buffer.concat(Array.from({ length: lineCount }, () => createLine(label)))
  return Object.fromEntries(
    Object.keys(SCRIPTS).map((label) => [label, Array.from({ length: 8 }, () => createLog(label))]),
  )
}

export function createCases({ pagesDirectory }: Context): Case[] {
  function loadUndeclared(labels: string[]): Inputs {
    const entries = labels.map(
      (label) => [label, loadPages(pagesDirectory, label).map(removeDeclarations)] as const,
    )
    return Object.fromEntries(entries.filter(([, pages]) => pages.length > 0))
  }
  const otherLabels = pagesDirectory ? [...OTHER_LABELS, ...DIRECTORY_LABELS] : OTHER_LABELS
  const loadDeclaredGbk = (): Inputs => ({
    gbk: loadPages(pagesDirectory, 'gbk').filter((page) => sniffer.getEncoding(page) === 'GBK'),
  })
  const loadUndeclaredGbk = (): Inputs => loadUndeclared(['gbk'])
  const loadAllUndeclared = (): Inputs => loadUndeclared(['gbk', ...otherLabels])

  type Comparison = Pick<CallCase, 'peers' | 'onMismatch' | 'isExtended'>
  const againstDecode: Comparison = {
    peers: { 'bianma decode': (page) => bianma.decode(page, 'gbk') },
    isExtended: true,
  }
  const againstDecodeHtml: Comparison = {
    peers: { 'bianma decodeHtml': decodeHtml },
    isExtended: true,
  }
  const againstGuessing: Comparison = {
    peers: { 'jschardet and iconv-lite': decodeWithJschardet },
    onMismatch: 'ignore',
  }
  const againstDetector: Comparison = {
    peers: { jschardet: (bytes) => jschardet.detect(bytes) },
    onMismatch: 'ignore',
  }

  const cases: Omit<CallCase, 'section'>[] = [
    {
      name: 'decodeHtml, declared',
      target: 3,
      createInputs: loadDeclaredGbk,
      run: decodeHtml,
      peers: { 'encoding-sniffer': (page) => sniffer.decodeBuffer(page) },
    },
    {
      name: 'decodeHtml, declared, overhead',
      target: 1 / 1.15,
      createInputs: loadDeclaredGbk,
      run: decodeHtml,
      ...againstDecode,
    },
    {
      name: 'decodeHtml, undeclared',
      target: 100,
      createInputs: loadUndeclaredGbk,
      run: decodeHtml,
      ...againstGuessing,
    },
    {
      name: 'decodeHtml, undeclared, overhead',
      target: 1 / 2,
      createInputs: loadUndeclaredGbk,
      run: decodeHtml,
      ...againstDecode,
    },
    {
      name: 'decodeHtml, undeclared, other charsets',
      target: 50,
      createInputs: () => loadUndeclared(otherLabels),
      run: decodeHtml,
      ...againstGuessing,
    },
    {
      name: 'decodeHtml, a reply with a header and a URL',
      size: '40 bytes',
      target: 1,
      createInputs: createReplies,
      run: ({ bytes, contentType, url }: Reply) =>
        bianma.decodeHtml(bytes, { contentType, url }).text,
      peers: {
        'encoding-sniffer': ({ bytes, label }: Reply) =>
          sniffer.decodeBuffer(bytes, { transportLayerEncodingLabel: label }),
      },
    },
    {
      name: 'decodeText, half UTF-8',
      size: '200 lines',
      target: 2,
      createInputs: () => createLogs(200, 50),
      run: decodeText,
      ...againstGuessing,
    },
    {
      name: 'decodeText, unmixed, overhead',
      target: 1 / 1.5,
      createInputs: loadAllUndeclared,
      run: decodeText,
      ...againstDecodeHtml,
    },
    ...[10, 1000].map((lineCount) => ({
      name: 'decodeText, unmixed, overhead',
      size: `${lineCount} lines`,
      target: 1 / 1.5,
      createInputs: () => createLogs(lineCount, 0),
      run: decodeText,
      ...againstDecodeHtml,
    })),
    {
      name: 'decodeTextStream',
      createInputs: loadAllUndeclared,
      run: (file) => pipeThroughNodeStream(file, bianma.decodeTextStream()),
      peers: {
        'bianma decodeHtmlStream': (file) => pipeThroughNodeStream(file, bianma.decodeHtmlStream()),
      },
    },
    {
      name: 'detectEncoding',
      createInputs: loadAllUndeclared,
      run: bianma.detectEncoding,
      ...againstDetector,
    },
    {
      name: 'detectEncoding',
      size: '12 characters',
      createInputs: () => createInputsByCharset(12, (text, label) => bianma.encode(text, label)),
      run: bianma.detectEncoding,
      ...againstDetector,
    },
    {
      name: 'rankEncodings',
      createInputs: loadAllUndeclared,
      run: bianma.rankEncodings,
      ...againstDetector,
    },
    {
      name: 'decodeHtmlStream',
      createInputs: loadDeclaredGbk,
      run: (page) => pipeThroughNodeStream(page, bianma.decodeHtmlStream()),
      peers: {
        'encoding-sniffer': (page) => pipeThroughNodeStream(page, new sniffer.DecodeStream()),
      },
    },
    {
      name: 'decodeResponse',
      createInputs: loadDeclaredGbk,
      run: async (page) => (await bianma.decodeResponse(new Response(page))).text,
      peers: {
        'encoding-sniffer': async (page) =>
          sniffer.decodeBuffer(Buffer.from(await new Response(page).arrayBuffer())),
      },
    },
  ]
  return cases.map((item) => ({ section: 'Pages', size: 'pages', onMismatch: 'exclude', ...item }))
}
