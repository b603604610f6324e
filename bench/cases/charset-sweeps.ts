// Every family of charsets and every interface at every size, against iconv-lite 1.1. Not in the
// default run.

import type { CallCase, Case, Contender } from '../case.ts'
import { bianma } from '../library.ts'
import { iconv } from '../peers.ts'
import { pipeThroughNodeStream, pipeThroughWebStream } from '../streams.ts'
import { SIZES, type Script, createRandomBytes, createTextInputs, flatten } from '../texts.ts'

type InputsOfLength = (length: number) => CallCase['createInputs']

const SCRIPTS_BY_LABEL: Record<string, Script[]> = {
  gbk: ['chinese', 'markup'],
  gb18030: ['rare', 'markup'],
  cp950: ['traditional'],
  shift_jis: ['japanese'],
  'euc-kr': ['korean'],
  'iso-2022-jp': ['japanese', 'markup'],
  'windows-1252': ['french', 'markup'],
  cp866: ['russian'],
  viscii: ['vietnamese'],
  'utf-8': ['chinese', 'french', 'emoji', 'markup'],
  'utf-16le': ['chinese', 'markup'],
  'utf-16be': ['chinese', 'markup'],
  'utf-32': ['chinese', 'emoji'],
  'utf-7': ['chinese', 'english'],
  'utf-7-imap': ['russian'],
  'cesu-8': ['emoji'],
}

const LABELS = ['GBK', 'gb2312', 'Big5', 'Shift_JIS', 'EUC-KR', 'windows-1251', 'UTF-8', 'latin1']
const HANDLER_OPTIONS = { invalidCharHandler: (char: string) => `&#${char.codePointAt(0)};` }

function createSweep(
  name: string,
  inputsOfLength: InputsOfLength,
  createContender: (library: typeof bianma) => Contender,
): CallCase[] {
  return Object.entries(SIZES).map(([size, length]) => ({
    section: 'Charset sweeps',
    name,
    size,
    target: 0.95,
    isExtended: true,
    createInputs: inputsOfLength(length),
    run: createContender(bianma),
    peers: { 'iconv-lite 1.1': createContender(iconv) },
  }))
}

function useTexts(scripts: Script[], prepare?: Contender): InputsOfLength {
  return (length) => createTextInputs(scripts, length, prepare)
}

function useBytes(label: string, scripts: Script[]): InputsOfLength {
  return useTexts(scripts, (text) => iconv.encode(text, label))
}

const RANDOM_BYTES = useTexts(['plain'], (text) => createRandomBytes(text.length))
const GBK_BYTES = useBytes('gbk', ['chinese'])
const CHINESE_TEXTS = useTexts(['chinese'])

function sweepDecode(label: string, inputs: InputsOfLength, suffix = ''): CallCase[] {
  const name = `decode ${label}${suffix}`
  return createSweep(name, inputs, (library) => (bytes) => library.decode(bytes, label))
}

function sweepEncode(label: string, inputs: InputsOfLength, suffix = ''): CallCase[] {
  const name = `encode ${label}${suffix}`
  return createSweep(name, inputs, (library) => (text) => library.encode(text, label))
}

export function createCases(): Case[] {
  return [
    ...Object.entries(SCRIPTS_BY_LABEL).flatMap(([label, scripts]) => [
      ...sweepDecode(label, useBytes(label, scripts)),
      ...sweepEncode(label, useTexts(scripts)),
    ]),
    ...['hex', 'base64', 'binary'].flatMap((label) => [
      ...sweepDecode(label, RANDOM_BYTES),
      ...sweepEncode(
        label,
        useTexts(['markup'], (text) => flatten(iconv.decode(Buffer.from(text), label))),
      ),
    ]),
    ...['gbk', 'utf-8', 'windows-1253', 'utf-16le'].flatMap((label) =>
      sweepDecode(label, RANDOM_BYTES, ', random bytes'),
    ),
    ...['gbk', 'windows-1252'].flatMap((label) =>
      sweepEncode(label, useTexts(['korean', 'emoji']), ', unmappable'),
    ),
    ...createSweep(
      'encode gbk, with a handler',
      useTexts(['emoji', 'chinese']),
      (library) => (text) => library.encode(text, 'gbk', HANDLER_OPTIONS),
    ),
    ...createSweep(
      'decode, eight labels in turn',
      GBK_BYTES,
      (library) => (bytes) => LABELS.map((label) => library.decode(bytes, label)),
    ).slice(0, 2),
    ...createSweep('getDecoder', GBK_BYTES, (library) => (bytes) => {
      const decoder = library.getDecoder('gbk')
      return decoder.write(bytes) + (decoder.end() ?? '')
    }),
    ...createSweep('getEncoder', CHINESE_TEXTS, (library) => (text) => {
      const encoder = library.getEncoder('gbk')
      return [encoder.write(text), encoder.end()]
    }),
    ...createSweep(
      'decodeStream',
      GBK_BYTES,
      (library) => (bytes) => pipeThroughNodeStream(bytes, library.decodeStream('gbk')),
    ),
    ...createSweep(
      'encodeStream',
      CHINESE_TEXTS,
      (library) => (text) => pipeThroughNodeStream(text, library.encodeStream('gbk')),
    ),
    ...createSweep(
      'decodeWebStream',
      GBK_BYTES,
      (library) => (bytes) => pipeThroughWebStream(bytes, library.decodeWebStream('gbk')),
    ),
    ...createSweep(
      'encodeWebStream',
      CHINESE_TEXTS,
      (library) => (text) => pipeThroughWebStream(text, library.encodeWebStream('gbk')),
    ),
    ...createSweep(
      'encodingExists, getCodec',
      () => () => ({ labels: LABELS }),
      (library) => (label) => library.encodingExists(label) && Boolean(library.getCodec(label)),
    ).slice(0, 1),
  ]
}
