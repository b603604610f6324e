// Files, logs and process output, which may mix UTF-8 with a legacy encoding.

import * as engine from '../engine/text.ts'
import { DecodeStream } from '../node-streams.ts'
import { type Bytes, EMPTY_BYTES, toBytes } from '../validate.ts'
import { toTextHints } from './options.ts'
import { MixedTextDecoder } from './text-decoder.ts'
import type { DecodeTextOptions, DecodedText, PageStream } from './types.ts'

/**
 * Decodes a file, a log or the output of a process. Each line, or smaller run, is read as UTF-8 or
 * as the one legacy encoding of the input, whichever is more likely. `source` and `confidence`
 * describe the legacy text.
 * @example decodeText(Buffer.concat([encode('编译成功\n', 'gbk'), Buffer.from('测试通过\n')])).text // '编译成功\n测试通过\n'
 */
export function decodeText(bytes: Bytes, options?: DecodeTextOptions): DecodedText {
  return engine.decodeText(toBytes(bytes, 'bytes'), toTextHints(options))
}

/**
 * {@link decodeText} as a stream, with the same text for any chunking. It outputs a complete line as
 * soon as that line is unambiguous, and buffers about 1 MiB at most. It emits `'encoding'` once, at
 * the end of the input.
 */
export function decodeTextStream(options?: DecodeTextOptions): PageStream {
  const decoder = new MixedTextDecoder(options)
  const stream = new DecodeStream({
    write: (chunk: unknown) => decoder.push(toBytes(chunk, 'chunk'), false),
    end() {
      const text = decoder.push(EMPTY_BYTES, true)
      stream.emit('encoding', decoder.result?.encoding, decoder.result?.source)
      return text
    },
  })
  return stream
}
