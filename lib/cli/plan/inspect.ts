// What one input's own bytes say about its encoding.

import { Buffer, isAscii, isUtf8 } from 'node:buffer'
import type * as FileType from 'file-type'
import { type EncodingInfo, findDeclaredEncoding, getEncoding } from '../../charset/encodings.ts'
import { type TextAnalysis, TextAnalyzer } from '../../detect/text-analyzer.ts'
import type { RankedEncoding } from '../../index.ts'
import type { Declaration } from '../declarations/declaration.ts'
import { findDeclaredCharset } from '../declarations/rewrite.ts'
import { CHUNK_LENGTH } from '../input.ts'
import { getPortableLabel } from '../labels.ts'
import type { Hints } from '../options.ts'
import type { Progress } from '../progress.ts'

const MAX_SAMPLE_LENGTH = 128
/** Non-ASCII bytes, and the ASCII bytes that can be their trail bytes. */
const NON_ASCII_RUN = /(?:[\x80-\xff][0-~\x80-\xff]?){1,64}/g
/**
 * Formats that can consist entirely of printable bytes, but contain byte offsets or binary data. The
 * other signatures, such as `BM`, also start ordinary text, and their files are never printable.
 */
const PRINTABLE_FORMATS = new Set(['pdf', 'ai', 'ps', 'eps', 'rtf', 'ar', 'deb'])
/** The first bytes of their signatures, or of a BOM. Other files skip the library's slow checks. */
const PRINTABLE_FORMAT_STARTS = Buffer.from('%{!\xef', 'latin1')
const SIGNATURE_LENGTH = 64
const UNICODE_FORMS = ['utf-8', 'utf-16le', 'utf-16be', 'utf-32le', 'utf-32be']

/** An input that can be read more than once. */
export interface Content {
  path: string
  /** Its first chunk. If it is shorter than `CHUNK_LENGTH`, it is the whole input. */
  head: Buffer
  chunks(): Iterable<Buffer>
}

export interface Inspection {
  path: string
  kind: TextAnalysis['kind']
  source: TextAnalysis['source'] | Exclude<Declaration['syntax'], 'html'>
  hasBom: boolean
  /** Empty for binary data. */
  ranking: RankedEncoding[]
  /** The first distinct runs of non-ASCII bytes, as Latin-1. */
  sample: string
  /** Whether `ranking` takes account of a declaration or of the user's hints. */
  isHinted: boolean
  declaredEncoding: EncodingInfo | undefined
}

export interface InspectOptions {
  hints: Hints
  /** `-f`, which is then checked against Unicode and the target only. */
  sourceLabel?: string | undefined
  /** The encoding that the input may have been converted to already. */
  target?: EncodingInfo | undefined
}

export function createContent(filePath: string, bytes: Buffer): Content {
  return { path: filePath, head: bytes, chunks: () => [bytes] }
}

export function extractSample(bytes: Buffer): string {
  if (isAscii(bytes)) return ''
  const runs = new Set<string>()
  const text = bytes.toString('latin1')
  NON_ASCII_RUN.lastIndex = 0
  for (let length = 0, match; length < MAX_SAMPLE_LENGTH && (match = NON_ASCII_RUN.exec(text));) {
    runs.add(match[0])
    length += match[0].length
  }
  // Copied, because a slice would retain the whole chunk.
  return Buffer.from([...runs].join(' '), 'latin1').toString('latin1', 0, MAX_SAMPLE_LENGTH)
}

export function hasHints({ hints, sourceLabel }: InspectOptions): boolean {
  return (hints.language ?? hints.candidates ?? sourceLabel) !== undefined
}

export function getCandidates({
  hints,
  sourceLabel,
  target,
}: InspectOptions): string[] | undefined {
  const candidates = sourceLabel === undefined ? hints.candidates : [getEncoding(sourceLabel).name]
  if (candidates === undefined || target === undefined) return candidates
  const isDetectable = !target.isBufferEncoding && target.family !== 'ebcdic'
  return [...candidates, ...(isDetectable ? [target.name] : []), ...UNICODE_FORMS]
}

async function isBinaryFormat(head: Buffer): Promise<boolean> {
  if (head.length === 0 || !PRINTABLE_FORMAT_STARTS.includes(head[0])) return false
  // With `require`, the bundler defers the library's initialization to this call.
  const { fileTypeFromBuffer } = require('file-type') as typeof FileType
  const fileType = await fileTypeFromBuffer(head.subarray(0, SIGNATURE_LENGTH)).catch(() => {})
  return fileType !== undefined && PRINTABLE_FORMATS.has(fileType.ext)
}

async function analyze(
  content: Content,
  options: InspectOptions,
  hint: EncodingInfo | undefined,
  progress: Progress | undefined,
): Promise<Inspection> {
  const analyzer = new TextAnalyzer({
    // The analyzer's own search for declarations is off, as it knows fewer formats.
    contentType: hint ? `text/plain; charset=${hint.name}` : 'text/plain',
    language: options.hints.language,
    candidates: getCandidates(options),
    defaultEncoding: options.sourceLabel && getEncoding(options.sourceLabel).name,
  })
  const isComplete = content.head.length < CHUNK_LENGTH
  let sample = extractSample(content.head)
  for (const chunk of isComplete ? [] : content.chunks()) {
    analyzer.push(chunk)
    sample ||= extractSample(chunk)
    await progress?.advance(chunk.length)
  }
  const { kind, source, hasBom, ranking } = analyzer.finish(isComplete ? content.head : undefined)
  const isHinted = hint !== undefined || hasHints(options)
  const { path } = content
  return { path, kind, source, hasBom, ranking, sample, isHinted, declaredEncoding: undefined }
}

/** Reads all of `content`. */
export async function inspect(
  content: Content,
  options: InspectOptions,
  progress?: Progress,
): Promise<Inspection> {
  const declared = findDeclaredCharset(content.head, content.path)
  // Read as a browser reads the label, so that Latin-1 means windows-1252.
  const asDeclared =
    declared && findDeclaredEncoding(getPortableLabel(declared.encoding, declared.encoding.name))
  const hint = options.sourceLabel === undefined && asDeclared?.isLegacy ? asDeclared : undefined
  // A declaration is often stale after an earlier conversion, so it does not count against UTF-8.
  const mayBeConverted = !hint || isUtf8(content.head) || content.head.length >= CHUNK_LENGTH
  let inspection = mayBeConverted ? await analyze(content, options, undefined, progress) : undefined
  if (inspection === undefined || (hint && !['ascii', 'utf-8'].includes(inspection.kind))) {
    inspection = await analyze(content, options, hint, progress)
  }
  if (inspection.ranking.length > 0 && (await isBinaryFormat(content.head))) inspection.ranking = []
  if (declared && inspection.ranking.length > 0) {
    const { syntax, encoding } = declared
    const isFollowed =
      inspection.source === 'header' ||
      (!inspection.hasBom && getEncoding(inspection.ranking[0].encoding) === asDeclared)
    if (isFollowed) inspection.source = syntax === 'html' ? 'meta' : syntax
    inspection.declaredEncoding = encoding
  }
  return inspection
}
