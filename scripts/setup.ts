// Prepares a fresh clone for its tests and benchmark: installs the devDependencies, then builds.

import { execSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { ROOT } from './build.mjs'

if (!fs.existsSync(path.join(ROOT, 'node_modules'))) {
  execSync('npm ci --ignore-scripts', { cwd: ROOT, stdio: 'inherit' })
}
execSync('npm run --silent build', { cwd: ROOT, stdio: 'inherit' })
