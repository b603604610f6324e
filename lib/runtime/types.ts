/** A representation of bytes as a string, by its name in Node's `Buffer`. */
export type ByteEncoding = 'latin1' | 'utf16le' | 'hex' | 'base64'

/** What differs between Node and the web. Without Node, each `Buffer` is a plain `Uint8Array`. */
export interface Runtime {
  /** The contents are uninitialized. */
  allocateBuffer(length: number): Buffer
  createBufferView(memory: ArrayBufferLike, start?: number, length?: number): Buffer
  /** Always copies. */
  concatBytes(parts: Uint8Array[]): Buffer
  bytesToString(bytes: Buffer, encoding: ByteEncoding, start?: number, end?: number): string
  asciiToString(bytes: Buffer, start: number, end: number): string
  /** Returns too few bytes if `text` is invalid in `encoding`. */
  stringToBytes(text: string, encoding: ByteEncoding): Buffer
  /** Writes `text` and returns true if it is ASCII. `target` must have 4 bytes to spare. */
  writeAscii(text: string, target: Buffer): boolean
  /** Writes `text` as UTF-16LE at the byte offset `start`. */
  writeCodeUnits(text: string, target: Buffer, start: number): void
  getEnvironmentVariable(name: string): string | undefined
  nodeBuffer: typeof import('node:buffer') | undefined
  nodeStream: typeof import('node:stream') | undefined
  nodeUrl: typeof import('node:url') | undefined
}
