// Converts a regular file, so that nothing is lost and a second run changes nothing.

import { Buffer } from 'node:buffer'
import fs from 'node:fs'
import { getEncoding } from '../../charset/encodings.ts'
import { decode, decodeText } from '../../index.ts'
import { EMPTY_BYTES } from '../../validate.ts'
import { ReferenceFinder } from '../declarations/references.ts'
import { findEdits } from '../declarations/rewrite.ts'
import { getErrorCode } from '../errors.ts'
import { CHUNK_LENGTH, SeekableFile } from '../input.ts'
import { STANDARD_STREAM, getDisplayName, getFileId, getStats, toNativePath } from '../paths.ts'
import { type Decoding, canInspect, decide, formatDecoding } from '../plan/decide.ts'
import { inspect } from '../plan/inspect.ts'
import type { Progress } from '../progress.ts'
import type { Settings } from '../settings.ts'
import { type Entry, getModifiedTime } from '../walk.ts'
import { canCopyAttributes } from './attributes.ts'
import { ChunkedRepair } from './chunked-repair.ts'
import { Conversion, formatCount } from './conversion.ts'
import { isTargetEncoding } from './converter.ts'
import { FileOutput } from './file-output.ts'

/** A later run's priors can raise this confidence to the one that replaces a file. */
const MIN_RECONVERSION_CONFIDENCE = 0.5
const SAMPLE_PATTERN = /[ -~]{0,20}[^\p{ASCII}][^\r\n]{0,40}/u

export interface Destination {
  /** Not a symbolic link. */
  path: string
  existing: fs.BigIntStats | undefined
}

export interface FileResult {
  isUnchanged: boolean
  replacedCount: number
  /** Whether the message says more than the user's options do. */
  hasNotes: boolean
  message: string
  /** Further complete lines: the sample of a dry run, and the references to update. */
  details: string[]
  /** The ID of the output, unless it is not a file or was not created. */
  fileId?: bigint | undefined
}

export function createFileConversion(
  file: SeekableFile,
  decoding: Decoding,
  settings: Settings,
): Conversion {
  return new Conversion(decoding, settings, findEdits(file, getEncoding(decoding.label), settings))
}

/** Each chunk is valid until the next one is requested. */
export async function* convertChunks(
  file: SeekableFile,
  conversion: Conversion,
  progress: Progress,
): AsyncGenerator<Uint8Array> {
  for (const chunk of file.chunks()) {
    const last = chunk.length < CHUNK_LENGTH
    yield conversion.push(chunk, last)
    if (last) return
    await progress.advance(chunk.length)
  }
  yield conversion.push(EMPTY_BYTES, true)
}

/** Returns the first non-ASCII text, as it would be written, or else the first line. */
function formatSample(file: SeekableFile, { label, kind }: Decoding, settings: Settings): string {
  const { name } = getEncoding(label)
  let firstLine: string | undefined
  for (const chunk of file.chunks()) {
    let text =
      kind === 'mixed'
        ? decodeText(chunk, { candidates: ['utf-8', name] }).text
        : decode(chunk, name)
    if (settings.repairHints) text = new ChunkedRepair(settings.repairHints).push(text, true)
    firstLine ??= /[^\r\n]{0,60}/u.exec(text.trimStart())![0]
    const start = text.search(/[^\p{ASCII}]/u)
    if (start >= 0) return SAMPLE_PATTERN.exec(text.slice(Math.max(0, start - 20)))![0].trim()
  }
  return firstLine ?? ''
}

/** Without `scansAll`, only the first chunk is searched for references. */
export function getDetails(
  file: SeekableFile,
  { decoding, edits }: Conversion,
  settings: Settings,
  scansAll: boolean,
): string[] {
  const source = getEncoding(decoding.label)
  const sample = settings.isDryRun ? formatSample(file, decoding, settings) : ''
  const details = sample === '' ? [] : [`    ${sample.replaceAll('\t', ' ')}`]
  if (source.isBufferEncoding || settings.target.isBufferEncoding) return details
  const finder = new ReferenceFinder(source, settings.target, edits)
  const isSingleChunk = !scansAll || file.head.length < CHUNK_LENGTH
  for (const chunk of isSingleChunk ? [] : file.chunks()) finder.push(chunk, false)
  finder.push(isSingleChunk ? file.head : Buffer.alloc(0), true)
  const name = getDisplayName(file.path)
  for (const { lineNumber, excerpt } of finder.references) {
    details.push(`${name}:${lineNumber}: still names a charset: ${excerpt}`)
  }
  if (finder.omittedCount > 0) {
    details.push(`${name}: ${formatCount(finder.omittedCount, 'more line')} with a charset name`)
  }
  return details
}

