import { ByteBuilder } from './byte-builder.ts'
import { createTooLongError } from './errors.ts'
import { EXTERNAL_STRING_THRESHOLD, MAX_STRING_LENGTH } from './generated/limits.ts'
import { bytesToString, writeCodeUnits } from './runtime/index.ts'

/** Up to this count and length, `+` is fastest. Each `+` costs a 32-byte rope node. */
const MAX_CONCATENATION_COUNT = 32
const MAX_CONCATENATED_LENGTH = 1 << 16
const MAX_PENDING_COUNT = 4096

/**
 * Accumulates a string of any length. A long one is built outside V8's heap, because exhausting
 * that heap aborts the process.
 */
export class StringBuilder {
  length = 0
  #concatenationCount = 0
  #concatenated = ''
  /** Chunks that are not yet in `#stored`. Set once the string is too large for `+`. */
  #pending: string[] | undefined
  #stored: ByteBuilder | undefined

  add(chunk: string): this {
    const length = this.length + chunk.length
    if (
      ++this.#concatenationCount <= MAX_CONCATENATION_COUNT &&
      length <= MAX_CONCATENATED_LENGTH
    ) {
      this.#concatenated += chunk
    } else if (chunk !== '') {
      this.#addPending(chunk)
    }
    this.length = length
    return this
  }

  toString(): string {
    if (this.#pending === undefined) return this.#concatenated
    if (this.#stored === undefined) return this.#pending.join('')
    const { memory, length } = this.#storePending(this.#pending)
    return bytesToString(memory, 'utf16le', 0, length)
  }

  get #pendingLength(): number {
    return this.length - (this.#stored?.length ?? 0) / 2
  }

  #addPending(chunk: string): void {
    if (this.length + chunk.length > MAX_STRING_LENGTH) throw createTooLongError()
    const pending = (this.#pending ??= this.length === 0 ? [] : [this.#concatenated])
    const isFull = this.#pendingLength + chunk.length >= EXTERNAL_STRING_THRESHOLD
    if (isFull ? pending.length > 0 : pending.length === MAX_PENDING_COUNT) {
      this.#storePending(pending)
    }
    pending.push(chunk)
  }

  #storePending(pending: string[]): ByteBuilder {
    const stored = (this.#stored ??= new ByteBuilder())
    const start = stored.extend(2 * this.#pendingLength)
    writeCodeUnits(pending.join(''), stored.memory, start)
    pending.length = 0
    return stored
  }
}
