// Decides how an input is to be read, or that it must be left alone.

import { getEncoding } from '../../charset/encodings.ts'
import type { RankedEncoding } from '../../index.ts'
import type { Settings } from '../settings.ts'
import type { Inspection } from './inspect.ts'
import type { RunPrior } from './run-prior.ts'

/** The confidence that is required to replace a file, or to write one under `--out-dir`. */
export const MIN_OVERWRITE_CONFIDENCE = 0.99
/** The confidence that is required where a wrong guess loses nothing. */
export const MIN_CONFIDENCE = 0.75
const MAX_LISTED_ENCODINGS = 4

export interface Decoding {
  type: 'text'
  /** For mixed text, its legacy encoding. */
  label: string
  /** `undefined` if the user named the encoding. */
  confidence: number | undefined
  kind: Inspection['kind']
  hasBom: boolean
}

export type Decision =
  Decoding | { type: 'binary' } | { type: 'ambiguous'; ranking: RankedEncoding[] }

const BINARY: Decision = { type: 'binary' }

export function createForcedDecoding(label: string, hasBom = false): Decoding {
  return { type: 'text', label, confidence: undefined, kind: 'legacy', hasBom }
}

/** Whether detection can check `-f`. It knows neither EBCDIC nor `hex` and `base64`. */
export function canInspect({ sourceLabel, target }: Settings): boolean {
  if (sourceLabel === undefined) return true
  const { isBufferEncoding, family } = getEncoding(sourceLabel)
  return !isBufferEncoding && family !== 'ebcdic' && !target.isBufferEncoding
}

/** `-f` is followed, except for a file that has a BOM or is clearly UTF-8 or converted already. */
function checkSource(inspection: Inspection, sourceLabel: string, settings: Settings): Decoding {
  const { kind, hasBom, ranking } = inspection
  const [{ encoding: label, confidence }] = ranking
  const [source, detected] = [getEncoding(sourceLabel), getEncoding(label)]
  const isConverted = detected === settings.target || detected.family === 'utf8'
  const isOverridden =
    detected !== source &&
    (hasBom || (kind !== 'ascii' && isConverted && confidence >= MIN_CONFIDENCE))
  if (isOverridden) return { type: 'text', label, confidence, kind, hasBom }
  const isKindKnown =
    source.isAsciiCompatible && source.isLegacy && ['ascii', 'mixed'].includes(kind)
  return { ...createForcedDecoding(sourceLabel, hasBom), kind: isKindKnown ? kind : 'legacy' }
}

/** Whether reading the input as `label` leaves every byte as it is. */
function isNoOp(
  label: string,
  { kind, declaredEncoding }: Inspection,
  settings: Settings,
): boolean {
  const { target, addsBom, repairHints, replacesInvalid } = settings
  if (addsBom || repairHints || replacesInvalid || kind === 'mixed') return false
  return getEncoding(label) === target && (declaredEncoding ?? target) === target
}

export function decide(
  inspection: Inspection,
  settings: Settings,
  prior: RunPrior | undefined,
  minConfidence: number,
): Decision {
  const { kind, hasBom } = inspection
  const [ownBest] = inspection.ranking
  if (ownBest === undefined) return BINARY
  if (settings.sourceLabel !== undefined) {
    return checkSource(inspection, settings.sourceLabel, settings)
  }
  const isClearlyUnicode =
    getEncoding(ownBest.encoding).isUnicode && ownBest.confidence >= MIN_OVERWRITE_CONFIDENCE
  const ranking = prior && !isClearlyUnicode ? prior.reweight(inspection) : inspection.ranking
  const [{ encoding: label, confidence }] = ranking
  const isSafe = isNoOp(label, inspection, settings) && confidence >= MIN_CONFIDENCE
  if (confidence < minConfidence && !isSafe) return { type: 'ambiguous', ranking }
  // The run can overturn the detector's choice between UTF-8 and a legacy encoding.
  const decidedKind = label === ownBest.encoding || kind === 'mixed' ? kind : 'legacy'
  return { type: 'text', label, confidence, kind: decidedKind, hasBom }
}

/** The percentage is rounded down, so that only certainty is 100%. */
export function formatEncoding({ encoding, confidence }: RankedEncoding): string {
  return `${encoding} (${Math.floor(100 * confidence)}%)`
}

export function formatDecoding({ label, confidence, kind }: Decoding): string {
  const text = confidence === undefined ? label : formatEncoding({ encoding: label, confidence })
  return kind === 'mixed' ? `${text} mixed with utf-8` : text
}

export function formatAmbiguity(ranking: RankedEncoding[]): string {
  const likely = ranking.filter(({ confidence }, index) => index < 2 || confidence >= 0.01)
  return `could be ${likely.slice(0, MAX_LISTED_ENCODINGS).map(formatEncoding).join(' or ')}`
}

export function formatRefusal(decision: Exclude<Decision, Decoding>): string {
  if (decision.type === 'binary') return 'not text'
  return `${formatAmbiguity(decision.ranking)}; choose with -f, --language or --candidates`
}
