'use strict'

const { spawnSync } = require('node:child_process')
const { createHash } = require('node:crypto')
const { once } = require('node:events')
const fs = require('node:fs')
const http = require('node:http')
const path = require('node:path')

const ROOT = path.join(__dirname, '..', '..')
const DATA = path.join(ROOT, '..', 'shared', 'data')

/** Test options that skip when something is missing, except in CI, where the test then fails. */
const needs = (isPresent, requirement) => ({
  skip: !isPresent && !process.env.CI && `needs ${requirement}`,
})
const needsData = needs(fs.existsSync(DATA), '../shared/data')
const needsProgram = (name) => needs(!spawnSync(name, ['--version']).error, name)

/** Test options that skip, in CI too, where the runtime cannot do what the test measures. */
const needsCapability = (isSupported, requirement) => ({
  skip: !isSupported && `needs ${requirement}`,
})
const needsNode = needsCapability(!process.versions.bun && !process.versions.deno, 'Node itself')
/** Bun ignores V8's flags, so a test of a heap limit could not fail there. */
const needsV8 = needsCapability(!process.versions.bun, "V8's flags")
/** Deno's Buffer makes even a huge string inside V8's heap. */
const needsExternalStrings = needsCapability(!process.versions.deno, "strings outside V8's heap")
const needsPlatform = (platform) => needsCapability(process.platform === platform, platform)
/** Wine has no NTFS streams or ACLs, and takes minutes for a directory of many files. */
const needsRealOs = needsCapability(!process.env.BIANMA_TEST_WINE, 'Windows itself, not Wine')
/** A shell, `ulimit`, signals, /dev and file modes. */
const needsLinux = needsCapability(process.platform === 'linux', 'Linux')
/** Under qemu, the emulator's own memory counts too, it ignores limits, and it is slow. */
const needsRealCpu = needsCapability(!process.env.BIANMA_TEST_EMULATED, 'a real CPU')
const needsAll = (...options) => ({ skip: options.find(({ skip }) => skip)?.skip ?? false })

const readData = (file, encoding) => fs.readFileSync(path.join(DATA, file), encoding)
const readCases = (file) => JSON.parse(readData(file)).filter((item) => typeof item === 'object')

function readTable(file) {
  const [names, ...rows] = readData(file, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => line.split('\t'))
  return rows.map((row) => Object.fromEntries(names.map((name, column) => [name, row[column]])))
}

const readPages = (directory = 'pages') =>
  readTable(`${directory}/MANIFEST.tsv`).map((row) => ({
    file: row.file,
    encoding: row.encoding,
    hash: row.sha256_of_decoded_utf8,
    bytes: readData(`${directory}/${row.file}`),
  }))

const sha256 = (text) => createHash('sha256').update(text).digest('hex')
const hex = (digits) => Buffer.from(digits, 'hex')
const latin1 = (text) => Buffer.from(text, 'latin1')
const range = (length) => Array.from({ length }, (_, index) => index)

/** Concatenates bytes and the UTF-8 of strings. */
const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)))

/** Every code point, surrogates included, as strings of up to `size` of them. */
function* allCodePoints(size, separator = '') {
  for (let first = 0; first < 0x110000; first += size) {
    const points = range(Math.min(size, 0x110000 - first)).map((offset) => first + offset)
    yield points.map((point) => String.fromCodePoint(point)).join(separator)
  }
}

/** A seeded source of random choices. */
function createRandom(seed) {
  const nextInt = (limit) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0
    return Math.floor((seed / 2 ** 32) * limit)
  }
  const pick = (items) => items[nextInt(items.length)]
  const text = (fragments, maxCount) =>
    range(nextInt(maxCount + 1))
      .map(() => pick(fragments))
      .join('')
  /** Splits a string or bytes into chunks, some of them empty. */
  const split = (input) => {
    const chunks = []
    for (let start = 0, end; start < input.length; start = end) {
      end = start + nextInt(pick([2, 5, 80]))
      chunks.push(input.slice(start, end))
    }
    return chunks
  }
  return { nextInt, pick, text, split }
}

const WELL_FORMED = [
  ...'aZ09 +%&=?#/\\:;@[].~*\'"<-_\n\t\0é€я中文镕한ｱ😀𠮷',
  '%41',
  '%E4%B8',
  'word',
]
const ANY_TEXT = [...WELL_FORMED, '\ud83d', '\ude00']

function splitIntoChunks(input, size) {
  return range(Math.ceil(input.length / size)).map((index) =>
    input.slice(index * size, (index + 1) * size),
  )
}

/** Returns the result of `call`, or the class name of the error that it throws. */
function captureResult(call) {
  try {
    return call()
  } catch (error) {
    return { thrown: error.name }
  }
}

/** Starts a server on loopback for the length of the test, and returns its URL. */
async function startServer(t, handler) {
  const server = http.createServer(handler).listen(0, '127.0.0.1')
  await once(server, 'listening')
  t.after(() => server.close().closeAllConnections())
  return `http://127.0.0.1:${server.address().port}`
}

/** Returns a loopback port for a child process to listen on. */
async function findFreePort() {
  const server = http.createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return port
}

/** Runs a function in a new process, with the package as its first argument. It returns JSON. */
function runInChildProcess(main, { args = [], flags = [], env = {}, prefix = [] } = {}) {
  const source = `Promise.resolve((${main})(require(${JSON.stringify(ROOT)}), ...${JSON.stringify(args)}))
    .then((result) => console.log(JSON.stringify(result)))`
  const [command, ...rest] = [...prefix, process.execPath, ...flags, '-e', source]
  const child = spawnSync(command, rest, { encoding: 'utf8', env: { ...process.env, ...env } })
  if (child.status !== 0) throw new Error(`exit ${child.status ?? child.signal}: ${child.stderr}`)
  return JSON.parse(child.stdout)
}

module.exports = {
  ROOT,
  WELL_FORMED,
  ANY_TEXT,
  needsData,
  needsProgram,
  needsNode,
  needsV8,
  needsExternalStrings,
  needsLinux,
  needsPlatform,
  needsRealOs,
  needsRealCpu,
  needsAll,
  readData,
  readCases,
  readTable,
  readPages,
  sha256,
  hex,
  latin1,
  range,
  join,
  allCodePoints,
  createRandom,
  splitIntoChunks,
  captureResult,
  startServer,
  findFreePort,
  runInChildProcess,
}
