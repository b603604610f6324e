// The WebAssembly engine, against what a user would otherwise run where the addon cannot load.

import type { CallCase, Case, Context } from '../case.ts'
import { loadWasmInstance } from '../library.ts'
import { iconv } from '../peers.ts'
import { PAGE_SCRIPTS, createText, createTextInputs, loadPages, nextInt } from '../texts.ts'
import { VALUES, createSamples } from '../values.ts'

const section = 'WebAssembly'

export function createCases({ pagesDirectory }: Context): Case[] {
  const { decode, encode, encodeURIComponent: escape } = loadWasmInstance()

  const createCharsetCases = (
    label: string,
    size: string,
    loadInputs: () => Buffer[],
  ): CallCase[] => [
    {
      section,
      name: `WebAssembly: decode ${label}`,
      size,
      target: 3,
      isExtended: label !== 'gbk' || size !== 'pages',
      createInputs: () => ({ [size]: loadInputs() }),
      run: (bytes) => decode(bytes, label),
      peers: { 'iconv-lite 1.1': (bytes) => iconv.decode(bytes, label) },
    },
    {
      section,
      name: `WebAssembly: encode ${label}`,
      size,
      target: 3.5,
      isExtended: label !== 'gbk' || size !== 'pages',
      createInputs: () => ({ [size]: loadInputs().map((bytes) => iconv.decode(bytes, label)) }),
      run: (text) => encode(text, label),
      peers: { 'iconv-lite 1.1': (text) => iconv.encode(text, label) },
    },
  ]

  const createEscapeCase = (
    size: string,
    createInputs: CallCase['createInputs'],
    target?: number,
  ): CallCase => ({
    section,
    name: 'WebAssembly: encodeURIComponent',
    size,
    target,
    createInputs,
    run: escape,
    peers: { V8: encodeURIComponent },
  })

  return [
    ...Object.keys(PAGE_SCRIPTS)
      .filter((label) => loadPages(pagesDirectory, label).length > 0)
      .flatMap((label) =>
        createCharsetCases(label, 'pages', () => loadPages(pagesDirectory, label)),
      ),
    ...createCharsetCases(
      'gbk',
      '16 characters',
      () => createTextInputs(['chinese'], 16, (text) => iconv.encode(text, 'gbk'))().chinese,
    ).map((item) => ({ ...item, target: undefined })),
    ...['two words', 'e-mail addresses', 'dates', 'UUIDs', 'redirect URLs'].map((kind) =>
      createEscapeCase(kind, () => ({ [kind]: createSamples(VALUES[kind]) }), 0.75),
    ),
    createEscapeCase(
      '2 to 8 Chinese characters',
      () => ({ chinese: createSamples(() => createText('chinese', 2 + nextInt(7))) }),
      1.4,
    ),
    ...[8, 32, 256, 4096].map((length) =>
      createEscapeCase(
        `${length}`,
        createTextInputs(['plain', 'markup', 'chinese'], length),
        length === 256 ? 2.5 : undefined,
      ),
    ),
  ]
}
