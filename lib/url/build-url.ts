import { memoizeByLabel } from '../charset/label-cache.ts'
import { type EscapeConfig, createEscapeConfig, escape } from '../engine/percent.ts'
import { createError, createTypeError, createValueError, describeValue } from '../errors.ts'
import { CharacterSet, getAsciiSet } from '../percent/character-set.ts'
import { UTF8 } from '../percent/charsets.ts'
import { serializeParams } from '../query/build-query.ts'
import type { BuildQueryOptions, NestedFormat, QueryParams, QueryValue } from '../query/types.ts'
import { StringBuilder } from '../string-builder.ts'
import { concatStrings, joinStrings, internString } from '../strings.ts'
import { parseUrl, toUrlString, validateString } from '../validate.ts'
import { domainToASCII, validateHostLength } from './domains.ts'
import { type UrlSections, splitUrl } from './split-url.ts'
import { validateUrlLength } from './url-limits.ts'

/** Each part but `base` is unescaped text. With no base, protocol or host, the URL is relative. */
export interface UrlParts<T = Record<string, QueryValue>> {
  /**
   * An absolute URL, instead of `protocol`, `username`, `password`, `host` and `port`. `path` is
   * appended to its path and cannot leave it, and `query` is appended to its query.
   */
  base?: string | URL | undefined
  /** Default: `https`. */
  protocol?: string | undefined
  username?: string | undefined
  password?: string | undefined
  /** A domain or an IP address, optionally with a port. An internationalized domain becomes Punycode. */
  host?: string | undefined
  /** Omitted if it is the protocol's default. */
  port?: number | string | undefined
  /** A string, or segments in which `/` is escaped. A segment `.` or `..` throws. */
  path?: string | readonly (string | number)[] | undefined
  query?: QueryParams<T> | undefined
  fragment?: string | undefined
}

type AnyUrlParts = Omit<UrlParts, 'query'> & { query?: object | undefined }

function createPartConfig(name: string, allowed: CharacterSet): EscapeConfig {
  const encodingName = `The ${name} of a URL`
  return createEscapeConfig({
    keep: getAsciiSet(allowed),
    charset: UTF8,
    fatal: true,
    encodingName,
  })
}

const USERINFO_ALLOWED = CharacterSet.alphanumerics.with("!'()*-._~")
const USERNAME = createPartConfig('username', USERINFO_ALLOWED)
const PASSWORD = createPartConfig('password', USERINFO_ALLOWED)
const PATH = createPartConfig('path', CharacterSet.urlPathAllowed)
const SEGMENT = createPartConfig('path', CharacterSet.urlPathAllowed.without('/'))
const FRAGMENT = createPartConfig('fragment', CharacterSet.urlFragmentAllowed)
const DEFAULT_PORTS = new Map(Object.entries({ http: 80, https: 443, ws: 80, wss: 443, ftp: 21 }))
const ORIGIN_PARTS = ['protocol', 'username', 'password', 'host', 'port'] as const
const PART_NAMES: readonly string[] = ['base', ...ORIGIN_PARTS, 'path', 'query', 'fragment']
const EMPTY_QUERY = {}

function createUrlError(name: string, problem: string, value: unknown): TypeError {
  return createError(TypeError, 'ERR_INVALID_URL', `${name} ${problem}: ${describeValue(value)}`)
}

function isAbsent(part: unknown): part is undefined | null | '' {
  return part === undefined || part === null || part === ''
}

function escapeComponent(part: unknown, name: string, config: EscapeConfig): string {
  const isNumeric = typeof part === 'number' || typeof part === 'bigint'
  return escape(isNumeric ? `${part}` : validateString(part, name), config)
}

function toScheme(protocol: unknown): string {
  if (protocol === 'https' || protocol === 'http') return protocol
  const scheme = /^([a-z][a-z0-9+.-]{0,255}):?$/i.exec(validateString(protocol, 'protocol'))?.[1]
  if (scheme !== undefined) return scheme.toLowerCase()
  throw createUrlError('protocol', 'must be a scheme such as https', protocol)
}

