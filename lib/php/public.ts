export type { HttpBuildQueryOptions } from './http-build-query.ts'
export { type PhpFunctions, php } from './index.ts'
export type { ParseStrOptions, PhpValue } from './parse-str.ts'
