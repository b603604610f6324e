// Lists the files that a command's operands refer to.

import fs from 'node:fs'
import path from 'node:path'
import { addErrorContext } from './errors.ts'
import { splitList } from './options.ts'
import {
  STANDARD_STREAM,
  decodePath,
  getDisplayName,
  getFileId,
  getStats,
  joinPath,
  toNativePath,
} from './paths.ts'

/** What is kept of a file's metadata. A run holds one for each of its files. */
export interface Entry {
  path: string
  /** `undefined` for an operand. */
  parent: Entry | undefined
  type: 'file' | 'directory' | 'symlink' | 'special'
  /** Whether it, or a directory between it and the operand, has a name that starts with a dot. */
  isHidden: boolean
  fileId: bigint
  mode: number
  size: number
  modifiedTime: number
}

export interface SkippedEntry {
  path: string
  skipReason: string
}

export interface FailedEntry {
  path: string
  error: Error
}

export interface WalkOptions {
  /** A comma-separated list. Files with other extensions are omitted. */
  extensions: string | undefined
  /** Whether to list hidden files and what hidden directories contain. */
  includesHidden?: boolean | undefined
  outputDirectoryId?: bigint | undefined
}

export function getModifiedTime(stats: fs.BigIntStats): number {
  return Number(stats.mtimeNs)
}

export function createEntry(filePath: string, stats: fs.BigIntStats, parent?: Entry): Entry {
  return {
    path: filePath,
    parent,
    type: getEntryType(stats),
    isHidden: parent !== undefined && (parent.isHidden || path.basename(filePath).startsWith('.')),
    fileId: getFileId(stats),
    mode: Number(stats.mode),
    size: Number(stats.size),
    modifiedTime: getModifiedTime(stats),
  }
}

function getEntryType(stats: fs.BigIntStats): Entry['type'] {
  if (stats.isFile()) return 'file'
  if (stats.isDirectory()) return 'directory'
  return stats.isSymbolicLink() ? 'symlink' : 'special'
}

/**
 * Yields `operand` and everything below it, in preorder and sorted by name. A symbolic link is
 * followed only if it is the operand.
 */
export function walk(
  operand: string,
  { extensions, includesHidden, outputDirectoryId }: WalkOptions,
): Generator<Entry | SkippedEntry | FailedEntry> {
  const suffixes = splitList(extensions?.toLowerCase())?.map((item) => item.replace(/^\*?\.?/, '.'))

  function isSelected(entry: Entry): boolean {
    if (suffixes === undefined || entry.type === 'directory') return true
    return suffixes.some((suffix) => entry.path.toLowerCase().endsWith(suffix))
  }

  function getSkipReason(entry: Entry): string | undefined {
    if (entry.fileId === outputDirectoryId) return 'the output directory'
    // Converting `.git` would corrupt it.
    if (entry.isHidden && !includesHidden) return 'hidden'
    return entry.type === 'special' ? 'not a regular file' : undefined
  }

  function* visit(filePath: string, parent?: Entry): ReturnType<typeof walk> {
    try {
      const stats = parent
        ? fs.lstatSync(toNativePath(filePath), { bigint: true })
        : getStats(filePath)
      const entry = createEntry(filePath, stats, parent)
      if (parent && !isSelected(entry)) return
      const skipReason = parent && getSkipReason(entry)
      if (skipReason) return yield { path: filePath, skipReason }
      if (filePath === STANDARD_STREAM && !stats.isFile())
        return yield { ...entry, type: 'special' }
      if (entry.type !== 'directory') return yield entry
      const names = fs.readdirSync(toNativePath(filePath), 'buffer').map(decodePath).sort()
      yield entry
      for (const name of names) yield* visit(joinPath(filePath, name), entry)
    } catch (error) {
      yield { path: filePath, error: addErrorContext(getDisplayName(filePath), error) }
    }
  }

  return visit(operand)
}
