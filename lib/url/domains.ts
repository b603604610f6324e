// Internationalized domain names, by the runtime's own URL parser.

import { createNeedsNodeError, createValueError } from '../errors.ts'
import { nodeUrl } from '../runtime/index.ts'

/** Punycode takes quadratic time. The limit of DNS is 253. */
export const MAX_HOST_LENGTH = 4096
/** A domain that the parser would not change: the last label is no number, and none is Punycode. */
const CANONICAL_DOMAIN = /^(?:(?!xn--)[a-z\d-]+\.)*(?!xn--)[a-z][a-z\d-]*$/
/** An IPv6 address, or a name with none of the URL Standard's forbidden domain code points. */
const VALID_HOST = /^(?:\[[\da-f:]+\]|[^\0- #%/:<>?@[\\\]^|\x7f-\uffff]+)$/

export function validateHostLength(host: string, name: string): string {
  if (host.length <= MAX_HOST_LENGTH) return host
  throw createValueError(name, `at most ${MAX_HOST_LENGTH} characters long`, host)
}

/** A character such as the fullwidth `？` makes a name invalid, but Bun's parser ends the name there. */
function mapsToDelimiter(domain: string): boolean {
  const nonAscii = domain.replace(/[/?#\\][^]*|[\0-\x7f]/g, '')
  return /[ #%/:?@\\]/.test(nonAscii.normalize('NFKC'))
}

function setHostname(domain: string, initialHostname: string): string {
  const url = new URL(`ws://${initialHostname}`)
  url.hostname = domain
  return url.hostname
}

/** As in `node:url`: returns the Punycode form, or an empty string for an invalid domain. */
export function domainToASCII(domain: string): string {
  const name = validateHostLength(`${domain}`, 'domain')
  if (CANONICAL_DOMAIN.test(name)) return name
  if (mapsToDelimiter(name)) return ''
  // Node's function is this setter. Deno's function maps a name without validating it.
  const ascii = setHostname(name, 'a')
  // The setter ignores an invalid name.
  if (ascii === 'a' && setHostname(name, 'b') === 'b') return ''
  return VALID_HOST.test(ascii) ? ascii : ''
}

/** As in `node:url`: returns the Unicode form, or an empty string for an invalid domain. It requires Node. */
export function domainToUnicode(domain: string): string {
  if (nodeUrl === undefined) throw createNeedsNodeError('domainToUnicode')
  const ascii = domainToASCII(domain)
  return ascii.includes('xn--') ? nodeUrl.domainToUnicode(ascii) : ascii
}
