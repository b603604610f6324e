// The layout of `--in-place`.

import fs from 'node:fs'
import path from 'node:path'
import { addErrorContext } from '../errors.ts'
import { getFileId, getRealPath, getStats, joinPath, readLink, toNativePath } from '../paths.ts'
import { type Plan, isStep } from '../plan/plan.ts'
import type { Entry } from '../walk.ts'
import type { Destination } from './convert-file.ts'
import { type Layout, writeLink } from './layout.ts'
import { Renamer } from './renamer.ts'
import type { Report } from './report.ts'

export class InPlaceLayout implements Layout {
  readonly copiesFiles = false
  readonly #plan: Plan
  readonly #report: Report
  readonly #isDryRun: boolean

  constructor(plan: Plan, report: Report, isDryRun: boolean) {
    this.#plan = plan
    this.#report = report
    this.#isDryRun = isDryRun
  }

  prepareOutput(entry: Entry): Destination {
    const existing = getStats(entry.path)
    if (getFileId(existing) !== entry.fileId) {
      throw new Error('another program replaced it during the conversion')
    }
    // Only an operand can be a symbolic link.
    return { path: entry.parent ? entry.path : getRealPath(entry.path), existing }
  }

  visitLink(entry: Entry): Promise<void> {
    return this.#report.printLines(`${entry.path}: skipped (a symbolic link)`)
  }

  /** Renames the deepest entries first, so that the planned paths of the others stay valid. */
  async finish(): Promise<void> {
    if (this.#plan.names === undefined) return
    const renamer = new Renamer(this.#plan.names, this.#report)
    const entries = this.#plan.steps.filter(isStep)
    const getDepth = (entry: Entry): number => path.resolve(entry.path).split(path.sep).length
    const byDepth = Map.groupBy(entries, getDepth)
    const newNames = new Map<Entry, string>()
    for (const entry of [...byDepth].sort(([a], [b]) => b - a).flatMap(([, group]) => group)) {
      await this.#attempt(entry, async () => {
        const newName = await renamer.claimName(entry)
        if (newName === undefined) return
        const directory = path.dirname(entry.path)
        const [oldPath, newPath] = [path.basename(entry.path), newName].map((name) =>
          toNativePath(joinPath(directory, name)),
        )
        if (!this.#isDryRun) fs.renameSync(oldPath, newPath)
        newNames.set(entry, newName)
        await renamer.reportRename(entry, newName)
      })
    }
    const getNewPath = (entry: Entry): string =>
      joinPath(
        entry.parent ? getNewPath(entry.parent) : path.dirname(entry.path),
        newNames.get(entry) ?? path.basename(entry.path),
      )
    for (const entry of entries.filter(({ type }) => type === 'symlink' && !this.#isDryRun)) {
      await this.#attempt(entry, async () => {
        const linkPath = getNewPath(entry)
        const target = readLink(linkPath)
        const newTarget = renamer.getLinkTarget(linkPath, target)
        if (newTarget === target) return
        writeLink(linkPath, newTarget)
        await this.#report.printLines(`${entry.path}: now links to ${newTarget}`)
      })
    }
  }

  #attempt(entry: Entry, operation: () => Promise<void>): Promise<void> {
    return operation().catch((error: unknown) =>
      this.#report.addFailure(addErrorContext(entry.path, error)),
    )
  }
}