export function createResult(
  conversion: Conversion,
  isUnchanged: boolean,
  extraNotes: string[] = [],
): FileResult {
  const notes = [...(isUnchanged ? [] : conversion.getNotes()), ...extraNotes]
  const direction = conversion.formatDirection() + (isUnchanged ? ', unchanged' : '')
  return {
    isUnchanged,
    replacedCount: isUnchanged ? 0 : conversion.replacedCount,
    hasNotes: isUnchanged || notes.length > 0 || conversion.decoding.confidence !== undefined,
    message: [direction, ...notes].join('; '),
    details: [],
  }
}

/** Describes what replacing `existing` loses. */
export function getReplacementNotes(existing: fs.BigIntStats | undefined): string[] {
  const notes: string[] = []
  if (existing && existing.nlink > 1) notes.push('its other hard links keep the old bytes')
  if (existing && !canCopyAttributes()) {
    notes.push('without the native addon, an ACL or extended attributes are not copied')
  }
  return notes
}

/** Throws if a second run would convert the file at `outputPath` again. */
async function verifyIdempotence(
  outputPath: string,
  firstDecoding: Decoding,
  settings: Settings,
  progress: Progress,
): Promise<void> {
  using file = new SeekableFile(outputPath, fs.statSync(toNativePath(outputPath)).size)
  let decision: ReturnType<typeof decide> = firstDecoding
  if (canInspect(settings)) {
    const inspection = await inspect(file, settings, progress)
    decision = decide(inspection, settings, undefined, MIN_RECONVERSION_CONFIDENCE)
  }
  if (decision.type !== 'text') return
  const isTarget = isTargetEncoding(getEncoding(decision.label), settings.target)
  if (isTarget && decision.kind !== 'mixed') return
  using output = new FileOutput(outputPath, getStats(outputPath), undefined, true)
  try {
    const conversion = new Conversion(decision, settings, [])
    for await (const chunk of convertChunks(file, conversion, progress)) output.write(chunk)
  } catch (error) {
    // A run that fails changes nothing.
    if (/^ERR_(?:MALFORMED_BYTES|UNMAPPABLE_CHARACTER)$/.test(getErrorCode(error))) return
    throw error
  }
  if (!output.finish()) return
  const risk = `the result would be read as ${formatDecoding(decision)}, and a second run would corrupt it`
  throw new Error(`${risk}; write it to another file`)
}

/** Throws if the file has changed since `entry` was created. */
function verifyUnmodified(entry: Entry): void {
  const stats = getStats(entry.path)
  if (Number(stats.size) !== entry.size || getModifiedTime(stats) !== entry.modifiedTime) {
    throw new Error('another program modified it during the conversion')
  }
}

export async function convertFile(
  file: SeekableFile,
  entry: Entry,
  decoding: Decoding,
  { path: outputPath, existing }: Destination,
  settings: Settings,
  progress: Progress,
  scansAll: boolean,
): Promise<FileResult> {
  const conversion = createFileConversion(file, decoding, settings)
  const template = entry.path === STANDARD_STREAM ? { mode: entry.mode } : entry
  using output = new FileOutput(outputPath, existing, template, settings.isDryRun)
  for await (const chunk of convertChunks(file, conversion, progress)) output.write(chunk)
  const isDifferent = output.finish()
  const details = getDetails(file, conversion, settings, scansAll)
  file[Symbol.dispose]()
  const existingId = existing && getFileId(existing)
  if (output.writer && existingId === entry.fileId) {
    await verifyIdempotence(output.writer.temporaryPath, decoding, settings, progress)
    verifyUnmodified(entry)
  }
  const notes = isDifferent ? getReplacementNotes(existing) : []
  return {
    ...createResult(conversion, !isDifferent || (!existing && conversion.isIdentity), notes),
    details,
    fileId: output.writer?.commit() ?? existingId,
  }
}

/** Copies a file as it is. Returns the ID of the copy, unless it was not created. */
export async function copyFile(
  entry: Entry,
  { path: outputPath, existing }: Destination,
  { isDryRun }: Settings,
  progress: Progress,
): Promise<bigint | undefined> {
  const existingId = existing && getFileId(existing)
  if (isDryRun || existingId === entry.fileId) return existingId
  using file = new SeekableFile(entry.path, entry.size)
  using output = new FileOutput(outputPath, existing, entry, false)
  for (const chunk of file.chunks()) {
    output.write(chunk)
    await progress.advance(chunk.length)
  }
  output.finish()
  return output.writer?.commit() ?? existingId
}
