// Reads and writes the label of a declaration in the spelling of its syntax.

import { type EncodingInfo, findDeclaredEncoding, findEncoding } from '../../charset/encodings.ts'
import { findExactEncoding } from '../labels.ts'
import type { Settings } from '../settings.ts'
import type { Declaration } from './declaration.ts'

/** Emacs's line ending suffix, which Python and Ruby ignore after `utf-8`. */
const LINE_ENDING_SUFFIX = /-(?:unix|dos|mac)$/i
const EMACS_AFFIXES =
  /^(?:chinese|japanese|korean|cyrillic|greek|hebrew|thai|mule|prefer|iso(?=-latin))-|-(?:with-signature|auto|sig)$/gi
const EMACS_NAMES = new Map([
  ['chinese-iso-8bit', 'gbk'],
  ['japanese-iso-8bit', 'euc-jp'],
  ['korean-iso-8bit', 'euc-kr'],
  ['cyrillic-iso-8bit', 'iso-8859-5'],
])
/** Python and the editors do not know these names of the Encoding Standard. */
const COMMENT_LABELS = new Map([
  ['windows-874', 'cp874'],
  ['x-mac-cyrillic', 'mac-cyrillic'],
  ['ibm866', 'cp866'],
])

function isCommentSyntax(syntax: Declaration['syntax']): boolean {
  return syntax === 'python' || syntax === 'ruby' || syntax === 'emacs' || syntax === 'vim'
}

/** Returns `undefined` for what is no charset, such as `${charset}` or Ruby's `ascii-8bit`. */
export function resolveDeclaredLabel(label: string): EncodingInfo | undefined {
  if (!/^[\w.:-]{1,40}$/.test(label) || /^ascii-8bit$/i.test(label)) return undefined
  const stem = label.replace(LINE_ENDING_SUFFIX, '')
  for (const name of [label, EMACS_NAMES.get(stem) ?? stem.replace(EMACS_AFFIXES, '')]) {
    const encoding = findExactEncoding(name) ?? findDeclaredEncoding(name) ?? findEncoding(name)
    if (encoding) return encoding.isBufferEncoding ? undefined : encoding
  }
  return undefined
}

/** Returns the text that replaces `label`, or `undefined` if it is to be kept. */
export function getReplacementLabel(
  label: string,
  syntax: Declaration['syntax'],
  { target, portableLabel }: Settings,
): string | undefined {
  if (label === '') {
    // An XML parser assumes UTF-8, and recognizes UTF-16 by its BOM.
    const isImplied = target.family === 'utf8' || target.name === 'utf16'
    return isImplied ? undefined : ` encoding="${portableLabel}"`
  }
  const declared = resolveDeclaredLabel(label)
  if (declared === undefined || declared === target) return undefined
  if (!isCommentSyntax(syntax)) {
    return /[a-z]/.test(label) ? portableLabel : portableLabel.toUpperCase()
  }
  const suffix = LINE_ENDING_SUFFIX.exec(label)?.[0] ?? ''
  return (COMMENT_LABELS.get(portableLabel) ?? portableLabel) + suffix
}
