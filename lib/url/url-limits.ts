// The limits on what is passed to the runtime's URL parser.

import { createEscapeConfig, escape } from '../engine/percent.ts'
import { createValueError } from '../errors.ts'
import { CharacterSet, getAsciiSet } from '../percent/character-set.ts'
import { UTF8 } from '../percent/charsets.ts'
import { replaceCharacters } from '../strings.ts'
import { MAX_HOST_LENGTH, validateHostLength } from './domains.ts'

/** The parser allocates its result in V8's heap. */
const MAX_URL_LENGTH = 1 << 24
/** Escapes at least what the parser escapes in any component that may be long. */
const WORST_CASE = createEscapeConfig({
  keep: getAsciiSet(CharacterSet.urlQueryAllowed.without("'").with('#%')),
  charset: UTF8,
})
const AUTHORITY = /^[\0- ]*(?:(?:https?|wss?|ftp|file):[/\\]*|[/\\]{2,})([^/\\?#]*)/i

/** Removes what the parser ignores: trailing controls and spaces, and all tabs and line breaks. */
export function stripIgnoredCharacters(href: string): string {
  let end = href.length
  while (href.charCodeAt(end - 1) <= 0x20) end--
  return replaceCharacters(href.slice(0, end), /[\t\n\r]/, '')
}

/** Throws for a URL that would take the parser too much memory or time. */
export function validateUrlLength(href: string, name: string): string {
  return href.length <= MAX_HOST_LENGTH ? href : validateLongUrl(href, name)
}

function validateLongUrl(href: string, name: string): string {
  const mayBeTooLong = href.length > MAX_URL_LENGTH / '%E4%B8%AD'.length
  if (
    href.length > MAX_URL_LENGTH ||
    (mayBeTooLong && escape(href, WORST_CASE).length > MAX_URL_LENGTH)
  ) {
    throw createValueError(name, `at most ${MAX_URL_LENGTH} characters long when escaped`, href)
  }
  const authority = AUTHORITY.exec(stripIgnoredCharacters(href))?.[1] ?? ''
  validateHostLength(authority.slice(authority.lastIndexOf('@') + 1), `The host of ${name}`)
  return href
}
