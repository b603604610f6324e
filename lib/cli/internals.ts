// For the tests and the fuzzer.

export { getEncoding } from '../charset/encodings.ts'
export { Splicer, StreamEditFinder } from './declarations/rewrite.ts'
export { getTargetEncoding } from './labels.ts'
export { parseSettings } from './settings.ts'
