// The line for each file, and the summary of a run.

import { escapeUnprintable, printError, printMessage, printOutput } from '../terminal.ts'
import { formatCount } from './conversion.ts'

export type Outcome = 'converted' | 'unchanged' | 'binary' | 'ambiguous' | 'failed' | 'renamed'

export class Report {
  replacedCount = 0
  readonly #isDryRun: boolean
  readonly #counts: Record<Outcome, number> = {
    converted: 0,
    unchanged: 0,
    binary: 0,
    ambiguous: 0,
    failed: 0,
    renamed: 0,
  }

  constructor(isDryRun: boolean) {
    this.#isDryRun = isDryRun
  }

  /** The plan of a dry run is its output. Otherwise the lines go to standard error. */
  async printLines(...lines: string[]): Promise<void> {
    for (const line of lines) {
      await (this.#isDryRun ? printOutput(`${escapeUnprintable(line)}\n`) : printMessage(line))
    }
  }

  /** An ambiguous or failed file sets the exit status. */
  add(outcome: Outcome, line: string): Promise<void> {
    this.#counts[outcome]++
    return outcome === 'ambiguous' || outcome === 'failed'
      ? printError(line)
      : this.printLines(line)
  }

  addFailure({ message }: Error): Promise<void> {
    return this.add('failed', message)
  }

  printSummary(): Promise<void> {
    const parts = Object.entries(this.#counts)
      .filter(([outcome, count]) => outcome !== 'renamed' || count > 0)
      .map(([outcome, count]) => `${count} ${outcome}`)
    parts.push(`${formatCount(this.replacedCount, 'character')} replaced`)
    return this.printLines(parts.join(', ') + (this.#isDryRun ? ' (dry run)' : ''))
  }
}
