import { createTypeError } from '../errors.ts'
import type { Converter } from './converter.ts'

export function createWebStream<Input, Output extends string | Uint8Array>(
  converter: Converter<Output>,
): TransformStream<Input, Output> {
  function enqueue(
    output: Output | null | undefined,
    controller: TransformStreamDefaultController<Output>,
  ): void {
    if (output?.length) controller.enqueue(output)
  }
  return new TransformStream({
    transform: (chunk, controller) => enqueue(converter.write(chunk), controller),
    flush: (controller) => enqueue(converter.end(), controller),
  })
}

/** Coerces a chunk as `TextEncoderStream` does, except bytes, which would become a list of numbers. */
export function createEncodeWebStream<Output extends Uint8Array>(
  encoder: Converter<Output>,
): TransformStream<string, Output> {
  function write(chunk: unknown): Output | null {
    if (ArrayBuffer.isView(chunk) || chunk instanceof ArrayBuffer) {
      throw createTypeError('chunk', 'a string', chunk)
    }
    return encoder.write(`${chunk}`)
  }
  return createWebStream({ write, end: () => encoder.end() })
}
