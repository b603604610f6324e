// Runs the command line in temporary directories.
'use strict'

const assert = require('node:assert/strict')
const { spawn, spawnSync } = require('node:child_process')
const fs = require('node:fs')
const os = require('node:os')
const path = require('node:path')
const { after } = require('node:test')

const BIN = require.resolve('../../bin/bianma.js')
const root = fs.mkdtempSync(path.join(os.tmpdir(), 'bianma-cli-'))
after(() => fs.rmSync(root, { recursive: true }))

const runtime = `'${process.execPath}'${process.versions.deno ? ' run --allow-all' : ''}`
// With SIGXFSZ ignored, a write past `ulimit -f` fails as on a full disk.
const launcher = `#!/bin/sh\ntrap '' XFSZ\nexec ${runtime} '${BIN}' "$@"\n`
fs.writeFileSync(path.join(root, 'bianma'), launcher, { mode: 0o755 })

function toResult({ status, signal, stdout, stderr }) {
  assert.doesNotMatch(`${stderr}`, /\n\s+at /, 'no error is uncaught')
  return { status: status ?? signal, stdout, stderr: `${stderr}` }
}

const splitArguments = (args) => (typeof args === 'string' ? args.split(' ').filter(Boolean) : args)

/** Creates a directory that contains `files`, and returns functions that run `bianma` there. */
function createWorkspace(files = {}) {
  const cwd = fs.mkdtempSync(path.join(root, 'workspace-'))
  const resolve = (name) => path.join(cwd, name)
  for (const [name, bytes] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(resolve(name)), { recursive: true })
    fs.writeFileSync(resolve(name), bytes)
  }
  // The locale is a prior of detection.
  const env = { ...process.env, LC_ALL: 'C', PATH: `${root}${path.delimiter}${process.env.PATH}` }
  const options = { cwd, env, maxBuffer: Infinity }
  const run = (args, input = '') =>
    toResult(spawnSync(process.execPath, [BIN, ...splitArguments(args)], { ...options, input }))

  /** Returns the inode and modification time of every file. */
  function getSnapshot(directory = Buffer.from(cwd)) {
    return fs.readdirSync(directory, 'buffer').flatMap((name) => {
      const filePath = Buffer.concat([directory, Buffer.from('/'), name])
      const stats = fs.lstatSync(filePath, { bigint: true })
      const entry = `${filePath.toString('latin1')} ${stats.mode}`
      if (stats.isDirectory()) return [entry, ...getSnapshot(filePath)]
      return `${entry} ${stats.ino} ${stats.mtimeNs}`
    })
  }

  return {
    resolve,
    run,
    start: (args, runtimeArguments = []) =>
      spawn(process.execPath, [...runtimeArguments, BIN, ...splitArguments(args)], { cwd, env }),
    /** In `script`, `bianma` is the command. */
    runShell: (script) => toResult(spawnSync('sh', ['-c', script], options)),
    getOutput(args, input) {
      const { status, stdout, stderr } = run(args, input)
      assert.equal(status, 0, stderr)
      return stdout
    },
    assertFails(status, message, args, input) {
      const result = run(args, input)
      assert.equal(result.status, status, `${args}: ${result.stderr}`)
      assert.match(result.stderr, message)
      return result
    },
    /** Runs a command, and asserts that it touches no file. */
    assertIdempotent(args) {
      const before = getSnapshot().sort()
      const result = run(args)
      assert.deepEqual(getSnapshot().sort(), before, `${args}`)
      return result
    },
    /** Asserts that `directory` has exactly these regular files, hidden ones included. */
    assertFiles(expected, directory = '.') {
      const names = fs
        .readdirSync(resolve(directory), { recursive: true })
        .filter((name) => fs.lstatSync(resolve(path.join(directory, name))).isFile())
        .map((name) => name.replaceAll(path.sep, '/'))
      assert.deepEqual(names.sort(), Object.keys(expected).sort())
      for (const name of names) {
        const bytes = fs.readFileSync(resolve(path.join(directory, name)))
        assert.ok(bytes.equals(Buffer.from(expected[name])), `${name}: ${bytes.subarray(0, 200)}`)
      }
    },
  }
}

module.exports = { BIN, createWorkspace }
