// Flattens nested data into fields, for `buildQuery` and `php.http_build_query`.

import { createError, describeValue } from '../errors.ts'
import { isRecord } from '../validate.ts'
import {
  type FieldSink,
  type KeyPath,
  type Leaf,
  ROOT_PATH,
  escapePart,
  getFullKey,
} from './fields.ts'
import type { QueryFormat } from './format.ts'
import {
  MAX_FIELD_COUNT,
  MAX_KEY_LENGTH,
  createTooManyFieldsError,
  validateKeyLength,
} from './limits.ts'
import type { ArrayFormat, NestedFormat } from './types.ts'

const { hasOwnProperty, toString } = Object.prototype

/** The depth limit of PHP's JSON functions, and well within the stack. */
const MAX_DEPTH = 512
/** After this many entries, each top-level container is counted before more of it is written. */
const MAX_UNCOUNTED_ENTRIES = 1 << 16
/** A container with fewer entries is faster to count again than to cache. */
const MIN_CACHED_COUNT = 16

export interface WalkStyle {
  readonly arrayFormat: ArrayFormat
  /** Without one, only a top-level array of leaves is accepted. */
  readonly nested: NestedFormat | undefined
  /** Converts a value that is not a container. Returns `undefined` to omit it, or throws. */
  toLeaf(value: unknown, key: string, path: KeyPath): Leaf | undefined
  /** Converts a key of the `Map` named `name`, or throws. */
  toKey(key: unknown, name: string): string
}

/** A container on the path from the root. */
interface Ancestor {
  container: object
  parent: Ancestor | undefined
  depth: number
}

type Container = unknown[] | Map<unknown, unknown> | Record<string, unknown>
type EntryCallback = (key: string, value: unknown) => void

export function isContainer(value: unknown): value is Container {
  if (typeof value !== 'object' || value === null) return false
  return Array.isArray(value) || isRecord(value) || toString.call(value) === '[object Map]'
}

/** Skips the holes of a sparse array without visiting each. */
function forEachItem(array: unknown[], callback: EntryCallback): void {
  let index = 0
  // `for…in` would first convert every index to a string.
  for (; index < array.length && index in array; index++) callback(`${index}`, array[index])
  if (index === array.length) return
  for (const key in array) if (Number(key) > index) callback(key, array[key])
}

export class DataWalker {
  private readonly sink: FieldSink
  private readonly format: QueryFormat
  private readonly style: WalkStyle
  private readonly root: Ancestor
  private entryCount: number
  /** The current top-level container, until it is counted. */
  private uncountedEntry: object | undefined

  /** @param data the object whose entries are passed to `visit` */
  constructor(sink: FieldSink, format: QueryFormat, style: WalkStyle, data: object) {
    this.sink = sink
    this.format = format
    this.style = style
    this.root = { container: data, parent: undefined, depth: 1 }
    this.entryCount = 0
    this.uncountedEntry = undefined
  }

  /** Adds the fields of a top-level entry. */
  visit(key: string, value: unknown, path: KeyPath = ROOT_PATH): void {
    this.visitEntry(key, value, path, this.root)
  }

  /** @param name the key of `container`, for errors */
  forEachEntry(container: Container, name: string, callback: EntryCallback): void {
    if (Array.isArray(container)) {
      forEachItem(container, callback)
    } else if (isRecord(container)) {
      for (const key in container) {
        if (hasOwnProperty.call(container, key)) callback(key, container[key])
      }
    } else {
      for (const [key, value] of container) callback(this.style.toKey(key, name), value)
    }
  }

  private visitEntry(key: string, value: unknown, path: KeyPath, parent: Ancestor): void {
    if (++this.entryCount > MAX_FIELD_COUNT) throw createTooManyFieldsError()
    if (typeof value === 'string') return this.sink.add(key, value, path)
    const style = this.style
    const mayNest =
      typeof value === 'object' &&
      (style.nested !== undefined || (parent === this.root && Array.isArray(value)))
    if (mayNest && isContainer(value)) return this.visitContainer(key, value, path, parent)
    const leaf = style.toLeaf(value, key, path)
    if (leaf !== undefined) this.sink.add(key, leaf, path)
  }

