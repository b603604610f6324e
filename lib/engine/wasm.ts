// The WebAssembly host: the JavaScript side of crates/wasm/.

import { ByteBuilder } from '../byte-builder.ts'
import { createError } from '../errors.ts'
import {
  allocateBuffer,
  asciiToString,
  bytesToString,
  createBufferView,
  writeAscii,
  writeCodeUnits,
} from '../runtime/index.ts'
import type { Host, Operation, ShortResult } from './host.ts'
import { OPERATIONS, SHARED_STATE_WORDS, common, percent } from './protocol.ts'

interface WasmExports {
  memory: WebAssembly.Memory
  start(): number
  run(address: number, operationIndex: number): number
  escapeShortText(address: number, length: number, isAscii: number): number
  escapeCopiedText(address: number): number
  unescapeShortText(address: number, length: number): number
}

const { FORM_TEXT, FORM_BYTES, ERROR_PANIC } = common
const { SHORT_TEXT, SHORT_ASCII, SHORT_ASCII_WORDS, SHORT_OUTPUT, SHORT_OUTPUT_WORDS } =
  percent.slots
const { SHORT_DECODED } = percent.slots
/** Linear memory never shrinks, so an instance that has grown past this size is replaced. */
const MAX_RETAINED_BYTES = 48 << 20
/** Up to this length, a loop copies faster than a call. */
const MAX_LOOP_LENGTH = 28
/** The index of the result among a call's values, after the arguments. */
const RESULT_INDEX = 6

/** Returns a typed array's own getter, so that a subclass cannot run code inside an operation. */
function getIntrinsicGetter<T>(name: string): (this: unknown) => T {
  return Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Uint8Array.prototype), name)!.get!
}

/** The maximum `length` for `createShortString`. */
const MAX_CODE_COUNT = 28

/** `String.fromCharCode` with a fixed number of arguments is faster than a call into the runtime. */
// prettier-ignore
function createShortString(b: Uint8Array | Uint16Array, length: number): string {
  const padded = length <= 16
    ? String.fromCharCode(
        b[0], b[1], b[2], b[3], b[4], b[5], b[6], b[7],
        b[8], b[9], b[10], b[11], b[12], b[13], b[14], b[15],
      )
    : String.fromCharCode(
        b[0], b[1], b[2], b[3], b[4], b[5], b[6], b[7],
        b[8], b[9], b[10], b[11], b[12], b[13], b[14], b[15],
        b[16], b[17], b[18], b[19], b[20], b[21], b[22], b[23],
        b[24], b[25], b[26], b[27],
      )
  return padded.slice(0, length)
}

