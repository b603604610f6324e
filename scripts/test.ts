// Runs the test files of __test__ on each engine, or on the one that BIANMA_ENGINE names.

import { spawnSync } from 'node:child_process'
import { ROOT } from './build.mjs'

const args = ['--test', '--test-reporter=spec', '--test-concurrency=2', '__test__/*.test.js']

for (const engine of process.env.BIANMA_ENGINE ? [process.env.BIANMA_ENGINE] : ['native', 'wasm']) {
  console.log(`\nEngine: ${engine}`)
  const env = { ...process.env, BIANMA_ENGINE: engine }
  const { status } = spawnSync(process.execPath, args, { cwd: ROOT, env, stdio: 'inherit' })
  if (status !== 0) process.exit(1)
}
