// The packages that bianma is measured against. Several have no typings, so all are untyped here.

import { createRequire } from 'node:module'

const require = createRequire(import.meta.url)

export const iconv = require('iconv-lite').default
export const iconv07 = require('iconv-lite-0.7')
export const exodus = require('@exodus/bytes/encoding.js')
export const exodusMulti = require('@exodus/bytes/multi-byte.js')
export const exodusSingle = require('@exodus/bytes/single-byte.js')
export const sniffer = require('encoding-sniffer')
export const jschardet = require('jschardet')
export const fastQuerystring = require('fast-querystring')
export const urlencode = require('urlencode')
export const qs = require('qs')
export const whatwgUrl = require('whatwg-url')
export const locutusBuild = require('locutus/php/url/http_build_query').http_build_query
export const locutusParse = require('locutus/php/strings/parse_str').parse_str
export const locutusEncode = require('locutus/php/url/urlencode').urlencode
export const locutusRawEncode = require('locutus/php/url/rawurlencode').rawurlencode
export const locutusDecode = require('locutus/php/url/urldecode').urldecode
export const locutusRawDecode = require('locutus/php/url/rawurldecode').rawurldecode
export function parseWithLocutus(query: string): object {
  const result = {}
  locutusParse(query, result)
  return result
}
