// Bindings of the charset operations. The chunk classes hold an operation's state between calls.

import {
  hasMalformedError,
  hasUnmappableError,
  host,
  takeBytes,
  takeString,
  throwEngineError,
} from './index.ts'
import * as protocol from './protocol.ts'

const { operations } = host
const { FATAL, LAST, RESUME, STRIP_BOM, CUSTOM_REPLACEMENT, LEGACY, DEFAULT_BOM, ADD_BOM, slots } =
  protocol.charset
const { OPTIONS, STATE, STATE_WORDS, STRIPPED_BOM, MALFORMED, NEEDS_FLUSH } = slots
const { UNITS_READ, CHARACTERS_READ } = slots
const { DEFAULT_BYTE_SHIFT } = protocol.common
const { ERROR_OFFSET_LOW, ERROR_OFFSET_HIGH } = protocol.common.slots
const BOM_FLAGS = DEFAULT_BOM | ADD_BOM

/** A charset: its name in messages, and its number in the engine. */
export interface Charset {
  readonly name: string
  readonly number: number
}

export interface DecodeSettings {
  fatal?: boolean | undefined
  /** A function is called when a BOM is stripped. */
  stripBom: boolean | (() => void)
  /** Replaces malformed bytes, instead of U+FFFD. */
  replacement?: string | undefined
  /** Required for `utf16` and `utf32`. */
  defaultByteOrder?: Charset | undefined
}

/** A charset and decoding options, packed for the engine. */
export class DecodeConfig {
  readonly name: string
  readonly options: number
  readonly replacement: string | undefined
  readonly stripsBom: boolean
  readonly onBom: (() => void) | undefined
  /** Whether the state matters even between characters: for an error's offset, or the byte order. */
  readonly needsHistory: boolean

  constructor(charset: Charset, settings: DecodeSettings) {
    const { fatal, stripBom, replacement, defaultByteOrder } = settings
    this.name = charset.name
    this.options =
      charset.number |
      ((defaultByteOrder?.number ?? 0) << DEFAULT_BYTE_SHIFT) |
      (fatal ? FATAL : 0) |
      (stripBom ? STRIP_BOM : 0) |
      (replacement === undefined ? 0 : CUSTOM_REPLACEMENT)
    this.replacement = replacement
    this.stripsBom = stripBom !== false
    this.onBom = typeof stripBom === 'function' ? stripBom : undefined
    this.needsHistory = Boolean(fatal) || defaultByteOrder !== undefined
  }
}

export interface EncodeSettings {
  fatal?: boolean | undefined
  legacy?: boolean | undefined
  /** Default: only for `utf16` and `utf32`. */
  addBom?: boolean | undefined
  /** The byte that replaces an unmappable character in a legacy charset. */
  substitute: number
  /** Required for `utf16` and `utf32`. */
  defaultByteOrder?: Charset | undefined
}

/** A charset and encoding options, packed for the engine. */
export class EncodeConfig {
  readonly name: string
  readonly options: number
  readonly isFatal: boolean
  readonly addBom: boolean | undefined

  constructor(charset: Charset, settings: EncodeSettings) {
    const { fatal, legacy, addBom, substitute, defaultByteOrder } = settings
    this.name = charset.name
    this.options =
      charset.number |
      ((defaultByteOrder?.number ?? substitute) << DEFAULT_BYTE_SHIFT) |
      (fatal ? FATAL : 0) |
      (legacy ? LEGACY : 0) |
      (addBom === undefined ? DEFAULT_BOM : addBom ? ADD_BOM : 0)
    this.isFatal = Boolean(fatal)
    this.addBom = addBom
  }
}

/** A copy of the `STATE` words. */
type SavedState = number[]

function loadState(state: SavedState): void {
  const { sharedWords } = host
  for (let index = 0; index < STATE_WORDS; index++) sharedWords[STATE + index] = state[index]
}

/** Copies the state into `state`, or into a new array. */
function saveState(state: SavedState = Array(STATE_WORDS)): SavedState {
  const { sharedWords } = host
  for (let index = 0; index < STATE_WORDS; index++) state[index] = sharedWords[STATE + index]
  return state
}

