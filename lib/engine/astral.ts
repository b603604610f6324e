import { host, takeString, throwEngineError } from './index.ts'

/** `isLossless` also escapes the references that are already in `text`. */
export function escapeAstral(text: string, isLossless: boolean): string {
  return takeString(host.operations.escapeAstral(text, isLossless ? 1 : 0)) ?? throwEngineError()
}

export function unescapeAstral(text: string): string {
  return takeString(host.operations.unescapeAstral(text)) ?? throwEngineError()
}
