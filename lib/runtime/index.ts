// Selects the runtime. Bun and Deno count as Node.

import { createNodeRuntime } from './node.ts'
import type { Runtime } from './types.ts'
import { createWebRuntime } from './web.ts'

export type { ByteEncoding } from './types.ts'

// Polyfills of `process` have no `getBuiltinModule`.
const runtime: Runtime = globalThis.process?.getBuiltinModule?.('node:buffer')
  ? createNodeRuntime()
  : createWebRuntime()

export const {
  allocateBuffer,
  createBufferView,
  concatBytes,
  bytesToString,
  asciiToString,
  stringToBytes,
  writeAscii,
  writeCodeUnits,
  getEnvironmentVariable,
  nodeBuffer,
  nodeStream,
  nodeUrl,
} = runtime
