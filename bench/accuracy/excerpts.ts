// Seeded excerpts of documents.

import { iconv } from '../peers.ts'
import type { Document } from './documents.ts'

export const NON_ASCII: RegExp = /[^\0-\x7f]/gu

let seed = 1

export function resetSeed(): void {
  seed = 1
}

export function nextInt(limit: number): number {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0
  return Math.floor((seed / 2 ** 32) * limit)
}

export function pick<T>(items: readonly T[]): T {
  return items[nextInt(items.length)]
}

/** Returns `document` with `text` as its content, in `encoding`. */
export function withText(
  document: Document,
  text: string,
  encoding: string = document.encoding,
): Document {
  const bytes = iconv.encode(text, encoding)
  return { ...document, encoding, bytes, text: iconv.decode(bytes, encoding) }
}

/**
 * Returns `countPerDocument` excerpts of each document, which may split a word. Each has `length`
 * non-ASCII characters, the ASCII between them, and up to eight characters on each side.
 */
export function createExcerpts(
  documents: Document[],
  length: number,
  countPerDocument: number,
): Document[] {
  return documents.flatMap((document) => {
    const indices = Array.from(document.text.matchAll(NON_ASCII), ({ index }) => index)
    const texts = Array.from({ length: indices.length < length ? 0 : countPerDocument }, () => {
      const first = nextInt(indices.length - length + 1)
      const start = Math.max(indices[first] - 8, (indices[first - 1] ?? -1) + 1)
      const end = Math.min(indices[first + length - 1] + 9, indices[first + length] ?? Infinity)
      return document.text.slice(start, end)
    })
    return texts
      .filter((text) => !/[\p{Cs}\ufffd\ufeff]/u.test(text))
      .map((text) => withText(document, text))
  })
}
