// Generated from lib/compat/querystring.ts by `npm run types`. Do not edit.

import entry = require('./querystring.js')
export {
  escape,
  unescape,
  unescapeBuffer,
  stringify,
  encode,
  parse,
  decode,
} from './querystring.js'
export type {
  StringifyOptions,
  ParseOptions,
  ParsedUrlQuery,
  ParsedUrlQueryInput,
  Querystring,
} from './querystring.js'
export default entry
