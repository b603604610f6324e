// Converts the bytes of one input, in chunks.

import { Buffer } from 'node:buffer'
import { createChunkDecoder } from '../../charset/decoder.ts'
import { createEncoder, keepBuffer } from '../../charset/encoder.ts'
import { type EncodingInfo, getEncoding } from '../../charset/encodings.ts'
import { createTranscoder } from '../../charset/transcoder.ts'
import { MixedTextDecoder } from '../../detect/text-decoder.ts'
import { createError, formatCodePoint } from '../../errors.ts'
import { encode } from '../../index.ts'
import { EMPTY_BYTES } from '../../validate.ts'
import { CHUNK_LENGTH } from '../input.ts'
import type { Decoding } from '../plan/decide.ts'
import type { Settings } from '../settings.ts'
import { ChunkedRepair } from './chunked-repair.ts'

/** Reusing the output's memory saves a third of the time. */
const outputBuffer = Buffer.allocUnsafe(4 * CHUNK_LENGTH)

export interface Converter {
  /** The result is valid until the next call of any converter. */
  push(bytes: Uint8Array, last: boolean): Uint8Array
  /** The number of characters that `--replace` has replaced. */
  readonly replacedCount: number
  readonly isRepaired: boolean
}

interface CountingDecoder {
  push(bytes: Uint8Array, last: boolean): string
  readonly malformedCount: number
}

function countOccurrences<Pattern>(
  subject: { indexOf(pattern: Pattern, start: number): number },
  pattern: Pattern,
): number {
  let count = 0
  for (let index = -1; (index = subject.indexOf(pattern, index + 1)) >= 0;) count++
  return count
}

/** Counts each U+FFFD of the text that the input does not itself encode. */
function createCountingDecoder(source: EncodingInfo, fatal: boolean): CountingDecoder {
  const decoder = createChunkDecoder(source, { fatal })
  const canEncodeReplacement = source.isUnicode || source.family === 'gb'
  const replacement = encode('\ufffd', source.family === 'gb' ? 'gb18030' : source.name, {
    addBOM: false,
  })
  let carry: Uint8Array = EMPTY_BYTES
  return {
    malformedCount: 0,
    push(bytes, last) {
      const text = decoder.push(bytes, last)
      if (fatal) return text
      this.malformedCount += countOccurrences(text, '\ufffd')
      if (canEncodeReplacement) {
        const joined = Buffer.concat([carry, bytes])
        this.malformedCount -= countOccurrences<Uint8Array>(joined, replacement)
        carry = joined.subarray(1 - replacement.length)
      }
      return text
    },
  } satisfies CountingDecoder & { malformedCount: number }
}

function createTextConverter(
  { label, kind }: Decoding,
  target: EncodingInfo,
  addBOM: boolean | undefined,
  { replacesInvalid, repairHints }: Settings,
): Converter {
  const fatal = !replacesInvalid
  const decoder: CountingDecoder =
    kind === 'mixed'
      ? new MixedTextDecoder(undefined, { legacyEncoding: label, fatal })
      : createCountingDecoder(getEncoding(label), fatal)
  const repair = repairHints && new ChunkedRepair(repairHints)
  let unmappableCount = 0
  let unmappableReplacementCount = 0

  function handleUnmappable(character: string): undefined {
    if (fatal) {
      const message = `${target.name} cannot encode ${formatCodePoint(character.codePointAt(0)!)}`
      throw createError(TypeError, 'ERR_UNMAPPABLE_CHARACTER', message)
    }
    if (character === '\ufffd') unmappableReplacementCount++
    else unmappableCount++
  }

  const invalidCharHandler = target.isUnicode ? undefined : handleUnmappable
  const encoder = createEncoder(target, { addBOM, invalidCharHandler }, keepBuffer)
  return {
    push(bytes, last) {
      const text = decoder.push(bytes, last)
      return encoder.push(repair ? repair.push(text, last) : text, last) ?? EMPTY_BYTES
    },
    get replacedCount() {
      // A malformed sequence that then becomes `?` counts once.
      return unmappableCount + Math.max(decoder.malformedCount, unmappableReplacementCount)
    },
    get isRepaired() {
      return repair?.hasChanged === true
    },
  }
}

/** Whether `source` is the target, or one byte order of it. */
export function isTargetEncoding(source: EncodingInfo, target: EncodingInfo): boolean {
  return source === target || (target.isAutoEndian && source.family === target.family)
}

/** `isContinuation` is for the rest of an input, whose BOM has been written. */
export function createConverter(
  decoding: Decoding,
  settings: Settings,
  isContinuation = false,
): Converter {
  const source = getEncoding(decoding.label)
  // A file that is in the target encoding keeps its BOM and its byte order.
  const keepsBom = decoding.hasBom && isTargetEncoding(source, settings.target)
  const target = keepsBom ? source : settings.target
  const addBOM = isContinuation ? false : keepsBom || settings.addsBom || undefined
  if (decoding.kind === 'mixed' || settings.replacesInvalid || settings.repairHints) {
    return createTextConverter(decoding, target, addBOM, settings)
  }
  const transcoder = createTranscoder(source, target, { fatal: true, addBOM }, outputBuffer)
  // Some legacy charsets have two codes for a character, so such a file is only validated.
  const keepsBytes = source === target && source.isLegacy
  return {
    push(bytes, last) {
      const output = transcoder.push(bytes, last) ?? EMPTY_BYTES
      return keepsBytes ? bytes : output
    },
    replacedCount: 0,
    isRepaired: false,
  }
}
