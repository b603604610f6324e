// ACLs, extended attributes and alternate data streams. Node has no API for them.

import path from 'node:path'
import { loadAddon } from '../../engine/addon.ts'
import { encodePath } from '../paths.ts'

type CopyAttributes = (source: Uint8Array, target: Uint8Array, isReplacement: boolean) => void

let copyWithAddon: CopyAttributes | null | undefined

/** The addon is used even if BIANMA_ENGINE selects WebAssembly, which has no system calls. */
function getCopyFunction(): CopyAttributes | null {
  if (copyWithAddon === undefined) {
    const addon = loadAddon([]) as { copyExtendedAttributes?: CopyAttributes } | undefined
    copyWithAddon = addon?.copyExtendedAttributes ?? null
  }
  return copyWithAddon
}

/** Windows limits a path without a namespace prefix to 260 characters. */
const encodeLongPath = (filePath: string): Uint8Array => encodePath(path.toNamespacedPath(filePath))

export function canCopyAttributes(): boolean {
  return getCopyFunction() !== null
}

/**
 * Gives `targetPath` the extended attributes of `sourcePath`, or throws. With `isReplacement`, it
 * also gets the same ACL, and loses what it inherited from its directory.
 */
export function copyAttributes(
  sourcePath: string,
  targetPath: string,
  isReplacement: boolean,
): void {
  try {
    getCopyFunction()?.(encodeLongPath(sourcePath), encodeLongPath(targetPath), isReplacement)
  } catch (cause) {
    const message = `cannot keep its ACL or extended attributes: ${(cause as Error).message}`
    throw new Error(message, { cause })
  }
}
