// Records the labels and mappings that encoding_rs lacks, and iconv-lite 0.7's differences from 1.1,
// through the public APIs of both and through glibc's iconv.
// `node scripts/generate-tables.ts` rewrites the generated files; a test checks that they are current.

import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'

const require = createRequire(import.meta.url)
const iconv = require('iconv-lite').default
const iconv07 = require('iconv-lite-0.7')

/** The content of each generated file, by its path from the project's root. */
type Files = Record<string, string>
/** Returns the code unit that two bytes decode to, or 0 unless they are exactly one unit. */
type PairDecoder = (bytes: Buffer) => number

const GENERATED = 'crates/core/src/charset/generated'
const formatOrigin = (source: string): string =>
  `Written by scripts/generate-tables.ts from ${source}. Do not edit.`
const HEADER = `//! ${formatOrigin('the mappings of iconv-lite 1.1.0')}`

/** encoding_rs's names for its single-byte encodings, by iconv-lite's. */
const WHATWG_SINGLE_BYTE = new Map<string, string>([
  ['cp866', 'IBM866'],
  ['koi8r', 'KOI8_R'],
  ['koi8ru', 'KOI8_U'],
  ['macintosh', 'MACINTOSH'],
  ['xmaccyrillic', 'X_MAC_CYRILLIC'],
  ['xuserdefined', 'X_USER_DEFINED'],
  ...[2, 3, 4, 5, 6, 7, 8, 10, 13, 14, 15, 16].map(
    (part) => [`iso8859${part}`, `ISO_8859_${part}`] as const,
  ),
  ...[874, 1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257, 1258].map(
    (page) => [`windows${page}`, `WINDOWS_${page}`] as const,
  ),
])

/** The statics of `charset::multi_byte`, by iconv-lite's names. */
const MULTI_BYTE: Record<string, string> = {
  big5hkscs: 'BIG5',
  cp936: 'CP936',
  cp949: 'EUC_KR',
  cp950: 'CP950',
  eucjp: 'EUC_JP',
  gb18030: 'GB18030',
  gbk: 'GBK',
  shiftjis: 'SHIFT_JIS',
}

/** Each EBCDIC code page's number, and its labels other than those made from that number. */
const EBCDIC_PAGES = [
  ['037', '37 cp37 ibm37 ebcdiccpca ebcdiccpnl ebcdiccpus ebcdiccpwt'],
  ['273', ''],
  ['500', 'ebcdiccpbe ebcdiccpch'],
  ['1047', ''],
  ['1140', 'ccsid01140 cp01140 csibm01140 ibm01140 ebcdicus37euro'],
]

const NAMES: string[] = iconv.getEncodings()
const SINGLE_BYTE_NAMES = NAMES.filter((name) => 'decodeBuf' in iconv.getCodec(name))
const ALL_BYTES = Buffer.from([...Array(256).keys()])
const ALL_PAIRS = Array.from({ length: 0x7e00 }, (_, index) =>
  Buffer.of(0x81 + (index >> 8), index),
)
const NON_SURROGATES = [...Array(0x10000).keys()].filter((unit) => unit >> 11 !== 0x1b)

const formatHex = (code: number): string => `0x${code.toString(16).toUpperCase().padStart(4, '0')}`

