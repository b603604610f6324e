// The layout of `--out-dir`. Nothing is written through a symbolic link below that directory.

import fs from 'node:fs'
import path from 'node:path'
import { addErrorContext, withErrorContext } from '../errors.ts'
import {
  findLinkStats,
  getFileId,
  getRealPath,
  joinPath,
  readLink,
  toNativePath,
} from '../paths.ts'
import { type Plan, isStep } from '../plan/plan.ts'
import type { Entry } from '../walk.ts'
import { MODE_BITS, setModeIfSupported } from './atomic-file-writer.ts'
import { copyAttributes } from './attributes.ts'
import type { Destination } from './convert-file.ts'
import { type Layout, writeLink } from './layout.ts'
import { Renamer } from './renamer.ts'
import type { Report } from './report.ts'

const OWNER_BITS = 0o700

export interface OutputTreeOptions {
  root: string
  /** Whether the only operand's contents go directly into `root`. */
  hasOneOperand: boolean
  /** With `--ext`, a directory is created only for a selected file. */
  isFiltered: boolean
  isDryRun: boolean
}

export class OutputTreeLayout implements Layout {
  readonly copiesFiles = true
  readonly #options: OutputTreeOptions
  readonly #report: Report
  readonly #renamer: Renamer
  /**
   * The input that each file is, or was made from. The key is the file's ID, because only the file
   * system knows which names are equivalent, as `A.txt` and `a.txt` can be.
   */
  readonly #owners = new Map<bigint, Entry>()
  /** The outputs of a dry run, which have no ID. */
  readonly #plannedOwners = new Map<string, Entry>()
  readonly #newNames = new Map<Entry, string>()
  /** The output path of each input directory that has been prepared, in preorder. */
  readonly #directories = new Map<Entry, string>()
  readonly #links: Entry[] = []
  #isRootNew = false

  constructor(plan: Plan, report: Report, options: OutputTreeOptions) {
    this.#options = options
    this.#report = report
    this.#renamer = new Renamer(plan.names, report)
    for (const step of plan.steps) if (isStep(step)) this.#owners.set(step.fileId, step)
    const root = toNativePath(options.root)
    if (options.isDryRun) return
    this.#isRootNew = !fs.existsSync(root)
    withErrorContext(options.root, () => fs.mkdirSync(root, { recursive: true }))
  }

  #isRoot(entry: Entry): boolean {
    return this.#options.hasOneOperand && entry.parent === undefined && entry.type === 'directory'
  }

  async visitName(entry: Entry): Promise<void> {
    const newName = this.#isRoot(entry) ? undefined : await this.#renamer.claimName(entry)
    if (newName === undefined) return
    this.#newNames.set(entry, newName)
    await this.#renamer.reportRename(entry, newName)
  }

  /** Creates the directories that contain it. */
  #getOutputPath(entry: Entry): string {
    if (this.#isRoot(entry)) return this.#options.root
    // An operand such as `.` has its name only in its real path.
    const isDirectoryOperand = entry.parent === undefined && entry.type === 'directory'
    const name =
      this.#newNames.get(entry) ??
      path.basename(isDirectoryOperand ? getRealPath(entry.path) : entry.path)
    return joinPath(entry.parent ? this.#prepareDirectory(entry.parent) : this.#options.root, name)
  }

  #prepareDirectory(entry: Entry): string {
    return this.#directories.getOrInsertComputed(entry, () => {
      const outputPath = this.#getOutputPath(entry)
      const existing = this.#isRoot(entry) ? undefined : findLinkStats(outputPath)
      if (existing && !existing.isDirectory()) throw createObstacleError(outputPath, existing)
      const isNew = this.#isRoot(entry) ? this.#isRootNew : existing === undefined
      if (!isNew || this.#options.isDryRun) return outputPath
      withErrorContext(outputPath, () => {
        if (!this.#isRoot(entry)) fs.mkdirSync(toNativePath(outputPath), OWNER_BITS)
        copyAttributes(entry.path, outputPath, false)
        // It has to be writable until its files are written.
        setMode(outputPath, entry.mode | OWNER_BITS)
      })
      return outputPath
    })
  }

  prepareOutput(entry: Entry): Destination {
    const outputPath = this.#getOutputPath(entry)
    const existing = withErrorContext(outputPath, () => findLinkStats(outputPath))
    const owner =
      (existing && this.#owners.get(getFileId(existing))) ??
      (this.#options.isDryRun ? this.#plannedOwners.getOrInsert(outputPath, entry) : undefined)
    if (owner && owner.fileId !== entry.fileId) {
      throw new Error(`its output, ${outputPath}, is taken by ${owner.path}`)
    }
    const isReplaceable =
      existing?.isFile() || (existing?.isSymbolicLink() && entry.type === 'symlink')
    if (existing && !isReplaceable) throw createObstacleError(outputPath, existing)
    return { path: outputPath, existing }
  }

  recordFile(entry: Entry, fileId: bigint): void {
    this.#owners.set(fileId, entry)
  }

  async visitDirectory(entry: Entry): Promise<void> {
    if (!this.#options.isFiltered) this.#prepareDirectory(entry)
  }

  async visitLink(entry: Entry): Promise<void> {
    if (this.#options.isFiltered) {
      return this.#report.printLines(`${entry.path}: skipped (a symbolic link)`)
    }
    this.#links.push(entry)
  }

  /** Links follow the files, whose new names they may need. Modes come last, deepest first. */
  async finish(): Promise<void> {
    for (const entry of this.#links) {
      try {
        const { path: linkPath } = this.prepareOutput(entry)
        if (!this.#options.isDryRun) {
          writeLink(linkPath, this.#renamer.getLinkTarget(linkPath, readLink(entry.path)))
          this.recordFile(entry, getFileId(findLinkStats(linkPath)!))
        }
        if (!entry.isHidden)
          await this.#report.printLines(`${entry.path}: copied (a symbolic link)`)
      } catch (error) {
        await this.#report.addFailure(addErrorContext(entry.path, error))
      }
    }
    for (const [entry, outputPath] of [...this.#directories].reverse()) {
      if (this.#options.isDryRun || (this.#isRoot(entry) && !this.#isRootNew)) continue
      try {
        setMode(outputPath, entry.mode)
      } catch (error) {
        await this.#report.addFailure(addErrorContext(outputPath, error))
      }
    }
  }
}

function setMode(directory: string, mode: number): void {
  setModeIfSupported(() => fs.chmodSync(toNativePath(directory), mode & MODE_BITS))
}

function createObstacleError(outputPath: string, existing: fs.BigIntStats): Error {
  const description = existing.isSymbolicLink() ? 'a symbolic link' : 'of another file type'
  return new Error(`cannot write to ${outputPath}, which is ${description}`)
}
