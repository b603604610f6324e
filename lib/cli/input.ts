// Reads files and pipes in constant memory.

import { Buffer } from 'node:buffer'
import fs from 'node:fs'
import { STANDARD_STREAM, getStats, toNativePath } from './paths.ts'

/** Each chunk is valid until the next one is requested. */
export type Chunks = Iterable<Uint8Array> | AsyncIterable<Uint8Array>

export const CHUNK_LENGTH: number = 256 * 1024

const chunkBuffer = Buffer.allocUnsafe(CHUNK_LENGTH)

/**
 * Whether a read or write can block. Node's standard streams are used only then: they read a
 * directory as an empty file, and ignore a write that a full disk truncated.
 */
export function canBlock(stats: fs.Stats | fs.BigIntStats): boolean {
  return stats.isFIFO() || stats.isSocket() || stats.isCharacterDevice()
}

function openForReading(filePath: string): number {
  return filePath === STANDARD_STREAM ? 0 : fs.openSync(toNativePath(filePath), 'r')
}

function* readSequentially(filePath: string): Generator<Uint8Array> {
  const descriptor = openForReading(filePath)
  try {
    for (let length; (length = fs.readSync(descriptor, chunkBuffer)) > 0;) {
      yield chunkBuffer.subarray(0, length)
    }
  } finally {
    if (filePath !== STANDARD_STREAM) fs.closeSync(descriptor)
  }
}

/** Reads any kind of file once, from its current position. */
export function readChunks(filePath: string, stats: fs.BigIntStats = getStats(filePath)): Chunks {
  if (!canBlock(stats)) return readSequentially(filePath)
  return filePath === STANDARD_STREAM ? process.stdin : fs.createReadStream(toNativePath(filePath))
}

/** Node has no `lseek`, so the position of standard input is found by reading to its end. */
function countRemainingBytes(): number {
  return readSequentially(STANDARD_STREAM).reduce((sum, chunk) => sum + chunk.length, 0)
}

/** A regular file, which can be read more than once. A file shorter than a chunk is cached. */
export class SeekableFile implements Disposable {
  readonly path: string
  readonly size: number
  /** The first chunk. */
  readonly head: Buffer
  readonly #descriptor: number
  /** Standard input starts at its current position, which need not be 0. */
  readonly #start: number
  #isOpen = true

  constructor(filePath: string, size: number) {
    this.path = filePath
    const isStandardInput = filePath === STANDARD_STREAM
    this.size = isStandardInput ? countRemainingBytes() : size
    this.#start = Math.max(0, size - this.size)
    this.#descriptor = openForReading(filePath)
    try {
      this.head = Buffer.from(this.read(0, chunkBuffer))
    } catch (error) {
      this[Symbol.dispose]()
      throw error
    }
  }

  /** Fills `buffer` from `position`, and returns the filled part, which is shorter only at the end. */
  read(position: number, buffer: Buffer): Buffer {
    let length = 0
    for (let count = -1; count !== 0 && length < buffer.length; length += count) {
      count = fs.readSync(
        this.#descriptor,
        buffer,
        length,
        buffer.length - length,
        this.#start + position + length,
      )
    }
    return buffer.subarray(0, length)
  }

  /** Every chunk but the last has `CHUNK_LENGTH` bytes, and is valid until the next is requested. */
  *chunks(): Generator<Buffer> {
    for (let chunk = this.head, position = 0; chunk.length > 0;) {
      yield chunk
      if (chunk.length < CHUNK_LENGTH) return
      chunk = this.read((position += chunk.length), chunkBuffer)
    }
  }

  [Symbol.dispose](): void {
    if (this.#isOpen && this.path !== STANDARD_STREAM) fs.closeSync(this.#descriptor)
    this.#isOpen = false
  }
}
