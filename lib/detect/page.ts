// Decoding of complete pages.

import { ByteBuilder } from '../byte-builder.ts'
import { createChunkDecoder } from '../charset/decoder.ts'
import { getDeclaredEncoding } from '../charset/encodings.ts'
import { type Hints, sniffEncoding } from '../engine/detect.ts'
import { createError, createTypeError } from '../errors.ts'
import { type Bytes, toBytes, validateLimit, validateOptions } from '../validate.ts'
import { toHints } from './options.ts'
import type { DecodeHtmlOptions, DecodeResponseOptions, DecodedPage } from './types.ts'

const DEFAULT_MAX_BYTES = 256 * 2 ** 20

function decodePage(page: Uint8Array, hints: Hints): DecodedPage {
  const { encoding, source, confidence } = sniffEncoding(page, hints)
  const decoder = createChunkDecoder(getDeclaredEncoding(encoding))
  const text = decoder.push(page, true)
  return { text, encoding, source, confidence, malformed: decoder.hasMalformed }
}

/**
 * Decodes a page in its most likely encoding, weighing its header and its own declarations against
 * its bytes. docs/detection.md has the rules.
 */
export function decodeHtml(bytes: Bytes, options?: DecodeHtmlOptions): DecodedPage {
  return decodePage(toBytes(bytes, 'bytes'), toHints(options))
}

async function readBody(response: Response, maxBytes: number): Promise<Uint8Array> {
  const body = new ByteBuilder()
  // An error that leaves this loop cancels the body.
  for await (const chunk of response.body ?? []) {
    const bytes = toBytes(chunk, "Each chunk of the response's body")
    if (body.length + bytes.length > maxBytes) {
      const message = `The response's body is longer than maxBytes (${maxBytes})`
      throw createError(RangeError, 'ERR_BODY_TOO_LARGE', message)
    }
    body.add(bytes)
  }
  return body.memory.subarray(0, body.length)
}

/**
 * Applies {@link decodeHtml} to a `fetch` response of any status, with its `Content-Type`,
 * `Content-Language` and URL as hints. Rejects if the body is truncated, and with a `RangeError` if
 * it exceeds `maxBytes`.
 */
export async function decodeResponse(
  response: Response,
  options?: DecodeResponseOptions,
): Promise<DecodedPage> {
  if (typeof response?.headers?.get !== 'function' || response.body === undefined) {
    throw createTypeError('response', 'a fetch Response', response)
  }
  if (response.bodyUsed) {
    throw createError(TypeError, 'ERR_BODY_USED', "The response's body has been read already")
  }
  const { maxBytes = DEFAULT_MAX_BYTES, contentType, url, ...rest } = validateOptions(options)
  const { headers } = response
  const hints = toHints(
    { ...rest, contentType: contentType ?? headers.get('content-type'), url: url ?? response.url },
    headers.get('content-language'),
  )
  return decodePage(await readBody(response, validateLimit(maxBytes, 'maxBytes')), hints)
}
