import { Buffer } from 'node:buffer'
import type fs from 'node:fs'
import { withErrorContext } from '../errors.ts'
import { CHUNK_LENGTH, SeekableFile } from '../input.ts'
import { AtomicFileWriter, type Template } from './atomic-file-writer.ts'

const comparisonBuffer = Buffer.allocUnsafeSlow(CHUNK_LENGTH)

/** An output file. An existing file is not touched if the output equals its contents. */
export class FileOutput implements Disposable {
  /** `undefined` while the output matches the existing file, and always in a dry run. */
  writer: AtomicFileWriter | undefined
  readonly #createWriter: (() => AtomicFileWriter) | undefined
  readonly #existingFile: SeekableFile | undefined
  #matchedLength = 0
  #isDifferent = false

  constructor(
    filePath: string,
    existing: fs.BigIntStats | undefined,
    template: Template | undefined,
    isDryRun: boolean,
  ) {
    if (!isDryRun) this.#createWriter = () => new AtomicFileWriter(filePath, existing, template)
    if (existing === undefined) this.#startWriting()
    else {
      const openExisting = (): SeekableFile => new SeekableFile(filePath, Number(existing.size))
      this.#existingFile = withErrorContext(filePath, openExisting)
    }
  }

  /** Yields `length` bytes of the existing file from `start`, or fewer at its end. */
  *#readExisting(start: number, length: number): Generator<Buffer> {
    const file = this.#existingFile!
    if (start + length <= file.head.length) return yield file.head.subarray(start, start + length)
    for (let offset = 0; offset < length; offset += CHUNK_LENGTH) {
      yield file.read(start + offset, comparisonBuffer.subarray(0, length - offset))
    }
  }

  #matchesExisting(bytes: Uint8Array): boolean {
    let offset = 0
    for (const part of this.#readExisting(this.#matchedLength, bytes.length)) {
      if (!part.equals(bytes.subarray(offset, (offset += part.length)))) return false
    }
    return offset === bytes.length
  }

  #startWriting(): void {
    this.#isDifferent = true
    this.writer = this.#createWriter?.()
    if (this.writer === undefined || this.#matchedLength === 0) return
    for (const part of this.#readExisting(0, this.#matchedLength)) this.writer.write(part)
  }

  write(bytes: Uint8Array): void {
    if (!this.#isDifferent) {
      if (this.#matchesExisting(bytes)) return void (this.#matchedLength += bytes.length)
      this.#startWriting()
    }
    this.writer?.write(bytes)
  }

  /** Returns whether the output differs from the existing file. `writer` then has to be committed. */
  finish(): boolean {
    if (!this.#isDifferent && this.#matchedLength !== this.#existingFile!.size) this.#startWriting()
    // Windows cannot replace a file that is open.
    this.#existingFile?.[Symbol.dispose]()
    return this.#isDifferent
  }

  [Symbol.dispose](): void {
    this.writer?.[Symbol.dispose]()
    this.#existingFile?.[Symbol.dispose]()
  }
}
