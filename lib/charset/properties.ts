import {
  CHARSET_NAMES,
  type CharsetProperties,
  DISTINCT_PROPERTIES,
  type Family,
  PROPERTY_INDICES,
} from '../generated/charsets.ts'

/** The properties of an encoding. crates/core/src/charset/properties.rs documents those it defines. */
export class EncodingProperties implements Omit<CharsetProperties, 'family'> {
  readonly name: string
  /** The engine's charset number, or -1 for a buffer encoding. */
  readonly number: number
  readonly family: Family | 'buffer'
  readonly byteOrder: CharsetProperties['byteOrder']
  readonly isUnicode: boolean
  readonly isLegacy: boolean
  readonly isAsciiCompatible: boolean
  readonly encodesAsciiUnchanged: boolean
  readonly encodesLoneSurrogates: boolean
  readonly defaultSubstitute: number
  /** `utf16` and `utf32`, whose byte order is detected from the input. */
  readonly isAutoEndian: boolean
  /** `hex`, `base64` and `binary`, which represent bytes as text and are not charsets. */
  readonly isBufferEncoding: boolean

  /** `charsetName` is the engine's name, where it differs from the `name` in messages. */
  constructor(name: string, charsetName: string = name) {
    this.name = name
    this.number = CHARSET_NAMES.indexOf(charsetName)
    const charset = this.number < 0 ? undefined : DISTINCT_PROPERTIES[PROPERTY_INDICES[this.number]]
    this.family = charset?.family ?? 'buffer'
    this.byteOrder = charset?.byteOrder
    this.isUnicode = charset?.isUnicode ?? false
    this.isLegacy = charset?.isLegacy ?? false
    this.isAsciiCompatible = charset?.isAsciiCompatible ?? false
    this.encodesAsciiUnchanged = charset?.encodesAsciiUnchanged ?? false
    this.encodesLoneSurrogates = charset?.encodesLoneSurrogates ?? false
    this.defaultSubstitute = charset?.defaultSubstitute ?? 0
    this.isAutoEndian = this.byteOrder === 'auto'
    this.isBufferEncoding = charset === undefined
  }
}
