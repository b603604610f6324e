// Decodes the keys and values ("parts") of a query. Only a part with escapes reaches Rust.

import { type EncodingInfo, getEncodingByName } from '../charset/encodings.ts'
import {
  type UnescapeConfig,
  createUnescapeConfig,
  decodeReferences,
  unescapePart,
  unescapeToBytes,
} from '../engine/percent.ts'
import {
  type Candidates,
  MAX_ARGUMENT_LENGTH,
  MAX_CANDIDATES,
  decodePart,
  getSelection,
  packCandidates,
  resetSelection,
} from '../engine/query.ts'
import { chooseCharset, toCharset } from '../percent/charsets.ts'
import { internString } from '../strings.ts'
import { FieldBatch } from './field-batch.ts'

/** The decoding options, as bits. */
export const FATAL = 1
export const UNICODE_ESCAPES = 2
export const NUMERIC_REFERENCES = 4

/** A longer query probably has many fields, and is decoded in batches. */
const MAX_SHORT_QUERY_LENGTH = 1024
/** Every byte is valid in Latin-1, so only an invalid escape fails. */
const CHECK_ESCAPES = createUnescapeConfig({
  charset: getEncodingByName('cp28591'),
  fatal: true,
  encodingName: 'raw',
})

/**
 * In each method, `query` is text, or the Latin-1 form of `bytes` if those are not all ASCII. With
 * several charsets, the selection waits for a part that needs it, and `reset` must precede a query.
 */
export class PartDecoder {
  readonly flags: number
  /** Whether ASCII without `%` or `+` decodes to itself. */
  readonly preservesAscii: boolean
  private readonly charsets: readonly EncodingInfo[]
  private readonly config: UnescapeConfig
  /** Set if `decodePart` applies. */
  private readonly candidates: Candidates | undefined

  constructor(charsets: readonly EncodingInfo[], flags: number) {
    const [charset] = charsets
    this.flags = flags
    this.preservesAscii = charset.isAsciiCompatible
    this.charsets = charsets
    this.config = createUnescapeConfig({
      charset,
      plusAsSpace: true,
      unicodeEscapes: (flags & UNICODE_ESCAPES) !== 0,
      fatal: (flags & FATAL) !== 0,
      encodingName: charset.name,
    })
    this.candidates = supportsDecodePart(charsets, flags)
      ? packCandidates(charsets.length > 1 ? charsets : [])
      : undefined
  }

  reset(): void {
    if (this.charsets.length > 1) resetSelection()
  }

  /** The charset of the current query, or `undefined` if none is selected yet. */
  get charset(): EncodingInfo | undefined {
    const index = this.charsets.length > 1 ? getSelection() : 0
    return index < 0 ? undefined : this.charsets[index]
  }

  /** Returns a batch for the text `query`, if that is faster than decoding each value. */
  createBatch(query: string, list: string[] | undefined): FieldBatch | undefined {
    const canBatch = query.length > MAX_SHORT_QUERY_LENGTH && this.flags === 0
    return canBatch ? new FieldBatch(query, this.config, list) : undefined
  }

  /** Decodes a part that may need no decoding. */
  readText(query: string, bytes: Uint8Array | undefined, start: number, end: number): string {
    const part = query.slice(start, end)
    const isLiteral =
      this.preservesAscii &&
      (bytes ? !/[%+\x80-\xff]/.test(part) : !part.includes('%') && !part.includes('+'))
    return isLiteral || start === end ? part : this.decodeText(query, bytes, start, end)
  }

  decodeText(query: string, bytes: Uint8Array | undefined, start: number, end: number): string {
    const { config, candidates } = this
    const text =
      candidates !== undefined && bytes === undefined && end - start <= MAX_ARGUMENT_LENGTH
        ? decodePart(query, start, end, config, candidates)
        : unescapePart(bytes?.subarray(start, end) ?? query.slice(start, end), config, start)
    return (this.flags & NUMERIC_REFERENCES) === 0 ? text : decodeReferences(text)
  }

  readBytes(query: string, bytes: Uint8Array | undefined, start: number, end: number): Buffer {
    const part = bytes?.subarray(start, end) ?? query.slice(start, end)
    if ((this.flags & FATAL) !== 0) unescapePart(part, CHECK_ESCAPES, start)
    return unescapeToBytes(part, true)
  }
}

function supportsDecodePart(charsets: readonly EncodingInfo[], flags: number): boolean {
  return (
    (flags & (FATAL | UNICODE_ESCAPES)) === 0 &&
    charsets.length <= MAX_CANDIDATES &&
    charsets.every((charset) => charset.isAsciiCompatible)
  )
}

/** By the charset's number, then by flags. */
const decoders: PartDecoder[][] = Array.from({ length: 256 }, () => [])

export function getPartDecoder(charset: EncodingInfo, flags: number): PartDecoder {
  return (decoders[charset.number][flags] ??= new PartDecoder([charset], flags))
}

/** The last list of labels, which a server passes for every request, and its decoder. */
let lastLabels: readonly unknown[] = []
let lastListDecoder: PartDecoder | undefined

function findListDecoder(labels: unknown[], flags: number): PartDecoder | undefined {
  let isCached = labels.length === lastLabels.length && lastListDecoder?.flags === flags
  for (let index = 0; isCached && index < labels.length; index++) {
    isCached = labels[index] === lastLabels[index]
  }
  return isCached ? lastListDecoder : createListDecoder(labels, flags)
}

function createListDecoder(labels: unknown[], flags: number): PartDecoder | undefined {
  const charsets = Array.from(labels, toCharset)
  if (charsets.length < 2 || !supportsDecodePart(charsets, flags)) return undefined
  lastLabels = Array.from(labels, (label) =>
    typeof label === 'string' ? internString(label) : label,
  )
  return (lastListDecoder = new PartDecoder(charsets, flags))
}

/** Returns the decoder for a `charset` option, which may be a list. */
export function toDecoder(
  option: unknown,
  flags: number,
  query: string,
  bytes: Uint8Array | undefined,
): PartDecoder {
  const canDefer =
    Array.isArray(option) && bytes === undefined && query.length <= MAX_SHORT_QUERY_LENGTH
  return (
    (canDefer ? findListDecoder(option, flags) : undefined) ??
    getPartDecoder(chooseCharset(option, bytes ?? query), flags)
  )
}
