// What differs between `--in-place` and `--out-dir`.

import fs from 'node:fs'
import { findLinkStats, readLink, toNativePath } from '../paths.ts'
import type { Entry } from '../walk.ts'
import { getTemporaryPath } from './atomic-file-writer.ts'
import type { Destination } from './convert-file.ts'

export interface Layout {
  /** Whether the files that are not converted are copied. */
  readonly copiesFiles: boolean
  /** Returns where the contents of the file `entry` go, or throws if they cannot be written. */
  prepareOutput(entry: Entry): Destination
  /** Records that the output of `entry` is the file `fileId`. */
  recordFile?(entry: Entry, fileId: bigint): void
  /** Is called first for every entry. */
  visitName?(entry: Entry): Promise<void>
  visitDirectory?(entry: Entry): Promise<void>
  visitLink(entry: Entry): Promise<void>
  /** Performs the operations that have to follow every file. */
  finish(): Promise<void>
}

/** Makes `linkPath` a symbolic link to `target`, atomically. */
export function writeLink(linkPath: string, target: string): void {
  const existing = findLinkStats(linkPath)
  if (existing?.isSymbolicLink() && readLink(linkPath) === target) return
  const temporaryPath = toNativePath(getTemporaryPath(linkPath))
  fs.symlinkSync(toNativePath(target), temporaryPath)
  try {
    fs.renameSync(temporaryPath, toNativePath(linkPath))
  } catch (error) {
    fs.unlinkSync(temporaryPath)
    throw error
  }
}