export function loadWasmHost(): Host {
  const compiled: WebAssembly.Module = require('#wasm-module').compile()
  const getLength = getIntrinsicGetter<number>('length')
  const getByteOffset = getIntrinsicGetter<number>('byteOffset')
  const getBuffer = getIntrinsicGetter<ArrayBufferLike>('buffer')

  const values: unknown[] = Array(RESULT_INDEX + 1).fill(undefined)
  /** The windows of a long result that have been output so far. */
  let partialOutput: ByteBuilder | undefined
  let isRunning = false
  let instance: WasmExports
  let address = 0
  let bytes: Buffer
  let units: Uint16Array
  let shortAscii: Buffer
  let shortOutput: Buffer
  let shortDecoded: Uint16Array

  function createViews(): void {
    const { buffer } = instance.memory
    bytes = createBufferView(buffer)
    units = new Uint16Array(buffer)
    shortAscii = createBufferView(buffer, address + 4 * SHORT_ASCII, 4 * SHORT_ASCII_WORDS)
    shortOutput = createBufferView(buffer, address + 4 * SHORT_OUTPUT, 4 * SHORT_OUTPUT_WORDS)
    shortDecoded = new Uint16Array(buffer, address + 4 * SHORT_DECODED, MAX_CODE_COUNT)
    host.sharedWords = new Int32Array(buffer, address, SHARED_STATE_WORDS)
    host.sharedUnits = new Uint16Array(buffer, address, 2 * SHARED_STATE_WORDS)
    host.sharedBytes = new Uint8Array(buffer, address, 4 * SHARED_STATE_WORDS)
  }

  /** Growing the memory detaches every view. */
  function refreshViews(): void {
    if (units.length === 0) createViews()
  }

  function copyBytes(start: number, length: number): Buffer {
    const copy = allocateBuffer(length)
    if (length > MAX_LOOP_LENGTH) copy.set(new Uint8Array(bytes.buffer, start, length))
    else for (let index = 0; index < length; index++) copy[index] = bytes[start + index]
    return copy
  }

  function createString(form: number, source: Buffer, start: number, end: number): string {
    return form === FORM_TEXT
      ? bytesToString(source, 'utf16le', start, end)
      : asciiToString(source, start, end)
  }

  function copyUnits(text: string, start: number, count: number, target: number): void {
    if (count > MAX_LOOP_LENGTH)
      return writeCodeUnits(text.slice(start, start + count), bytes, target)
    const view = units
    const offset = target >>> 1
    for (let index = 0; index < count; index++)
      view[offset + index] = text.charCodeAt(start + index)
  }

  // Addresses and lengths arrive as signed 32-bit integers.
  const imports: Record<string, (...args: number[]) => unknown> = {
    readNumber: (index) => values[index],
    readLength(index) {
      const input = values[index]
      if (typeof input === 'string') return input.length
      return ArrayBuffer.isView(input) ? getLength.call(input) : -1
    },
    readUnits(index, start, count, target) {
      refreshViews()
      copyUnits(values[index] as string, start, count, target >>> 0)
    },
    readBytes(index, start, count, target) {
      if (count === 0) return
      refreshViews()
      let input = values[index] as Uint8Array
      if (count !== getLength.call(input)) {
        const offset = getByteOffset.call(input) + (start >>> 0)
        input = new Uint8Array(getBuffer.call(input), offset, count >>> 0)
      }
      bytes.set(input, target >>> 0)
    },
    emitPartial(start, length) {
      refreshViews()
      partialOutput ??= new ByteBuilder()
      partialOutput.add(new Uint8Array(bytes.buffer, start >>> 0, length >>> 0))
    },
    emit(form, signedStart, signedLength) {
      refreshViews()
      const start = signedStart >>> 0
      const length = signedLength >>> 0
      if (partialOutput === undefined) {
        values[RESULT_INDEX] =
          form === FORM_BYTES
            ? copyBytes(start, length)
            : createString(form, bytes, start, start + length)
        return RESULT_INDEX
      }
      partialOutput.add(bytes.subarray(start, start + length))
      values[RESULT_INDEX] =
        form === FORM_BYTES
          ? partialOutput.toBytes()
          : createString(form, partialOutput.memory, 0, partialOutput.length)
      return RESULT_INDEX
    },
    emitNumber(number) {
      values[RESULT_INDEX] = number >>> 0
      return RESULT_INDEX
    },
  }

  /** Replaces the instance, and carries its shared state over. */
  function instantiate(): void {
    const previousState = host.sharedWords
    instance = new WebAssembly.Instance(compiled, { host: imports })
      .exports as unknown as WasmExports
    address = instance.start()
    createViews()
    host.sharedWords.set(previousState)
  }

  /** The imports call built-ins, which a program can replace with code that calls the library. */
  function assertNotRunning(): void {
    if (!isRunning) return
    throw createError(Error, 'ERR_INTERNAL_ASSERTION', 'bianma was re-entered during an operation')
  }

  function bindOperation(operationIndex: number): Operation {
    return (a, b, c, d, e, f) => {
      assertNotRunning()
      isRunning = true
      values[0] = a
      values[1] = b
      values[2] = c
      values[3] = d
      values[4] = e
      values[5] = f
      try {
        const resultIndex = instance.run(address, operationIndex)
        refreshViews()
        if (bytes.length > MAX_RETAINED_BYTES) instantiate()
        return resultIndex < 0 ? undefined : values[resultIndex]
      } catch (error) {
        // Rust's stack has not been unwound, so the instance is unusable.
        refreshViews()
        instantiate()
        if (!(error instanceof WebAssembly.RuntimeError)) throw error
        host.sharedWords[common.slots.ERROR_KIND] = ERROR_PANIC
        return undefined
      } finally {
        for (let index = 0; index <= RESULT_INDEX; index++) values[index] = undefined
        partialOutput = undefined
        isRunning = false
      }
    }
  }

  const operations = Object.fromEntries(
    OPERATIONS.map((name, index) => [name, bindOperation(index)]),
  ) as Host['operations']

  function takeShortOutput(length: number): ShortResult {
    if (length > MAX_CODE_COUNT) return asciiToString(shortOutput, 0, length)
    if (length > 0) return createShortString(shortOutput, length)
    return length === 0 ? undefined : 0
  }

  function escapeCopiedText(): ShortResult {
    assertNotRunning()
    return takeShortOutput(instance.escapeCopiedText(address))
  }

  function escapeShortText(text: string): ShortResult {
    assertNotRunning()
    const isAscii = text.length > MAX_LOOP_LENGTH && writeAscii(text, shortAscii)
    if (!isAscii) copyUnits(text, 0, text.length, address + 4 * SHORT_TEXT)
    return takeShortOutput(instance.escapeShortText(address, text.length, isAscii ? 1 : 0))
  }

  function unescapeShortText(text: string): string | 0 {
    assertNotRunning()
    copyUnits(text, 0, text.length, address + 4 * SHORT_TEXT)
    const length = instance.unescapeShortText(address, text.length)
    if (length < 0) return 0
    if (length <= MAX_CODE_COUNT) return createShortString(shortDecoded, length)
    const start = address + 4 * SHORT_DECODED
    return createString(FORM_TEXT, bytes, start, start + 2 * length)
  }

  const host: Host = {
    name: 'wasm',
    simdLevel: 'simd128',
    simdLevels: ['simd128'],
    sharedWords: new Int32Array(0),
    sharedUnits: new Uint16Array(0),
    sharedBytes: new Uint8Array(0),
    operations,
    escapeCopiedText,
    escapeShortText,
    unescapeShortText,
    getPool: () => undefined,
    takeBytes: (result) => result as Buffer,
    takeString: (result) => result as string,
  }
  instantiate()
  return host
}
