import { ChunkAnalyzer, type TextAnalysis } from '../engine/text.ts'
import { EMPTY_BYTES } from '../validate.ts'
import { toTextHints } from './options.ts'
import { PendingInput } from './pending-input.ts'
import type { DecodeTextOptions } from './types.ts'

export type { TextAnalysis, TextKind } from '../engine/text.ts'

export interface AnalyzeOptions extends DecodeTextOptions {
  /** A weak prior, such as `zh_CN`. It is not validated. */
  localeLanguage?: string | undefined
}

/** Judges one input on all of its bytes, in constant memory. The chunking has no effect. */
export class TextAnalyzer {
  readonly #analyzer: ChunkAnalyzer
  readonly #pending = new PendingInput()

  constructor(options?: AnalyzeOptions) {
    this.#analyzer = new ChunkAnalyzer(toTextHints(options, options?.localeLanguage))
  }

  /** Whether the chunks so far show that the input is not text, so that the rest need not be read. */
  get isBinary(): boolean {
    return this.#analyzer.isBinary
  }

  /** Keeps no reference to `chunk`. */
  push(chunk: Uint8Array): void {
    const input = this.#pending.append(chunk, false)
    if (input) this.#pending.consume(input, this.#analyzer.push(input))
  }

  finish(lastChunk: Uint8Array = EMPTY_BYTES): TextAnalysis {
    return this.#analyzer.finish(this.#pending.append(lastChunk, true) ?? lastChunk)
  }
}
