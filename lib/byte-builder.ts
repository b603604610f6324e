import { createOutOfMemoryError, createTooLongError } from './errors.ts'
import { MAX_BYTES_LENGTH } from './generated/limits.ts'
import { allocateBuffer } from './runtime/index.ts'

/**
 * Accumulates bytes in one allocation that doubles. If that allocation fails, the error can be
 * caught, whereas many small ones would exhaust the memory that V8 itself needs.
 */
export class ByteBuilder {
  /** The backing store. Its first `length` bytes are the contents. */
  memory: Buffer = allocateBuffer(0)
  length = 0

  /** Grows the contents by `count` uninitialized bytes, and returns the offset of the first. */
  extend(count: number): number {
    const start = this.length
    if (start + count > this.memory.length) {
      if (start + count > MAX_BYTES_LENGTH) throw createTooLongError()
      this.#resize(Math.max(start + count, Math.min(2 * start, MAX_BYTES_LENGTH)))
    }
    this.length += count
    return start
  }

  add(chunk: Uint8Array): void {
    const start = this.extend(chunk.length)
    if (chunk.length > 0) this.memory.set(chunk, start)
  }

  /** Returns the contents, with no spare capacity. */
  toBytes(): Buffer {
    if (this.length < this.memory.length) this.#resize(this.length)
    return this.memory
  }

  #resize(capacity: number): void {
    const contents = this.memory.subarray(0, this.length)
    try {
      this.memory = allocateBuffer(capacity)
    } catch {
      throw createOutOfMemoryError()
    }
    this.memory.set(contents)
  }
}