  private visitContainer(key: string, container: Container, path: KeyPath, parent: Ancestor): void {
    const { arrayFormat, nested } = this.style
    const ancestor = this.enter(container, key, path, parent)
    const isArray = Array.isArray(container)
    if (isArray && arrayFormat !== 'indices') {
      if (container.length > MAX_FIELD_COUNT) throw createTooManyFieldsError()
      if (arrayFormat === 'comma') return this.visitList(key, container, path)
      const repeatsKey = arrayFormat === 'repeat'
      const itemPath = repeatsKey ? path : this.extendPath(path, key, 'brackets')
      for (const item of container) this.visitEntry(repeatsKey ? key : '', item, itemPath, ancestor)
      return
    }
    const childPath = this.extendPath(path, key, isArray ? 'brackets' : nested)
    this.forEachEntry(container, key, (childKey, value) =>
      this.visitEntry(validateKeyLength(childKey), value, childPath, ancestor),
    )
  }

  /** As in `qs`, an omitted item keeps its position. */
  private visitList(key: string, items: unknown[], path: KeyPath): void {
    this.entryCount += items.length
    const leaves: Leaf[] = []
    for (const item of items) leaves.push(this.style.toLeaf(item, key, path) ?? '')
    if (leaves.length > 0) this.sink.add(key, leaves, path)
  }

  /** Checks the limits on entering `container`. */
  private enter(container: object, key: string, path: KeyPath, parent: Ancestor): Ancestor {
    for (let ancestor: Ancestor | undefined = parent; ancestor; ancestor = ancestor.parent) {
      if (ancestor.container !== container) continue
      const message = `The data has a cycle at ${describeValue(getFullKey(key, path))}`
      throw createError(TypeError, 'ERR_CYCLIC_DATA', message)
    }
    if (parent.depth === MAX_DEPTH) {
      const message = `The data is nested more than ${MAX_DEPTH} levels deep`
      throw createError(RangeError, 'ERR_NESTED_TOO_DEEP', message)
    }
    if (parent === this.root) {
      this.uncountedEntry = container
    } else if (this.uncountedEntry !== undefined && this.entryCount > MAX_UNCOUNTED_ENTRIES) {
      this.countEntries(this.uncountedEntry, key, new Map(), 2)
      this.uncountedEntry = undefined
    }
    return { container, parent, depth: parent.depth + 1 }
  }

  private extendPath(path: KeyPath, key: string, notation: NestedFormat | undefined): KeyPath {
    const { config, openBracket, closeBracket } = this.format
    const nameLength = path.length + key.length
    if (nameLength > MAX_KEY_LENGTH) validateKeyLength(getFullKey(key, path))
    const escaped = path.escapedPrefix + escapePart(key, config, key, path) + path.escapedSuffix
    const usesDots = notation === 'dots'
    return {
      parent: path,
      parentKey: key,
      usesDots,
      length: nameLength + (usesDots ? '.' : '[]').length,
      escapedPrefix: escaped + (usesDots ? '.' : openBracket),
      escapedSuffix: usesDots ? '' : closeBracket,
      isAscii: path.isAscii,
    }
  }

  /**
   * Throws if a walk of `value` would visit too many entries. A shared container is counted once, so
   * this is fast even where the walk takes exponential time. Cycles and depth are left to the walk.
   */
  private countEntries(
    value: unknown,
    name: string,
    counts: Map<unknown, number>,
    depth: number,
  ): number {
    if (!isContainer(value) || depth > MAX_DEPTH) return 0
    const cachedCount = counts.get(value)
    if (cachedCount !== undefined) return cachedCount
    let count = 0
    counts.set(value, 0)
    this.forEachEntry(value, name, (key, item) => {
      count += 1 + this.countEntries(item, key, counts, depth + 1)
      if (count > MAX_FIELD_COUNT || counts.size > MAX_FIELD_COUNT) throw createTooManyFieldsError()
    })
    if (count < MIN_CACHED_COUNT) counts.delete(value)
    else counts.set(value, count)
    return count
  }
}
