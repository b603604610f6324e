import querystring from 'node:querystring'
import type { CallCase, Case, Contender } from '../case.ts'
import { bianma, querystring as bianmaQuerystring } from '../library.ts'
import * as peers from '../peers.ts'
import { createText, flatten } from '../texts.ts'
import { createNumber, createSamples, pickWord } from '../values.ts'

type Fields = Record<string, string>

const { qs, urlencode, whatwgUrl } = peers
const GBK = { charset: 'gbk' }
const BASE = 'https://example.com/news/index.html'
const KEYS = ['keyword', 'page', 'sort', 'city', 'redirect_uri', 'token', 'title', 'lang']
const VALUES = [
  () => createText('chinese', 6),
  () => createText('plain', 2),
  () => createText('plain', 9),
  () => createText('chinese', 3),
  () => flatten(`https://example.com/${createText('plain', 8)}?from=${createText('plain', 6)}`),
  () => createText('plain', 32),
  () => createText('chinese', 16),
  () => createText('plain', 5),
]

function createFields(count: number): Fields {
  return Object.fromEntries(
    Array.from({ length: count }, (_, index) => [
      KEYS[index % 8] + (index < 8 ? '' : index),
      VALUES[index % 8](),
    ]),
  )
}

const toJson = (value: unknown): string => JSON.stringify(value)
const toQuery = (fields: Fields): string => flatten(bianma.buildQuery(fields))

/** Puts half of the values in a nested object, and the others in an array. */
function nestFields(fields: Fields): object {
  const entries = Object.entries(fields)
  const half = entries.length / 2
  const filter = Object.fromEntries(entries.slice(0, half))
  return { filter, tags: entries.slice(half).map(([, value]) => value) }
}

function createForm(fields: Fields): FormData {
  const form = new FormData()
  for (const [name, value] of Object.entries(fields)) form.append(name, value)
  return form
}

function setWithUrlClass(href: string): string {
  const url = new URL(href)
  url.searchParams.set('page', '2')
  return url.href
}

/** A multipart body of text fields, without the escaping of names or line breaks. */
function encodeWithIconv(form: FormData): Blob {
  const boundary = `----------${crypto.randomUUID().replaceAll('-', '')}`
  let body = ''
  for (const [name, value] of form) {
    body += `--${boundary}\r\nContent-Disposition: form-data; name="${name}"\r\n\r\n${value}\r\n`
  }
  const type = `multipart/form-data; boundary=${boundary}`
  return new Blob([peers.iconv.encode(`${body}--${boundary}--\r\n`, 'gbk')], { type })
}

interface Subject extends Omit<CallCase, 'section' | 'createInputs'> {
  /** Converts an object of fields to the input. */
  prepare?: Contender
}

/** The default run has the row of 8 fields. */
function createSizedCases({ prepare = (fields) => fields, target, ...subject }: Subject): Case[] {
  return [2, 8, 500].map((count) => ({
    section: 'Queries and URLs',
    size: `${count} fields`,
    createInputs: () => ({
      mixed: Array.from({ length: count > 8 ? 8 : 128 }, () => prepare(createFields(count))),
    }),
    target: count > 2 ? target : undefined,
    isExtended: count !== 8,
    ...subject,
  }))
}

function createNestedSubject(
  arrayFormat: 'repeat' | 'brackets' | 'indices' | 'comma',
  nested: 'brackets' | 'dots',
): Subject {
  const options = { arrayFormat, nested, dialect: 'rfc3986' } as const
  const qsOptions = { arrayFormat, allowDots: nested === 'dots' }
  return {
    name: `buildQuery, nested ${nested}, arrays as ${arrayFormat}`,
    prepare: nestFields,
    run: (data) => bianma.buildQuery(data, options),
    peers: { qs: (data) => qs.stringify(data, qsOptions) },
    target: 3,
  }
}

const PHP_BUILD = {
  run: bianma.php.http_build_query,
  peers: { qs: qs.stringify, locutus: peers.locutusBuild },
}
const PHP_PARSE = {
  run: bianma.php.parse_str,
  peers: { qs: qs.parse, locutus: peers.parseWithLocutus },
  normalize: toJson,
}

