import { ByteBuilder } from '../byte-builder.ts'

/** Above this length, a call is made only once the pending bytes have grown by a sixteenth. */
const MAX_EAGER_LENGTH = 64 << 10

/** The input that an operation on lines has not consumed, and has to be given again. */
export class PendingInput {
  #buffer = new ByteBuilder()
  #minLength = 0

  /**
   * Returns the pending bytes followed by `chunk`, or `undefined` if a call is not due. WebAssembly
   * copies all of them in each call, which tiny chunks would otherwise make quadratic.
   */
  append(chunk: Uint8Array, last: boolean): Uint8Array | undefined {
    const buffer = this.#buffer
    if (buffer.length === 0) return chunk
    buffer.add(chunk)
    if (!last && buffer.length < this.#minLength) return undefined
    return buffer.memory.subarray(0, buffer.length)
  }

  /** Keeps the part after `consumedLength` of `input`, which `append` returned. */
  consume(input: Uint8Array, consumedLength: number): void {
    if (consumedLength > 0 || this.#buffer.length === 0) {
      this.#buffer.length = 0
      this.#buffer.add(input.subarray(consumedLength))
    }
    const { length } = this.#buffer
    this.#minLength = length > MAX_EAGER_LENGTH ? length + (length >> 4) : 0
  }
}