/** Escapes the characters that are invisible, combining or right-to-left. */
function formatRustString(text: string): string {
  const escaped = /[\p{C}\p{M}\p{Z}"\\\u0590-\u06ff\ufb1d-\ufeff]/gu
  return `"${text.replace(escaped, (char) => `\\u{${char.charCodeAt(0).toString(16)}}`)}"`
}

function formatRustSlice(items: string[]): string {
  const lines = []
  for (let start = 0; start < items.length; start += 5) {
    lines.push(`        ${items.slice(start, start + 5).join(', ')},\n`)
  }
  return items.length === 0 ? '&[]' : `&[\n${lines.join('')}    ]`
}

function formatRustArray(name: string, type: string, items: string[]): string {
  const lines = items.map((item) => `    ${item},\n`)
  return `pub static ${name}: [${type}; ${items.length}] = [\n${lines.join('')}];\n`
}

function formatLabelTable(name: string, rows: string[][]): string {
  const items = rows.map(
    ([encoding, ...aliases]) => `("${encoding}", "${aliases.join(' ').trim()}")`,
  )
  return `/// Each encoding's name, and the keys of its other labels.
${formatRustArray(name, '(&str, &str)', items)}`
}

function formatSingleByte(name: string): string {
  const constant = WHATWG_SINGLE_BYTE.get(name)
  if (constant) return `SingleByte::new("${name}", Whatwg(&encoding_rs::${constant}_INIT))`
  const text: string = iconv.decode(ALL_BYTES, name)
  const source = text.startsWith(ALL_BYTES.toString('latin1', 0, 128))
    ? `UpperHalf(${formatRustString(text.slice(128))})`
    : `AllBytes(${formatRustString(text)})`
  return `SingleByte::new("${name}", ${source})`
}

function createPairDecoder(library: typeof iconv, name: string): PairDecoder {
  return (bytes) => {
    const text = library.decode(bytes, name)
    return text.length === 1 && text !== '\ufffd' ? text.charCodeAt(0) : 0
  }
}

/** Formats the fields `unassigned` and `reassigned`. */
function formatDecoderChanges(decode: PairDecoder, decodeBase: PairDecoder): string {
  const unassigned: [first: number, last: number][] = []
  const reassigned = []
  let isInRange = false
  for (const bytes of ALL_PAIRS) {
    const [code, unit] = [bytes.readUInt16BE(), decode(bytes)]
    const differs = unit !== decodeBase(bytes)
    if (unit !== 0) {
      isInRange = false
      if (differs) reassigned.push(`(${formatHex(code)}, ${formatHex(unit)})`)
    } else if (differs) {
      if (isInRange) unassigned[unassigned.length - 1][1] = code
      else unassigned.push([code, code])
      isInRange = true
    }
  }
  const ranges = unassigned.map((range) => range.map(formatHex).join('..='))
  return `unassigned: ${formatRustSlice(ranges)},
    reassigned: ${formatRustSlice(reassigned)},`
}

/** Records the code page `name` as changes to the WHATWG encoding `baseName`. */
function formatCodePage(name: string, baseName: string): string {
  const decode = createPairDecoder(iconv, name)
  const decodeOnly = ALL_PAIRS.filter((bytes) => {
    const unit = decode(bytes)
    return unit !== 0 && !iconv.encode(String.fromCharCode(unit), name).equals(bytes)
  })
  return `pub static ${name.toUpperCase()}: CodePage = CodePage {
    ${formatDecoderChanges(decode, createPairDecoder(iconv, baseName))}
    decode_only: ${formatRustSlice(decodeOnly.map((bytes) => formatHex(bytes.readUInt16BE())))},
};`
}

function listPublicLabels(library: typeof iconv): string[] {
  library.getCodec('utf8')
  return Object.keys(library.encodings).filter((label) => !label.startsWith('_'))
}

/** Returns the name of the encoding that `label` denotes in 1.1. */
function getName(label: string): string {
  return NAMES.find((name) => iconv.getCodec(name) === iconv.getCodec(label))!
}

function generateFromIconvLite(): Files {
  const labelsByName = Map.groupBy(listPublicLabels(iconv).sort(), getName)
  const labelRows = NAMES.map((name) => [
    name,
    ...labelsByName.get(name)!.filter((label) => label !== name),
  ])
  const namedCodecs = Object.keys(require('iconv-lite/codecs')).map(
    (name) => `export const ${name}: NamedCodec = createNamedCodec('${name}')\n`,
  )
  return {
    [`${GENERATED}/single_byte.rs`]: `${HEADER}

use crate::charset::single_byte::{SingleByte, Source::*};

${formatRustArray('SINGLE_BYTE', 'SingleByte', SINGLE_BYTE_NAMES.map(formatSingleByte))}`,
    [`${GENERATED}/code_pages.rs`]: `${HEADER}

use crate::charset::tables::CodePage;

${formatCodePage('cp936', 'gbk')}

${formatCodePage('cp950', 'big5')}
`,
    [`${GENERATED}/labels.rs`]: `${HEADER}\n\n${formatLabelTable('LABELS', labelRows)}`,
    'lib/compat/codecs.ts': `// ${formatOrigin('the exports of iconv-lite/codecs 1.1.0')}

import { type NamedCodec, createNamedCodec } from './named-codec.ts'

export type { NamedCodec }

${namedCodecs.join('')}`,
  }
}

/** Returns the code of each code unit below U+FFFD as a number, or 0 if it is unmappable. */
function listCodes(encode: (text: string) => Buffer): Map<number, number> {
  const units = NON_SURROGATES.filter((unit) => unit < 0xfffd && unit !== 0x0a && unit !== 0x3f)
  const lines = encode(units.map((unit) => String.fromCharCode(unit)).join('\n'))
    .toString('latin1')
    .split('\n')
  if (lines.length !== units.length) throw new Error('A code contains a line feed')
  const parseCode = (line: string): number =>
    line === '?' ? 0 : Buffer.from(line, 'latin1').readUIntBE(0, line.length)
  return new Map(units.map((unit, index) => [unit, parseCode(lines[index])]))
}

/** Lists each code unit that 0.7 encodes differently from 1.1, with its code. */
function listRecodedUnits(name: string, encodeLegacyChars: boolean): string[] {
  const baseCodes = listCodes((text) => iconv.encode(text, name, { encodeLegacyChars }))
  return [...listCodes((text) => iconv07.encode(text, name))]
    .filter(([unit, code]) => code !== baseCodes.get(unit))
    .map(([unit, code]) => `(${formatHex(unit)}, ${formatHex(code)})`)
}

function formatMultiByteOverrides(name: string): string {
  const [standard, legacy] = [listRecodedUnits(name, false), listRecodedUnits(name, true)]
  const isLegacy = legacy.length < standard.length
  const fourByteCode = Buffer.from('81308130', 'hex')
  const lacksFourByteCodes =
    iconv.decode(fourByteCode, name) === '\x80' && iconv07.decode(fourByteCode, name) !== '\x80'
  return `static ${name.toUpperCase()}: MultiByte = multi_byte::${MULTI_BYTE[name]}.with_overrides(&Overrides {
    ${formatDecoderChanges(createPairDecoder(iconv07, name), createPairDecoder(iconv, name))}
    legacy: ${isLegacy},
    has_one_long_code: ${lacksFourByteCodes},
    recoded: ${formatRustSlice(isLegacy ? legacy : standard)},
});`
}

/** Returns the engine's charset for a single-byte encoding of 0.7, and its definition if it is new. */
function resolveSingleByte(name: string): { charset: string; definition?: string } {
  const text: string = iconv07.decode(ALL_BYTES, name)
  const decodesEqually = (other: string): boolean => iconv.decode(ALL_BYTES, other) === text
  const baseName = [getName(name), ...SINGLE_BYTE_NAMES].find(decodesEqually) ?? getName(name)
  const baseText = iconv.decode(ALL_BYTES, baseName)
  const unassigned = [...ALL_BYTES].filter((byte) => text[byte] !== baseText[byte])
  if (unassigned.some((byte) => text[byte] !== '\ufffd')) {
    throw new Error(`${name} is not a subset of ${baseName}`)
  }
  const recoded = [...new Set(text.replaceAll('\ufffd', ''))]
    .filter((char) => !iconv07.encode(char, name).equals(iconv.encode(char, baseName)))
    .map((char) => `(${formatHex(char.charCodeAt(0))}, ${iconv07.encode(char, name)[0]})`)
  if (unassigned.length + recoded.length === 0) return { charset: baseName }
  const source = `Derived(&SINGLE_BYTE[${SINGLE_BYTE_NAMES.indexOf(baseName)}], &[${unassigned.join(', ')}], &[${recoded.join(', ')}])`
  const definition = `static ${name.toUpperCase()}: SingleByte = SingleByte::new("${name}@0.7", ${source});`
  return { charset: `${name}@0.7`, definition }
}

/** Generates 0.7's labels for JavaScript, and the tables that it does not share with 1.1 for Rust. */
function generateFromIconvLite07(): Files {
  const rows: string[] = []
  const entries: string[] = []
  const definitions: string[] = []
  const labelsByCodec = Map.groupBy(listPublicLabels(iconv07), (label) => iconv07.getCodec(label))
  for (const [codec, labels] of labelsByCodec) {
    labels.sort()
    const name = labels.find((label) => typeof iconv07.encodings[label] !== 'string') ?? labels[0]
    let [kind, charset] = ['unicode', `${getName(name)}@0.7`]
    if (codec.decodeTables) {
      kind = 'multi-byte'
      entries.push(`("${charset}", Charset::MultiByte(&${name.toUpperCase()}))`)
      definitions.push(formatMultiByteOverrides(name))
    } else if (codec.decodeBuf) {
      const resolved = resolveSingleByte(name)
      kind = 'single-byte'
      charset = resolved.charset
      if (resolved.definition) {
        entries.push(`("${charset}", Charset::SingleByte(&${name.toUpperCase()}))`)
        definitions.push(resolved.definition)
      }
    } else if (['utf8', 'hex', 'base64', 'binary'].includes(name)) {
      if (name !== 'utf8') kind = 'buffer'
      charset = name
    }
    rows.push([kind, charset, name, ...labels.filter((label) => label !== name)].join(' '))
  }
  const origin = formatOrigin('iconv-lite 0.7.4')
  return {
    'lib/compat/iconv-lite-0.7/labels.ts': `// ${origin}

/** A line for each encoding: its kind, the engine's charset, its name, then its other labels. */
export const LABELS: string = \`\\
${rows.sort().join('\n')}\`
`,
    [`${GENERATED}/iconv07.rs`]: `//! ${origin}

#![allow(clippy::single_range_in_vec_init, reason = "a slice of ranges is intended")]

use super::single_byte::SINGLE_BYTE;
use crate::charset::Charset;
use crate::charset::multi_byte::{self, MultiByte};
use crate::charset::single_byte::{SingleByte, Source::Derived};
use crate::charset::tables::Overrides;

${formatRustArray('LEGACY_CHARSETS', '(&str, Charset)', entries)}
${definitions.join('\n\n')}
`,
  }
}

function formatEbcdicPage(page: string): string {
  const charset = `IBM${page}`
  const text = `${execFileSync('iconv', ['-f', charset, '-t', 'UTF-8'], { input: ALL_BYTES })}`
  const others = NON_SURROGATES.map((unit) => String.fromCharCode(unit)).filter(
    (char) => !text.includes(char),
  )
  // With -c, the line of an unmappable character is empty.
  const lines = execFileSync('iconv', ['-c', '-f', 'UTF-8', '-t', charset], {
    input: others.join('\n'),
  })
    .toString('latin1')
    .split(String.fromCharCode(text.indexOf('\n')))
  const encodeOnly = others.flatMap((char, index) =>
    lines[index] ? [`(${formatHex(char.charCodeAt(0))}, ${lines[index].charCodeAt(0)})`] : [],
  )
  return `SingleByte::new("cp${page}", Ebcdic(${formatRustString(text)}, &[${encodeOnly.join(', ')}]))`
}

export function generateFromPackages(): Files {
  return { ...generateFromIconvLite(), ...generateFromIconvLite07() }
}

export function generateFromGlibc(): Files {
  const tables = EBCDIC_PAGES.map(([page]) => formatEbcdicPage(page))
  const labelRows = EBCDIC_PAGES.map(([page, aliases]) => [
    `cp${page}`,
    `${page} csibm${page} ibm${page}`,
    aliases,
  ])
  return {
    [`${GENERATED}/ebcdic.rs`]: `//! ${formatOrigin("the mappings of glibc's iconv")}

use crate::charset::single_byte::{SingleByte, Source::Ebcdic};

${formatRustArray('EBCDIC', 'SingleByte', tables)}
${formatLabelTable('EBCDIC_LABELS', labelRows)}`,
  }
}

if (import.meta.main) {
  for (const [file, content] of Object.entries({
    ...generateFromPackages(),
    ...generateFromGlibc(),
  })) {
    fs.writeFileSync(path.join(import.meta.dirname, '..', file), content)
  }
}
