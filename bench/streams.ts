// Feeds an input to a stream in the chunks that a file or socket would deliver.

import { Readable } from 'node:stream'

const CHUNK_LENGTH = 65536

function* splitIntoChunks(input: string | Uint8Array): Generator<string | Uint8Array> {
  for (let start = 0; start < input.length; start += CHUNK_LENGTH) {
    const end = start + CHUNK_LENGTH
    yield typeof input === 'string' ? input.slice(start, end) : input.subarray(start, end)
  }
}

async function sumLengths(chunks: AsyncIterable<{ length: number }>): Promise<number> {
  let length = 0
  for await (const chunk of chunks) length += chunk.length
  return length
}

/** Returns the length of the output. */
export const pipeThroughNodeStream = (
  input: string | Uint8Array,
  stream: NodeJS.ReadWriteStream,
): Promise<number> => sumLengths(Readable.from(splitIntoChunks(input)).pipe(stream))

/** Returns the length of the output. */
export const pipeThroughWebStream = (
  input: string | Uint8Array,
  stream: ReadableWritablePair,
): Promise<number> =>
  // @ts-expect-error -- the DOM typings lack `ReadableStream.from`
  sumLengths(ReadableStream.from(splitIntoChunks(input)).pipeThrough(stream))
