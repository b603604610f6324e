// Writes a temporary file, and renames it when it is complete.

import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { getErrorCode, withErrorContext } from '../errors.ts'
import { getFileId, joinPath, toNativePath } from '../paths.ts'
import { showStatus } from '../terminal.ts'
import { copyAttributes } from './attributes.ts'

const PERMISSION_BITS = 0o777
/** The permissions, and the set-user-ID, set-group-ID and sticky bits. */
export const MODE_BITS = 0o7777
const SIGNAL_TIMEOUT_MS = 1000
const TEMPORARY_NAME = `.bianma-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`
/** Node's permission model disables `fchmod`, `fchown` and `fsync`. */
const isRestricted = 'permission' in process && process.permission !== undefined

/** The regular file whose metadata a new file gets. */
export interface Template {
  /** Absent for standard input. */
  path?: string
  mode: number
}

let activeWriter: AtomicFileWriter | undefined

function discardOnSignals(): void {
  const isWindows = process.platform === 'win32'
  const signals: NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP']
  for (const signal of isWindows ? signals : signals.concat('SIGQUIT')) {
    process.once(signal, () => {
      activeWriter?.[Symbol.dispose]()
      showStatus('')
      // A shell stops its loop only if the process is terminated by the signal.
      process.kill(process.pid, isWindows ? 'SIGTERM' : signal)
      // The work must not resume: Deno delivers the signal later, and process 1 ignores it.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, SIGNAL_TIMEOUT_MS)
      process.exit(128 + os.constants.signals[signal])
    })
  }
}

export function getTemporaryPath(filePath: string): string {
  return joinPath(path.dirname(filePath), TEMPORARY_NAME)
}

/** Calls `setMode`, and tolerates a file system that has no modes, such as FAT. */
export function setModeIfSupported(setMode: () => void): void {
  try {
    setMode()
  } catch (error) {
    if (!['EPERM', 'ENOTSUP', 'ENOSYS'].includes(getErrorCode(error))) throw error
  }
}

/** Only one can be open at a time. Disposing of it before `commit` deletes the temporary file. */
export class AtomicFileWriter implements Disposable {
  readonly temporaryPath: string
  readonly #path: string
  readonly #existing: fs.BigIntStats | undefined
  readonly #template: Template | undefined
  #descriptor: number | undefined
  #isPending = true

  /**
   * `filePath` is not a symbolic link. If a file is `existing` there, its mode, owner and extended
   * attributes are kept. Otherwise the mode and the attributes are those of `template`.
   */
  constructor(filePath: string, existing: fs.BigIntStats | undefined, template?: Template) {
    if (activeWriter === undefined) discardOnSignals()
    this.#path = filePath
    this.#existing = existing
    this.#template = existing ? { path: filePath, mode: Number(existing.mode) } : template
    this.temporaryPath = getTemporaryPath(filePath)
    this.#descriptor = withErrorContext(filePath, () => {
      // A rename ignores the permissions of the file that it replaces.
      if (existing) fs.accessSync(toNativePath(filePath), fs.constants.W_OK)
      return fs.openSync(toNativePath(this.temporaryPath), 'wx', this.#template ? 0o600 : 0o666)
    })
    // oxlint-disable-next-line typescript/no-this-alias -- for the signal handlers
    activeWriter = this
  }

  write(bytes: Uint8Array): void {
    if (bytes.length === 0) return
    withErrorContext(this.#path, () => fs.writeFileSync(this.#descriptor!, bytes))
  }

  /** Returns whether both were kept. Only root can change the user, but a member can set the group. */
  #keepOwner(descriptor: number, existing: fs.BigIntStats): boolean {
    const setOwner = (userId: number, groupId: number): void =>
      isRestricted
        ? fs.lchownSync(toNativePath(this.temporaryPath), userId, groupId)
        : fs.fchownSync(descriptor, userId, groupId)
    try {
      setOwner(-1, Number(existing.gid))
      setOwner(Number(existing.uid), -1)
      return true
    } catch {
      return false
    }
  }

  #copyMetadata(descriptor: number, template: Template): void {
    const existing = this.#existing
    const hasSameOwner = existing !== undefined && this.#keepOwner(descriptor, existing)
    // After the owner, whose change clears capabilities, and before a mode that forbids writing.
    if (template.path) copyAttributes(template.path, this.temporaryPath, existing !== undefined)
    const mode = template.mode & (hasSameOwner ? MODE_BITS : PERMISSION_BITS)
    setModeIfSupported(() =>
      isRestricted
        ? fs.chmodSync(toNativePath(this.temporaryPath), mode)
        : fs.fchmodSync(descriptor, mode),
    )
  }

  /** Returns the ID of the new file. */
  commit(): bigint {
    return withErrorContext(this.#path, () => {
      const descriptor = this.#descriptor!
      const fileId = getFileId(fs.fstatSync(descriptor, { bigint: true }))
      if (this.#template) this.#copyMetadata(descriptor, this.#template)
      // Otherwise a power failure could lose both the old contents and the new.
      if (this.#existing && !isRestricted) fs.fsyncSync(descriptor)
      this.#descriptor = undefined
      fs.closeSync(descriptor)
      fs.renameSync(toNativePath(this.temporaryPath), toNativePath(this.#path))
      this.#isPending = false
      return fileId
    })
  }

  [Symbol.dispose](): void {
    if (this.#descriptor !== undefined) fs.closeSync(this.#descriptor)
    this.#descriptor = undefined
    if (this.#isPending) fs.rmSync(toNativePath(this.temporaryPath), { force: true })
    this.#isPending = false
  }
}
