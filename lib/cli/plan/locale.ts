// The legacy charsets that the user's locale makes likely.

import { type EncodingInfo, findEncoding, getEncoding } from '../../charset/encodings.ts'

/** By script, or by language for the Latin script. English is every system's default, so it has none. */
const LEGACY_CHARSETS: Record<string, string> = {
  Hans: 'gbk',
  Hant: 'big5',
  Jpan: 'shift_jis euc-jp',
  Kore: 'euc-kr',
  Cyrl: 'windows-1251 koi8-r ibm866',
  Grek: 'windows-1253 iso-8859-7',
  Hebr: 'windows-1255',
  Arab: 'windows-1256',
  Thai: 'windows-874',
  'bs cs hr hu pl ro sk sl sq sr': 'windows-1250 iso-8859-2',
  'ca da de es eu fi fo fr ga gl is it nb nl nn no pt sv': 'windows-1252',
  'az tr': 'windows-1254',
  'et lt lv': 'windows-1257',
  vi: 'windows-1258',
}

function getLocaleName(): string {
  const { LC_ALL, LC_CTYPE, LANG } = process.env
  const name = LC_ALL || LC_CTYPE || LANG
  if (name) return name
  return process.platform === 'win32' ? Intl.DateTimeFormat().resolvedOptions().locale : 'C'
}

export function getLocaleEncodings(): EncodingInfo[] {
  const [, language, region, codeset] =
    /^([a-z]{2,3})(?:[-_](?:[A-Z][a-z]{3}-)?([A-Z]{2}))?(?:\.([\w-]+))?(?:@|$)/.exec(
      getLocaleName(),
    ) ?? []
  if (language === undefined) return []
  const encoding = codeset === undefined ? undefined : findEncoding(codeset)
  if (encoding?.isLegacy) return [encoding]
  const { script } = new Intl.Locale(language, { region }).maximize()
  const key = script === 'Latn' ? language : String(script)
  const row = Object.entries(LEGACY_CHARSETS).find(([keys]) => keys.split(' ').includes(key))
  return row?.[1].split(' ').map((label) => getEncoding(label)) ?? []
}