/** Runs the caller's code, so call it after all other shared state has been read. */
function reportBom({ onBom }: DecodeConfig): void {
  if (onBom !== undefined && host.sharedWords[STRIPPED_BOM] !== 0) onBom()
}

export function decode(bytes: Uint8Array, config: DecodeConfig): string {
  host.sharedWords[OPTIONS] = config.options | LAST
  const text =
    takeString(operations.decode(bytes, config.replacement)) ?? throwEngineError(config.name)
  reportBom(config)
  return text
}

export function encode(text: string, config: EncodeConfig): Buffer {
  return (
    takeBytes(operations.encode(text, config.options | LAST, host.getPool())) ??
    throwEngineError(config.name)
  )
}

/** Whether `bytes` decode without an error. */
export function isWellFormed(bytes: Uint8Array, charset: Charset): boolean {
  return (operations.isWellFormed(bytes, charset.number) ?? throwEngineError()) === 1
}

/** Returns the length of the longest prefix that encodes to at most `maxByteLength`, a uint32. */
export function findFittingLength(
  text: string,
  config: EncodeConfig,
  maxByteLength: number,
): number {
  return operations.findFittingLength(text, config.options, maxByteLength) ?? throwEngineError()
}

function readInt32s(bytes: Uint8Array): ArrayLike<number> {
  // Creating a view costs as much as reading dozens of values.
  if (bytes.length > 128) return new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4)
  const values = []
  for (let at = 0; at < bytes.length; at += 4) {
    values.push(bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24))
  }
  return values
}

export interface UnmappableCharacters {
  /** For each unmappable character, its index in code units, then its index in code points. */
  indices: ArrayLike<number>
  /** Unless the text is the last chunk, its end may be unread. */
  unitsRead: number
  charactersRead: number
}

export function findUnmappable(
  text: string,
  config: EncodeConfig,
  last: boolean,
): UnmappableCharacters {
  const options = config.options | (last ? LAST : 0)
  const bytes =
    takeBytes(operations.findUnmappable(text, options, host.getPool())) ?? throwEngineError()
  return {
    indices: readInt32s(bytes),
    unitsRead: host.sharedWords[UNITS_READ],
    charactersRead: host.sharedWords[CHARACTERS_READ],
  }
}

/**
 * Decodes in chunks, and resets after the last. Malformed bytes under `fatal` discard the text of
 * their chunk, and the next chunk continues at the right position.
 */
export class ChunkDecoder {
  readonly config: DecodeConfig
  readonly #keepsState: boolean
  /** Option flags for the next `push`. */
  #options: number
  #state: SavedState | undefined
  #needsFlush = false
  /** Whether the last `push` replaced malformed bytes. */
  hasMalformed = false

  /** With `keepsState` it does not reset: it keeps its byte order, and strips no further BOM. */
  constructor(config: DecodeConfig, keepsState = false) {
    this.config = config
    this.#keepsState = keepsState
    this.#options = config.options
  }

