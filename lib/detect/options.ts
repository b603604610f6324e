// Validates the options of detection, and converts them to hints.

import { findDeclaredEncoding } from '../charset/encodings.ts'
import { memoizeByLabel } from '../charset/label-cache.ts'
import type { Charset } from '../engine/charset.ts'
import {
  type Hints,
  type LanguageSet,
  NO_LANGUAGES,
  findDetectedEncoding,
  parseContentType,
  parseLanguageTags,
} from '../engine/detect.ts'
import { createError, createTypeError, createValueError, describeValue } from '../errors.ts'
import { parseUrl, validateBoolean, validateOptions, validateString } from '../validate.ts'
import type { DecodeHtmlOptions, DecodeTextOptions, DetectOptions } from './types.ts'

/** Four times Node's limit for all the headers of a response. */
const MAX_HEADER_LENGTH = 65536
const MAX_DOMAIN_LABEL_LENGTH = 63
const MAX_LANGUAGE_TAG_LENGTH = 255
const NO_CANDIDATES: readonly Charset[] = []

/** The syntax that every BCP 47 tag has, private and grandfathered ones included. */
const LANGUAGE_TAG = /^(?:[a-z]{2,8}|[ix](?=-))(?:-[a-z\d]{1,8})*$/i
/** A URL with this prefix is valid, and its host needs no normalization. Most have it. */
const SIMPLE_URL_PREFIX = /^https?:\/\/(?:[a-z\d]{1,63}[.-]){1,30}(?<=\.)([a-z]{1,63})(?:[/?#]|$)/

// A crawl repeats a few values, and parsing one costs more than decoding a short reply.
const getContentType = memoizeByLabel(parseContentType)
const getDefaultEncoding = memoizeByLabel(findDetectedEncoding)
const getListedLanguages = memoizeByLabel(parseLanguageTags)
const findTagLanguages = memoizeByLabel((tag) =>
  tag.length <= MAX_LANGUAGE_TAG_LENGTH && LANGUAGE_TAG.test(tag)
    ? parseLanguageTags(tag)
    : undefined,
)

function toContentType(value: unknown): number {
  if (value === undefined || value === null) return 0
  const header = validateString(value, 'contentType')
  if (header.length <= MAX_HEADER_LENGTH) return getContentType(header) ?? 0
  throw createValueError('contentType', `at most ${MAX_HEADER_LENGTH} characters`, header)
}

function getLastLabel({ hostname }: URL): string {
  const host = hostname.endsWith('.') ? hostname.slice(0, -1) : hostname
  const label = host.slice(host.lastIndexOf('.') + 1)
  return label.length > MAX_DOMAIN_LABEL_LENGTH ? '' : label
}

export function getTopLevelDomain(url: unknown): string {
  if (url === undefined || url === null || url === '') return ''
  if (typeof url !== 'string' && url instanceof URL) return getLastLabel(url)
  // The host is at the start, and a `data:` URL can be very long.
  const prefix = validateString(url, 'url').slice(0, MAX_HEADER_LENGTH)
  return SIMPLE_URL_PREFIX.exec(prefix)?.[1] ?? getLastLabel(parseUrl(prefix, 'url'))
}

function toCharset(label: unknown, name: string, find = findDeclaredEncoding): Charset {
  const isShort = validateString(label, name).length <= MAX_HEADER_LENGTH
  const encoding = isShort ? find(label) : undefined
  if (encoding && !encoding.isBufferEncoding && encoding.family !== 'replacement') return encoding
  const message = `${name} ${describeValue(label)} is not a charset`
  throw createError(RangeError, 'ERR_UNKNOWN_ENCODING', message)
}

function toDefaultEncoding(label: unknown): number {
  if (label === undefined || label === null || label === '') return 0
  toCharset(label, 'defaultEncoding')
  return getDefaultEncoding(label) ?? 0
}

/** Validates a list of charset labels. The result is empty if `value` is not given. */
export function toCandidates(
  value: unknown,
  name = 'candidates',
  find: typeof findDeclaredEncoding = findDeclaredEncoding,
): readonly Charset[] {
  if (value === undefined || value === null) return NO_CANDIDATES
  if (!Array.isArray(value)) throw createTypeError(name, 'an array of labels', value)
  if (value.length === 0) throw createValueError(`${name}.length`, 'at least 1', 0)
  return Array.from(value, (label, index) => toCharset(label, `${name}[${index}]`, find))
}

function toTagLanguages(tag: unknown, name: string): LanguageSet {
  const languages = findTagLanguages(validateString(tag, name))
  if (languages) return languages
  throw createValueError(name, "a BCP 47 language tag such as 'zh-CN'", tag)
}

/** Validates a BCP 47 tag or a list of them. The result is empty if `value` is not given. */
export function toLanguageSet(value: unknown, name = 'language'): LanguageSet {
  if (value === undefined || value === null) return NO_LANGUAGES
  if (typeof value === 'string') return toTagLanguages(value, name)
  if (!Array.isArray(value)) throw createTypeError(name, 'a string or an array of strings', value)
  let [low, high] = NO_LANGUAGES
  for (const [index, tag] of value.entries()) {
    const languages = toTagLanguages(tag, `${name}[${index}]`)
    low |= languages[0]
    high |= languages[1]
  }
  return [low, high]
}

/** Parses tags that the caller does not control, such as a header's. Invalid ones are ignored. */
function toWeakLanguages(tags: string | null | undefined): LanguageSet {
  return (tags && getListedLanguages(tags.slice(0, MAX_HEADER_LENGTH))) || NO_LANGUAGES
}

/** `weakLanguageTags` is a `Content-Language` header or a locale. */
export function toHints(
  options: DecodeHtmlOptions | undefined,
  weakLanguageTags?: string | null,
): Hints {
  const { contentType, url, defaultEncoding, candidates, language, strict } =
    validateOptions(options)
  return {
    defaultEncoding: toDefaultEncoding(defaultEncoding),
    contentType: toContentType(contentType),
    domain: getTopLevelDomain(url),
    candidates: toCandidates(candidates),
    strongLanguages: toLanguageSet(language),
    weakLanguages: toWeakLanguages(weakLanguageTags),
    strict: validateBoolean(strict, 'strict'),
  }
}

/** Like {@link toHints}, for the functions that ignore declarations. */
export function toDetectHints(options: DetectOptions | undefined): Hints {
  const { url, candidates, language } = validateOptions(options)
  return toHints({ url, candidates, language })
}

/** Like {@link toHints}, for mixed text, which has no standard to follow. */
export function toTextHints(
  options: DecodeTextOptions | undefined,
  weakLanguageTags?: string,
): Hints {
  const hints = toHints(options, weakLanguageTags)
  if (hints.strict) throw createValueError('strict', 'omitted: only decodeHtml has it', true)
  return hints
}
