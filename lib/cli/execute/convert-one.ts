// Converts one input to standard output or to `-o`.

import fs from 'node:fs'
import { getEncoding } from '../../charset/encodings.ts'
import { decode } from '../../index.ts'
import { addErrorContext, withErrorContext } from '../errors.ts'
import { type Chunks, SeekableFile, readChunks } from '../input.ts'
import {
  STANDARD_STREAM,
  findLinkStats,
  getDisplayName,
  getFileId,
  getRealPath,
  getStats,
  toNativePath,
} from '../paths.ts'
import {
  type Decoding,
  MIN_CONFIDENCE,
  MIN_OVERWRITE_CONFIDENCE,
  canInspect,
  createForcedDecoding,
} from '../plan/decide.ts'
import { inspect } from '../plan/inspect.ts'
import { Progress } from '../progress.ts'
import type { Settings } from '../settings.ts'
import { printOutput } from '../terminal.ts'
import { createEntry } from '../walk.ts'
import { AtomicFileWriter } from './atomic-file-writer.ts'
import {
  type Destination,
  type FileResult,
  convertChunks,
  convertFile,
  createFileConversion,
  createResult,
  getDetails,
  getReplacementNotes,
} from './convert-file.ts'
import { convertStream, createStreamConversion, decideAlone } from './convert-stream.ts'
import { Report } from './report.ts'

/** Returns `undefined` for standard output, a pipe or a device, which a rename would replace. */
function findDestination(outputPath: string): Destination | undefined {
  if (outputPath === STANDARD_STREAM) return undefined
  return withErrorContext(outputPath, () => {
    const linkStats = findLinkStats(outputPath)
    const isLink = linkStats?.isSymbolicLink()
    const existing = isLink ? getStats(outputPath) : linkStats
    if (existing && !existing.isFile()) return undefined
    return { path: isLink ? getRealPath(outputPath) : outputPath, existing }
  })
}

async function writeDirectly(chunks: Chunks, outputPath: string, isDryRun: boolean): Promise<void> {
  if (isDryRun || outputPath === STANDARD_STREAM) {
    for await (const chunk of chunks) if (chunk.length > 0 && !isDryRun) await printOutput(chunk)
    return
  }
  const throwWithContext = (error: unknown): never => {
    throw addErrorContext(outputPath, error)
  }
  await using device = await fs.promises.open(toNativePath(outputPath), 'w').catch(throwWithContext)
  for await (const chunk of chunks) await device.writeFile(chunk).catch(throwWithContext)
}

async function convertPipe(
  inputPath: string,
  stats: fs.BigIntStats,
  outputPath: string,
  settings: Settings,
  progress: Progress,
): Promise<FileResult> {
  const conversion = createStreamConversion(settings)
  const chunks = convertStream(
    readChunks(inputPath, stats),
    inputPath,
    conversion,
    settings,
    progress,
  )
  const destination = findDestination(outputPath)
  if (destination === undefined || settings.isDryRun) {
    await writeDirectly(chunks, outputPath, settings.isDryRun)
    return createResult(conversion, false)
  }
  using writer = new AtomicFileWriter(destination.path, destination.existing)
  for await (const chunk of chunks) writer.write(chunk)
  writer.commit()
  return createResult(conversion, false, getReplacementNotes(destination.existing))
}

/** `-f` is checked only where the input is replaced. */
async function chooseDecoding(
  file: SeekableFile,
  isReplaced: boolean,
  settings: Settings,
  progress: Progress,
): Promise<Decoding> {
  const { sourceLabel } = settings
  if (sourceLabel !== undefined && !(isReplaced && canInspect(settings))) {
    const { isUnicode, name } = getEncoding(sourceLabel)
    const start = isUnicode ? decode(file.head.subarray(0, 4), name, { stripBOM: false }) : ''
    return createForcedDecoding(sourceLabel, start.startsWith('\ufeff'))
  }
  const minConfidence = isReplaced ? MIN_OVERWRITE_CONFIDENCE : MIN_CONFIDENCE
  return decideAlone(await inspect(file, settings, progress), settings, minConfidence)
}

async function convertRegularFile(
  inputPath: string,
  stats: fs.BigIntStats,
  outputPath: string,
  settings: Settings,
  progress: Progress,
): Promise<FileResult> {
  const entry = createEntry(inputPath, stats)
  const isPrinted = outputPath === STANDARD_STREAM
  if (isPrinted && getFileId(fs.fstatSync(1, { bigint: true })) === entry.fileId) {
    throw new Error('it is also standard output; use --in-place')
  }
  const destination = findDestination(outputPath)
  const isReplaced =
    destination?.existing !== undefined && getFileId(destination.existing) === entry.fileId
  using file = new SeekableFile(inputPath, entry.size)
  const decoding = await chooseDecoding(file, isReplaced, settings, progress)
  await progress.finishFile(0)
  // As a filter, the command drops a BOM.
  if (inputPath === STANDARD_STREAM && !isReplaced) decoding.hasBom = false
  if (destination) {
    return await convertFile(file, entry, decoding, destination, settings, progress, isReplaced)
  }
  const conversion = createFileConversion(file, decoding, settings)
  await writeDirectly(convertChunks(file, conversion, progress), outputPath, settings.isDryRun)
  return {
    ...createResult(conversion, false),
    details: getDetails(file, conversion, settings, false),
  }
}

export async function convertOne(
  inputPath: string,
  outputPath: string,
  settings: Settings,
): Promise<void> {
  const stats = getStats(inputPath)
  if (stats.isDirectory()) throw new Error('it is a directory; use --out-dir DIR or --in-place')
  const isOnTerminal = outputPath === STANDARD_STREAM && process.stdout.isTTY
  const progress = new Progress(Number(stats.size), !isOnTerminal)
  const convert = stats.isFile() ? convertRegularFile : convertPipe
  const { hasNotes, message, details } = await convert(
    inputPath,
    stats,
    outputPath,
    settings,
    progress,
  )
  const lines = hasNotes || settings.isDryRun ? [`${getDisplayName(inputPath)}: ${message}`] : []
  await new Report(settings.isDryRun).printLines(...lines, ...details)
}
