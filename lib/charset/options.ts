// Validates iconv-lite's options, and converts them to the engine's configs.

import { DecodeConfig, EncodeConfig } from '../engine/charset.ts'
import { createError, createTypeError, createValueError } from '../errors.ts'
import { type EncodingInfo, getEncoding } from './encodings.ts'
import type { DecodeOptions, EncodeOptions } from './types.ts'

/** SO, SI and ESC. */
const ISO_2022_JP_CONTROLS = [0x0e, 0x0f, 0x1b]

export function toDecodeConfig(encoding: EncodingInfo, options?: DecodeOptions): DecodeConfig {
  if (options === undefined || options === null) return encoding.decodeConfig
  const { fatal, stripBOM } = options
  return new DecodeConfig(encoding, {
    fatal,
    stripBom: typeof stripBOM === 'function' ? stripBOM : stripBOM !== false,
    replacement: toReplacement(encoding, options.defaultCharUnicode),
    defaultByteOrder: toByteOrder(encoding, options.defaultEncoding),
  })
}

export function toEncodeConfig(encoding: EncodingInfo, options?: EncodeOptions): EncodeConfig {
  if (options === undefined || options === null) return encoding.encodeConfig
  const { addBOM } = options
  return new EncodeConfig(encoding, {
    fatal: options.fatal,
    legacy: options.encodeLegacyChars,
    addBom: addBOM === undefined ? undefined : Boolean(addBOM),
    substitute: toSubstitute(encoding, options.defaultCharByte),
    // As in iconv-lite, only UTF-32 can be written in either byte order.
    defaultByteOrder: toByteOrder(encoding, encoding.family === 'utf32' && options.defaultEncoding),
  })
}

function toByteOrder(encoding: EncodingInfo, label: unknown): EncodingInfo | undefined {
  if (!label || !encoding.isAutoEndian) return encoding.defaultByteOrder
  const byteOrder = getEncoding(label)
  if (byteOrder.isBufferEncoding) throw createValueError('defaultEncoding', 'a byte order', label)
  return byteOrder
}

function toReplacement({ isLegacy, family }: EncodingInfo, text: unknown): string | undefined {
  // iconv-lite ignores `defaultCharUnicode` in the other encodings.
  if (text === undefined || !(isLegacy || family === 'utf32' || family === 'cesu8')) return
  if (typeof text !== 'string') throw createTypeError('defaultCharUnicode', 'a string', text)
  return text
}

function toSubstitute(encoding: EncodingInfo, byte: number | undefined): number {
  if (byte === undefined || !encoding.isLegacy) return encoding.defaultSubstitute
  if (!Number.isInteger(byte) || byte < 0 || byte > 0xff) {
    throw createTypeError('defaultCharByte', 'an integer from 0 to 255', byte)
  }
  if (encoding.family === 'iso-2022-jp' && (byte > 0x7f || ISO_2022_JP_CONTROLS.includes(byte))) {
    const message = 'defaultCharByte must be ASCII other than ESC, SO and SI in ISO-2022-JP'
    throw createError(TypeError, 'ERR_INVALID_ARG_VALUE', message)
  }
  return byte
}
