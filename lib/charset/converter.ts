/** A decoder or encoder, as the streams use it. An empty or absent result emits nothing. */
export interface Converter<Output = string | Uint8Array> {
  write(chunk: unknown): Output | null
  end(): Output | null | undefined
}
