// Extracts the JavaScript examples of the docs, and runs them as files of a project that depends on
// the package. `expression // => value` is an assertion, and a test server's URL is both
// `process.argv[2]` and the global `url`.
'use strict'

const assert = require('node:assert/strict')
const { execFile } = require('node:child_process')
const fs = require('node:fs')
const os = require('node:os')
const path = require('node:path')
const { after } = require('node:test')
const { promisify } = require('node:util')
const { ROOT } = require('.')

const DOCUMENTS = ['README.md', 'README.zh-CN.md'].concat(
  fs
    .readdirSync(path.join(ROOT, 'docs'))
    .flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
)

const isEsModule = (code) => /^import /m.test(code)

/** Returns a document's examples. A recipe, fenced as `js recipe`, needs a test of its own. */
function readExamples(file) {
  const text = fs.readFileSync(path.join(ROOT, file), 'utf8')
  return Array.from(text.matchAll(/^```js( recipe)?\n([^]*?)^```/gm), (match) => {
    const precedingLines = text.slice(0, match.index).split('\n')
    return {
      location: `${file}:${precedingLines.length}`,
      heading: precedingLines.findLast((line) => /^#+ /.test(line)).replace(/^#+ /, ''),
      isRecipe: match[1] !== undefined,
      code: match[2],
    }
  })
}

/** Returns a map from heading to code. */
const readRecipes = (file) =>
  new Map(
    readExamples(file).flatMap(({ heading, isRecipe, code }) =>
      isRecipe ? [[heading, code]] : [],
    ),
  )

/** Makes bianma and the checkout's packages `names` resolvable from `directory`. */
function linkPackages(directory, ...names) {
  fs.mkdirSync(path.join(directory, 'node_modules'), { recursive: true })
  for (const name of ['bianma', ...names]) {
    const source = name === 'bianma' ? ROOT : path.join(ROOT, 'node_modules', name)
    fs.symlinkSync(source, path.join(directory, 'node_modules', name), 'junction')
  }
}

/** Creates a temporary project in which bianma and every devDependency resolve. */
function createLinkedProject() {
  const directory = fs.mkdtempSync(path.join(os.tmpdir(), 'bianma-examples-'))
  after(() => fs.rmSync(directory, { recursive: true }))
  // Deno looks in node_modules only beside a package.json.
  fs.writeFileSync(path.join(directory, 'package.json'), '{}')
  const names = Object.keys(require('../../package.json').devDependencies)
  linkPackages(directory, ...new Set(names.map((name) => name.split('/')[0])))
  return directory
}

const RUNNER = `import { deepStrictEqual } from 'node:assert'
let assertionCount = 0
globalThis.url = process.argv[2]
globalThis.assertResult = (actual, expected) => (assertionCount++, deepStrictEqual(actual, expected))
const error = await import(process.argv[3]).then(() => undefined, (error) => error)
console.log('\\n' + JSON.stringify({ assertionCount, code: error?.code, error: error && (error.stack ?? String(error)) }))`

/** Runs `code` in a child process, in a new directory inside `project`. An uncaught exception rejects. */
async function runExample(project, code, url = '') {
  const cwd = fs.mkdtempSync(path.join(project, 'run-'))
  const file = isEsModule(code) ? 'example.mjs' : 'example.cjs'
  // The expected value may also be on the line below its expression.
  const source = code.replace(/^(\S.*?)\s+\/\/ => (.*)$/gm, 'assertResult($1, $2);')
  fs.writeFileSync(path.join(cwd, file), source)
  fs.writeFileSync(path.join(cwd, 'runner.mjs'), RUNNER)
  const { stdout } = await promisify(execFile)(process.execPath, ['runner.mjs', url, `./${file}`], {
    cwd,
  })
  const savedFiles = fs.readdirSync(cwd).filter((name) => name !== file && name !== 'runner.mjs')
  return { ...JSON.parse(stdout.trimEnd().split('\n').at(-1)), cwd, savedFiles }
}

async function assertSucceeds(project, code, url) {
  const result = await runExample(project, code, url)
  assert.equal(result.error, undefined)
  assert.ok(result.assertionCount > 0, 'The example has no assertion')
  assert.equal(result.assertionCount, code.split('// =>').length - 1)
  return result
}

/** Asserts that the example throws before its first assertion. */
async function assertRejects(project, code, url) {
  const result = await runExample(project, code, url)
  assert.ok(result.error, `Expected an error for ${url}`)
  assert.equal(result.assertionCount, 0)
  assert.notEqual(result.code, 'ERR_MODULE_NOT_FOUND')
  return result
}

/** Type-checks examples under --strict, with their JSDoc types. */
async function assertCompiles(project, examples) {
  const files = examples.map(({ location, code }) => {
    const file = `${location.replace(/\W/g, '-')}.${isEsModule(code) ? 'mjs' : 'cjs'}`
    fs.writeFileSync(path.join(project, file), code)
    return file
  })
  fs.writeFileSync(path.join(project, 'globals.d.ts'), 'declare var url: string')
  const tsc = path.join(ROOT, 'node_modules', 'typescript', 'bin', 'tsc')
  const flags =
    '--strict --noEmit --checkJs --skipLibCheck --module nodenext --target esnext --types node'
  const args = [tsc, ...flags.split(' '), 'globals.d.ts', ...files]
  await promisify(execFile)(process.execPath, args, { cwd: project }).catch((error) =>
    assert.fail(error.stdout || error),
  )
}

module.exports = {
  DOCUMENTS,
  readExamples,
  readRecipes,
  linkPackages,
  createLinkedProject,
  assertSucceeds,
  assertRejects,
  assertCompiles,
}
