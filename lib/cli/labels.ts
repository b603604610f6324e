// Labels for bytes that another program will read.

import { type EncodingInfo, getEncoding, getEncodingByName } from '../charset/encodings.ts'
import { findStandardName, normalizeLabel } from '../engine/labels.ts'

/**
 * Browsers read these labels as a larger Windows charset. Output has to be in the charset that the
 * label names, as in iconv(1). The first label of each is its IANA name.
 */
const EXACT_LABELS: Record<string, string> = {
  cp20127:
    'us-ascii ascii ascii8bit us csascii ansix34 ansix341968 ansix341986 iso646irv iso646us isoir6',
  cp28591: 'iso-8859-1 latin1 l1 csisolatin1 isoir100 cp819 ibm819',
  cp28599: 'iso-8859-9 latin5 l5 csisolatin5 isoir148',
  cp28601: 'tis-620 iso885911 isoir166 tis6200 tis62025291 tis62025330',
}

const EXACT_NAMES = new Map(
  Object.entries(EXACT_LABELS).flatMap(([name, labels]) =>
    labels.split(' ').map((label) => [label.replaceAll('-', ''), name]),
  ),
)

/** Returns the charset if `label` is one that browsers read as a larger charset. */
export function findExactEncoding(label: string): EncodingInfo | undefined {
  const name = EXACT_NAMES.get(normalizeLabel(label))
  return name === undefined ? undefined : getEncodingByName(name)
}

export function getTargetEncoding(label: string): EncodingInfo {
  return findExactEncoding(label) ?? getEncoding(label)
}

/** Returns the label that parsers are most likely to recognize. `label` is the user's spelling. */
export function getPortableLabel({ name, isUnicode }: EncodingInfo, label: string): string {
  if (name in EXACT_LABELS) return EXACT_LABELS[name].split(' ')[0]
  if (isUnicode) return name.replace(/^(utf|cesu)/, '$1-')
  const hyphenated = name.replace(/^(windows|euc|koi8)/, '$1-').replace(/^iso(\d{4})/, 'iso-$1-')
  return (findStandardName(label) ?? findStandardName(hyphenated) ?? label).toLowerCase()
}
