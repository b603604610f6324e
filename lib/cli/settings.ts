// The validated options of `convert`.

import { type EncodingInfo, getEncoding } from '../charset/encodings.ts'
import { rankEncodings, repairText } from '../index.ts'
import { EMPTY_BYTES } from '../validate.ts'
import { createUsageError } from './errors.ts'
import { getPortableLabel, getTargetEncoding } from './labels.ts'
import { type Hints, type Options, parseHints, splitList } from './options.ts'

export interface RepairHints extends Hints {
  decodedAs: string[] | undefined
}

export interface Settings {
  /** `-f`, as the user spelled it. */
  sourceLabel: string | undefined
  target: EncodingInfo
  /** `-t`, as the user spelled it. */
  targetLabel: string
  /** The label to write in declarations. */
  portableLabel: string
  hints: Hints
  addsBom: boolean
  replacesInvalid: boolean
  keepsDeclarations: boolean
  /** `undefined` without `--repair`. */
  repairHints: RepairHints | undefined
  isDryRun: boolean
}

/** Also validates them, so that invalid usage is reported before any input is read. */
export function parseRepairHints(options: Options): RepairHints {
  const hints = { ...parseHints(options), decodedAs: splitList(options['decoded-as']) }
  repairText('', hints)
  return hints
}

/** Also validates them, so that invalid usage is reported before any input is read. */
export function parseDetectionHints(options: Options): Hints {
  const hints = parseHints(options)
  rankEncodings(EMPTY_BYTES, hints)
  return hints
}

export function parseSettings(options: Options): Settings {
  const { from, to = 'utf-8' } = options
  if (from !== undefined) getEncoding(from)
  const target = getTargetEncoding(to)
  if (options.bom && !target.isUnicode) {
    throw createUsageError(`--bom is for Unicode, and ${to} has none`)
  }
  if (options['decoded-as'] !== undefined && !options.repair) {
    throw createUsageError('--decoded-as requires --repair')
  }
  return {
    sourceLabel: from,
    target,
    targetLabel: to,
    portableLabel: getPortableLabel(target, to),
    hints: parseDetectionHints(options),
    addsBom: options.bom === true,
    replacesInvalid: options.replace === true,
    keepsDeclarations: options['keep-declarations'] === true,
    repairHints: options.repair ? parseRepairHints(options) : undefined,
    isDryRun: options['dry-run'] === true,
  }
}
