// The root of build/bianma-lib.js, which every entry loads, so that all of them share one engine. An
// entry loads all of its code at once, so that no call needs the module loader or a file descriptor.

import * as api from './index.ts'

/** For the tests and the benchmark. The package's `exports` do not expose it. */
export * as internals from './internals.ts'

// A plain object, because a bundled namespace has a getter for each name.
export const main: typeof api & { default?: typeof api } = { ...api }
// iconv-lite 1.x is an ES module, so its CommonJS callers read `.default`.
main.default = main
