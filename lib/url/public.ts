export { type UrlParts, buildUrl } from './build-url.ts'
export { domainToASCII, domainToUnicode } from './domains.ts'
export { resolveUrl } from './resolve-url.ts'
export { setQuery } from './set-query.ts'
