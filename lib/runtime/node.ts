import type { Runtime } from './types.ts'

/** What `toString` and `write` dispatch to, in Node, Bun and Deno. The dispatch costs 10 to 25 ns. */
interface BufferMethods extends Buffer {
  latin1Slice(start: number, end: number): string
  utf8Write(text: string, start: number, maxLength: number): number
  ucs2Write(text: string, start: number, maxLength: number): number
}

export function createNodeRuntime(): Runtime {
  // Bundlers ignore `getBuiltinModule`, whereas an import of `node:…` fails a browser build.
  const nodeBuffer = process.getBuiltinModule('node:buffer')
  const { Buffer } = nodeBuffer
  return {
    allocateBuffer: (length) => Buffer.allocUnsafe(length),
    createBufferView: (memory, start, length) => Buffer.from(memory, start, length),
    concatBytes: (parts) => Buffer.concat(parts),
    bytesToString: (bytes, encoding, start, end) => bytes.toString(encoding, start, end),
    asciiToString: (bytes, start, end) => (bytes as BufferMethods).latin1Slice(start, end),
    stringToBytes: (text, encoding) => Buffer.from(text, encoding),
    writeAscii: (text, target) =>
      text.charCodeAt(0) < 0x80 &&
      (target as BufferMethods).utf8Write(text, 0, target.length) === text.length,
    writeCodeUnits: (text, target, start) =>
      void (target as BufferMethods).ucs2Write(text, start, 2 * text.length),
    getEnvironmentVariable(name) {
      try {
        return process.env[name]
      } catch {
        // Deno, without --allow-env.
        return undefined
      }
    },
    nodeBuffer,
    nodeStream: process.getBuiltinModule('node:stream'),
    nodeUrl: process.getBuiltinModule('node:url'),
  }
}
