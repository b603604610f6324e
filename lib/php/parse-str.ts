import { createError, describeValue } from '../errors.ts'
import { createReadSettings, readQuery } from '../query/read-query.ts'
import { createSmallRecord, forceSparseElements, mayBeLargeIndex } from '../query/records.ts'
import type { QueryCharsetOptions } from '../query/types.ts'
import { toStringOrBytes, validateLimit, validateOptions } from '../validate.ts'
import { isIntegerKey } from './numbers.ts'

export interface ParseStrOptions extends QueryCharsetOptions {
  /** PHP's `max_input_vars`. Default: 1000. */
  maxVars?: number | undefined
  /** PHP's `max_input_nesting_level`. Default: 64. */
  maxDepth?: number | undefined
}

export type PhpValue = string | PhpValue[] | { [key: string]: PhpValue | undefined }

/** A PHP array. It may be a JavaScript array, which is indexed by strings too. */
type PhpArray = Record<string, PhpValue | undefined>

const DEFAULT_MAX_VARS = 1000
const DEFAULT_SETTINGS = createReadSettings(DEFAULT_MAX_VARS, 'maxVars')
const MAX_SMALL_RECORD_SIZE = 16

/**
 * Builds PHP's arrays as JSON represents them: each is a list while its keys are 0, 1, 2… in that
 * order, and an object from then on.
 */
class VariableTable {
  readonly root: PhpArray
  readonly #maxDepth: number
  /** The largest integer key of each object that has one. */
  #maxIntegerKeys: Map<object, bigint> | undefined
  // The previous name without its last key, and the object that it leads to. Forms repeat it.
  #lastPath = ''
  #lastParent: PhpArray | undefined

  constructor(fieldCount: number, maxDepth: number) {
    this.root = fieldCount <= MAX_SMALL_RECORD_SIZE ? createSmallRecord() : Object.create(null)
    this.#maxDepth = maxDepth
  }

  set(name: string, value: string): void {
    const lastPath = this.#lastPath
    if (this.#lastParent !== undefined && name.startsWith(lastPath)) {
      const key = name.slice(lastPath.length, -1)
      if (name.indexOf(']', lastPath.length) === name.length - 1 && isOrdinaryKey(key)) {
        this.#lastParent[key] = value
        return
      }
    }
    this.#lastParent = undefined
    if (name !== '' && findSpecialCharacter(name) === name.length) {
      if (mayBeLargeIndex(name)) forceSparseElements(this.root)
      this.root[name] = value
      return
    }
    const trimmed = truncateAtNul(name.startsWith(' ') ? name.replace(/^ +/, '') : name)
    const keys = splitName(trimmed, this.#maxDepth)
    if (keys.length > 0) this.#assign(trimmed, keys, value)
  }

  #assign(name: string, keys: string[], value: string): void {
    let parent = this.root
    let parentKey = keys[0]
    if (imitatesProtectedCookie(parentKey, name)) return
    if (mayBeLargeIndex(parentKey)) forceSparseElements(parent)
    for (let depth = 1; depth < keys.length; depth++) {
      let array = parent[parentKey]
      // An array replaces a string.
      if (typeof array !== 'object') array = parent[parentKey] = []
      const key = keys[depth] || this.#getNextKey(array)
      if (key === undefined || imitatesProtectedCookie(key, name)) return
      const isInteger = isIntegerKey(key)
      if (Array.isArray(array) && !(isInteger && Number(key) >= 0 && Number(key) <= array.length)) {
        array = parent[parentKey] = this.#convertToObject(array)
      }
      if (isInteger && !Array.isArray(array)) this.#recordIntegerKey(array, BigInt(key))
      parent = array as PhpArray
      parentKey = key
    }
    parent[parentKey] = value
    // Only if the name consists of its keys alone, with no `[]`, which would increment.
    const length = keys.reduce((sum, key) => (key === '' ? NaN : sum + key.length + 2), -2)
    if (keys.length > 1 && length === name.length && !Array.isArray(parent)) {
      this.#lastPath = name.slice(0, -parentKey.length - 1)
      this.#lastParent = parent
    }
  }

