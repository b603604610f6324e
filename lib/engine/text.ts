// Bindings of the operations on mixed text. The classes hold an operation's state between calls.

import type { Charset } from './charset.ts'
import {
  type EncodingSource,
  type Hints,
  type RankedEncoding,
  type SniffResult,
  getDetectedName,
  getEncodingSource,
  readRanking,
  readSniffResult,
  writeHints,
} from './detect.ts'
import { host, takeString, throwEngineError } from './index.ts'
import { text as protocol } from './protocol.ts'

/** The encodings that an input consists of. `wide` is UTF-16 or UTF-32. */
export type TextKind = 'ascii' | 'utf-8' | 'legacy' | 'mixed' | 'wide'

/** A judgment of a whole input. If it is mixed, the encoding is that of its legacy text. */
export interface TextAnalysis extends SniffResult {
  kind: TextKind
  /** False if the input has a NUL character or many other controls, or fits no encoding. */
  isText: boolean
  /** Whether all of the input is valid UTF-8, whatever the ranking. */
  isValidUtf8: boolean
  hasBom: boolean
  /** Best first. It is empty unless `isText`. */
  ranking: RankedEncoding[]
  /** The input's own declaration, in its first 8 KiB. */
  declaration: { encoding: string; source: EncodingSource } | undefined
}

/** The legacy charset of an input that is known to be mixed. */
export interface FixedLegacy {
  charset: Charset
  fatal: boolean
}

const { operations } = host
const { FIRST, LAST, FATAL, FIXED_LEGACY, slots } = protocol

const KINDS: Record<number, TextKind> = {
  [protocol.KIND_ASCII]: 'ascii',
  [protocol.KIND_UTF8]: 'utf-8',
  [protocol.KIND_LEGACY]: 'legacy',
  [protocol.KIND_MIXED]: 'mixed',
  [protocol.KIND_WIDE]: 'wide',
}

/** A copy of a range of the shared state. */
class SavedState {
  readonly #start: number
  readonly #end: number
  #words: Int32Array | undefined

  constructor(start: number, wordCount: number) {
    this.#start = start
    this.#end = start + wordCount
  }

  /** Returns the flags of the next chunk. */
  restore(last: boolean): number {
    if (this.#words) host.sharedWords.set(this.#words, this.#start)
    return (this.#words ? 0 : FIRST) | (last ? LAST : 0)
  }

  save(): void {
    this.#words ??= new Int32Array(this.#end - this.#start)
    this.#words.set(host.sharedWords.subarray(this.#start, this.#end))
  }
}

const getConsumedLength = (): number => host.sharedWords[slots.CONSUMED_LENGTH] >>> 0

export function decodeText(
  bytes: Uint8Array,
  hints: Hints,
): SniffResult & { text: string; malformed: boolean; mixed: boolean } {
  const text =
    takeString(operations.decodeText(bytes, writeHints(hints) | FIRST | LAST)) ?? throwEngineError()
  const malformed = host.sharedWords[slots.MALFORMED_COUNT] !== 0
  const mixed = host.sharedWords[slots.IS_MIXED] !== 0
  const { encoding, source, confidence } = readSniffResult()
  return { text, encoding, source, confidence, malformed, mixed }
}

/** Decodes one input. Each chunk must start with what the last one did not consume. */
export class ChunkTextDecoder {
  readonly #hints: Hints
  readonly #fixed: FixedLegacy | undefined
  readonly #state = new SavedState(slots.DECODER, slots.DECODER_WORDS)
  consumedLength = 0
  /** The number of malformed sequences that were replaced so far. */
  malformedCount = 0
  /** Set by the last chunk. */
  result: SniffResult | undefined

  constructor(hints: Hints, fixed?: FixedLegacy) {
    this.#hints = hints
    this.#fixed = fixed
  }

  push(bytes: Uint8Array, last: boolean): string {
    const fixed = this.#fixed
    let flags = writeHints(this.#hints) | this.#state.restore(last)
    if (fixed) {
      host.sharedWords[slots.LEGACY_CHARSET] = fixed.charset.number
      flags |= FIXED_LEGACY | (fixed.fatal ? FATAL : 0)
    }
    const text =
      takeString(operations.decodeText(bytes, flags)) ?? throwEngineError(fixed?.charset.name)
    this.consumedLength = getConsumedLength()
    this.malformedCount += host.sharedWords[slots.MALFORMED_COUNT] >>> 0
    if (last) this.result = readSniffResult()
    else this.#state.save()
    return text
  }
}

/** Analyzes one input. Each chunk must start with what the last one did not consume. */
export class ChunkAnalyzer {
  readonly #hints: Hints
  readonly #state = new SavedState(slots.ANALYZER, slots.ANALYZER_WORDS)
  /** Whether the input is not text, whatever follows. */
  isBinary = false

  constructor(hints: Hints) {
    this.#hints = hints
  }

  /** Returns the consumed length. */
  push(bytes: Uint8Array): number {
    this.#analyze(bytes, false)
    this.#state.save()
    this.isBinary = host.sharedWords[slots.IS_BINARY] !== 0
    return getConsumedLength()
  }

  finish(bytes: Uint8Array): TextAnalysis {
    const ranking = readRanking(this.#analyze(bytes, true))
    const { sharedWords } = host
    const declaredNumber = sharedWords[slots.DECLARED_ENCODING] - 1
    const source = getEncodingSource(sharedWords[slots.DECLARATION_SOURCE])
    return {
      kind: KINDS[sharedWords[slots.KIND]],
      isText: ranking.length > 0,
      isValidUtf8: sharedWords[slots.IS_VALID_UTF8] !== 0,
      hasBom: sharedWords[slots.HAS_BOM] !== 0,
      ...readSniffResult(),
      ranking,
      declaration:
        declaredNumber < 0 ? undefined : { encoding: getDetectedName(declaredNumber), source },
    }
  }

  #analyze(bytes: Uint8Array, last: boolean): number {
    const flags = writeHints(this.#hints) | this.#state.restore(last)
    return operations.analyzeText(bytes, flags) ?? throwEngineError()
  }
}