function hostnameToASCII(hostname: string): string {
  const ipv6 = /^\[([0-9a-f:.]+)\]$|^([0-9a-f.]*:[0-9a-f.]*:[0-9a-f:.]*)$/i.exec(hostname)
  if (ipv6) return domainToASCII(`[${ipv6[1] ?? ipv6[2]}]`)
  // A parser would stop at a delimiter, skip a line break and decode an escape.
  return /[\0- #%/:?@\\]/.test(hostname) ? '' : domainToASCII(hostname)
}

interface Host {
  hostname: string
  port: number | undefined
  /** With `https`, the default protocol, and no port. */
  origin: string
}

const parseHost = memoizeByLabel((host: string): Host => {
  const match = /^([^:]+|\[.*\]):(\d+)$/.exec(validateHostLength(host, 'host'))
  const hostname = hostnameToASCII(match?.[1] ?? host)
  const port = match === null ? undefined : Number(match[2])
  if (hostname !== '' && !(Number(port) > 0xffff))
    return { hostname: internString(hostname), port, origin: internString(`https://${hostname}`) }
  const problem = 'must be a domain or an IP address, with an optional port and no path'
  throw createUrlError('host', problem, host)
}) as (host: string) => Host

function toPort(port: unknown): number {
  const isDigits = (typeof port === 'number' || typeof port === 'string') && /^\d+$/.test(`${port}`)
  if (isDigits && Number(port) <= 0xffff) return Number(port)
  throw createValueError('port', 'an integer from 0 to 65535', port)
}

/** Returns everything before the path, which is empty for a relative URL. */
function serializeOrigin({ protocol, username, password, host, port }: AnyUrlParts): string {
  const hasUserinfo = !(isAbsent(username) && isAbsent(password))
  if (protocol === undefined && host === undefined && !hasUserinfo && isAbsent(port)) return ''
  const scheme = toScheme(protocol ?? 'https')
  const {
    hostname,
    port: hostPort,
    origin,
  }: Host = scheme === 'file' && isAbsent(host)
    ? { hostname: '', port: undefined, origin: '' }
    : parseHost(validateString(host, 'host'))
  const portNumber = isAbsent(port) ? hostPort : toPort(port)
  if (hostPort !== undefined && hostPort !== portNumber) {
    throw createUrlError('port', `differs from the port of host (${hostPort})`, port)
  }
  if (scheme === 'file' && (hasUserinfo || portNumber !== undefined)) {
    throw createUrlError('protocol', 'allows no username, password or port', protocol)
  }
  const isDefaultPort = portNumber === undefined || portNumber === DEFAULT_PORTS.get(scheme)
  if (scheme === 'https' && isDefaultPort && !hasUserinfo) return origin
  const server = isDefaultPort ? hostname : `${hostname}:${portNumber}`
  if (!hasUserinfo) return `${scheme}://${server}`
  const user = isAbsent(username) ? '' : escapeComponent(username, 'username', USERNAME)
  const secret = isAbsent(password) ? '' : escapeComponent(password, 'password', PASSWORD)
  return joinStrings(`${scheme}://`, user, secret && ':', secret, '@', server)
}

/** Returns an empty string, or a path that starts with `/`. */
function serializePath(path: unknown): string {
  let escaped = ''
  if (Array.isArray(path)) {
    const segments = new StringBuilder()
    for (const segment of path) segments.add('/').add(escapeComponent(segment, 'path', SEGMENT))
    escaped = segments.toString()
  } else if (!isAbsent(path)) {
    escaped = escapeComponent(path, 'path', PATH)
    if (escaped.charCodeAt(0) !== 0x2f) escaped = concatStrings('/', escaped)
  }
  // Escaping does not help, because parsers resolve `%2E%2E` too.
  if (escaped.includes('.') && /\/\.\.?(\/|$)/.test(escaped)) {
    throw createUrlError('path', 'cannot have a "." or ".." segment', path)
  }
  return escaped
}

interface Base extends UrlSections {
  /** `start` without a trailing slash in its path. */
  prefix: string
}

function parseBase(base: string): Base {
  const { href, protocol, pathname } = parseUrl(validateUrlLength(base, 'base'), 'base')
  // Without an authority, as in `localhost:3000`, an appended path could become one.
  if (!href.startsWith('//', protocol.length)) {
    throw createUrlError('base', 'must start with a scheme and //, such as https://', base)
  }
  const { start, query, fragment } = splitUrl(href)
  return { start, query, fragment, prefix: pathname.endsWith('/') ? start.slice(0, -1) : start }
}

/** Credentials, a query or a fragment may be secret, so a base that has one is not cached. */
const findCachedBase = memoizeByLabel((base) => (/[@?#]/.test(base) ? undefined : parseBase(base)))

function getBase(parts: AnyUrlParts): Base {
  const { base, protocol, username, password, host, port } = parts
  if ((protocol ?? username ?? password ?? host ?? port) !== undefined) {
    const name = ORIGIN_PARTS.find((part) => !isAbsent(parts[part]))
    if (name)
      throw createError(TypeError, 'ERR_INVALID_URL', `${name} cannot be combined with base`)
  }
  const href = typeof base === 'string' ? base : toUrlString(base, 'base')
  return findCachedBase(href) ?? parseBase(href)
}

function validateParts(parts: unknown): void {
  if (typeof parts !== 'object' || parts === null || parts instanceof URL) {
    throw createTypeError('parts', `an object with some of ${PART_NAMES.join(', ')}`, parts)
  }
  // `pathname` or `search` would otherwise be silently dropped.
  for (const key in parts) {
    const isCommon = key === 'path' || key === 'query' || key === 'host' || key === 'base'
    if (!isCommon && !PART_NAMES.includes(key) && Object.hasOwn(parts, key)) {
      throw createValueError('Each part', `one of ${PART_NAMES.join(', ')}`, key)
    }
  }
}

/**
 * Returns a URL in which no value can alter another part. `options` apply to the query alone.
 * @throws {TypeError} for a base, protocol, host or path that cannot be written safely
 * @example buildUrl({ host: 'example.com', path: ['a/b'], query: { q: 1 } }) // 'https://example.com/a%2Fb?q=1'
 * @example buildUrl({ base: 'https://example.com/v1', path: ['users', 7] }) // 'https://example.com/v1/users/7'
 */
export function buildUrl(
  parts: Omit<UrlParts, 'query'> & { query?: object | undefined },
  options: BuildQueryOptions & { nested: NestedFormat },
): string
export function buildUrl<T>(parts: UrlParts<T>, options?: BuildQueryOptions): string
export function buildUrl(parts: AnyUrlParts, options?: BuildQueryOptions): string {
  validateParts(parts)
  const { path, fragment } = parts
  const base = parts.base === undefined || parts.base === null ? undefined : getBase(parts)
  let url = base === undefined ? serializeOrigin(parts) : base.start
  let pathname = serializePath(path)
  if (base === undefined) {
    if (url === '' && pathname.startsWith('//')) {
      throw createUrlError('path', 'would be read as a host', path)
    }
    pathname ||= '/'
  } else if (pathname !== '') {
    url = base.prefix
  }
  url = concatStrings(url, pathname)

  let query = serializeParams(parts.query ?? EMPTY_QUERY, 'query', options, true)
  if (base?.query) {
    query = joinStrings(base.query, query === '' || base.query.endsWith('&') ? '' : '&', query)
  }
  if (query !== '') url = concatStrings(concatStrings(url, '?'), query)
  if (isAbsent(fragment)) return base === undefined ? url : concatStrings(url, base.fragment)
  return joinStrings(url, '#', escapeComponent(fragment, 'fragment', FRAGMENT))
}
