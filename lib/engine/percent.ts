// Bindings of the percent encoder and decoder.

import { CHARSET_NAMES } from '../generated/charsets.ts'
import { allocateBuffer } from '../runtime/index.ts'
import { hasDataError, host, takeBytes, takeString, throwEngineError } from './index.ts'
import * as protocol from './protocol.ts'

const { operations, escapeCopiedText, escapeShortText, unescapeShortText } = host
const { FATAL, BYTES, PLUS, LOWERCASE, KEEP_ESCAPES, WHOLE_CHARACTERS, slots } = protocol.percent
const { KEEP_SET_ESCAPED, UNIT_ESCAPES, MAX_SHORT_LENGTH, MAX_COPIED_LENGTH } = protocol.percent
const { MAX_SHORT_ESCAPED_LENGTH } = protocol.percent
const { ASCII_SET, OPTIONS, TABLE_FLAGS, TABLE_INDEX, SHORT_LENGTH } = slots
const SHORT_TEXT_START = 2 * slots.SHORT_TEXT
const { CHARSET_MASK } = protocol.common
const { ERROR_OFFSET_LOW } = protocol.common.slots
export const UTF8: number = CHARSET_NAMES.indexOf('utf8')

/** An immutable set of ASCII characters. */
export class AsciiSet {
  /** 1 at the code of each member, and 0 elsewhere. */
  readonly members: Uint8Array
  /** The same in the layout of Rust's `AsciiSet`. */
  readonly words: Int32Array = new Int32Array(4)

  constructor(members: Uint8Array) {
    this.members = members
    for (let code = 0; code < 0x80; code++) {
      this.words[(code >> 2) & 3] |= members[code] << (8 * (code & 3) + (code >> 4))
    }
  }
}

interface Charset {
  number: number
}

interface Config {
  keep: AsciiSet | undefined
  /** The charset's number and the protocol's flags. */
  options: number
  /** The charset that an error names. Without one, the error is V8's own `URIError`. */
  encodingName: string | undefined
}

export interface EscapeConfig<C extends Charset = Charset> extends Config {
  keep: AsciiSet
  charset: C
}

export interface UnescapeConfig<C extends Charset = Charset> extends Config {
  charset: C
}

export function createEscapeConfig<C extends Charset>(settings: {
  /** The characters that are not escaped. */
  keep: AsciiSet
  charset: C
  spaceAsPlus?: boolean
  wholeCharacters?: boolean
  lowercase?: boolean
  keepEscapes?: boolean
  fatal?: boolean
  encodingName?: string
}): EscapeConfig<C> {
  const options =
    settings.charset.number |
    (settings.spaceAsPlus ? PLUS : 0) |
    (settings.wholeCharacters ? WHOLE_CHARACTERS : 0) |
    (settings.lowercase ? LOWERCASE : 0) |
    (settings.keepEscapes ? KEEP_ESCAPES : 0) |
    (settings.fatal ? FATAL : 0)
  const { keep, charset, encodingName } = settings
  return { keep, charset, options, encodingName }
}

export function createUnescapeConfig<C extends Charset>(settings: {
  /** The characters whose escapes are not decoded. */
  keep?: AsciiSet
  charset: C
  plusAsSpace?: boolean
  unicodeEscapes?: boolean
  fatal?: boolean
  encodingName?: string
}): UnescapeConfig<C> {
  const options =
    settings.charset.number |
    (settings.keep ? KEEP_SET_ESCAPED : 0) |
    (settings.plusAsSpace ? PLUS : 0) |
    (settings.unicodeEscapes ? UNIT_ESCAPES : 0) |
    (settings.fatal ? FATAL : 0)
  const { keep, charset, encodingName } = settings
  return { keep, charset, options, encodingName }
}

/** The set and the options that the shared state's table is for. */
let loadedSet: AsciiSet | undefined
let loadedOptions = 0

function writeSet(set: AsciiSet, options: number): void {
  const { sharedWords } = host
  const { words } = set
  loadedSet = set
  sharedWords[ASCII_SET] = words[0]
  sharedWords[ASCII_SET + 1] = words[1]
  sharedWords[ASCII_SET + 2] = words[2]
  sharedWords[ASCII_SET + 3] = words[3]
  sharedWords[TABLE_FLAGS] = loadedOptions = options
  sharedWords[TABLE_INDEX] = -1
}

function loadSet(set: AsciiSet, options: number): void {
  if (set !== loadedSet || options !== loadedOptions) writeSet(set, options)
}

/** Writes `config` to the shared state, for the next operation. */
export function loadConfig({ keep, options }: Config, flags = 0): void {
  host.sharedWords[OPTIONS] = options | flags
  if (keep !== undefined) loadSet(keep, options)
}

/** Throws the last operation's error. `start` is the offset of its input within the caller's. */
export function throwEscapeError({ encodingName }: Pick<Config, 'encodingName'>, start = 0): never {
  if (encodingName === undefined && hasDataError()) throw new URIError('URI malformed')
  host.sharedWords[ERROR_OFFSET_LOW] += start
  return throwEngineError(encodingName, URIError)
}

