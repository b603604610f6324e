// Repair of mojibake.

import { findDeclaredEncoding, findEncoding } from '../charset/encodings.ts'
import type { Encoding } from '../charset/types.ts'
import { toCandidates, toLanguageSet } from '../detect/options.ts'
import type { Language } from '../detect/types.ts'
import { MAX_PASS_COUNT, type RepairConfig, runRepairPass } from '../engine/repair.ts'
import { validateOptions, validateString } from '../validate.ts'

export interface RepairOptions {
  /** The language that the text is expected to be in, as a BCP 47 tag or a list of them. */
  language?: Language | undefined
  /** The encodings that the text may really be in. */
  candidates?: readonly Encoding[] | undefined
  /** The encodings that may have been applied to it by mistake. */
  decodedAs?: readonly Encoding[] | undefined
}

/** Unlike detection, repair accepts the charsets that a page cannot declare, such as EBCDIC. */
const findAnyEncoding: typeof findEncoding = (label) =>
  findDeclaredEncoding(label) ?? findEncoding(label)

function toConfig(options: RepairOptions | undefined): RepairConfig | undefined {
  const { language, candidates, decodedAs } = validateOptions(options)
  if (language === undefined && candidates === undefined && decodedAs === undefined) {
    return undefined
  }
  return {
    languages: toLanguageSet(language),
    candidates: toCandidates(candidates, 'candidates', findAnyEncoding),
    decodedAs: toCandidates(decodedAs, 'decodedAs', findAnyEncoding),
  }
}

/**
 * Repairs mojibake: text that was decoded with the wrong charset, once or several times. Good text
 * is returned as it is, also next to mojibake, and so is mojibake with two equally likely repairs.
 * Repairing the result again changes nothing. docs/repair.md lists what is covered.
 * @example repairText('cafÃ©') // 'café'
 */
export function repairText(text: string, options?: RepairOptions): string {
  let result = validateString(text, 'text')
  const config = toConfig(options)
  for (let passCount = 0; passCount < MAX_PASS_COUNT; passCount++) {
    const repaired = runRepairPass(result, config)
    if (repaired === undefined) return result
    result = repaired
  }
  return text
}
