// Bindings of the label lookups.

import { host, takeString, throwEngineError } from './index.ts'

const { operations } = host

/** The engine copies a label whole, so a longer one is unknown without a call. */
const MAX_LABEL_LENGTH = 0x10000

/**
 * Returns the name of the encoding, or `undefined` for an unknown label. If the label `isDeclared` by
 * a page or a request, it may also be Java's, .NET's or one of `replacement`, and may not be EBCDIC.
 */
export function findEncodingName(label: string, isDeclared: boolean): string | undefined {
  return (operations.findEncodingName(label, Number(isDeclared)) ?? throwEngineError()) || undefined
}

/** Returns the Encoding Standard's name for one of its own labels. */
export function findStandardName(label: string): string | undefined {
  if (label.length > MAX_LABEL_LENGTH) return undefined
  return (operations.findStandardName(label) ?? throwEngineError()) || undefined
}

/** Returns the lookup key of `label`. */
export function normalizeLabel(label: string): string {
  return operations.normalizeLabel(label) ?? throwEngineError()
}

/** Returns a row for each encoding, sorted: its name, then its other labels. */
export function listLabels(): string[][] {
  const lines = (takeString(operations.listLabels()) ?? throwEngineError()).split('\n')
  return lines.map((line) => line.split(' '))
}
