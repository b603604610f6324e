// Detection without decoding.

import * as engine from '../engine/detect.ts'
import type { RankedEncoding } from '../engine/detect.ts'
import { type Bytes, toBytes } from '../validate.ts'
import { toDetectHints } from './options.ts'
import type { DetectOptions } from './types.ts'

/**
 * Returns the most likely encoding of `bytes`, ignoring their declarations. ASCII is `utf-8`.
 * @example detectEncoding(encode('图书馆', 'gbk')) // 'gbk'
 */
export function detectEncoding(bytes: Bytes, options?: DetectOptions): string {
  return engine.detectEncoding(toBytes(bytes, 'bytes'), toDetectHints(options))
}

/**
 * Returns the possible encodings of `bytes`, best first, with one entry for each distinct text. The
 * result is empty for binary data.
 */
export function rankEncodings(bytes: Bytes, options?: DetectOptions): RankedEncoding[] {
  return engine.rankEncodings(toBytes(bytes, 'bytes'), toDetectHints(options))
}
