// What servers send most: short ASCII values and small queries, with one row for each kind.

import fs from 'node:fs'
import path from 'node:path'
import nodeQuerystring from 'node:querystring'
import type { Case, Contender, Context } from '../case.ts'
import { bianma, querystring } from '../library.ts'
import * as peers from '../peers.ts'
import { createText, flatten, nextInt } from '../texts.ts'
import { VALUES, createNumber, createSamples, pickItem, pickWord } from '../values.ts'

type Fields = Record<string, string | number | boolean | string[]>

const KEYS = ['q', 'page', 'sort', 'limit', 'lang', 'user_id', 'category', 'from', 'state', 'type']

/** Returns a generator for each kind of value, with real URLs if they are beside the pages. */
function getValueKinds({ pagesDirectory }: Context): [kind: string, create: () => string][] {
  const kinds = Object.entries(VALUES)
  for (const [kind, name] of [
    ['web URLs', 'web-ascii.txt'],
    ['Wikipedia URLs', 'wikipedia-zh-ja-ru.txt'],
  ]) {
    const file = pagesDirectory && path.join(pagesDirectory, '..', 'urls', name)
    if (!file || !fs.existsSync(file)) continue
    const urls = fs.readFileSync(file, 'utf8').trimEnd().split('\n')
    kinds.push([kind, () => pickItem(urls)])
  }
  return kinds
}

/** Returns an object of `values`, under one of several lists of keys. */
function createFields(...values: (string | number)[]): Fields {
  const firstKey = nextInt(4)
  return Object.fromEntries(
    values.map((value, index) => [
      KEYS[(firstKey + index) % KEYS.length],
      typeof value === 'string' ? flatten(value) : value,
    ]),
  )
}

const SHAPES: Record<string, { create: () => Fields; buildTarget: number; parseTarget?: number }> =
  {
    '1, ASCII': { create: () => createFields(pickWord()), buildTarget: 1.4, parseTarget: 1 },
    '3, ASCII': {
      create: () => createFields(pickWord(), createNumber(), pickWord()),
      buildTarget: 1.4,
      parseTarget: 1.3,
    },
    '3, one Chinese': {
      create: () => createFields(createText('chinese', 4), createNumber(), pickWord()),
      buildTarget: 1.4,
      parseTarget: 1.3,
    },
    '3, a list and a boolean': {
      create: () => ({ ...createFields(pickWord()), tag: [pickWord(), pickWord()], all: true }),
      buildTarget: 1.4,
    },
    '8, ASCII': {
      create: () =>
        createFields(
          ...Array.from({ length: 8 }, (_, index) => (index % 3 ? pickWord() : createNumber())),
        ),
      buildTarget: 1.4,
      parseTarget: 1.3,
    },
    '8, mixed': {
      create: () =>
        createFields(
          createText('chinese', 6),
          createNumber(),
          pickWord(),
          VALUES['two words'](),
          VALUES['redirect URLs'](),
          VALUES.UUIDs(),
          createText('chinese', 12),
          pickWord(),
        ),
      buildTarget: 2,
      parseTarget: 2,
    },
  }

const toQuery = (fields: Fields): string => nodeQuerystring.stringify(fields)
const toFields = (value: string): Fields => createFields(value, createNumber(), pickWord())
const toJson = (value: unknown): string => JSON.stringify(value)
const decodeForm = (escaped: string): string => decodeURIComponent(escaped.replaceAll('+', ' '))

