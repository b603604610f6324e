export interface UrlSections {
  /** Everything before the query and the fragment. */
  start: string
  /** Without its `?`. */
  query: string | undefined
  /** With its `#`, or empty. */
  fragment: string
}

/** Splits `url` around its query, without changing a character. */
export function splitUrl(url: string): UrlSections {
  const hashIndex = url.indexOf('#')
  const end = hashIndex < 0 ? url.length : hashIndex
  const questionMarkIndex = url.indexOf('?')
  const hasQuery = questionMarkIndex >= 0 && questionMarkIndex < end
  return {
    start: url.slice(0, hasQuery ? questionMarkIndex : end),
    query: hasQuery ? url.slice(questionMarkIndex + 1, end) : undefined,
    fragment: url.slice(end),
  }
}
