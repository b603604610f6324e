import type { OPERATIONS } from './protocol.ts'

/** A function of crates/engine/src/operations/. It returns `undefined` if it fails. */
// oxlint-disable-next-line typescript/no-explicit-any -- each binding states the real types
export type Operation = (...args: any[]) => any

/** The output, `undefined` if it equals the input, or 0 if the general operation is needed. */
export type ShortResult = string | undefined | 0

/** The JavaScript side of the addon or of the WebAssembly module. */
export interface Host {
  name: 'native' | 'wasm'
  simdLevel: string
  simdLevels: string[]
  /** The shared state. Do not cache it across an operation, which may replace it. */
  sharedWords: Int32Array
  /** Other views of the shared state, with the same lifetime. */
  sharedUnits: Uint16Array
  sharedBytes: Uint8Array
  operations: Record<(typeof OPERATIONS)[number], Operation>
  /** The functions of crates/engine/src/operations/short.rs. */
  escapeCopiedText: () => ShortResult
  escapeShortText: (text: string) => ShortResult
  unescapeShortText: (text: string) => string | 0
  /** Returns the last argument of an operation that outputs bytes. */
  getPool(): unknown
  /** Converts an operation's result to bytes, in `outputBuffer` if the host can use it. */
  takeBytes(result: unknown, outputBuffer?: Buffer): Buffer | undefined
  /** Converts an operation's result that is not yet a string to one. */
  takeString(result: unknown): string | undefined
}