  #convertToObject(list: PhpValue[]): PhpArray {
    const object: PhpArray = createSmallRecord()
    list.forEach((item, index) => (object[index] = item))
    if (list.length > 0) this.#recordIntegerKey(object, BigInt(list.length - 1))
    return object
  }

  /** Returns the key of `[]`, or `undefined` if it would overflow. */
  #getNextKey(array: object): string | undefined {
    if (Array.isArray(array)) return `${array.length}`
    const key = `${(this.#maxIntegerKeys?.get(array) ?? -1n) + 1n}`
    return isIntegerKey(key) ? key : undefined
  }

  #recordIntegerKey(array: PhpArray, key: bigint): void {
    const maxKeys = (this.#maxIntegerKeys ??= new Map())
    if (!maxKeys.has(array)) forceSparseElements(array)
    if (key >= (maxKeys.get(array) ?? key)) maxKeys.set(array, key)
  }
}

/** Whether no special rule applies to `key`: it is no number, space or cookie name, and has no NUL. */
function isOrdinaryKey(key: string): boolean {
  return key.charCodeAt(0) > 0x39 && key[0] !== '_' && !key.includes('\0')
}

/** Returns the index of the first NUL, space, dot or `[`, or the length of `name`. */
function findSpecialCharacter(name: string): number {
  for (let index = 0; index < name.length; index++) {
    const code = name.charCodeAt(index)
    if (code === 0 || code === 0x20 || code === 0x2e || code === 0x5b) return index
  }
  return name.length
}

function mangleName(name: string): string {
  return name.replace(/[ .[]/g, '_')
}

/** PHP reads C strings, which end at a NUL. */
function truncateAtNul<T extends string | Uint8Array>(input: T): T {
  // A detached view cannot be searched.
  if (input.length === 0) return input
  const end = typeof input === 'string' ? input.indexOf('\0') : input.indexOf(0)
  return end < 0 ? input : (input.slice(0, end) as T)
}

function hasOpenBracket(name: string, index: number): boolean {
  return index < name.length && name.charCodeAt(index) === 0x5b
}

/** Splits a variable name into keys: `a[b][]` is `a`, `b` and an empty key. */
function splitName(name: string, maxDepth: number): string[] {
  const special = findSpecialCharacter(name)
  let open = hasOpenBracket(name, special) ? special : name.indexOf('[')
  if (name === '' || open === 0) return []
  const first = open < 0 ? name : name.slice(0, open)
  const keys = [open === special ? first : mangleName(first)]
  while (hasOpenBracket(name, open)) {
    if (keys.length > maxDepth) {
      const message = `${describeValue(name)} is nested deeper than maxDepth allows (${maxDepth})`
      throw createError(RangeError, 'ERR_NESTED_TOO_DEEP', message)
    }
    const close = name.indexOf(']', open)
    // An unclosed first bracket is part of the name, and a later one is ignored.
    if (close < 0) return keys.length === 1 ? [mangleName(name)] : keys
    const key = name.slice(open + 1, close)
    keys.push(key.length === 1 && /[\t-\r ]/.test(key) ? '' : key)
    open = close + 1
  }
  return keys
}

/** PHP drops a field whose `key` has a protected cookie's prefix unless its `name` has it too. */
function imitatesProtectedCookie(key: string, name: string): boolean {
  return (
    key.charCodeAt(0) === 0x5f &&
    ['__Host-', '__Secure-'].some((prefix) => key.startsWith(prefix) && !name.startsWith(prefix))
  )
}

export function parseStr(input: unknown, options?: ParseStrOptions): PhpArray {
  const settings = validateOptions(options)
  const { maxVars = DEFAULT_MAX_VARS, maxDepth = 64 } = settings
  validateLimit(maxDepth, 'maxDepth')
  const query = truncateAtNul(toStringOrBytes(input ?? '', 'query'))
  const parts: string[] = []
  const limits =
    maxVars === DEFAULT_MAX_VARS ? DEFAULT_SETTINGS : createReadSettings(maxVars, 'maxVars')
  readQuery(query, 0, limits, options === undefined ? undefined : settings, 0, parts)
  const variables = new VariableTable(parts.length / 2, maxDepth)
  for (let index = 0; index < parts.length; index += 2)
    variables.set(parts[index], parts[index + 1])
  return variables.root
}
