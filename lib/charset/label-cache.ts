import { internString } from '../strings.ts'

// Labels can come from requests, so the cache is bounded in count and in key length.
const MAX_ENTRY_COUNT = 1000
const MAX_KEY_LENGTH = 64

interface Entry<T> {
  label: string
  result: T
}

/** Returns `search` with a cache of its hits. The label is coerced to a string. */
export function memoizeByLabel<T>(
  search: (label: string) => T | undefined,
): (label: unknown) => T | undefined {
  // A Map would retain a whole request for a label that was sliced from it.
  let cache: Record<string, Entry<T> | undefined> = Object.create(null)
  let entryCount = 0
  // Most programs repeat one label, and a comparison is several times faster than the lookup.
  let lastEntry: Entry<T> | undefined

  function find(label: string): T | undefined {
    if (label.length > MAX_KEY_LENGTH) return search(label)
    lastEntry = cache[label]
    if (lastEntry !== undefined) return lastEntry.result
    const result = search(label)
    if (result === undefined) return result
    if (++entryCount % MAX_ENTRY_COUNT === 0) cache = Object.create(null)
    cache[label] = { label: internString(label), result }
    return result
  }

  return (value) => {
    const label = typeof value === 'string' ? value : '' + value
    return lastEntry !== undefined && lastEntry.label === label ? lastEntry.result : find(label)
  }
}
