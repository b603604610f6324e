import { setImmediate } from 'node:timers/promises'
import { showStatus } from './terminal.ts'

const DISPLAY_DELAY_MS = 500
const YIELD_INTERVAL_MS = 100

/** Shows progress on a terminal, and yields to the event loop so that signal handlers can run. */
export class Progress {
  readonly #prefix: string
  readonly #totalBytes: number
  readonly #isVisible: boolean
  readonly #startTime = performance.now()
  #lastYieldTime = this.#startTime
  #finishedBytes = 0
  #currentFileBytes = 0

  /** `totalBytes` is 0 if it is unknown. */
  constructor(totalBytes: number, isVisible = true, prefix = '') {
    this.#totalBytes = totalBytes
    this.#isVisible = isVisible
    this.#prefix = prefix
  }

  advance(byteCount: number): Promise<void> | undefined {
    this.#currentFileBytes += byteCount
    const now = performance.now()
    if (now - this.#lastYieldTime < YIELD_INTERVAL_MS) return undefined
    this.#lastYieldTime = now
    if (this.#isVisible && now - this.#startTime >= DISPLAY_DELAY_MS) {
      const bytes = this.#finishedBytes + this.#currentFileBytes
      const percentage = Math.floor((100 * bytes) / this.#totalBytes)
      const suffix = percentage <= 100 ? ` (${percentage}%)` : ''
      showStatus(`${this.#prefix}${(bytes / 1e6).toFixed(1)} MB${suffix}`)
    }
    return setImmediate()
  }

  /** Counts the whole `size` of the current file, however much of it was read. */
  finishFile(size: number): Promise<void> | undefined {
    this.#finishedBytes += size
    this.#currentFileBytes = 0
    return this.advance(0)
  }
}