const SUBJECTS: Subject[] = [
  {
    name: 'buildQuery',
    run: bianma.buildQuery,
    peers: {
      querystring: querystring.stringify,
      'fast-querystring': peers.fastQuerystring.stringify,
      URLSearchParams: (fields) => new URLSearchParams(fields).toString(),
    },
  },
  {
    name: 'parseQuery',
    prepare: toQuery,
    run: bianma.parseQuery,
    peers: { querystring: querystring.parse, 'fast-querystring': peers.fastQuerystring.parse },
    normalize: toJson,
  },
  {
    name: 'parseQueryEntries',
    prepare: toQuery,
    run: bianma.parseQueryEntries,
    peers: { URLSearchParams: (query) => [...new URLSearchParams(query)] },
    target: 2,
  },
  {
    name: 'buildQuery, GBK',
    run: (fields) => bianma.buildQuery(fields, GBK),
    peers: { urlencode: (fields) => urlencode.stringify(fields, GBK) },
    normalize: (query) => bianma.percentDecodeBytes(query),
    target: 5,
  },
  {
    name: 'parseQuery, GBK',
    prepare: (fields) => bianma.buildQuery(fields, GBK),
    run: (query) => bianma.parseQuery(query, GBK),
    peers: { urlencode: (query) => urlencode.parse(query, GBK) },
    normalize: toJson,
    target: 5,
  },
  createNestedSubject('indices', 'brackets'),
  createNestedSubject('brackets', 'brackets'),
  createNestedSubject('repeat', 'dots'),
  createNestedSubject('comma', 'dots'),
  { name: 'php.http_build_query', ...PHP_BUILD },
  {
    name: 'php.http_build_query, nested',
    prepare: (fields) => ({ order: fields }),
    target: 3,
    ...PHP_BUILD,
  },
  { name: 'php.parse_str', prepare: toQuery, ...PHP_PARSE },
  {
    name: 'php.parse_str, nested',
    prepare: (fields) => bianma.php.http_build_query({ order: fields }),
    target: 3,
    ...PHP_PARSE,
  },
  {
    name: 'querystring.unescapeBuffer',
    prepare: toQuery,
    run: (query) => bianmaQuerystring.unescapeBuffer(query),
    peers: { querystring: Reflect.get(querystring, 'unescapeBuffer') },
  },
  {
    name: 'encodeFormData, GBK',
    prepare: createForm,
    run: (form) => bianma.encodeFormData(form, GBK).body,
    peers: { 'iconv-lite': encodeWithIconv },
    // The boundaries are random.
    normalize: (body: Blob) => body.size,
    target: 1,
  },
  {
    name: 'setQuery',
    prepare: (fields) => flatten(`${BASE}?${toQuery(fields)}`),
    run: (href) => bianma.setQuery(href, { page: 2 }),
    peers: { URL: setWithUrlClass },
  },
  {
    name: 'resolveUrl, ASCII link on a GBK page',
    prepare: (fields) => flatten(`../s?${toQuery(fields)}`),
    run: (href) => bianma.resolveUrl(href, BASE, GBK),
    peers: { URL: (href) => new URL(href, BASE).href },
    target: 0.9,
  },
  {
    name: 'resolveUrl, GBK',
    prepare: (fields) => flatten(`../s?${Object.values(fields).join('&')}`),
    run: (href) => bianma.resolveUrl(href, BASE, GBK),
    peers: {
      'whatwg-url': (href) =>
        whatwgUrl.serializeURL(
          whatwgUrl.parseURL(href, { baseURL: whatwgUrl.parseURL(BASE), encoding: 'gbk' }),
        ),
    },
  },
]

export function createCases(): Case[] {
  const linkCase: Case = {
    section: 'Queries and URLs',
    name: 'resolveUrl, ASCII link on a GBK page',
    size: 'no query',
    createInputs: () => ({
      path: createSamples(() => flatten(`/${pickWord()}/${createNumber()}.html`)),
    }),
    run: (href) => bianma.resolveUrl(href, BASE, GBK),
    peers: { URL: (href) => new URL(href, BASE).href },
    target: 0.9,
  }
  return [...SUBJECTS.flatMap(createSizedCases), linkCase]
}