/** Up to this length, copying a text in JavaScript is always faster than passing it. */
const MAX_TINY_LENGTH = 7
/**
 * By length, 1 to copy the next text. Above `MAX_TINY_LENGTH` that is faster only if the text is
 * unchanged, which saves the call, and a program's values of one length tend to be of one kind.
 */
const shouldCopy = new Uint8Array(MAX_SHORT_LENGTH + 1).fill(1, 0, MAX_TINY_LENGTH + 1)

function escapeLong(input: string | Uint8Array, config: EscapeConfig): string {
  loadConfig(config, typeof input === 'string' ? 0 : BYTES)
  return takeString(operations.percentEncode(input)) ?? throwEscapeError(config)
}

/** Escapes a text of at most `MAX_COPIED_LENGTH` units, without a call if it has nothing to escape. */
function escapeByCopy(text: string, config: EscapeConfig): string {
  const { length } = text
  const { members } = config.keep
  let isUnchanged = true
  for (let index = 0; index < length; index++) {
    const unit = (host.sharedUnits[SHORT_TEXT_START + index] = text.charCodeAt(index))
    if (unit > 0x7f || members[unit] === 0) isUnchanged = false
  }
  if (isUnchanged) return text
  if (length > MAX_TINY_LENGTH) shouldCopy[length] = 0
  host.sharedWords[SHORT_LENGTH] = length
  loadSet(config.keep, config.options)
  const result = escapeCopiedText()
  return typeof result === 'string' ? result : escapeLong(text, config)
}

function takeShortResult(result: undefined | 0, text: string, config: EscapeConfig): string {
  if (result === 0) return escapeLong(text, config)
  if (text.length <= MAX_COPIED_LENGTH) shouldCopy[text.length] = 1
  return text
}

export function escape(input: string | Uint8Array, config: EscapeConfig): string {
  if (
    typeof input !== 'string' ||
    input.length > MAX_SHORT_LENGTH ||
    (config.options & (KEEP_ESCAPES | CHARSET_MASK)) !== UTF8
  ) {
    return escapeLong(input, config)
  }
  if (shouldCopy[input.length] === 1) return escapeByCopy(input, config)
  loadSet(config.keep, config.options)
  const result = escapeShortText(input)
  return typeof result === 'string' ? result : takeShortResult(result, input, config)
}

function hasEscapes(text: string, options: number): boolean {
  return text.includes('%') || ((options & PLUS) !== 0 && text.includes('+'))
}

/** Decodes `text`, which is not empty, as UTF-8. Returns 0 if the general operation is needed. */
export function unescapeShort(text: string, config: UnescapeConfig): string | 0 {
  if (text.length > MAX_SHORT_ESCAPED_LENGTH || (config.options & UNIT_ESCAPES) !== 0) return 0
  loadConfig(config)
  return unescapeShortText(text)
}

export function unescape(input: string | Uint8Array, config: UnescapeConfig): string {
  const { options } = config
  const isUtf8Text = typeof input === 'string' && (options & CHARSET_MASK) === UTF8
  if (!isUtf8Text) return unescapePart(input, config, 0)
  if (!hasEscapes(input, options)) return input
  return unescapeShort(input, config) || unescapePart(input, config, 0)
}

/** As {@link unescape}, without first looking for escapes. An error's offset counts from `start`. */
export function unescapePart(
  part: string | Uint8Array,
  config: UnescapeConfig,
  start: number,
): string {
  loadConfig(config, typeof part === 'string' ? 0 : BYTES)
  return takeString(operations.percentDecode(part)) ?? throwEscapeError(config, start)
}

/** Replaces each `&#N;` with its character. */
export function decodeReferences(text: string): string {
  if (!text.includes('&#')) return text
  return takeString(operations.decodeReferences(text)) ?? throwEngineError()
}

/** Up to this length, a loop creates a `Buffer` faster than the call. */
const MAX_BYTE_COPY_LENGTH = 48

/** Returns the code units of `text` as bytes, or `undefined` if one is not ASCII. */
function copyAscii(text: string): Buffer | undefined {
  const bytes = allocateBuffer(text.length)
  let allBits = 0
  for (let index = 0; index < text.length; index++) allBits |= bytes[index] = text.charCodeAt(index)
  return allBits < 0x80 ? bytes : undefined
}

export function unescapeToBytes(input: string | Uint8Array, plusAsSpace: boolean): Buffer {
  let options = plusAsSpace ? PLUS : 0
  if (typeof input !== 'string') options |= BYTES
  else if (input.length <= MAX_BYTE_COPY_LENGTH && !hasEscapes(input, options)) {
    const bytes = copyAscii(input)
    if (bytes) return bytes
  }
  host.sharedWords[OPTIONS] = options
  return takeBytes(operations.percentDecodeBytes(input, host.getPool())) ?? throwEngineError()
}
