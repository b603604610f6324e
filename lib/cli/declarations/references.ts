// Finds the charset names that act at run time, which only the user can update.

import type { Buffer } from 'node:buffer'
import type { EncodingInfo } from '../../charset/encodings.ts'
import { resolveDeclaredLabel } from './declared-labels.ts'
import type { Edit } from './rewrite.ts'
import { SyntaxView } from './syntax-view.ts'

const MAX_LISTED_COUNT = 100
/** The number of characters before and after a label that decide whether it is a reference. */
const CONTEXT_LENGTH = 48

const LEGACY_LABEL =
  'gbk|gb[-_]?(?:2312|18030)|big-?5|shift[-_]?jis|[su]jis|euc[-_]?(?:jp|kr|cn)|ks_c_5601|' +
  '(?:windows|cp|ms)-?(?:125\\d|9[345]\\d|874|866|31j)|iso[-_]?(?:8859[-_]\\d+|2022-jp)|' +
  'latin-?[1-9]|koi8-?[ru]|tis-?620'
const LEGACY_LABELS = new RegExp(`\\b(?:${LEGACY_LABEL})\\b`, 'gi')
const ALL_LABELS = new RegExp(`\\b(?:${LEGACY_LABEL}|utf-?8)\\b`, 'gi')
const KEYWORD_BEFORE = /(?:charset|coding|character[ _]set|names|codepage|iconv)\w*[^\w\n]{1,8}$/i

export interface Reference {
  lineNumber: number
  excerpt: string
}

export class ReferenceFinder {
  /** The first `MAX_LISTED_COUNT`, one for each line. */
  readonly references: Reference[] = []
  /** The number of further lines that have one. */
  omittedCount = 0
  readonly #target: EncodingInfo
  readonly #editOffsets: Set<number>
  #source: EncodingInfo
  /** The end of the text so far. Its last `CONTEXT_LENGTH` characters have not been searched. */
  #carry = ''
  #searchStart = 0
  #carryStart = 0
  #lineNumber = 1
  #lastLineNumber = 0

  /** The labels that `edits` replace are not references. */
  constructor(source: EncodingInfo, target: EncodingInfo, edits: Edit[]) {
    this.#source = source
    this.#target = target
    this.#editOffsets = new Set(edits.map(({ start }) => start))
  }

  /** `chunk` must start at a code unit boundary. */
  push(chunk: Buffer, last: boolean): void {
    const view = new SyntaxView(chunk, this.#source)
    this.#source = view.encoding
    const text = this.#carry + view.text
    const searchEnd = Math.max(this.#searchStart, text.length - (last ? 0 : CONTEXT_LENGTH))
    let lineBreak = text.indexOf('\n', this.#searchStart)
    const countLinesBefore = (index: number): void => {
      for (; lineBreak >= 0 && lineBreak < index; lineBreak = text.indexOf('\n', lineBreak + 1)) {
        this.#lineNumber++
      }
    }
    const pattern = this.#target.isUnicode ? LEGACY_LABELS : ALL_LABELS
    for (let match; (match = pattern.exec(text));) {
      const { 0: label, index } = match
      if (index < this.#searchStart || index >= searchEnd) continue
      if (this.#editOffsets.has(view.getByteOffset(this.#carryStart + index))) continue
      countLinesBefore(index)
      this.#addIfReference(text, index, label)
    }
    if (last) return
    countLinesBefore(searchEnd)
    const discardedLength = Math.max(0, searchEnd - CONTEXT_LENGTH)
    this.#carry = text.slice(discardedLength)
    this.#carryStart += discardedLength
    this.#searchStart = searchEnd - discardedLength
  }

  #addIfReference(text: string, index: number, label: string): void {
    if (this.#lineNumber === this.#lastLineNumber) return
    const end = index + label.length
    const before = text.slice(Math.max(0, index - CONTEXT_LENGTH), index)
    const isQuoted = /["']$/.test(before) && /^["'/]/.test(text.slice(end, end + 1))
    if (!isQuoted && !KEYWORD_BEFORE.test(before)) return
    if (resolveDeclaredLabel(label) === this.#target) return
    this.#lastLineNumber = this.#lineNumber
    if (this.references.length === MAX_LISTED_COUNT) return void this.omittedCount++
    const after = /^[!-~]{0,8}/.exec(text.slice(end, end + 8))![0]
    const excerpt = (/[ -~]*$/.exec(before)![0] + label + after).trim()
    this.references.push({ lineNumber: this.#lineNumber, excerpt })
  }
}
