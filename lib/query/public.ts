export { buildQuery } from './build-query.ts'
export { type EncodedFormData, encodeFormData } from './form-data.ts'
export { type QueryInput, parseQuery, parseQueryEntries } from './parse-query.ts'
export type {
  ArrayFormat,
  BuildQueryOptions,
  EncodeCharsetOptions,
  NestedFormat,
  ParseQueryOptions,
  QueryCharsetOptions,
  QueryParams,
  QueryScalar,
  QueryValue,
  SetQueryOptions,
  TemporalValue,
} from './types.ts'
