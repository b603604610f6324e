import { AsciiSet } from '../engine/percent.ts'
import { createTypeError, createValueError } from '../errors.ts'
import { validateString } from '../validate.ts'

const ALPHANUMERICS = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz'
const CONSTRUCTOR_KEY = Symbol('CharacterSet')

/** Returns a copy of `members` in which each of `characters` has the value `isMember`. */
function setMembers(members: Uint8Array, characters: string, isMember: 0 | 1): Uint8Array {
  validateString(characters, 'characters')
  const result = members.slice()
  for (let index = 0; index < characters.length; index++) {
    const code = characters.charCodeAt(index)
    if (code > 0x7f) {
      throw createValueError('characters', 'ASCII (other text is always escaped)', characters)
    }
    result[code] = isMember
  }
  return result
}

let readContents: (value: object) => AsciiSet | undefined

/**
 * An immutable set of ASCII characters, for the `allowed` option of `percentEncode`. Other text is
 * always escaped. The `url…` sets have letters, digits, `!$&'()*+,-.=_~` and the characters shown.
 */
export class CharacterSet {
  readonly #contents: AsciiSet

  static {
    readContents = (value) => (#contents in value ? value.#contents : undefined)
  }

  private constructor(key: symbol, members: Uint8Array) {
    if (key !== CONSTRUCTOR_KEY) {
      throw new TypeError('Use CharacterSet.of(characters) to create a CharacterSet')
    }
    this.#contents = new AsciiSet(members)
    Object.freeze(this)
  }

  /** @throws {RangeError} for a character that is not ASCII */
  static of(characters: string): CharacterSet {
    return new CharacterSet(CONSTRUCTOR_KEY, setMembers(new Uint8Array(0x80), characters, 1))
  }

  with(characters: string): CharacterSet {
    return new CharacterSet(CONSTRUCTOR_KEY, setMembers(this.#contents.members, characters, 1))
  }

  without(characters: string): CharacterSet {
    return new CharacterSet(CONSTRUCTOR_KEY, setMembers(this.#contents.members, characters, 0))
  }

  /** The complement within ASCII. */
  inverted(): CharacterSet {
    const members = this.#contents.members.map((isMember) => isMember ^ 1)
    return new CharacterSet(CONSTRUCTOR_KEY, members)
  }

  has(character: string): boolean {
    validateString(character, 'character')
    return character.length === 1 && this.#contents.members[character.charCodeAt(0)] === 1
  }

  static readonly alphanumerics: CharacterSet = this.of(ALPHANUMERICS)
  /** `;` */
  static readonly urlUserAllowed: CharacterSet = this.alphanumerics.with("!$&'()*+,-.=_~;")
  /** `;` */
  static readonly urlPasswordAllowed: CharacterSet = this.urlUserAllowed
  /** `;:[]` */
  static readonly urlHostAllowed: CharacterSet = this.urlUserAllowed.with(':[]')
  /** `/:@` */
  static readonly urlPathAllowed: CharacterSet = this.urlUserAllowed.without(';').with('/:@')
  /** `/:;?@` */
  static readonly urlQueryAllowed: CharacterSet = this.urlUserAllowed.with('/:?@')
  /** `/:;?@` */
  static readonly urlFragmentAllowed: CharacterSet = this.urlQueryAllowed
}

Object.freeze(CharacterSet)

/** Returns the contents of `set`, which a caller may have passed as the `allowed` option. */
export function getAsciiSet(set: CharacterSet): AsciiSet {
  const contents = typeof set === 'object' && set !== null ? readContents(set) : undefined
  if (contents === undefined) throw createTypeError('allowed', 'a CharacterSet', set)
  return contents
}
