export { CharacterSet } from './character-set.ts'
export {
  encodeURIComponent,
  encodeURI,
  decodeURIComponent,
  decodeURI,
  phpUrlencode,
  phpUrldecode,
} from './drop-ins.ts'
export { percentEncode, percentDecode, percentDecodeBytes } from './index.ts'
export type { Dialect } from './dialects.ts'
export type * from './types.ts'
