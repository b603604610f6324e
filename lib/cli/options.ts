// The options of all commands.

import { parseArgs } from 'node:util'

const OPTIONS = {
  from: { type: 'string', short: 'f' },
  to: { type: 'string', short: 't' },
  bom: { type: 'boolean' },
  replace: { type: 'boolean' },
  output: { type: 'string', short: 'o' },
  'out-dir': { type: 'string' },
  'in-place': { type: 'boolean' },
  ext: { type: 'string' },
  'dry-run': { type: 'boolean' },
  language: { type: 'string' },
  candidates: { type: 'string' },
  'decoded-as': { type: 'string' },
  'keep-declarations': { type: 'boolean' },
  rename: { type: 'boolean' },
  repair: { type: 'boolean' },
  json: { type: 'boolean' },
  dialect: { type: 'string' },
  charset: { type: 'string' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const

export type Options = {
  [Name in keyof typeof OPTIONS]?: (typeof OPTIONS)[Name]['type'] extends 'string'
    ? string
    : boolean
}

export function parseArguments(args: string[]): { values: Options; positionals: string[] } {
  return parseArgs({ args, options: OPTIONS, allowPositionals: true })
}

/** Splits the value of an option that is a comma-separated list. */
export function splitList(list: string | undefined): string[] | undefined {
  return list?.split(',').map((item) => item.trim())
}

/** The options that `detect`, `repair` and `convert` pass to the library. */
export interface Hints {
  language: string[] | undefined
  candidates: string[] | undefined
}

export function parseHints(options: Options): Hints {
  return { language: splitList(options.language), candidates: splitList(options.candidates) }
}
