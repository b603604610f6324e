// Makes mojibake, with iconv-lite as the wrong decoder, and damages it as real software does.

import { iconv } from '../peers.ts'

/** Returns the mojibake of `text`, or `undefined` if this kind does not apply to it. */
export type Garbler = (text: string) => string | undefined

/** `latin1` is Node's, which maps bytes 80 to 9F to the C1 controls. */
function decodeAs(bytes: Buffer, decodedAs: string): string {
  return decodedAs === 'latin1' ? bytes.toString('latin1') : iconv.decode(bytes, decodedAs)
}

/** Includes the U+FFFD of each byte that `decodedAs` rejects. */
export function garble(text: string, source: string, decodedAs: string): string {
  return decodeAs(iconv.encode(text, source), decodedAs)
}

export const canEncode = (text: string, encoding: string): boolean =>
  iconv.decode(iconv.encode(text, encoding), encoding) === text

/** Applies each of `decodings` in turn: the first to `source`, and the others to UTF-8. */
export function createGarbler(source: string, ...decodings: string[]): Garbler {
  return (text) => {
    if (!canEncode(text, source)) return undefined
    const mojibake = decodings.reduce(
      (result, decodedAs, index) => garble(result, index === 0 ? source : 'utf-8', decodedAs),
      text,
    )
    return mojibake === text || mojibake.includes('\ufffd') ? undefined : mojibake
  }
}

export function replaceNoBreakSpaces(text: string): string | undefined {
  const mojibake = garble(text, 'utf-8', 'windows-1252')
  return mojibake.includes('\xa0') ? mojibake.replaceAll('\xa0', ' ') : undefined
}

/** As {@link replaceNoBreakSpaces}, after which HTML collapses the two spaces that follow `à`. */
export function collapseSpaces(text: string): string | undefined {
  if (!text.includes('à ') || text.includes('\xa0')) return undefined
  return replaceNoBreakSpaces(text)?.replaceAll('Ã  ', 'Ã ')
}

/** The bytes that a strict windows-1252 decoder rejects. */
const UNASSIGNED = /[\x81\x8d\x8f\x90\x9d]/g

/** Returns mojibake in which `marker` replaces the unassigned bytes, and its best repair. */
export function loseBytes(text: string, marker: string): [input: string, expected: string] {
  const garbleLossily = (part: string): string =>
    garble(part, 'utf-8', 'windows-1252').replace(UNASSIGNED, '\ufffd')
  const expected = text.replace(/[^\0-\x7f]/gu, (character) =>
    garbleLossily(character).includes('\ufffd') ? '\ufffd' : character,
  )
  return [garbleLossily(text).replaceAll('\ufffd', marker), expected]
}

/** Returns the mojibake of `text` without its last byte, and its best repair. */
export function truncateLastByte(text: string): [input: string, expected: string] {
  const [, head, last] = /^(.*)([^\0-\x7f])/su.exec(text) ?? ['', '', '']
  const remainder = garble(last, 'utf-8', 'windows-1252').slice(0, -1)
  return [garble(head, 'utf-8', 'windows-1252') + remainder, head + remainder]
}

/** Garbles every second non-ASCII word, starting with the one at `parity`. */
export function garbleAlternateWords(text: string, parity: number): string {
  let wordIndex = 0
  return text.replace(/[^ ]*[^\0-\x7f][^ ]*/g, (word) =>
    wordIndex++ % 2 === parity ? garble(word, 'utf-8', 'windows-1252') : word,
  )
}