function encodeByPhpRecipe(value: string): string {
  return encodeURIComponent(value)
    .replace(/[!'()*]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`)
    .replace(/%20/g, '+')
}

function setWithUrlClass({ href, value }: { href: string; value: string }): string {
  const url = new URL(href)
  url.searchParams.set('next', value)
  return url.href
}

interface Subject {
  name: string
  run: Contender
  peers: Record<string, Contender>
  /** Converts a sample to the input. */
  prepare?: Contender
  normalize?: Contender
}

const BUILD = {
  peers: {
    querystring: nodeQuerystring.stringify,
    'fast-querystring': peers.fastQuerystring.stringify,
  },
  normalize: decodeForm,
}
const PARSE = {
  peers: { querystring: nodeQuerystring.parse, 'fast-querystring': peers.fastQuerystring.parse },
  prepare: toQuery,
  normalize: toJson,
}
const RECIPE_OPTIONS = { charset: ['utf-8', 'gbk'], charsetField: 'charset' }
const PATH = '/api/search'
const BUILD_URL = {
  peers: {
    template: (query: Fields) => `https://example.com${encodeURI(PATH)}?${toQuery(query)}`,
  },
  normalize: decodeForm,
}

/** Each sample is an object of fields. */
const QUERY_SUBJECTS = {
  buildQuery: { name: 'buildQuery', run: bianma.buildQuery, ...BUILD },
  stringify: { name: 'querystring.stringify', run: querystring.stringify, peers: BUILD.peers },
  parseQuery: { name: 'parseQuery', run: bianma.parseQuery, ...PARSE },
  parse: { name: 'querystring.parse', run: querystring.parse, ...PARSE },
  parseWithOptions: {
    ...PARSE,
    name: 'parseQuery with a charset list and charsetField',
    run: (query) => bianma.parseQuery(query, RECIPE_OPTIONS),
    peers: { querystring: nodeQuerystring.parse },
  },
  buildUrl: {
    name: 'buildUrl',
    run: (query) => bianma.buildUrl({ host: 'example.com', path: PATH, query }),
    ...BUILD_URL,
  },
  buildUrlWithBase: {
    name: 'buildUrl with a base',
    run: (query) => bianma.buildUrl({ base: 'https://example.com', path: PATH, query }),
    ...BUILD_URL,
  },
} satisfies Record<string, Subject>

/** Each sample is one value. */
const VALUE_SUBJECTS: Subject[] = [
  { name: 'encodeURIComponent', run: bianma.encodeURIComponent, peers: { V8: encodeURIComponent } },
  { name: 'encodeURI', run: bianma.encodeURI, peers: { V8: encodeURI } },
  {
    name: 'decodeURIComponent',
    run: bianma.decodeURIComponent,
    peers: { V8: decodeURIComponent },
    prepare: encodeURIComponent,
  },
  { name: 'decodeURI', run: bianma.decodeURI, peers: { V8: decodeURI }, prepare: encodeURI },
  { name: 'phpUrlencode', run: bianma.phpUrlencode, peers: { recipe: encodeByPhpRecipe } },
  {
    name: 'phpUrldecode',
    run: bianma.phpUrldecode,
    peers: { recipe: (value) => decodeURIComponent(value.replace(/\+/g, ' ')) },
    prepare: encodeByPhpRecipe,
  },
  { ...QUERY_SUBJECTS.buildQuery, prepare: toFields },
  { ...QUERY_SUBJECTS.parseQuery, prepare: (value) => toQuery(toFields(value)) },
  { ...QUERY_SUBJECTS.parseWithOptions, prepare: (value) => toQuery(toFields(value)) },
  { ...QUERY_SUBJECTS.buildUrl, prepare: toFields },
  {
    name: 'setQuery',
    run: ({ href, value }) => bianma.setQuery(href, { next: value }),
    peers: { URL: setWithUrlClass },
    prepare: (value) => ({
      href: flatten(`https://example.com/s?${toQuery(toFields(pickWord()))}`),
      value: flatten(value),
    }),
  },
  { name: 'php.urlencode', run: bianma.php.urlencode, peers: { locutus: peers.locutusEncode } },
  {
    name: 'php.urldecode',
    run: bianma.php.urldecode,
    peers: { locutus: peers.locutusDecode },
    prepare: encodeByPhpRecipe,
  },
  {
    name: 'php.http_build_query',
    run: bianma.php.http_build_query,
    peers: { qs: peers.qs.stringify, locutus: peers.locutusBuild },
    prepare: toFields,
    normalize: decodeForm,
  },
  {
    name: 'php.parse_str',
    run: bianma.php.parse_str,
    peers: { qs: peers.qs.parse, locutus: peers.parseWithLocutus },
    prepare: (value) => toQuery(toFields(value)),
    normalize: toJson,
  },
]

const ESCAPE_TARGETS: Record<string, number | undefined> = {
  'two words': 1.25,
  'e-mail addresses': 1.3,
  dates: 1.4,
  UUIDs: 1.4,
  'redirect URLs': 2,
}

function createCase(
  section: string,
  { prepare = (sample) => sample, ...subject }: Subject,
  size: string,
  createSample: () => unknown,
  target?: number,
): Case {
  const createInput = (): unknown => {
    const input = prepare(createSample())
    return typeof input === 'string' ? flatten(input) : input
  }
  const createInputs = () => ({ [size]: createSamples(createInput) })
  return { section, size, target, createInputs, ...subject }
}

export function createCases(context: Context): Case[] {
  const kinds = getValueKinds(context)
  const queryCases = Object.entries(QUERY_SUBJECTS).flatMap(([id, subject]) =>
    Object.entries(SHAPES).map(([size, { create, buildTarget, parseTarget }]) => {
      const commonTarget = size.startsWith('3') && parseTarget !== undefined ? 1 : undefined
      const targets: Record<string, number | undefined> = {
        buildQuery: buildTarget,
        parseQuery: parseTarget,
        parseWithOptions: commonTarget,
        buildUrl: commonTarget,
      }
      return createCase('Everyday queries', subject, size, create, targets[id])
    }),
  )
  const valueCases = VALUE_SUBJECTS.flatMap((subject) =>
    kinds.map(([kind, create]): Case => {
      const item = createCase('Everyday values', subject, kind, create)
      if (subject.name === 'encodeURIComponent') return { ...item, target: ESCAPE_TARGETS[kind] }
      if (subject.name !== 'buildQuery') return item
      return { ...item, target: 1.4, isExtended: !['two words', 'redirect URLs'].includes(kind) }
    }),
  )
  return [...queryCases, ...valueCases]
}
