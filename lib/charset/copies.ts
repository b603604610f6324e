// One-shot conversions that amount to a copy. Node's Buffer copies once, whereas the engine copies
// in, converts and copies out, which takes two to five times as long. Each function returns
// `undefined` if the engine has to do the conversion.

import { type EncodeConfig, isWellFormed } from '../engine/charset.ts'
import { EXTERNAL_STRING_THRESHOLD, MAX_STRING_LENGTH } from '../generated/limits.ts'
import { nodeBuffer, stringToBytes } from '../runtime/index.ts'
import { isAscii } from '../strings.ts'
import { asBuffer } from '../validate.ts'
import type { EncodingProperties } from './properties.ts'

/** From this length, a well-formed result is allocated outside V8's heap. */
const MIN_DECODE_LENGTH = 2 * EXTERNAL_STRING_THRESHOLD
/** Below this length the call dominates the cost, and the engine's call is the cheaper one. */
export const MIN_ENCODE_LENGTH = 128
/** The same, for a copy that needs a second call to check or swap the bytes. */
const MIN_TWO_PASS_LENGTH = 512
/** Long enough to include the title of most pages. */
const PREFIX_LENGTH = 2048

/** False for an object that only inherits from `Uint8Array`, whose `length` getter throws. */
export function isLongEnoughToCopy(bytes: Uint8Array): boolean {
  return ArrayBuffer.isView(bytes) && bytes.length >= MIN_DECODE_LENGTH
}

export function copyToText(
  bytes: Uint8Array,
  encoding: EncodingProperties,
  stripsBom: boolean,
): string | undefined {
  if (!nodeBuffer || bytes.length > MAX_STRING_LENGTH) return undefined
  const { Buffer } = nodeBuffer
  const source = asBuffer(bytes)
  const read = (valid: Buffer, form: 'utf8' | 'utf16le'): string => {
    const bom = Buffer.from('\ufeff', form)
    const hasBom = stripsBom && bom.equals(valid.subarray(0, bom.length))
    return valid.toString(form, hasBom ? bom.length : 0)
  }
  const { family, byteOrder } = encoding
  if (family === 'utf8') {
    if (nodeBuffer.isAscii(bytes)) return source.toString('latin1')
    // For malformed UTF-8, `toString` allocates inside V8's heap, where a failure aborts the process.
    return nodeBuffer.isUtf8(bytes) ? read(source, 'utf8') : undefined
  }
  const isUtf16 = family === 'utf16' && (byteOrder === 'little' || byteOrder === 'big')
  if (!isUtf16 || bytes.length % 2 !== 0 || !isWellFormed(bytes, encoding)) return undefined
  return read(byteOrder === 'big' ? Buffer.from(source).swap16() : source, 'utf16le')
}

export function copyToBytes(
  text: string,
  encoding: EncodingProperties,
  config: EncodeConfig,
): Buffer | undefined {
  if (!nodeBuffer || config.addBom) return undefined
  const { family, byteOrder } = encoding
  if (family === 'utf8') {
    return config.isFatal && !text.isWellFormed() ? undefined : nodeBuffer.Buffer.from(text)
  }
  if (family === 'utf16' && byteOrder === 'little') return copyCodeUnits(text)
  if (text.length < MIN_TWO_PASS_LENGTH) return undefined
  if (family === 'utf16' && byteOrder === 'big') return copyCodeUnits(text)?.swap16()
  return encoding.encodesAsciiUnchanged && mayBeAscii(text) && isAscii(text)
    ? stringToBytes(text, 'latin1')
    : undefined
}

function copyCodeUnits(text: string): Buffer | undefined {
  return text.isWellFormed() ? stringToBytes(text, 'utf16le') : undefined
}

/** Rules out most other text by a sample and by a prefix, before a pass over all of it. */
function mayBeAscii(text: string): boolean {
  const stride = text.length >> 3
  for (let index = 0; index < text.length; index += stride) {
    if (text.charCodeAt(index) > 0x7f) return false
  }
  return text.length <= 4 * PREFIX_LENGTH || isAscii(text.slice(0, PREFIX_LENGTH))
}
