// Standard output and standard error.

import fs from 'node:fs'
import { addErrorContext } from './errors.ts'
import { canBlock } from './input.ts'

/** Escapes raw bytes, and the control characters that a terminal would interpret, as `\xD6`. */
export function escapeUnprintable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}]/gu, (character) => {
    const byte = character.charCodeAt(0) & 0xff
    return `\\x${byte.toString(16).toUpperCase().padStart(2, '0')}`
  })
}

function writeToStream(
  stream: NodeJS.WriteStream,
  data: string | Uint8Array,
): Promise<Error | null | undefined> {
  // The callback also receives the error.
  if (stream.listenerCount('error') === 0) stream.on('error', () => {})
  return new Promise((resolve) => stream.write(data, resolve))
}

let canOutputBlock: boolean | undefined

/** Writes to standard output, and waits for a slow reader. */
export async function printOutput(data: string | Uint8Array): Promise<void> {
  try {
    canOutputBlock ??= canBlock(fs.fstatSync(1))
    const error = canOutputBlock
      ? await writeToStream(process.stdout, data)
      : fs.writeFileSync(1, data)
    if (error) throw error
  } catch (error) {
    throw addErrorContext('standard output', error)
  }
}

let isStatusVisible = false

/** Errors are ignored, so that the command continues when nothing reads its messages. */
async function writeToStandardError(text: string): Promise<void> {
  const eraseLine = isStatusVisible ? '\r\x1b[K' : ''
  isStatusVisible = text !== '' && !text.endsWith('\n')
  await writeToStream(process.stderr, eraseLine + text)
}

/** Writes one line to standard error. */
export function printMessage(line: string): Promise<void> {
  return writeToStandardError(`${escapeUnprintable(line)}\n`)
}

/** Writes one line to standard error, and sets the exit status to 1. */
export function printError(message: string): Promise<void> {
  process.exitCode = 1
  return printMessage(`bianma: ${message}`)
}

/** Shows `status` on a terminal until the next message. An empty string erases it. */
export function showStatus(status: string): void {
  if ((status !== '' || isStatusVisible) && process.stderr.isTTY) void writeToStandardError(status)
}
