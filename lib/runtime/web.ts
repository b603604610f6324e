// Strings and bytes without Node's Buffer.

import type { ByteEncoding, Runtime } from './types.ts'

/** Up to this length, a call to `TextDecoder` costs more than it saves. */
const MAX_SHORT_LENGTH = 32
const MAX_ARGUMENT_COUNT = 8192

function fromCharCodes(codes: Uint8Array | Uint16Array): string {
  const parts: string[] = []
  for (let start = 0; start < codes.length; start += MAX_ARGUMENT_COUNT) {
    const chunk = codes.subarray(start, start + MAX_ARGUMENT_COUNT)
    parts.push(Reflect.apply(String.fromCharCode, null, chunk))
  }
  return parts.length === 1 ? parts[0] : parts.join('')
}

function copyCharCodes<T extends Uint8Array | Uint16Array>(text: string, target: T): T {
  for (let index = 0; index < text.length; index++) target[index] = text.charCodeAt(index)
  return target
}

function stringToBytes(text: string, encoding: ByteEncoding): Uint8Array {
  if (encoding === 'latin1') return copyCharCodes(text, new Uint8Array(text.length))
  if (encoding === 'utf16le') {
    return new Uint8Array(copyCharCodes(text, new Uint16Array(text.length)).buffer)
  }
  try {
    if (encoding === 'base64') return Uint8Array.fromBase64(text)
    // As in Node, a trailing half byte is ignored.
    return Uint8Array.fromHex(text.slice(0, text.length & ~1))
  } catch {
    return new Uint8Array(0)
  }
}

export function createWebRuntime(): Runtime {
  const asciiDecoder = new TextDecoder()
  const utf16Decoder = new TextDecoder('utf-16le', { fatal: true, ignoreBOM: true })

  function codeUnitsToString(units: Uint16Array): string {
    try {
      if (units.length > MAX_SHORT_LENGTH) return utf16Decoder.decode(units)
    } catch {
      // There is a lone surrogate, which must be preserved.
    }
    return fromCharCodes(units)
  }

  return {
    allocateBuffer: (length) => new Uint8Array(length) as Buffer,
    createBufferView: (memory, start, length) => new Uint8Array(memory, start, length) as Buffer,
    concatBytes(parts) {
      const result = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0))
      let start = 0
      for (const part of parts) {
        result.set(part, start)
        start += part.length
      }
      return result as Buffer
    },
    bytesToString(source, encoding, start, end) {
      const bytes = source.subarray(start, end)
      if (encoding === 'base64') return bytes.toBase64()
      if (encoding === 'hex') return bytes.toHex()
      if (encoding === 'latin1') return codeUnitsToString(new Uint16Array(bytes))
      return codeUnitsToString(new Uint16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2))
    },
    asciiToString(source, start, end) {
      const bytes = source.subarray(start, end)
      return bytes.length > MAX_SHORT_LENGTH ? asciiDecoder.decode(bytes) : fromCharCodes(bytes)
    },
    stringToBytes: (text, encoding) => stringToBytes(text, encoding) as Buffer,
    writeAscii(text, target) {
      let allBits = 0
      for (let index = 0; index < text.length; index++) {
        allBits |= target[index] = text.charCodeAt(index)
      }
      return allBits < 0x80
    },
    writeCodeUnits(text, target, start) {
      copyCharCodes(text, new Uint16Array(target.buffer, target.byteOffset + start, text.length))
    },
    getEnvironmentVariable: () => undefined,
    nodeBuffer: undefined,
    nodeStream: undefined,
    nodeUrl: undefined,
  }
}
