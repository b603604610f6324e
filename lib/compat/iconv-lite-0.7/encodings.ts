// Resolves iconv-lite 0.7's labels, and converts its options and settings to the engine's configs.

import { throwUnknownEncoding } from '../../charset/encodings.ts'
import { memoizeByLabel } from '../../charset/label-cache.ts'
import { EncodingProperties } from '../../charset/properties.ts'
import { DecodeConfig, EncodeConfig } from '../../engine/charset.ts'
import { createError, createValueError } from '../../errors.ts'
import { LABELS } from './labels.ts'
import type { DecodeOptions, EncodeOptions, Iconv } from './types.ts'

type Settings = Pick<Iconv, 'defaultCharUnicode' | 'defaultCharSingleByte' | 'encodings'>
type Definitions = NonNullable<Settings['encodings']>

interface Definition {
  type: string
  /** The engine's name of the charset. */
  charset: string
  encodingName: string
}

/** The exported object, on which callers change the settings. */
let settings: Settings

export function setSettingsSource(source: Settings): void {
  settings = source
}

export class Iconv07Encoding extends EncodingProperties {
  /** The name in 0.7, which for some single-byte charsets is not the engine's. */
  readonly encodingName: string
  /** The configs for the default options, and the setting that each was created under. */
  #decodeConfig = this.#createDecodeConfig({})
  #encodeConfig = this.#createEncodeConfig({})
  #replacement = settings.defaultCharUnicode
  #substitute = settings.defaultCharSingleByte

  constructor({ charset, encodingName }: Definition) {
    super(charset.split('@')[0], charset)
    this.encodingName = encodingName
  }

  getDecodeConfig(options?: DecodeOptions): DecodeConfig {
    if (options) return this.#createDecodeConfig(options)
    if (this.#replacement !== settings.defaultCharUnicode) {
      this.#decodeConfig = this.#createDecodeConfig({})
      this.#replacement = settings.defaultCharUnicode
    }
    return this.#decodeConfig
  }

  getEncodeConfig(options?: EncodeOptions): EncodeConfig {
    if (options) return this.#createEncodeConfig(options)
    if (this.#substitute !== settings.defaultCharSingleByte) {
      this.#encodeConfig = this.#createEncodeConfig({})
      this.#substitute = settings.defaultCharSingleByte
    }
    return this.#encodeConfig
  }

  #createDecodeConfig(options: { stripBOM?: unknown; defaultEncoding?: unknown }): DecodeConfig {
    const { stripBOM, defaultEncoding } = options
    return new DecodeConfig(this, {
      stripBom: typeof stripBOM === 'function' ? () => stripBOM() : stripBOM !== false,
      replacement: this.#getReplacement(),
      defaultByteOrder: this.#getByteOrder(defaultEncoding),
    })
  }

  #createEncodeConfig({ addBOM, defaultEncoding }: EncodeOptions): EncodeConfig {
    const unit = settings.defaultCharSingleByte.charCodeAt(0)
    const multiByteSubstitute = unit < 0x80 ? unit : this.defaultSubstitute
    return new EncodeConfig(this, {
      addBom: addBOM === undefined ? undefined : Boolean(addBOM),
      substitute: this.family === 'single-byte' ? unit & 0xff : multiByteSubstitute,
      defaultByteOrder: this.#getByteOrder(this.family === 'utf32' && defaultEncoding),
    })
  }

  #getReplacement(): string | undefined {
    const text = settings.defaultCharUnicode
    if (text === '\ufffd' || this.family === 'single-byte') return undefined
    if (this.family === 'cesu8') return `${text}`
    const usesFirstUnit = this.isLegacy || this.family === 'utf32'
    return usesFirstUnit ? String.fromCharCode(text.charCodeAt(0)) : undefined
  }

  #getByteOrder(label: unknown): Iconv07Encoding | undefined {
    if (!this.isAutoEndian) return undefined
    const byteOrder = getEncoding(label || `${this.name}le`)
    if (byteOrder.isBufferEncoding) throw createValueError('defaultEncoding', 'a byte order', label)
    return byteOrder
  }
}

/** Far longer than any label, with its punctuation. */
const MAX_LABEL_LENGTH = 1000

export function normalizeLabel(label: unknown): string {
  return ('' + label)
    .slice(0, MAX_LABEL_LENGTH)
    .toLowerCase()
    .replace(/:\d{4}$|[^0-9a-z]/g, '')
}

/** The built-in definitions, each with its encoding once that has been used. */
const encodingsByDefinition = new Map<unknown, Iconv07Encoding | undefined>()

/** As in 0.7, a name maps to its definition, and any other label maps to that name. */
function createDefinitions(): Definitions {
  const definitions: Definitions = Object.create(null)
  for (const line of LABELS.split('\n')) {
    const [type, charset, encodingName, ...aliases] = line.split(' ')
    definitions[encodingName] = { type, charset, encodingName } satisfies Definition
    encodingsByDefinition.set(definitions[encodingName], undefined)
    for (const alias of aliases) definitions[alias] = encodingName
  }
  return definitions
}

function searchEncoding(label: string): Iconv07Encoding | undefined {
  if (label.length > MAX_LABEL_LENGTH) return undefined
  const definitions = (settings.encodings ||= createDefinitions())
  let definition: unknown = normalizeLabel(label)
  const visited = new Set<string>()
  while (typeof definition === 'string' && !visited.has(definition)) {
    visited.add(definition)
    definition = Object.hasOwn(definitions, definition) ? definitions[definition] : undefined
  }
  if (!definition || typeof definition === 'string') return undefined
  if (!encodingsByDefinition.has(definition)) {
    const message = `'${normalizeLabel(label)}' is a custom codec in iconv.encodings, where bianma supports only aliases`
    throw createError(Error, 'ERR_UNKNOWN_ENCODING', message)
  }
  const encoding =
    encodingsByDefinition.get(definition) ?? new Iconv07Encoding(definition as Definition)
  encodingsByDefinition.set(definition, encoding)
  return encoding
}

export const findEncoding: (label: unknown) => Iconv07Encoding | undefined =
  memoizeByLabel(searchEncoding)

export function getEncoding(label: unknown): Iconv07Encoding {
  return findEncoding(label) ?? throwUnknownEncoding('' + label, Error)
}
