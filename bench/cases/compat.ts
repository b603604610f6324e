// TextDecoder against Node's, and the 0.7 entry against iconv-lite 0.7.4.

import type { CallCase, Case, Contender } from '../case.ts'
import { bianma, legacyEntry } from '../library.ts'
import { iconv, iconv07 } from '../peers.ts'
import { pipeThroughWebStream } from '../streams.ts'
import { SIZES, type Script, createTextInputs } from '../texts.ts'

type Sample = [label: string, script: Script]
type DecoderClass = new (label: string) => Pick<TextDecoder, 'decode'>

const TEXT_DECODER_SAMPLES: Sample[] = [
  ['utf-8', 'markup'],
  ['utf-8', 'french'],
  ['utf-8', 'chinese'],
  ['utf-8', 'emoji'],
  ['utf-16le', 'chinese'],
  ['gbk', 'chinese'],
  ['shift_jis', 'japanese'],
  ['windows-1252', 'markup'],
  ['windows-1251', 'russian'],
]

const STREAM_SAMPLES: Sample[] = [
  ['utf-8', 'markup'],
  ['gbk', 'chinese'],
]

const ICONV_07_SAMPLES: Sample[] = [
  ['gbk', 'chinese'],
  ['euc-jp', 'japanese'],
  ['windows-1252', 'french'],
  ['utf-8', 'markup'],
  ['utf-16le', 'chinese'],
]

const DEFAULT_TITLES = [
  'TextDecoder, utf-8 chinese, typical',
  "0.7 entry's decode, gbk chinese, typical",
  "0.7 entry's encode, gbk chinese, typical",
]

const STREAM_OPTIONS = { stream: true }

const DECODER_USAGES: Record<string, (Class: DecoderClass, label: string) => Contender> = {
  TextDecoder(Class, label) {
    const decoder = new Class(label)
    return (bytes) => decoder.decode(bytes)
  },
  'new TextDecoder': (Class, label) => (bytes) => new Class(label).decode(bytes),
  'TextDecoder, streaming'(Class, label) {
    const decoder = new Class(label)
    return (bytes) => decoder.decode(bytes, STREAM_OPTIONS)
  },
}

function createSweep(
  operationName: string,
  samples: Sample[],
  inputType: 'bytes' | 'text',
  createContenders: (label: string) => Pick<CallCase, 'run' | 'peers'>,
): CallCase[] {
  return samples.flatMap(([label, script]) => {
    const name = `${operationName}, ${label} ${script}`
    const prepare = (text: string) => (inputType === 'text' ? text : iconv.encode(text, label))
    return Object.entries(SIZES).map(([size, length]) => ({
      section: 'Drop-ins for decoders',
      name,
      size,
      target: 0.95,
      isExtended: !DEFAULT_TITLES.includes(`${name}, ${size}`),
      createInputs: createTextInputs([script], length, prepare),
      ...createContenders(label),
    }))
  })
}

export function createCases(): Case[] {
  return [
    ...Object.entries(DECODER_USAGES).flatMap(([name, createContender]) =>
      createSweep(name, TEXT_DECODER_SAMPLES, 'bytes', (label) => ({
        run: createContender(bianma.TextDecoder, label),
        peers: { "Node's": createContender(TextDecoder, label) },
      })),
    ),
    ...createSweep('TextDecoderStream', STREAM_SAMPLES, 'bytes', (label) => ({
      run: (bytes) => pipeThroughWebStream(bytes, new bianma.TextDecoderStream(label)),
      peers: { "Node's": (bytes) => pipeThroughWebStream(bytes, new TextDecoderStream(label)) },
    })),
    ...createSweep("0.7 entry's decode", ICONV_07_SAMPLES, 'bytes', (label) => ({
      run: (bytes) => legacyEntry.decode(bytes, label),
      peers: { 'iconv-lite 0.7': (bytes) => iconv07.decode(bytes, label) },
    })),
    ...createSweep("0.7 entry's encode", ICONV_07_SAMPLES, 'text', (label) => ({
      run: (text) => legacyEntry.encode(text, label),
      peers: { 'iconv-lite 0.7': (text) => iconv07.encode(text, label) },
    })),
  ]
}
