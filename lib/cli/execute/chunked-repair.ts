import { repairText } from '../../index.ts'
import type { RepairHints } from '../settings.ts'

/** Short lines are judged together with their neighbors. */
const BLOCK_LENGTH = 64 * 1024

/** Returns the length of the longest prefix of `block` that splits no mojibake character. */
function findBoundary(block: string): number {
  const lineEnd = block.lastIndexOf('\n') + 1
  if (lineEnd > block.length / 2) return lineEnd
  for (let end = block.length; end > block.length / 2; end--) {
    // No trail byte is below `0`. A space can be a lost byte A0.
    if (block[end - 1] < '0' && block[end - 1] !== ' ') return end
  }
  // Mojibake of two-byte and three-byte characters is whole after a multiple of six code units.
  let runStart = block.length
  while (runStart > 0 && block[runStart - 1] > '\x7f') runStart--
  const end =
    runStart > block.length / 2 ? runStart : block.length - ((block.length - runStart) % 6)
  return /[\ud800-\udbff]/.test(block[end - 1]) ? end - 1 : end
}

/** Applies `repairText` in constant memory. The result does not depend on the chunking. */
export class ChunkedRepair {
  hasChanged = false
  readonly #hints: RepairHints
  #pending = ''

  constructor(hints: RepairHints) {
    this.#hints = hints
  }

  push(chunk: string, last: boolean): string {
    let output = ''
    this.#pending += chunk
    while (this.#pending.length > (last ? 0 : BLOCK_LENGTH)) {
      const isFinal = this.#pending.length <= BLOCK_LENGTH
      const end = isFinal ? BLOCK_LENGTH : findBoundary(this.#pending.slice(0, BLOCK_LENGTH))
      const block = this.#pending.slice(0, end)
      const repaired = repairText(block, this.#hints)
      this.hasChanged ||= repaired !== block
      output += repaired
      this.#pending = this.#pending.slice(end)
    }
    return output
  }
}
