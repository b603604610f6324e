// The package's entries. package.json's `exports` and `files` list them too.

import { createRequire } from 'node:module'

export interface Entry {
  /** The base name of its JavaScript files and typings. */
  name: string
  /** The module that defines it. */
  source: string
  /** The export of lib/bundle.ts or lib/compat/bundle.ts that is its `module.exports`. */
  bundleExport: string
  /** For an entry that is one mutable object: the name under which `source` exports that object. */
  objectName?: string
}

export const ENTRIES: Entry[] = [
  { name: 'index', source: 'lib/index.ts', bundleExport: 'main' },
  { name: 'codecs', source: 'lib/compat/codecs.ts', bundleExport: 'codecs' },
  { name: 'web', source: 'lib/compat/web.ts', bundleExport: 'web' },
  {
    name: 'querystring',
    source: 'lib/compat/querystring.ts',
    bundleExport: 'querystring',
    objectName: 'querystring',
  },
  {
    name: 'iconv-lite-0.7',
    source: 'lib/compat/iconv-lite-0.7/index.ts',
    bundleExport: 'iconv07',
    objectName: 'iconv',
  },
]

export function getBundleFile({ name }: Entry): string {
  return name === 'index' ? 'bianma-lib.js' : 'bianma-compat.js'
}

/** Loads the bundle to list an entry's exports, so the bundle and an engine must be built first. */
export function listExports(entry: Entry): { names: string[]; hasDefault: boolean } {
  const exports = createRequire(import.meta.url)(`../build/${getBundleFile(entry)}`)[
    entry.bundleExport
  ]
  return {
    names: Object.keys(exports).filter((name) => name !== 'default'),
    hasDefault: 'default' in exports,
  }
}
