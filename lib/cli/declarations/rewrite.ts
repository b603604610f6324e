// Finds a file's declarations of its own charset, and replaces their labels in the input bytes.

import { Buffer } from 'node:buffer'
import path from 'node:path'
import { type EncodingInfo, getEncoding } from '../../charset/encodings.ts'
import { EMPTY_BYTES } from '../../validate.ts'
import type { SeekableFile } from '../input.ts'
import type { Settings } from '../settings.ts'
import { MODELINE_COUNT, findLeadingComments, findTrailingComments } from './comments.ts'
import type { Declaration } from './declaration.ts'
import { getReplacementLabel, resolveDeclaredLabel } from './declared-labels.ts'
import { findMarkupDeclarations, startsWithMarkup } from './markup.ts'
import { SyntaxView } from './syntax-view.ts'

/** The limit of `decodeHtml` for a `<meta>`. */
const MAX_HEAD_LENGTH = 128 * 1024
const MAX_TAIL_LENGTH = 16 * 1024
/** Every declaration has one of these before its label. */
const KEYWORD = /charset|coding|fenc|<\?xml/i

/** Replaces a range of the input. */
export interface Edit {
  start: number
  end: number
  bytes: Buffer
}

function getExtension(filePath: string): string {
  return path.extname(filePath).slice(1).toLowerCase()
}

function findInHead(view: SyntaxView, filePath: string, isComplete: boolean): Declaration[] {
  if (!KEYWORD.test(view.text)) return []
  const { bomLength } = view
  const text = view.text.slice(bomLength)
  const extension = getExtension(filePath)
  return (
    [...findMarkupDeclarations(text, extension), ...findLeadingComments(text, extension)]
      // A label at the end of an incomplete head may be truncated.
      .filter(({ end }) => isComplete || end < text.length)
      .map(({ start, end, syntax }) => ({ start: start + bomLength, end: end + bomLength, syntax }))
  )
}

export interface DeclaredCharset {
  encoding: EncodingInfo
  syntax: Declaration['syntax']
}

/** Returns the declaration that takes precedence in `head`, which is read as ASCII. */
export function findDeclaredCharset(head: Buffer, filePath: string): DeclaredCharset | undefined {
  const view = new SyntaxView(head.subarray(0, MAX_HEAD_LENGTH), getEncoding('utf-8'))
  for (const { start, end, syntax } of findInHead(view, filePath, head.length < MAX_HEAD_LENGTH)) {
    const encoding = resolveDeclaredLabel(view.text.slice(start, end))
    if (encoding) return { encoding, syntax }
  }
  return undefined
}

function createEdits(
  view: SyntaxView,
  declarations: Declaration[],
  offset: number,
  settings: Settings,
): Edit[] {
  return declarations.flatMap(({ start, end, syntax }) => {
    const label = getReplacementLabel(view.text.slice(start, end), syntax, settings)
    if (label === undefined) return []
    const [byteStart, byteEnd] = [start, end].map((index) => offset + view.getByteOffset(index))
    return [{ start: byteStart, end: byteEnd, bytes: view.encodeAscii(label) }]
  })
}

/** Two syntaxes can match one label, as Python's and Emacs's do. */
function sortAndDeduplicate(edits: Edit[]): Edit[] {
  return edits
    .sort((left, right) => left.start - right.start)
    .filter((edit, index) => index === 0 || edit.start >= edits[index - 1].end)
}

function rewritesDeclarations(source: EncodingInfo, settings: Settings): boolean {
  return (
    !settings.keepsDeclarations && !source.isBufferEncoding && !settings.target.isBufferEncoding
  )
}

/** Returns the edits in order. */
export function findEdits(file: SeekableFile, source: EncodingInfo, settings: Settings): Edit[] {
  if (!rewritesDeclarations(source, settings)) return []
  const isComplete = file.head.length < MAX_HEAD_LENGTH
  const head = new SyntaxView(file.head.subarray(0, MAX_HEAD_LENGTH), source)
  if (isComplete && !KEYWORD.test(head.text)) return []
  // Aligned to a code unit of any size.
  const tailStart = isComplete ? 0 : Math.max(0, 4 * Math.ceil((file.size - MAX_TAIL_LENGTH) / 4))
  const tail = isComplete
    ? head
    : new SyntaxView(file.read(tailStart, Buffer.allocUnsafe(MAX_TAIL_LENGTH)), head.encoding)
  return sortAndDeduplicate([
    ...createEdits(head, findInHead(head, file.path, isComplete), 0, settings),
    ...createEdits(tail, findTrailingComments(tail.text), tailStart, settings),
  ])
}

/** Applies edits to an input that arrives in chunks. */
export class Splicer {
  /** In order. One can be appended while its range has not been pushed. */
  readonly edits: Edit[]
  #position = 0

  constructor(edits: Edit[]) {
    this.edits = edits
  }

  push(chunk: Uint8Array): Uint8Array {
    const chunkStart = this.#position
    const chunkEnd = (this.#position += chunk.length)
    const parts: Uint8Array[] = []
    let copiedLength = 0
    for (const { start, end, bytes } of this.edits) {
      if (start >= chunkEnd || (start < chunkStart && end <= chunkStart)) continue
      if (start >= chunkStart) parts.push(chunk.subarray(copiedLength, start - chunkStart), bytes)
      copiedLength = end - chunkStart
    }
    if (parts.length === 0) return chunk.subarray(copiedLength)
    return Buffer.concat([...parts, chunk.subarray(copiedLength)])
  }

  /** Maps an offset in the edited bytes to the offset in the input. */
  getInputOffset(offset: number): number {
    return this.edits.reduce(
      (result, { start, end, bytes }) =>
        result >= start + bytes.length ? result + end - start - bytes.length : result,
      offset,
    )
  }
}

/**
 * Finds the edits in the head of a pipe. It withholds bytes only after a keyword, so that a live
 * stream is not delayed.
 */
export class StreamEditFinder {
  readonly #path: string
  readonly #settings: Settings
  readonly #edits: Edit[]
  /** `undefined` once the search has finished. */
  #head: Buffer | undefined = Buffer.alloc(0)
  #releasedLength = 0

  /** Appends to `edits` before it releases the bytes that they replace. */
  constructor(filePath: string, settings: Settings, edits: Edit[]) {
    this.#path = filePath
    this.#settings = settings
    this.#edits = edits
  }

  /** Returns the bytes that are released. */
  push(chunk: Uint8Array, source: EncodingInfo, last: boolean): Uint8Array {
    if (this.#head === undefined || !rewritesDeclarations(source, this.#settings)) return chunk
    const head = (this.#head = Buffer.concat([this.#head, chunk]))
    const unreleased = head.subarray(this.#releasedLength)
    const view = new SyntaxView(head.subarray(0, MAX_HEAD_LENGTH), source)
    const text = view.text.slice(view.bomLength)
    const hasLeadingLines = text.split('\n', MODELINE_COUNT + 1).length > MODELINE_COUNT
    const isPlainText = hasLeadingLines && !startsWithMarkup(text) && /[^\s\ufffd]/.test(text)
    const isTruncated = head.length >= MAX_HEAD_LENGTH
    if (last || isPlainText || isTruncated) {
      const declarations = findInHead(view, this.#path, last && !isTruncated)
      this.#edits.push(...sortAndDeduplicate(createEdits(view, declarations, 0, this.#settings)))
      this.#head = undefined
    } else if (KEYWORD.test(text)) return EMPTY_BYTES
    this.#releasedLength = head.length
    return unreleased
  }
}
