// The detector's prior, which a ranking includes and the shares of a run replace.

import { type EncodingInfo, getEncoding } from '../../charset/encodings.ts'
import { getPortableLabel } from '../labels.ts'

/** Estimated from each encoding's prior in `candidates.rs` and the weights of its languages. */
const BASE_SHARES: Record<string, number> = {
  gbk: 0.25,
  'windows-1252': 0.22,
  big5: 0.08,
  shift_jis: 0.08,
  'windows-1251': 0.08,
  'euc-kr': 0.06,
  'euc-jp': 0.04,
  'koi8-r': 0.02,
  'windows-1250': 0.017,
  'windows-1254': 0.016,
  'iso-8859-2': 0.014,
  'windows-1256': 0.013,
  'windows-1253': 0.01,
  'windows-1257': 0.01,
  'windows-1255': 0.008,
  'windows-874': 0.008,
  'iso-8859-16': 0.0004,
}
const RARE_ENCODING_SHARE = 0.008

const LABELS = new Map(Object.keys(BASE_SHARES).map((label) => [getEncoding(label), label]))

/** The encodings that every run considers. */
export const COMMON_ENCODINGS: EncodingInfo[] = [...LABELS.keys()]

export function getLabel(encoding: EncodingInfo): string {
  return LABELS.get(encoding) ?? getPortableLabel(encoding, encoding.name)
}

export function getBaseShare(encoding: EncodingInfo): number {
  return BASE_SHARES[LABELS.get(encoding) ?? ''] ?? RARE_ENCODING_SHARE
}
