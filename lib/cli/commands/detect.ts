// The `detect` and `list` commands.

import { listLabels } from '../../engine/labels.ts'
import { addErrorContext } from '../errors.ts'
import { SeekableFile, readChunks } from '../input.ts'
import type { Hints, Options } from '../options.ts'
import { STANDARD_STREAM, getDisplayName } from '../paths.ts'
import { MIN_CONFIDENCE, formatAmbiguity, formatEncoding } from '../plan/decide.ts'
import { type Inspection, inspect } from '../plan/inspect.ts'
import { inspectStream } from '../plan/inspect-stream.ts'
import { parseDetectionHints } from '../settings.ts'
import { escapeUnprintable, printError, printMessage, printOutput } from '../terminal.ts'
import { type Entry, walk } from '../walk.ts'

async function inspectEntry(entry: Entry, hints: Hints): Promise<Inspection> {
  if (entry.type === 'file') {
    using file = new SeekableFile(entry.path, entry.size)
    return await inspect(file, { hints })
  }
  const items = inspectStream(readChunks(entry.path), entry.path, { hints })
  for await (const item of items) if ('ranking' in item) return item
  throw new Error('The stream ended without an inspection')
}

function formatText({ ranking, kind }: Inspection): string {
  if (ranking.length === 0) return 'not text'
  const isConfident = ranking[0].confidence >= MIN_CONFIDENCE
  const text = isConfident ? formatEncoding(ranking[0]) : formatAmbiguity(ranking)
  return kind === 'mixed' ? `${text} mixed with utf-8` : text
}

function formatJson(file: string, { ranking, source, kind }: Inspection): string {
  const best =
    ranking.length > 0
      ? { ...ranking[0], source }
      : { encoding: null, confidence: null, source: null }
  return JSON.stringify({ file, ...best, mixed: ranking.length > 0 && kind === 'mixed', ranking })
}

export async function runDetect(operands: string[], options: Options): Promise<void> {
  const hints = parseDetectionHints(options)
  const entries = (operands.length > 0 ? operands : [STANDARD_STREAM])
    .values()
    .flatMap((operand) => walk(operand, { extensions: options.ext }))
  let separator = ''
  if (options.json) await printOutput('[')
  for (const entry of entries) {
    const name = getDisplayName(entry.path)
    if ('error' in entry) await printError(entry.error.message)
    else if ('skipReason' in entry) await printMessage(`${name}: skipped (${entry.skipReason})`)
    else if (entry.type === 'symlink') await printMessage(`${name}: skipped (a symbolic link)`)
    else if (entry.type !== 'directory') {
      const inspection = await inspectEntry(entry, hints).catch((error: unknown) =>
        printError(addErrorContext(name, error).message),
      )
      if (!inspection) continue
      await printOutput(
        options.json
          ? `${separator}\n${formatJson(entry.path, inspection)}`
          : `${escapeUnprintable(name)}: ${formatText(inspection)}\n`,
      )
      separator = ','
    }
  }
  if (options.json) await printOutput('\n]\n')
}

export function runList(): Promise<void> {
  const lines = listLabels().map(([name, ...labels]) => `${name.padEnd(16)} ${labels.join(' ')}`)
  return printOutput(lines.map((line) => `${line.trimEnd()}\n`).join(''))
}
