// Bindings of the repair operation.

import type { Charset } from './charset.ts'
import type { LanguageSet } from './detect.ts'
import { host, takeString, throwEngineError } from './index.ts'
import { repair } from './protocol.ts'

/** An empty list or set has no effect. */
export interface RepairConfig {
  languages: LanguageSet
  candidates: readonly Charset[]
  decodedAs: readonly Charset[]
}

const { slots } = repair

export const MAX_PASS_COUNT: number = repair.MAX_PASS_COUNT

function writeCharsetSet(slot: number, charsets: readonly Charset[]): void {
  const words = host.sharedWords.fill(0, slot, slot + repair.CHARSET_SET_WORD_COUNT)
  for (const { number } of charsets) words[slot + (number >> 5)] |= 1 << (number & 31)
}

/** Undoes one wrong decoding of `text`. Returns `undefined` if there is none to undo. */
export function runRepairPass(text: string, config: RepairConfig | undefined): string | undefined {
  if (config) {
    host.sharedWords.set(config.languages, slots.LANGUAGES)
    writeCharsetSet(slots.CANDIDATES, config.candidates)
    writeCharsetSet(slots.DECODED_AS, config.decodedAs)
  }
  const result = host.operations.runRepairPass(text, config ? repair.HAS_OPTIONS : 0)
  const repaired = takeString(result) ?? throwEngineError()
  return host.sharedWords[slots.STATUS] === repair.STATUS_REPAIRED ? repaired : undefined
}
