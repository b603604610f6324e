// How the time and memory of each function grow with its worst-case input. Linear growth is 10x.

import { execFileSync } from 'node:child_process'
import type { Contender } from './case.ts'
import { bianma } from './library.ts'
import { flatten } from './texts.ts'

interface Cost {
  firstCall: number
  repeatedCall: number
  memory: number
}

const repeatText = (pattern: string) => (length: number) =>
  flatten(pattern.repeat(length / pattern.length))
const repeatBytes = (pattern: string) => (length: number) => Buffer.alloc(length, pattern, 'latin1')

const UNLIMITED = { maxKeys: Infinity, maxVars: Infinity }

const CASES: Record<string, [createInput: (length: number) => unknown, run: Contender]> = {
  'Buffer.from, for comparison': [repeatText('%'), (text) => Buffer.from(text, 'utf16le')],
  'encodeURIComponent, all `%`': [repeatText('%'), bianma.encodeURIComponent],
  'decodeURIComponent, escapes between literals': [repeatText('%20中'), bianma.decodeURIComponent],
  'percentDecode, all `%`': [repeatText('%'), bianma.percentDecode],
  'percentDecodeBytes, all `%`': [repeatText('%'), bianma.percentDecodeBytes],
  'percentEncode, all unmappable': [
    repeatText('😀'),
    (text) => bianma.percentEncode(text, { charset: 'gbk' }),
  ],
  'percentEncode, all kept escapes': [
    repeatText('%41 '),
    (text) => bianma.percentEncode(text, { keepEscapes: true }),
  ],
  'decode, all errors': [
    repeatBytes('\xff'),
    (bytes) => bianma.decode(bytes, 'gbk', { defaultCharUnicode: '??' }),
  ],
  'decode UTF-7, all `+`': [repeatBytes('+ '), (bytes) => bianma.decode(bytes, 'utf-7')],
  'encode, all to a handler': [
    repeatText('😀'),
    (text) => bianma.encode(text, 'gbk', { invalidCharHandler: () => '?' }),
  ],
  'transcode, all errors': [
    repeatBytes('\x81\x30'),
    (bytes) => bianma.transcode(bytes, 'utf-8', 'big5'),
  ],
  'parseQuery, all `&`': [repeatText('&'), bianma.parseQuery],
  'parseQuery, one key': [repeatText('a=%41&'), (query) => bianma.parseQuery(query, UNLIMITED)],
  'php.parse_str, all `[]`': [
    repeatText('a[]=1&'),
    (query) => bianma.php.parse_str(query, UNLIMITED),
  ],
  'buildQuery, one key': [(length) => ({ a: Array(length / 4).fill('&') }), bianma.buildQuery],
  'php.http_build_query, one list': [
    (length) => ({ a: Array(length / 16).fill('&') }),
    bianma.php.http_build_query,
  ],
  'buildUrl, all `/`': [repeatText('/'), (path) => bianma.buildUrl({ host: 'h', path: [path] })],
  'setQuery, all `&`': [repeatText('&'), (query) => bianma.setQuery(`?${query}`, { a: 1 })],
  'resolveUrl, all spaces': [
    (length) => repeatText(' ')(length / 4),
    (query) => bianma.resolveUrl(`?${query}中`, 'http://h/', { charset: 'gbk' }),
  ],
  'decodeHtml, all `<`': [repeatBytes('<'), bianma.decodeHtml],
  'decodeHtml, all errors': [repeatBytes('<meta \xff'), bianma.decodeHtml],
  'decodeText, UTF-8 between errors': [repeatBytes('\xe4\xb8\xad \xff'), bianma.decodeText],
  'decodeText, alternating encodings': [repeatBytes('\xd0\xbb\n\xe9\n'), bianma.decodeText],
  'decodeText, all line feeds': [repeatBytes('\n'), bianma.decodeText],
  'escapeAstral, all references': [repeatText('&#38;#38;'), bianma.escapeAstral],
  'unescapeAstral, all `&#`': [repeatText('&#'), bianma.unescapeAstral],
}

export const GROWTH_CASE_NAMES = Object.keys(CASES)

const runInChildProcess = (...args: string[]): Cost =>
  JSON.parse(execFileSync(process.execPath, [import.meta.filename, ...args], { encoding: 'utf8' }))

/** Measures the time and peak memory of a first call, and the best time of the next two. */
function measureCost(name: string, length: number): Cost {
  const [createInput, run] = CASES[name]
  for (let pass = 0; pass < 10; pass++) run(createInput(4000))
  const initialRss = process.memoryUsage.rss()
  const input = createInput(length)
  const timeCall = () => {
    const start = performance.now()
    run(input)
    return performance.now() - start
  }
  const firstCall = timeCall()
  const memory = process.resourceUsage().maxRSS * 1024 - initialRss
  return { firstCall, repeatedCall: Math.min(timeCall(), timeCall()), memory }
}

function compareCosts(name: string): Cost {
  const [small, large] = [2e6, 2e7].map((length) =>
    Array.from({ length: 3 }, () => runInChildProcess(name, String(length))),
  )
  const getFactor = (key: keyof Cost) =>
    Math.min(...large.map((cost) => cost[key])) / Math.min(...small.map((cost) => cost[key]))
  return {
    firstCall: getFactor('firstCall'),
    repeatedCall: getFactor('repeatedCall'),
    memory: getFactor('memory'),
  }
}

/**
 * Returns the factor by which each cost grows for ten times the input. A small intermediate process
 * starts the measured ones, because a process's peak memory includes the size of its parent.
 */
export const measureGrowth = (name: string): Cost => runInChildProcess(name)

if (import.meta.main) {
  const [name, length] = process.argv.slice(2)
  console.log(JSON.stringify(length ? measureCost(name, Number(length)) : compareCosts(name)))
}
