// ftfy's `fix_encoding`, the peer of `repairText`. It runs in Python, and is installed on first use.

import { execFileSync } from 'node:child_process'
import { installPythonPackages } from '../scripts/tools.ts'

const PACKAGES = ['ftfy==6.3.1', 'wcwidth==0.2.14']

const PROGRAM = `
import json, sys, time, ftfy
texts = json.load(sys.stdin.buffer)
ftfy.fix_encoding('caf\\xc3\\xa9')
def run():
    start = time.perf_counter()
    results = [ftfy.fix_encoding(text) for text in texts]
    return (time.perf_counter() - start) * 1000, results
json.dump(min(run() for _ in range(int(sys.argv[1]))), sys.stdout)
`

/** Returns the result for each of `texts`, and the least time of `runCount` runs over them all. */
export function runFtfy(
  texts: string[],
  runCount = 1,
): { milliseconds: number; results: string[] } {
  const output = execFileSync('python3', ['-c', PROGRAM, String(runCount)], {
    env: { ...process.env, PYTHONPATH: installPythonPackages(PACKAGES) },
    input: JSON.stringify(texts),
    encoding: 'utf8',
    maxBuffer: Infinity,
  })
  const [milliseconds, results] = JSON.parse(output)
  return { milliseconds, results }
}
