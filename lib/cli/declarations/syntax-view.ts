// A view of bytes in which ASCII syntax can be searched, and each index maps to a byte offset.

import type { Buffer } from 'node:buffer'
import { type EncodingInfo, getEncodingByName } from '../../charset/encodings.ts'
import { decode, encode } from '../../index.ts'

/** A run of ISO-2022-JP in which ASCII bytes are not ASCII characters. */
// oxlint-disable-next-line no-control-regex -- ESC starts an escape sequence
const SHIFTED_RUN = /\x1b(?:\$[@B]|\(I)[^\x1b]*/g

export class SyntaxView {
  /** Has one code unit for each code unit of the bytes. Only its ASCII characters are meaningful. */
  readonly text: string
  /** The encoding of the bytes, with its byte order resolved. */
  readonly encoding: EncodingInfo
  readonly #unitSize: number

  constructor(bytes: Buffer, { family, name, isAutoEndian }: EncodingInfo) {
    this.#unitSize = family === 'utf16' ? 2 : family === 'utf32' ? 4 : 1
    const isBigEndian = bytes[0] === 0 || bytes[0] === 0xfe
    this.encoding = getEncodingByName(isAutoEndian ? name + (isBigEndian ? 'be' : 'le') : name)
    if (this.#unitSize > 1 || family === 'ebcdic') {
      const text = decode(bytes, this.encoding.name, { stripBOM: false })
      this.text = family === 'utf32' ? text.replace(/[^\0-\uffff]/gu, '\ufffd') : text
    } else {
      const text = bytes.toString('latin1')
      const maskRun = (run: string): string => '\x80'.repeat(run.length)
      this.text = family === 'iso-2022-jp' ? text.replace(SHIFTED_RUN, maskRun) : text
    }
  }

  /** The number of code units in a leading BOM. */
  get bomLength(): number {
    return /^(?:\ufeff|\xef\xbb\xbf)?/.exec(this.text)![0].length
  }

  getByteOffset(index: number): number {
    return index * this.#unitSize
  }

  encodeAscii(text: string): Buffer {
    return encode(text, this.encoding.name, { addBOM: false })
  }
}
