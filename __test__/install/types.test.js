// The installed package's typings, under --strict.
'use strict'

const assert = require('node:assert/strict')
const fs = require('node:fs')
const path = require('node:path')
const { test } = require('node:test')
const { devDependencies } = require('../../package.json')
const {
  runNode,
  createProject,
  runCommand,
  getTarball,
  resolveBin,
  writeFiles,
} = require('../support/project.js')

const TARBALL = `file:${getTarball()}`
const NODE_TYPES = { '@types/node': devDependencies['@types/node'] }
const STRICT = ['--strict', '--exactOptionalPropertyTypes', '--target', 'es2022']
const NODE_NEXT = ['--module', 'nodenext']
const BUNDLER = ['--module', 'preserve', '--moduleResolution', 'bundler']

const runTsc = (directory, ...args) =>
  runCommand(directory, resolveBin('tsc'), ...STRICT, '--types', 'node', ...args)
const assertCompiles = (directory, ...args) =>
  assert.equal(runTsc(directory, '--noEmit', ...args), '')

const directory = createProject(
  { dependencies: { bianma: TARBALL, ...NODE_TYPES } },
  'install/fixtures/usage.ts',
  'install/fixtures/web.ts',
)
runCommand(directory, 'npm', 'install', '--ignore-scripts')

test('a program compiles and runs, as an ES module and as CommonJS', () => {
  for (const extension of ['mts', 'cts'])
    fs.copyFileSync(path.join(directory, 'usage.ts'), path.join(directory, `usage.${extension}`))
  runTsc(directory, ...NODE_NEXT, 'usage.mts', 'usage.cts')
  assertCompiles(directory, ...BUNDLER, 'usage.ts')
  for (const file of ['usage.mjs', 'usage.cjs'])
    assert.equal(runNode(directory, file), 'https://h/?wd=%D6%D0%CE%C4&tags=a a=1 /?a=1 a=1 / 1')
})

test("bytes suit fetch and Blob, and the 'encoding' event is typed", () => {
  for (const libraries of ['es2022', 'es2022,dom'])
    assertCompiles(directory, ...BUNDLER, '--lib', libraries, 'web.ts')
})

test('labels autocomplete, and any other string is still allowed', () => {
  // An editor suggests a union's literals. A union with plain `string` has lost them.
  const names = ['utf-8', 'utf-16le', 'gbk', 'gb18030', 'euc-kr', 'windows-1251', 'iso-8859-2']
  writeFiles(directory, {
    'labels.ts': `import { decode, encode, percentEncode } from 'bianma'
      type Literals<T> = T extends string ? (string extends T ? never : T) : never
      type Charset = NonNullable<Parameters<typeof percentEncode>[1]>['charset']
      export const decoding: Literals<Parameters<typeof decode>[1]>[] = ${JSON.stringify(names)}
      export const encoding: Literals<Parameters<typeof encode>[1]>[] = ['utf-8', 'gb2312', 'big5']
      export const escaping: Literals<Charset>[] = ['utf-8', 'gbk', 'shift_jis']
      export const other = (label: string) => decode(encode('a', label), label)`,
  })
  assertCompiles(directory, ...BUNDLER, 'labels.ts')
})

test("code that is written against iconv-lite's typings compiles", () => {
  const source = fs.readFileSync(path.join(__dirname, 'fixtures', 'iconv-user.ts'), 'utf8')
  writeFiles(directory, { 'iconv-user.mts': source.replaceAll("'iconv-lite'", "'bianma'") })
  assertCompiles(directory, ...NODE_NEXT, 'iconv-user.mts')
})

/** The types that version 0.2.0 exported. */
const RELEASED_TYPES = {
  bianma: `Bytes Encoding CommonLabel NodeBuffer DataError DecodeOptions EncodeOptions WithoutHandler
    DecoderStream EncoderStream Codec CollectingStream StreamOptions TextDecoderOptions
    Dialect Scalar CharsetOption PercentEncodeOptions UnescapeOptions PercentDecodeOptions
    QueryScalar QueryValue QueryParams SetQueryOptions BuildQueryOptions ParseQueryOptions
    UrlParts HttpBuildQueryOptions ParseStrOptions PhpValue EncodingSource RankedEncoding
    DecodedPage DetectOptions DecodeHtmlOptions DecodeResponseOptions PageStream
    RepairOptions BuiltinEncoding Iconv`,
  'bianma/querystring': `StringifyOptions ParseOptions ParsedUrlQuery ParsedUrlQueryInput`,
  'bianma/iconv-lite-0.7': `Encoding DecodeOptions EncodeOptions Options EncoderStream DecoderStream Codec`,
}

test('every released type name is exported, to import and to require', () => {
  const source = Object.entries(RELEASED_TYPES)
    .map(([entry, names], index) => {
      const specifiers = names.split(/\s+/).map((name) => `${name} as ${name}${index}`)
      return `export type { ${specifiers} } from '${entry}'\nimport entry${index} from '${entry}'`
    })
    .concat('export type Qualified = [entry0.Bytes, entry1.ParseOptions, entry2.Options]')
    .join('\n')
  writeFiles(directory, { 'names.mts': source, 'names.cts': source })
  assertCompiles(directory, ...NODE_NEXT, 'names.mts', 'names.cts')
})

test("without Node's typings, the results are still typed", () => {
  const project = createProject(
    { dependencies: { bianma: TARBALL } },
    'install/fixtures/without-node.ts',
  )
  runCommand(project, 'npm', 'install', '--ignore-scripts')
  fs.copyFileSync(path.join(project, 'without-node.ts'), path.join(project, 'without-node.mts'))
  for (const args of [
    [...BUNDLER, 'without-node.ts'],
    [...NODE_NEXT, 'without-node.mts'],
  ]) {
    assert.equal(runCommand(project, resolveBin('tsc'), ...STRICT, '--noEmit', ...args), '')
  }
})
