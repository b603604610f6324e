// Applies the planned names, and never renames onto an existing name.

import fs from 'node:fs'
import path from 'node:path'
import { findLinkStats, joinPath, toNativePath } from '../paths.ts'
import type { NamePlan } from '../plan/names.ts'
import type { Entry } from '../walk.ts'
import type { Report } from './report.ts'

export class Renamer {
  readonly #names: NamePlan | undefined
  readonly #report: Report
  /** Two names in different encodings can have one UTF-8 form. */
  readonly #claimedPaths = new Set<string>()

  /** Without `names`, every name is kept. */
  constructor(names: NamePlan | undefined, report: Report) {
    this.#names = names
    this.#report = report
  }

  /** Returns the new name of `entry`, or `undefined` if it keeps its name. Reports why it has to. */
  async claimName(entry: Entry): Promise<string | undefined> {
    const decision = entry.isHidden
      ? undefined
      : this.#names?.getDecision(path.basename(entry.path))
    if (decision === undefined) return undefined
    if ('problem' in decision) {
      await this.#report.add(
        'ambiguous',
        `${entry.path}: not renamed: its name ${decision.problem}`,
      )
      return undefined
    }
    const newPath = joinPath(path.dirname(entry.path), decision.newName)
    if (this.#claimedPaths.has(newPath) || findLinkStats(newPath)) {
      await this.#report.add('failed', `${entry.path}: not renamed: ${newPath} already exists`)
      return undefined
    }
    this.#claimedPaths.add(newPath)
    return decision.newName
  }

  reportRename(entry: Entry, newName: string): Promise<void> {
    return this.#report.add('renamed', `${entry.path}: renamed to ${newName}`)
  }

  /** Returns the converted `target` if only that resolves from `linkPath`, and otherwise `target`. */
  getLinkTarget(linkPath: string, target: string): string {
    const converted = this.#names?.convertPath(target) ?? target
    const resolves = (candidate: string): boolean => {
      const isAbsolute = path.isAbsolute(candidate)
      return fs.existsSync(
        toNativePath(isAbsolute ? candidate : joinPath(path.dirname(linkPath), candidate)),
      )
    }
    return converted !== target && !resolves(target) && resolves(converted) ? converted : target
  }
}
