// Resolves labels to encodings.

import { DecodeConfig, EncodeConfig } from '../engine/charset.ts'
import { findEncodingName, listLabels, normalizeLabel } from '../engine/labels.ts'
import { type ErrorClass, createError } from '../errors.ts'
import { memoizeByLabel } from './label-cache.ts'
import { EncodingProperties } from './properties.ts'

/** Longer labels are truncated in messages. */
const MAX_DESCRIBED_LENGTH = 100

/** An encoding. There is one instance for each, so they can be compared with `===`. */
export class EncodingInfo extends EncodingProperties {
  /** For `utf16` and `utf32`, the little-endian form. */
  readonly defaultByteOrder: EncodingInfo | undefined = this.isAutoEndian
    ? getEncodingByName(`${this.name}le`)
    : undefined
  /** The config for the default options. */
  readonly decodeConfig: DecodeConfig = new DecodeConfig(this, {
    stripBom: true,
    defaultByteOrder: this.defaultByteOrder,
  })
  /** The config for the default options. */
  readonly encodeConfig: EncodeConfig = new EncodeConfig(this, {
    substitute: this.defaultSubstitute,
    defaultByteOrder: this.defaultByteOrder,
  })
}

const encodingsByName = new Map<string, EncodingInfo>()
const createEncoding = (name: string): EncodingInfo => new EncodingInfo(name)

/** `name` must be one of `getEncodings()`, or `replacement`. */
export function getEncodingByName(name: string): EncodingInfo {
  return encodingsByName.getOrInsertComputed(name, createEncoding)
}

/** Returns one name for each encoding, in alphabetical order. */
export function getEncodings(): string[] {
  return listLabels().map(([name]) => name)
}

type EncodingFinder = (label: unknown) => EncodingInfo | undefined

function createFinder(isDeclared: boolean): EncodingFinder {
  return memoizeByLabel((label) => {
    const name = findEncodingName(label, isDeclared)
    return name === undefined ? undefined : getEncodingByName(name)
  })
}

/** Resolves a label of `decode` and `encode`. */
export const findEncoding: EncodingFinder = createFinder(false)

/**
 * Resolves a label of a page, a URL or a request. Those of Java, .NET and `replacement` are accepted
 * too. EBCDIC's are not, because markup and URLs are ASCII-based.
 */
export const findDeclaredEncoding: EncodingFinder = createFinder(true)

export function getEncoding(label: unknown): EncodingInfo {
  return findEncoding(label) ?? throwUnknownEncoding('' + label)
}

export function getDeclaredEncoding(label: unknown): EncodingInfo {
  return findDeclaredEncoding(label) ?? throwUndeclarableEncoding('' + label)
}

function throwUndeclarableEncoding(label: string): never {
  const isEbcdic = findEncoding(label)?.family === 'ebcdic'
  const detail = isEbcdic ? '. EBCDIC is not ASCII-compatible, so it cannot be used here' : ''
  throwUnknownEncoding(label, RangeError, detail)
}

export function throwUnknownEncoding(
  label: string,
  Class: ErrorClass = RangeError,
  detail = '',
): never {
  const prefix = label.slice(0, MAX_DESCRIBED_LENGTH)
  // raw-body matches the start of this message.
  const message = `Encoding not recognized: '${prefix}' (searched as: '${normalizeLabel(prefix)}')`
  throw createError(Class, 'ERR_UNKNOWN_ENCODING', message + detail)
}
