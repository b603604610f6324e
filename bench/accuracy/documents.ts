// Whole documents whose encoding is known. The model was counted from none of them.

import fs from 'node:fs'
import path from 'node:path'
import { iconv } from '../peers.ts'

export interface Document {
  name: string
  encoding: string
  bytes: Buffer
  text: string
}

export const DATA_DIRECTORY: string = path.join(import.meta.dirname, '../../../shared/data')
const LOCALE_DIRECTORY = '/usr/share/locale'
const CATALOGS_PER_LOCALE = 3
const MAX_CATALOG_LENGTH = 4000

/** Locales, and the encodings in which their text is found. */
const ENCODINGS = {
  zh_CN: 'gbk',
  zh_TW: 'big5',
  ja: 'shift_jis euc-jp iso-2022-jp',
  ko: 'euc-kr',
  'ru bg': 'windows-1251 koi8-r iso-8859-5 cp866 cp855 x-mac-cyrillic',
  uk: 'windows-1251 koi8-u x-mac-cyrillic',
  'sr be': 'windows-1251 iso-8859-5 cp855',
  el: 'windows-1253 iso-8859-7',
  he: 'windows-1255 iso-8859-8',
  ar: 'windows-1256 iso-8859-6',
  th: 'windows-874',
  tr: 'windows-1254',
  eo: 'iso-8859-3',
  'de fr es it pt_BR nl da nb sv fi ca gl eu ga': 'windows-1252 iso-8859-15 macintosh cp850 cp437',
  'pl cs sk hu sl hr ro': 'windows-1250 iso-8859-2 cp852',
  'lt lv et': 'windows-1257 iso-8859-13 iso-8859-4',
}

/** Returns the rows of the manifest in `directory` of the test data, or none if it is absent. */
export function readManifest(directory: string): string[][] {
  const file = path.join(DATA_DIRECTORY, directory, 'MANIFEST.tsv')
  const lines = fs.existsSync(file) ? fs.readFileSync(file, 'utf8').trim().split('\n') : []
  return lines.slice(1).map((line) => line.split('\t'))
}

/** Returns real pages and texts, with their declarations removed. */
export function loadRealDocuments(): Document[] {
  return ['pages', 'texts'].flatMap((directory) =>
    readManifest(directory).map(([name, encoding]) => {
      const original = fs.readFileSync(path.join(DATA_DIRECTORY, directory, name), 'latin1')
      const bytes = Buffer.from(original.replace(/charset|encoding/gi, 'removed'), 'latin1')
      return { name, encoding, bytes, text: iconv.decode(bytes, encoding) }
    }),
  )
}

/** Returns the translations in a gettext catalog, if it is little-endian and in UTF-8. */
export function readTranslations(file: string): string[] {
  const bytes = fs.readFileSync(file)
  if (bytes.readUInt32LE(0) !== 0x950412de || !bytes.includes('charset=UTF-8')) return []
  // The first entry is the catalog's header.
  return Array.from({ length: bytes.readUInt32LE(8) - 1 }, (_, index) => {
    const entry = bytes.readUInt32LE(16) + 8 * (index + 1)
    const start = bytes.readUInt32LE(entry + 4)
    return bytes.toString('utf8', start, start + bytes.readUInt32LE(entry)).split('\0')[0]
  })
}

/** Returns the translations of the system's programs, in each encoding of their language. */
export function loadTranslations(): Document[] {
  return Object.entries(ENCODINGS).flatMap(([locales, encodings]) =>
    locales.split(' ').flatMap((locale) => {
      const directory = path.join(LOCALE_DIRECTORY, locale, 'LC_MESSAGES')
      const catalogs = (fs.existsSync(directory) ? fs.readdirSync(directory).sort() : [])
        .values()
        // The iso-codes catalogs are lists of foreign names.
        .filter((name) => name.endsWith('.mo') && !name.startsWith('iso_'))
        .map((name) => ({ name, lines: readTranslations(path.join(directory, name)) }))
        .filter(({ lines }) => lines.length > 100)
      return [...catalogs.take(CATALOGS_PER_LOCALE)].flatMap(({ name, lines }) =>
        [...encodings.split(' '), 'utf-8'].map((encoding) => {
          const isEncodable = (line: string) =>
            iconv.decode(iconv.encode(line, encoding), encoding) === line
          const text = lines
            .slice(0, 500)
            .filter(isEncodable)
            .join('\n')
            .slice(0, MAX_CATALOG_LENGTH)
          return { name: `${locale}/${name}`, encoding, bytes: iconv.encode(text, encoding), text }
        }),
      )
    }),
  )
}
