// Percent-encoding and astral references, by length.

import querystring from 'node:querystring'
import type { CallCase, Case, Contender } from '../case.ts'
import { bianma } from '../library.ts'
import * as peers from '../peers.ts'
import { SIZES, type Script, createText, createTextInputs, flatten, nextInt } from '../texts.ts'

const DEFAULT_SCRIPTS: Script[] = ['plain', 'markup', 'chinese']

const encodeByPhpRecipe = (text: string): string =>
  encodeURIComponent(text)
    .replace(/!/g, '%21')
    .replace(/'/g, '%27')
    .replace(/\(/g, '%28')
    .replace(/\)/g, '%29')
    .replace(/\*/g, '%2A')
    .replace(/%20/g, '+')

const escapeByRecipe = (text: string): string =>
  text.replace(/[\ud800-\udbff][\udc00-\udfff]/g, (pair) => `&#${pair.codePointAt(0)};`)

const unescapeByRecipe = (text: string): string =>
  text.replace(/&#(\d{5,7});/g, (_, digits) => String.fromCodePoint(+digits))

interface Details {
  /** Converts a text to the input. */
  prepare?: (text: string) => string
  scripts?: Script[]
  /** By length. */
  targets?: Record<number, number>
  isExtended?: boolean
}

function createLengthCases(
  name: string,
  run: Contender,
  contenders: Record<string, Contender>,
  { prepare, scripts = DEFAULT_SCRIPTS, targets = {}, isExtended }: Details = {},
): CallCase[] {
  return [8, 32, 256, 4096, SIZES['16 MB']].map((length) => ({
    section: 'Escaping',
    name,
    size: length === SIZES['16 MB'] ? '16 MB' : `${length}`,
    createInputs: createTextInputs(scripts, length, prepare && ((text) => flatten(prepare(text)))),
    run,
    peers: contenders,
    target: targets[length],
    isExtended,
  }))
}

const RFC3986 = { dialect: 'rfc3986' } as const
const GBK = { charset: 'gbk' }
const WITHIN_30_PERCENT = 1 / 1.3

export const createCases = (): Case[] => [
  {
    section: 'Escaping',
    name: 'encodeURIComponent',
    size: '2 to 8 Chinese characters',
    createInputs: () => ({
      chinese: Array.from({ length: 128 }, () => createText('chinese', 2 + nextInt(7))),
    }),
    run: bianma.encodeURIComponent,
    peers: { V8: encodeURIComponent },
    target: 2.5,
  },
  ...createLengthCases(
    'encodeURIComponent',
    bianma.encodeURIComponent,
    { V8: encodeURIComponent },
    { targets: { 8: 1.3, 32: 2, 256: 7, 4096: 10 } },
  ),
  ...createLengthCases(
    'encodeURIComponent, other scripts',
    bianma.encodeURIComponent,
    { V8: encodeURIComponent },
    { scripts: ['russian', 'french', 'emoji'] },
  ),
  ...createLengthCases('encodeURI', bianma.encodeURI, { V8: encodeURI }),
  ...createLengthCases(
    'decodeURIComponent',
    bianma.decodeURIComponent,
    { V8: decodeURIComponent },
    { prepare: encodeURIComponent, targets: { 8: 2, 32: 4, 256: 8 } },
  ),
  ...createLengthCases(
    'decodeURIComponent, other scripts',
    bianma.decodeURIComponent,
    { V8: decodeURIComponent },
    { prepare: encodeURIComponent, scripts: ['russian', 'french', 'emoji'] },
  ),
  ...createLengthCases(
    'decodeURIComponent, partly escaped',
    bianma.decodeURIComponent,
    { V8: decodeURIComponent },
    { prepare: (text) => text.replaceAll(' ', '%20'), scripts: ['korean', 'french'] },
  ),
  ...createLengthCases(
    'decodeURI',
    bianma.decodeURI,
    { V8: decodeURI },
    { prepare: encodeURIComponent },
  ),
  ...createLengthCases(
    'phpUrlencode',
    bianma.phpUrlencode,
    { recipe: encodeByPhpRecipe },
    { targets: { 8: 4, 256: 12 } },
  ),
  ...createLengthCases(
    'phpUrldecode',
    bianma.phpUrldecode,
    { recipe: (text) => decodeURIComponent(text.replace(/\+/g, ' ')) },
    { prepare: encodeByPhpRecipe },
  ),
  ...createLengthCases(
    'percentEncode with options',
    (text) => bianma.percentEncode(text, RFC3986),
    { 'our encodeURIComponent': bianma.encodeURIComponent },
    {
      prepare: (text) => text.replaceAll('!', '?'),
      targets: { 32: WITHIN_30_PERCENT, 256: WITHIN_30_PERCENT, 4096: WITHIN_30_PERCENT },
      isExtended: true,
    },
  ),
  ...createLengthCases(
    'percentEncode, GBK',
    (text) => bianma.percentEncode(text, { charset: 'gbk', dialect: 'java' }),
    { urlencode: (text) => peers.urlencode.encode(text, 'gbk') },
    { scripts: ['chinese'] },
  ).slice(0, -1),
  ...createLengthCases(
    'percentDecode',
    bianma.percentDecode,
    { querystring: querystring.unescape },
    { prepare: encodeURIComponent },
  ),
  ...createLengthCases(
    'percentDecode, GBK',
    (text) => bianma.percentDecode(text, GBK),
    { urlencode: (text) => peers.urlencode.decode(text, 'gbk') },
    { prepare: (text) => bianma.percentEncode(text, GBK) },
  ).slice(0, -1),
  ...createLengthCases(
    'percentDecodeBytes',
    bianma.percentDecodeBytes,
    { querystring: Reflect.get(querystring, 'unescapeBuffer') },
    { prepare: encodeURIComponent },
  ),
  ...createLengthCases('php.urlencode', bianma.php.urlencode, { locutus: peers.locutusEncode }),
  ...createLengthCases('php.rawurlencode', bianma.php.rawurlencode, {
    locutus: peers.locutusRawEncode,
  }),
  ...createLengthCases(
    'php.urldecode',
    bianma.php.urldecode,
    { locutus: peers.locutusDecode },
    { prepare: encodeByPhpRecipe },
  ),
  ...createLengthCases(
    'php.rawurldecode',
    bianma.php.rawurldecode,
    { locutus: peers.locutusRawDecode },
    { prepare: encodeURIComponent },
  ),
  ...createLengthCases(
    'utf16toEntities',
    bianma.utf16toEntities,
    { recipe: escapeByRecipe },
    { scripts: ['emoji'], targets: { 256: 3, 4096: 3 } },
  ),
  ...createLengthCases(
    'utf16toEntities, no emoji',
    bianma.utf16toEntities,
    { recipe: escapeByRecipe },
    { scripts: ['english', 'chinese'] },
  ),
  ...createLengthCases(
    'escapeAstral',
    bianma.escapeAstral,
    { recipe: escapeByRecipe },
    { scripts: ['emoji'] },
  ),
  ...createLengthCases(
    'unescapeAstral',
    bianma.unescapeAstral,
    { recipe: unescapeByRecipe },
    { scripts: ['emoji'], prepare: escapeByRecipe },
  ),
]
