// Runs commands, as many at once as there are cores, each with its own log file.

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'

export interface Job {
  command: string[]
  cwd: string
  env: NodeJS.ProcessEnv
  logFile: string
}

export interface JobResult {
  succeeded: boolean
  output: string
  seconds: number
}

const TIMEOUT_MS = 15 * 60 * 1000

async function spawnJob({
  command: [program, ...args],
  cwd,
  env,
  logFile,
}: Job): Promise<JobResult> {
  fs.mkdirSync(path.dirname(logFile), { recursive: true })
  // A file, because Node under Wine cannot write to a Linux pipe.
  const descriptor = fs.openSync(logFile, 'w')
  const start = performance.now()
  const child = spawn(program, args, {
    cwd,
    env,
    stdio: ['ignore', descriptor, descriptor],
    timeout: TIMEOUT_MS,
    killSignal: 'SIGKILL',
  })
  const [status, reason] = await once(child, 'exit').catch((error) => [null, error.message])
  fs.closeSync(descriptor)
  if (reason) fs.appendFileSync(logFile, `\nTerminated: ${reason}\n`)
  const seconds = (performance.now() - start) / 1000
  return { succeeded: status === 0, output: fs.readFileSync(logFile, 'utf8'), seconds }
}

let freeCoreCount = os.availableParallelism()
const queue: (() => void)[] = []

/** Runs `job` once a core is free. */
export async function runJob(job: Job): Promise<JobResult> {
  if (freeCoreCount-- <= 0) await new Promise<void>((resolve) => queue.push(resolve))
  try {
    return await spawnJob(job)
  } finally {
    freeCoreCount++
    queue.shift()?.()
  }
}