  push(bytes: Uint8Array, last: boolean): string {
    const { config } = this
    const options = this.#options
    const isEmptyFlush = last && !this.#needsFlush && bytes.length === 0
    const resets = last && !this.#keepsState
    if (resets) {
      this.#options = config.options
      this.#needsFlush = false
    }
    this.hasMalformed = false
    if (isEmptyFlush) return ''
    if (options & RESUME) loadState(this.#state!)
    host.sharedWords[OPTIONS] = last ? options | LAST : options
    const text = takeString(operations.decode(bytes, config.replacement))
    if (!resets && (text !== undefined || hasMalformedError())) this.#updateState(options, text)
    if (text === undefined) return throwEngineError(config.name)
    this.hasMalformed = host.sharedWords[MALFORMED] !== 0
    reportBom(config)
    return text
  }

  /** Whether the next chunk decodes as it would by itself, apart from its BOM. */
  protected canSkipChunk(last: boolean): boolean {
    return !(this.#options & RESUME) && (last || !this.config.needsHistory)
  }

  /** Whether the next chunk's BOM would be stripped. */
  protected get stripsBom(): boolean {
    return (this.#options & STRIP_BOM) !== 0
  }

  /** Advances past a well-formed, non-empty chunk that the caller has decoded. */
  protected skipChunk(last: boolean): void {
    const { options } = this.config
    this.#options = last && !this.#keepsState ? options : options & ~STRIP_BOM
    this.hasMalformed = false
  }

  #updateState(options: number, text: string | undefined): void {
    this.#needsFlush = host.sharedWords[NEEDS_FLUSH] !== 0
    // Most chunks end between characters, and copying the state is a third of a short call.
    if (!this.#needsFlush && text && !this.config.needsHistory) {
      this.#options = options & ~(RESUME | STRIP_BOM)
    } else {
      this.#state = saveState(this.#state)
      this.#options = options | RESUME
    }
  }
}

/**
 * Encodes in chunks, and resets after the last. Only the first chunk gets a BOM. A chunk that throws
 * is discarded, and the mode stays that of the output so far.
 */
export class ChunkEncoder {
  readonly #name: string
  /** Option flags for the next `push`. */
  #options: number
  #state: SavedState | undefined
  /** The code units read since the first chunk, from which an error's offset counts. */
  #offset = 0
  /** The end of the last chunk, if its bytes depend on the next. The next chunk must start with it. */
  pendingText = ''

  constructor(config: EncodeConfig) {
    this.#name = config.name
    this.#options = config.options
  }

  /** Whether ending the text now could produce more bytes. */
  get needsFlush(): boolean {
    return (this.#options & RESUME) !== 0
  }

  push(text: string, last: boolean): Buffer {
    const options = this.#options
    const offset = this.#offset
    this.pendingText = ''
    this.#offset = last ? 0 : offset + text.length
    if (options & RESUME) loadState(this.#state!)
    const bytes =
      takeBytes(operations.encode(text, last ? options | LAST : options, host.getPool())) ??
      this.#throwError(offset)
    this.#options = options & ~(BOM_FLAGS | RESUME)
    if (host.sharedWords[NEEDS_FLUSH] !== 0) {
      this.#options |= RESUME
      this.#state = saveState(this.#state)
      this.pendingText = text.slice(host.sharedWords[UNITS_READ])
      this.#offset -= this.pendingText.length
    }
    return bytes
  }

  #throwError(chunkOffset: number): never {
    const offset = chunkOffset + host.sharedWords[ERROR_OFFSET_LOW]
    host.sharedWords[ERROR_OFFSET_LOW] = offset
    host.sharedWords[ERROR_OFFSET_HIGH] = offset / 2 ** 32
    return throwEngineError(this.#name)
  }
}

function runTranscode(
  bytes: Uint8Array,
  source: DecodeConfig,
  target: EncodeConfig,
  flags: number,
  outputBuffer?: Buffer,
): Buffer {
  const result = operations.transcode(
    bytes,
    source.options | flags,
    source.replacement,
    flags & RESUME ? target.options & ~BOM_FLAGS : target.options,
    host.getPool(),
  )
  return (
    takeBytes(result, outputBuffer) ??
    throwEngineError((hasUnmappableError() ? target : source).name)
  )
}

export function transcode(bytes: Uint8Array, source: DecodeConfig, target: EncodeConfig): Buffer {
  const output = runTranscode(bytes, source, target, LAST)
  reportBom(source)
  return output
}

/** Transcodes one input in chunks. Unlike a decoder, it does not reset. */
export class ChunkTranscoder {
  readonly #source: DecodeConfig
  readonly #target: EncodeConfig
  readonly #outputBuffer: Buffer | undefined
  #state: SavedState | undefined

  /** Each result may be a view of `outputBuffer`, which the next `push` overwrites. */
  constructor(source: DecodeConfig, target: EncodeConfig, outputBuffer?: Buffer) {
    this.#source = source
    this.#target = target
    this.#outputBuffer = outputBuffer
  }

  push(bytes: Uint8Array, last: boolean): Buffer {
    const state = this.#state
    if (state) loadState(state)
    const flags = (last ? LAST : 0) | (state ? RESUME : 0)
    const output = runTranscode(bytes, this.#source, this.#target, flags, this.#outputBuffer)
    if (!last) this.#state = saveState(state)
    reportBom(this.#source)
    return output
  }
}
