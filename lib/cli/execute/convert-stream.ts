// Converts a pipe or a device, which can be read only once.

import { getEncoding } from '../../charset/encodings.ts'
import { EMPTY_BYTES } from '../../validate.ts'
import { StreamEditFinder } from '../declarations/rewrite.ts'
import type { Chunks } from '../input.ts'
import {
  type Decoding,
  MIN_CONFIDENCE,
  createForcedDecoding,
  decide,
  formatRefusal,
} from '../plan/decide.ts'
import type { Inspection } from '../plan/inspect.ts'
import { inspectStream } from '../plan/inspect-stream.ts'
import { getLocaleEncodings } from '../plan/locale.ts'
import { RunPrior } from '../plan/run-prior.ts'
import type { Progress } from '../progress.ts'
import type { Settings } from '../settings.ts'
import { Conversion } from './conversion.ts'

/** Decides for an input that is the only one of its run. Throws if it must be left alone. */
export function decideAlone(
  inspection: Inspection,
  settings: Settings,
  minConfidence: number,
): Decoding {
  const prior = new RunPrior([inspection], getLocaleEncodings())
  const decision = decide(inspection, settings, prior, minConfidence)
  if (decision.type !== 'text') throw new Error(formatRefusal(decision))
  return decision
}

export function createStreamConversion(settings: Settings): Conversion {
  return new Conversion(createForcedDecoding(settings.sourceLabel ?? 'utf-8'), settings, [])
}

/** Each chunk is valid until the next one is requested. */
export async function* convertStream(
  chunks: Chunks,
  filePath: string,
  conversion: Conversion,
  settings: Settings,
  progress: Progress,
): AsyncGenerator<Uint8Array> {
  const finder = new StreamEditFinder(filePath, settings, conversion.edits)
  const isForced = settings.sourceLabel !== undefined
  for await (const item of isForced ? chunks : inspectStream(chunks, filePath, settings)) {
    if ('ranking' in item) {
      const decoding = decideAlone(item, settings, MIN_CONFIDENCE)
      // The BOM of a pipe is dropped.
      yield conversion.switchDecoding({ ...decoding, hasBom: false })
      continue
    }
    yield conversion.push(finder.push(item, getEncoding(conversion.decoding.label), false), false)
    await progress.advance(item.length)
  }
  yield conversion.push(
    finder.push(EMPTY_BYTES, getEncoding(conversion.decoding.label), true),
    true,
  )
}
