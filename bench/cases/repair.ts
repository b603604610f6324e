import type { Case } from '../case.ts'
import { runFtfy } from '../ftfy.ts'
import { bianma } from '../library.ts'
import { iconv, jschardet } from '../peers.ts'
import { PAGE_SCRIPTS, type Script, createText, flatten } from '../texts.ts'

const SCRIPTS: Script[] = ['french', 'russian', 'chinese', 'japanese', 'emoji']
const TOTAL_BYTE_LENGTH = 1e6
const RUN_COUNT = 10

const decodeAsLatin1 = (text: string, encoding: string): string =>
  flatten(bianma.encode(text, encoding).toString('latin1'))

/** A megabyte of UTF-8 in all, with an equal part in each script. */
function createGoodTexts(): string[] {
  const byteLength = TOTAL_BYTE_LENGTH / SCRIPTS.length
  return SCRIPTS.map((script) =>
    flatten(bianma.truncateToByteLength(createText(script, byteLength), byteLength, 'utf-8')),
  )
}

/** Returns bianma's time for `texts`, then ftfy's. Each is the best of several runs. */
function measureAgainstFtfy(texts: string[]): number[] {
  const times = Array.from({ length: RUN_COUNT }, () => {
    const start = performance.now()
    for (const text of texts) bianma.repairText(text).charCodeAt(0)
    return performance.now() - start
  })
  return [Math.min(...times), runFtfy(texts, 3).milliseconds]
}

function detectAndDecode(text: string): string {
  const bytes = Buffer.from(text, 'latin1')
  const { encoding } = jschardet.detect(bytes)
  return iconv.encodingExists(encoding) ? iconv.decode(bytes, encoding) : text
}

export function createCases(): Case[] {
  const row = { section: 'Repair', name: 'repairText' }
  const ftfyRow = { ...row, peer: 'ftfy', unit: 'ms', target: 10 } as const
  return [
    { ...ftfyRow, size: '1 MB of good text', measure: () => measureAgainstFtfy(createGoodTexts()) },
    {
      ...ftfyRow,
      size: '1 MB of mojibake',
      measure: () =>
        measureAgainstFtfy(createGoodTexts().map((text) => decodeAsLatin1(text, 'utf-8'))),
    },
    {
      ...row,
      size: '256 characters',
      createInputs: () =>
        Object.fromEntries(
          Object.entries(PAGE_SCRIPTS).map(([encoding, script]) => [
            encoding,
            Array.from({ length: 16 }, () => decodeAsLatin1(createText(script, 256), encoding)),
          ]),
        ),
      run: (text) => bianma.repairText(text),
      peers: { 'jschardet and iconv-lite': detectAndDecode },
      onMismatch: 'ignore',
    },
  ]
}
