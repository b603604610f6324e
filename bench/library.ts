// The built package, typed from its source.

import { createRequire } from 'node:module'

type Bundle = typeof import('../lib/bundle.ts')
type CompatBundle = typeof import('../lib/compat/bundle.ts')

const require = createRequire(import.meta.url)
const BUNDLE_PATH = require.resolve('../build/bianma-lib.js')

// Most servers have AVX2 and no more, so that is the level that the targets refer to.
if (process.arch === 'x64') process.env.BIANMA_SIMD ??= 'avx2'

export const { main: bianma, internals }: Bundle = require(BUNDLE_PATH)
export const {
  querystring,
  iconv07: legacyEntry,
}: CompatBundle = require('../build/bianma-compat.js')

/** Loads a second instance of the package, on the WebAssembly engine. */
export function loadWasmInstance(): Bundle['main'] {
  const nativeModule = require.cache[BUNDLE_PATH]
  const { BIANMA_ENGINE = '' } = process.env
  delete require.cache[BUNDLE_PATH]
  process.env.BIANMA_ENGINE = 'wasm'
  try {
    return require(BUNDLE_PATH).main
  } finally {
    process.env.BIANMA_ENGINE = BIANMA_ENGINE
    require.cache[BUNDLE_PATH] = nativeModule
  }
}
