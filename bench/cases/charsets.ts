// decode, encode and transcode, against the fastest peer that returns the right result.

import type { CallCase, Case, Contender, Context } from '../case.ts'
import { bianma } from '../library.ts'
import { exodus, exodusMulti, exodusSingle, iconv, iconv07 } from '../peers.ts'
import { pipeThroughNodeStream } from '../streams.ts'
import {
  PAGE_SCRIPTS,
  type Script,
  createRandomBytes,
  createTextInputs,
  loadPages,
} from '../texts.ts'

type Peers = Record<string, Contender>
type Operation = Pick<CallCase, 'name' | 'run' | 'peers' | 'normalize'>
type CreateInputs = CallCase['createInputs']

/** The minimum for a conversion that is one copy, where a tie is the floor. */
const TIE = 0.95
const OTHER_CJK_LABELS = ['big5', 'shift_jis', 'euc-jp', 'euc-kr']

function createDecoders(label: string): Peers {
  const [nodeDecoder, exodusDecoder] = [new TextDecoder(label), new exodus.TextDecoder(label)]
  return {
    'iconv-lite 1.1': (bytes) => iconv.decode(bytes, label),
    'iconv-lite 0.7': (bytes) => iconv07.decode(bytes, label),
    '@exodus/bytes': (bytes) => exodusDecoder.decode(bytes),
    TextDecoder: (bytes) => nodeDecoder.decode(bytes),
  }
}

function createEncoders(label: string): Peers {
  const peers: Peers = {
    'iconv-lite 1.1': (text) => iconv.encode(text, label),
    'iconv-lite 0.7': (text) => iconv07.encode(text, label),
  }
  if (label === 'utf-16be') return peers
  const encode = /^(windows|koi8)/.test(label)
    ? exodusSingle.createSinglebyteEncoder(label)
    : exodusMulti.createMultibyteEncoder(label)
  return { ...peers, '@exodus/bytes': encode }
}

const describeDecode = (label: string): Operation => ({
  name: `decode ${label}`,
  run: (bytes) => bianma.decode(bytes, label),
  peers: createDecoders(label),
})

const describeEncode = (label: string): Operation => ({
  name: `encode ${label}`,
  run: (text) => bianma.encode(text, label),
  peers: createEncoders(label),
  normalize: Buffer.from,
})

const describeTranscode = (label: string): Operation => ({
  name: `transcode ${label} to utf-8`,
  run: (bytes) => bianma.transcode(bytes, label, 'utf-8'),
  peers: Object.fromEntries(
    Object.entries(createDecoders(label)).map(([name, decode]) => [
      name,
      (bytes: Buffer) => Buffer.from(decode(bytes)),
    ]),
  ),
})

const DECODE_STREAM: Operation = {
  name: 'decodeStream gbk',
  run: (bytes) => pipeThroughNodeStream(bytes, bianma.decodeStream('gbk')),
  peers: { 'iconv-lite 1.1': (bytes) => pipeThroughNodeStream(bytes, iconv.decodeStream('gbk')) },
}

/** What a user would write: encode, cut, and decode without the incomplete character. */
const describeTruncate = (maxByteLength: number): Operation => ({
  name: 'truncateToByteLength gbk',
  run: (text) => bianma.truncateToByteLength(text, maxByteLength, 'gbk'),
  peers: {
    'iconv-lite 1.1': (text) =>
      iconv.getDecoder('gbk').write(iconv.encode(text, 'gbk').subarray(0, maxByteLength)),
  },
})

function createCase(
  operation: Operation,
  size: string,
  target: number,
  createInputs: CreateInputs,
  isExtended = false,
): CallCase {
  const section = 'Charsets'
  return { section, ...operation, size, target, createInputs, isExtended, onMismatch: 'exclude' }
}

const createByteInputs = (label: string, script: Script, length: number): CreateInputs =>
  createTextInputs([script], length, (text) => iconv.encode(text, label))

function createPageCases({ pagesDirectory }: Context, label: string): CallCase[] {
  const isGbk = label === 'gbk'
  // Node's TextDecoder differs on a few GBK pages, and would otherwise be excluded from those rows.
  const loadComparablePages = () =>
    loadPages(pagesDirectory, label).filter(
      (page) => !isGbk || new TextDecoder(label).decode(page) === iconv.decode(page, label),
    )
  if (loadPages(pagesDirectory, label).length === 0) return []
  const createBytes = () => ({ pages: loadComparablePages() })
  // @exodus/bytes throws for an unmappable character.
  const createTexts = () => ({
    pages: loadComparablePages().map((page) =>
      bianma.decode(bianma.transcode(page, label, label), label),
    ),
  })
  const isExtended = !['gbk', 'big5', 'shift_jis', 'windows-1251'].includes(label)
  return [
    createCase(describeDecode(label), 'pages', isGbk ? 2.5 : 2, createBytes, isExtended),
    createCase(describeEncode(label), 'pages', isGbk ? 6 : 3, createTexts, !isGbk),
    createCase(describeTranscode(label), 'pages', isGbk ? 6 : 2, createBytes, !isGbk),
  ]
}

function createProseCases(label: string): CallCase[] {
  const isGbk = label === 'gbk'
  return [256, 4096].flatMap((length) => {
    const size = `${length.toLocaleString('en')} characters`
    const createBytes = createByteInputs(label, PAGE_SCRIPTS[label], length)
    const createTexts = createTextInputs([PAGE_SCRIPTS[label]], length)
    const target = isGbk ? 3 : 2
    return [
      createCase(describeDecode(label), size, target, createBytes, !isGbk && length === 256),
      createCase(describeTranscode(label), size, target, createBytes, !isGbk),
      createCase(describeEncode(label), size, 2, createTexts, !isGbk || length === 256),
    ]
  })
}

export function createCases(context: Context): Case[] {
  const createShortBytes = createByteInputs('gbk', 'chinese', 16)
  const createAscii = createTextInputs(['markup'], 32768)
  const createUtf16Bytes = createByteInputs('utf-16be', 'chinese', 4096)
  const createMalformedBytes = createTextInputs(['plain'], 4096, () => createRandomBytes(4096))
  const createAllPages = () => ({
    pages: [Buffer.concat(loadPages(context.pagesDirectory, 'gbk'))],
  })
  const createChinese = (length: number) => createTextInputs(['chinese'], length)
  return [
    ...Object.keys(PAGE_SCRIPTS).flatMap((label) => createPageCases(context, label)),
    ...['gbk', ...OTHER_CJK_LABELS].flatMap(createProseCases),
    createCase(describeDecode('gbk'), '16 characters', 1.5, createShortBytes),
    createCase(describeEncode('gbk'), '16 characters', 1.2, createChinese(16)),
    ...['gbk', 'gb18030', 'windows-1252'].map((label) =>
      createCase(describeEncode(label), '32 KB of ASCII', TIE, createAscii),
    ),
    createCase(describeDecode('utf-16be'), '4,096 characters', TIE, createUtf16Bytes),
    createCase(describeEncode('utf-16be'), '4,096 characters', TIE, createChinese(4096)),
    createCase(describeDecode('windows-1253'), '4 KB, malformed', TIE, createMalformedBytes),
    createCase(DECODE_STREAM, '16 characters', TIE, createShortBytes),
    createCase(DECODE_STREAM, '64 KB chunks', 2.5, createAllPages, true),
    createCase(describeTruncate(31), '32 characters', 2, createChinese(32)),
    createCase(describeTruncate(4095), '4,096 characters', 2, createChinese(4096), true),
  ]
}
