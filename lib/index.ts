// The public API. Each directory's public.ts lists its public names and types.

export * from './astral.ts'
export * from './charset/public.ts'
export * from './detect/public.ts'
export * from './percent/public.ts'
export * from './php/public.ts'
export * from './query/public.ts'
export * from './repair/public.ts'
export * from './url/public.ts'
export { engine } from './engine/index.ts'
export type { Bytes } from './validate.ts'
export type { DataError } from './errors.ts'
