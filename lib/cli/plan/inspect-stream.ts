// Inspects a pipe or a device, which can be read only once.

import { Buffer, isAscii } from 'node:buffer'
import type { Chunks } from '../input.ts'
import { type InspectOptions, type Inspection, createContent, inspect } from './inspect.ts'

/** A pipe is judged on this many bytes after its leading ASCII. */
const LOOKAHEAD_LENGTH = 1024 * 1024
const ESCAPE = 0x1b

/** Whether `bytes` are the same text in every encoding that detection can choose. */
function isPlainAscii(bytes: Buffer): boolean {
  return isAscii(bytes) && !bytes.includes(0) && !bytes.includes(ESCAPE)
}

/** Yields the bytes, and one inspection before any that are not plain ASCII. */
export async function* inspectStream(
  chunks: Chunks,
  filePath: string,
  options: InspectOptions,
): AsyncGenerator<Uint8Array | Inspection> {
  let buffered: Buffer[] | undefined = []
  let bufferedLength = 0
  let evidenceLength = 0

  async function* release(bytes: Buffer): AsyncGenerator<Uint8Array | Inspection> {
    // The lookahead can end inside a character, but a line feed is never a trail byte.
    const lineEnd =
      evidenceLength >= LOOKAHEAD_LENGTH && !bytes.includes(0) ? bytes.lastIndexOf('\n') : -1
    const lookahead = lineEnd > bytes.length / 2 ? bytes.subarray(0, lineEnd) : bytes
    yield await inspect(createContent(filePath, lookahead), options)
    yield bytes
  }

  for await (const chunk of chunks) {
    if (buffered === undefined) {
      yield chunk
      continue
    }
    const copy = Buffer.from(chunk)
    buffered.push(copy)
    bufferedLength += copy.length
    if (evidenceLength > 0 || !isPlainAscii(copy)) evidenceLength += copy.length
    if (evidenceLength >= LOOKAHEAD_LENGTH) {
      yield* release(Buffer.concat(buffered))
      buffered = undefined
    } else if (evidenceLength === 0 && bufferedLength >= LOOKAHEAD_LENGTH) {
      yield Buffer.concat(buffered.splice(0))
      bufferedLength = 0
    }
  }
  if (buffered) yield* release(Buffer.concat(buffered))
}
