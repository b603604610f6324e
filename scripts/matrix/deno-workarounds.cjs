// Works around two bugs of Deno 2.9 that would hang unrelated tests.
'use strict'

const childProcess = require('node:child_process')

// spawnSync writes all of `input` before it reads any output, so a child that streams more
// than a pipe holds deadlocks. Such input goes through a process that has read it first.
const PIPE_BYTES = 1 << 16
const RELAY = `
  const input = require('node:fs').readFileSync(0)
  const [command, args] = JSON.parse(process.env.RELAY_TO)
  require('node:child_process')
    .spawn(command, args, { stdio: ['pipe', 'inherit', 'inherit'] })
    .on('exit', (status) => process.exit(status ?? 128))
    .stdin.on('error', () => {})
    .end(input)`
const { spawnSync } = childProcess

function spawnWithRelay(command, args, options) {
  if (Buffer.byteLength(options?.input ?? '') < PIPE_BYTES) return spawnSync(command, args, options)
  const env = { ...(options?.env ?? process.env), RELAY_TO: JSON.stringify([command, args]) }
  return spawnSync(process.execPath, ['-e', RELAY], { ...options, env })
}

Object.assign(childProcess, { spawnSync: spawnWithRelay })

// After a server has rejected an upload, fetch reuses that connection, and the next request hangs.
const { fetch } = globalThis
const client = Reflect.get(globalThis, 'Deno').createHttpClient({ poolMaxIdlePerHost: 0 })
globalThis.fetch = (url, init) => fetch(url, Object.assign({ client }, init))
