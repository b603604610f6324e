import { getEncoding } from '../charset/encodings.ts'
import type { SniffResult } from '../engine/detect.ts'
import { ChunkTextDecoder } from '../engine/text.ts'
import { toTextHints } from './options.ts'
import { PendingInput } from './pending-input.ts'
import type { DecodeTextOptions } from './types.ts'

export interface FixedLegacyOptions {
  /** The label of the legacy charset of an input that is known to be mixed. */
  legacyEncoding: string
  /** Throw for malformed bytes, with their offset in the whole input. */
  fatal?: boolean | undefined
}

/** Decodes one input of mixed text in chunks, to the same text as `decodeText`. */
export class MixedTextDecoder {
  readonly #decoder: ChunkTextDecoder
  readonly #pending = new PendingInput()

  /** With `fixed`, no legacy encoding is detected, and only an incomplete line is withheld. */
  constructor(options?: DecodeTextOptions, fixed?: FixedLegacyOptions) {
    this.#decoder = new ChunkTextDecoder(
      toTextHints(options),
      fixed && { charset: getEncoding(fixed.legacyEncoding), fatal: fixed.fatal === true },
    )
  }

  /** The number of malformed sequences that became U+FFFD so far. */
  get malformedCount(): number {
    return this.#decoder.malformedCount
  }

  /** The encoding of the input, after its last chunk. */
  get result(): SniffResult | undefined {
    return this.#decoder.result
  }

  /** Returns the text of the lines that have become unambiguous. Keeps no reference to `chunk`. */
  push(chunk: Uint8Array, last: boolean): string {
    const input = this.#pending.append(chunk, last)
    if (input === undefined) return ''
    const text = this.#decoder.push(input, last)
    if (!last) this.#pending.consume(input, this.#decoder.consumedLength)
    return text
  }
}
