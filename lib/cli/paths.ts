// Arguments and paths, which on Unix are bytes and need not be UTF-8. They are represented as strings
// with surrogate escapes: U+DC80 to U+DCFF stand for the non-ASCII bytes of a name that is not UTF-8.

import { Buffer, isUtf8 } from 'node:buffer'
import fs from 'node:fs'
import path from 'node:path'

/** The operand that means standard input or standard output. */
export const STANDARD_STREAM = '-'

const SURROGATE_ESCAPE_BASE = 0xdc00

/** Each component is decoded separately, so a name has one representation in every path. */
export function decodePath(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString()
  const escapeByte = (character: string): string =>
    String.fromCharCode(SURROGATE_ESCAPE_BASE + character.charCodeAt(0))
  return bytes.toString('latin1').replace(/[^/]+/g, (component) => {
    const componentBytes = Buffer.from(component, 'latin1')
    if (isUtf8(componentBytes)) return componentBytes.toString()
    return component.replace(/[\x80-\xff]/g, escapeByte)
  })
}

/** Returns `filePath` in a form that `fs` accepts. */
export function toNativePath(filePath: string): string | Buffer {
  return filePath.isWellFormed() ? filePath : encodePath(filePath)
}

export function encodePath(filePath: string): Buffer {
  if (filePath.isWellFormed()) return Buffer.from(filePath)
  return Buffer.concat(
    Array.from(filePath, (character) =>
      character.isWellFormed() ? Buffer.from(character) : Buffer.of(character.charCodeAt(0)),
    ),
  )
}

/** Unlike `path.join`, it does not resolve `link/..` to the directory that contains the link. */
export function joinPath(directory: string, name: string): string {
  const hasSeparator = directory.endsWith(path.sep) || directory.endsWith('/')
  return hasSeparator ? directory + name : directory + path.sep + name
}

export function getRealPath(filePath: string): string {
  return decodePath(fs.realpathSync.native(toNativePath(filePath), 'buffer'))
}

export function readLink(linkPath: string): string {
  // Deno returns a string, whatever the encoding.
  return decodePath(Buffer.from(fs.readlinkSync(toNativePath(linkPath), 'buffer')))
}

/** Follows a symbolic link. */
export function getStats(filePath: string): fs.BigIntStats {
  return filePath === STANDARD_STREAM
    ? fs.fstatSync(0, { bigint: true })
    : fs.statSync(toNativePath(filePath), { bigint: true })
}

/** Does not follow a symbolic link. Returns `undefined` if nothing exists at `filePath`. */
export function findLinkStats(filePath: string): fs.BigIntStats | undefined {
  return fs.lstatSync(toNativePath(filePath), { bigint: true, throwIfNoEntry: false })
}

/** Returns a key that is equal for all the names of one file. */
export function getFileId({ dev, ino }: fs.BigIntStats): bigint {
  return (dev << 64n) + ino
}

export function getDisplayName(filePath: string): string {
  return filePath === STANDARD_STREAM ? 'standard input' : filePath
}

/**
 * Restores the bytes that Node replaced with U+FFFD in `args`, the last arguments of the process.
 * Only Linux exposes them.
 */
export function restoreRawArguments(args: string[]): string[] {
  const source = '/proc/self/cmdline'
  if (!args.some((arg) => arg.includes('\ufffd')) || !fs.existsSync(source)) return args
  const rawArgs = fs.readFileSync(source, 'latin1').split('\0').slice(0, -1).slice(-args.length)
  return args.map((arg, index) => {
    const bytes = Buffer.from(rawArgs[index] ?? '', 'latin1')
    return bytes.toString() === arg ? decodePath(bytes) : arg
  })
}
