// The HTML Standard's multipart/form-data encoding algorithm.

import type { EncodingInfo } from '../charset/encodings.ts'
import { createEscapeConfig, unescapeToBytes } from '../engine/percent.ts'
import { createTypeError, createValueError, describeValue } from '../errors.ts'
import { CharacterSet, getAsciiSet } from '../percent/character-set.ts'
import { rejectEncodingOption, toCharset } from '../percent/charsets.ts'
import { StringBuilder } from '../string-builder.ts'
import { validateBoolean, validateOptions } from '../validate.ts'
import { ROOT_PATH, escapePart } from './fields.ts'
import type { EncodeCharsetOptions } from './types.ts'

export interface EncodedFormData {
  body: Blob
  /** The `Content-Type` header, with the boundary. */
  contentType: string
}

const ALL_BUT_PERCENT = getAsciiSet(CharacterSet.of('%').inverted())

/** Text that no charset of a form changes, and that needs no escaping in a body or a header. */
const LITERAL = /^[ !#$&-[\]-}]{0,64}$/
const BOUNDARY_BYTE_COUNT = 16

/** Random hex digits for the next boundaries. A call to the generator costs as much as a small form. */
let randomDigits = ''

/** Lower case, because a Blob converts its type to lower case. */
function createBoundary(): string {
  // Browsers have `randomUUID` only in a secure context.
  randomDigits ||= crypto.getRandomValues(new Uint8Array(32 * BOUNDARY_BYTE_COUNT)).toHex()
  const digits = randomDigits.slice(0, 2 * BOUNDARY_BYTE_COUNT)
  randomDigits = randomDigits.slice(digits.length)
  return `----bianma${digits}`
}

function replaceMatches(text: string, pattern: RegExp, replace: (match: string) => string): string {
  // `replace` would build a long result inside V8's heap.
  const result = new StringBuilder()
  let copiedEnd = 0
  for (let match; (match = pattern.exec(text)) !== null; copiedEnd = pattern.lastIndex) {
    result.add(text.slice(copiedEnd, match.index)).add(replace(match[0]))
  }
  return copiedEnd === 0 ? text : result.add(text.slice(copiedEnd)).toString()
}

function normalizeNewlines(text: string): string {
  return replaceMatches(text, /\r\n?|\n/g, () => '\r\n')
}

/** `%0A`, `%0D` and `%22`, with the `%` escaped once more for `BodyWriter`. */
const HEADER_ESCAPES: Record<string, string> = { '\n': '%250A', '\r': '%250D', '"': '%2522' }

/**
 * Text between files accumulates in percent-encoded form, and is converted to bytes in one call. The
 * percent encoder already writes a numeric reference for an unmappable character, as a form does.
 */
class BodyWriter {
  readonly #config
  readonly #parts: BlobPart[] = []
  #pending = new StringBuilder()

  constructor(charset: EncodingInfo, fatal: boolean) {
    const encodingName = charset.name
    this.#config = createEscapeConfig({ keep: ALL_BUT_PERCENT, charset, fatal, encodingName })
  }

  /** `text` must be ASCII without `%`. */
  addAscii(text: string): void {
    this.#pending.add(text)
  }

  /** Ends a part's headers, and adds its text. */
  addText(text: string, fieldName: string): void {
    const encoded = LITERAL.test(text) ? text : this.#encode(normalizeNewlines(text), fieldName)
    this.#pending.add('\r\n\r\n').add(encoded)
  }

  /** Adds a quoted header parameter. Its bytes are escaped, since ISO-2022-JP has 0x22 in codes. */
  addParameter(name: string, value: string, fieldName: string): void {
    const encoded = this.#encode(value, fieldName)
    const escaped = replaceMatches(encoded, /[\n\r"]/g, (match) => HEADER_ESCAPES[match])
    this.#pending.add(`; ${name}="`).add(escaped).add('"')
  }

  addFile(file: File, fieldName: string): void {
    const type = file.type || 'application/octet-stream'
    // The File constructor guarantees this, but a subclass may override `type`.
    if (!/^[ -~]+$/.test(type)) {
      const name = `The type of the file ${describeValue(fieldName)}`
      throw createValueError(name, 'printable ASCII', type)
    }
    this.addParameter('filename', file.name, fieldName)
    this.addAscii('\r\nContent-Type: ')
    this.#pending.add(type.replaceAll('%', '%25')).add('\r\n\r\n')
    this.#flush()
    this.#parts.push(file)
  }

  finish(type: string): Blob {
    this.#flush()
    return new Blob(this.#parts, { type })
  }

  #encode(text: string, fieldName: string): string {
    return escapePart(text, this.#config, fieldName, ROOT_PATH, TypeError)
  }

  #flush(): void {
    this.#parts.push(unescapeToBytes(this.#pending.toString(), false) as BlobPart)
    this.#pending = new StringBuilder()
  }
}

/**
 * Encodes a form as `multipart/form-data`, as a browser sends it from a page in `charset`. Files are
 * not read or copied. The boundary has 128 random bits, so no field can contain it.
 * @throws {TypeError} under `fatal`, for an unmappable character
 * @example
 * const { body, contentType } = encodeFormData(form, { charset: 'gbk' })
 * await fetch(url, { method: 'POST', headers: { 'content-type': contentType }, body })
 */
export function encodeFormData(
  formData: FormData,
  options?: EncodeCharsetOptions,
): EncodedFormData {
  if (Object.prototype.toString.call(formData) !== '[object FormData]') {
    throw createTypeError('formData', 'a FormData', formData)
  }
  const settings = validateOptions<EncodeCharsetOptions & { encoding?: unknown }>(options)
  rejectEncodingOption(settings.encoding)
  const writer = new BodyWriter(
    toCharset(settings.charset),
    validateBoolean(settings.fatal, 'fatal'),
  )
  const boundary = createBoundary()
  let delimiter = `--${boundary}`
  for (const [name, value] of formData) {
    const header = `${delimiter}\r\nContent-Disposition: form-data`
    if (LITERAL.test(name)) {
      writer.addAscii(`${header}; name="${name}"`)
    } else {
      writer.addAscii(header)
      writer.addParameter('name', normalizeNewlines(name), name)
    }
    if (typeof value === 'string') writer.addText(value, name)
    else writer.addFile(value, name)
    delimiter = `\r\n--${boundary}`
  }
  writer.addAscii(`${delimiter}--\r\n`)
  const contentType = `multipart/form-data; boundary=${boundary}`
  return { body: writer.finish(contentType), contentType }
}
