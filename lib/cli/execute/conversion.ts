// The conversion of one input: its declarations, its bytes, and what to report.

import { getEncoding } from '../../charset/encodings.ts'
import { EMPTY_BYTES } from '../../validate.ts'
import { type Edit, Splicer } from '../declarations/rewrite.ts'
import { getErrorCode } from '../errors.ts'
import { type Decoding, formatDecoding } from '../plan/decide.ts'
import type { Settings } from '../settings.ts'
import { type Converter, createConverter, isTargetEncoding } from './converter.ts'

export function formatCount(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`
}

export class Conversion {
  readonly #settings: Settings
  readonly #splicer: Splicer
  #decoding: Decoding
  #converter: Converter
  #inputLength = 0
  #outputLength = 0
  /** The offset in the edited input at which the current converter started. */
  #converterStart = 0

  constructor(decoding: Decoding, settings: Settings, edits: Edit[]) {
    this.#settings = settings
    this.#splicer = new Splicer(edits)
    this.#decoding = decoding
    this.#converter = createConverter(decoding, settings)
  }

  get decoding(): Decoding {
    return this.#decoding
  }

  get edits(): Edit[] {
    return this.#splicer.edits
  }

  get replacedCount(): number {
    return this.#converter.replacedCount
  }

  /** Whether the complete output equals the input. */
  get isIdentity(): boolean {
    const { label, kind } = this.#decoding
    const { target } = this.#settings
    const isSameEncoding =
      kind === 'ascii' ? target.isAsciiCompatible : isTargetEncoding(getEncoding(label), target)
    const isEdited = this.edits.length > 0 || this.replacedCount > 0 || this.#converter.isRepaired
    return isSameEncoding && !isEdited && this.#outputLength === this.#inputLength
  }

  /** The result is valid until the next call. */
  push(chunk: Uint8Array, last: boolean): Uint8Array {
    const edited = this.#splicer.push(chunk)
    this.#inputLength += edited.length
    try {
      const output = this.#converter.push(edited, last)
      this.#outputLength += output.length
      return output
    } catch (error) {
      throw this.#explainError(error as Error)
    }
  }

  /** Continues with another decoding. The input so far must be ASCII. Returns the pending output. */
  switchDecoding(decoding: Decoding): Uint8Array {
    const hasStarted = this.#inputLength > 0
    const isSame = getEncoding(decoding.label) === getEncoding(this.#decoding.label)
    this.#decoding = decoding
    if (hasStarted && isSame) return EMPTY_BYTES
    const output = hasStarted ? this.push(EMPTY_BYTES, true) : EMPTY_BYTES
    this.#converter = createConverter(decoding, this.#settings, hasStarted)
    this.#converterStart = this.#inputLength
    return output
  }

  /** Uses the user's label and the offset in the original input. */
  #explainError(error: Error & { offset?: number }): Error {
    const code = getErrorCode(error)
    if (code === 'ERR_UNMAPPABLE_CHARACTER') {
      error.message = error.message.replace(/^\S+/, () => this.#settings.targetLabel)
    } else if (code !== 'ERR_MALFORMED_BYTES') return error
    const offset = this.#splicer.getInputOffset(this.#converterStart + (error.offset ?? 0))
    error.message = error.message.replace(/offset \d+/, `offset ${offset}`)
    error.message += ' (--replace would replace it)'
    return error
  }

  formatDirection(): string {
    return `${formatDecoding(this.#decoding)} -> ${this.#settings.targetLabel}`
  }

  /** Describes each change other than that of the encoding. */
  getNotes(): string[] {
    const notes: string[] = []
    const { edits, replacedCount } = this
    if (edits.length > 0) notes.push(`${formatCount(edits.length, 'declaration')} rewritten`)
    if (replacedCount > 0) notes.push(`${formatCount(replacedCount, 'character')} replaced`)
    if (this.#converter.isRepaired) notes.push('mojibake repaired')
    return notes
  }
}
